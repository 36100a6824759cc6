"""Fuzz a parser, guided by coverage. Needs `atheris` and the uncompiled build.

python tools/fuzz.py PARSER -max_total_time=600 -timeout=10

The parsers are listed at the end of this file.
"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["make24"]):
    import make24
    import make24.model.reals.measure
    import make24.model.reals.values
    from make24.game.challenge import tokens
    from make24.game.challenge.challenge import read_challenge, set_challenge
    from make24.game.challenge.collecting import Collection
    from make24.game.challenge.work import Result
    from make24.game.links import link_of, read_link
    from make24.game.player.settings import Settings
    from make24.game.prompts import Template
    from make24.model.pool import read_numbers

HANDS = [[3, 3, 8, 8], [2, 2, 2, 6], [-3, "1/2", 0, 1], [9] * 10, [1, 2, 3, 4, 5, 6], [24]]
RULES = ["standard", "advanced", "countdown", "fours", make24.Rules("+ - * / ^ ^^", whole=True)]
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
    *("sqrt(", "√", "cards=", "&target=", "&ops=", "&rules=fours", "&ordered=true", "#result="),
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
        verdict = judge(text_of(data[1:]), HANDS[pick % 6], 24, RULES[pick // 6 % 5])
        assert verdict.message
        assert not verdict.expr or verdict.expr.rounds() is not None

    return attempt


def review(data):
    pick = data[0] if data else 0
    with suppress(make24.BadInput):  # some hands are too large for some rules
        steps = make24.review(text_of(data[1:]), HANDS[pick % 6], 24, RULES[pick // 6 % 5])
        assert all(step.label for step in steps)


def options(data):
    for read in (make24.Rules, Template, lambda text: read_numbers(text, "pool.cards", 1000)):
        with suppress(make24.BadInput):
            read(text_of(data))


def link(data):
    try:
        puzzle = read_link(f"cards={text_of(data)}")
    except make24.BadInput:
        return
    assert read_link(link_of(puzzle)) == puzzle


CHALLENGE = set_challenge(Settings(ops="+ - * / ^ !"), "fuzz", 3)


def sealed(start, data):
    """A token that begins as a real one, with a right checksum, or nothing would get past that."""
    body = start[tokens.HEAD_WIDTH : -tokens._CHECKSUM_WIDTH]
    writer = tokens.Writer()
    writer._body = body[: data[0]] if data else body
    writer.number(*data[1:])
    return writer.token()


def challenge(data):
    with suppress(make24.BadInput):
        assert read_challenge(sealed(CHALLENGE.token, data)).tasks


def result(data):
    token = sealed(Result(CHALLENGE.id, "A", []).token, data)
    for pasted in (f"#result={token}", f"#result={token[:9]}{text_of(data)}"):
        assert all(str(note.message) for note in Collection(CHALLENGE).paste(pasted))


PARSERS = {"answer": judged_by(make24.check), "response": judged_by(make24.grade)}
PARSERS |= {parser.__name__: parser for parser in (hand, review, options, link, challenge, result)}

if __name__ == "__main__":
    atheris.Setup([sys.argv[0], *sys.argv[2:]], PARSERS[sys.argv[1]])
    atheris.Fuzz()
