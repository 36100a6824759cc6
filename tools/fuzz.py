"""Fuzz a parser, guided by coverage. Needs `atheris` and the uncompiled build.

python tools/fuzz.py hand|answer|response -max_total_time=600 -timeout=5
"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["make24"]):
    import make24
    import make24.model.reals.measure
    import make24.model.reals.values

HANDS = [[3, 3, 8, 8], [2, 2, 2, 6], [-3, "1/2", 0, 1], [9] * 10, [1, 2, 3, 4, 5, 6], [24]]
RULES = ["standard", "advanced", "countdown", make24.Rules("+ - * / ^ ^^", whole=True)]
# A byte past ASCII stands for a piece that chance alone would seldom spell.
PIECES = [
    *(
        "<answer>",
        "</answer>",
        "</think>",
        "Answer:",
        "```",
        "**",
        "no solution",
        "round",
        "(left:",
    ),
    *(r"\boxed{", r"\frac{", "}{", r"\sqrt[", r"\left(", r"\times", "\\\\"),
    *("^^", "1e99", "1/2", "9^", ")^(", "2^^", "(1-2)", "= 24"),
    *"×÷−²½３，、♥٣ſİß\u2028\ud800",
]


def text_of(data):
    return "".join(chr(byte) if byte < 128 else PIECES[byte % len(PIECES)] for byte in data)


def hand(data):
    with suppress(make24.BadInput):
        assert make24.model.cards.read_hand(text_of(data))


def judged_by(judge):
    def attempt(data):
        pick = data[0] if data else 0
        verdict = judge(text_of(data[1:]), HANDS[pick % 6], 24, RULES[pick // 6 % 4])
        assert verdict.message
        assert not verdict.expr or verdict.expr.rounds() is not None

    return attempt


PARSERS = {"hand": hand, "answer": judged_by(make24.check), "response": judged_by(make24.grade)}

if __name__ == "__main__":
    atheris.Setup([sys.argv[0], *sys.argv[2:]], PARSERS[sys.argv[1]])
    atheris.Fuzz()
