"""Fuzz a parser, guided by coverage. Needs `atheris` and the uncompiled build.

python tools/fuzz.py PARSER -max_total_time=600 -timeout=10

The parsers are listed at the end of this file, each with the inputs that it starts from.
Those that reach new code are kept in build/fuzz for the next run.
"""

import json
import os
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from copy import deepcopy
from io import StringIO
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["make24"]):
    import make24
    import make24.answers.matching
    import make24.cli.grade_groups
    import make24.grading.reviewing
    import make24.model.reals.measure
    import make24.model.reals.values
    from make24.cli.grade import grade
    from make24.cli.reading import PuzzleFile
    from make24.files.rows import NO_CHOICES
    from make24.game.challenge import tokens
    from make24.game.challenge.attempt import Attempt, act
    from make24.game.challenge.challenge import Challenge, Task, read_challenge
    from make24.game.challenge.collecting import Collection
    from make24.game.challenge.work import Event, Result, Work
    from make24.game.links import link_of, read_link
    from make24.game.player.actions import InRound
    from make24.game.prompts import Template
    from make24.model.cards import read_hand
    from make24.model.pool import read_numbers
    from make24.web.work.player import PlayIn, play, records

SCRATCH = Path(__file__).parents[1] / "build" / "fuzz"

HANDS = [[3, 3, 8, 8], [2, 2, 2, 6], [-3, "1/2", 0, 1], [9] * 10, [1, 2, 3, 4, 5, 6], [24]]
RULES = ["standard", "advanced", "countdown", "fours", make24.Rules("+ - * / ^ ^^", whole=True)]
# A byte past ASCII stands for a piece that chance alone would seldom spell.
PIECES = [
    *("<answer>", "</answer>", "</think>", "Answer:", "```", "**", "no solution", "round"),
    *(
        r"\boxed{",
        r"\frac{",
        "}{",
        r"\sqrt[",
        r"\left(",
        r"\times",
        "\\\\",
        "(left:",
        ", which is ",
    ),
    *("^^", "1e99", "1/2", "9^", ")^(", "2^^", "(1-2)", "= 24", "null", "NaN", "[]", "{}"),
    *("sqrt(", "√", "cards=", "&target=", "&ops=", "&rules=fours", "&ordered=true", "?result="),
    *"×÷−²½３，、♥٣ſİß≠≈…\u2028\ud800",
]


def text_of(data):
    return "".join(chr(byte) if byte < 128 else PIECES[byte % len(PIECES)] for byte in data)


def puzzle_of(data):
    """The first byte picks the hand and the rules."""
    rules, hand = divmod(data[0] if data else 0, len(HANDS))
    return HANDS[hand], 24, RULES[rules % len(RULES)]


def under_each_rules(*texts):
    return [chr(rules * len(HANDS)) + text for rules in range(len(RULES)) for text in texts]


def judged_by(judge):
    def attempt(data):
        verdict = judge(text_of(data[1:]), *puzzle_of(data))
        assert verdict.message
        assert not verdict.expr or verdict.expr.rounds() is not None

    return attempt


ANSWERS = under_each_rules(
    "8/(3-8/3) = 24",
    "8 3 8 3 / - /",
    r"\frac{8}{3-\frac{8}{3}}",
    "8/3 = 2 2/3; 3-2.66... = 1/3, then 8/(1/3), which makes 24!",
    "3x8=24+3=27-8=19",
    "(3!-3)*sqrt(8*8)",
    "a = 8^^3; b = a^3; .3*b*8",
    "No solution, since 3+3+8+8 = 22 < 24.",
)
RESPONSES = under_each_rules(
    "<think>3*8 = 24</think>\n<answer>8/(3-8/3)</answer>",
    "Try 8+8 = 16, too big.\n**Final answer:**\n1. 8/3 = 8/3\n2. 3-8/3 = 1/3\n3. 8/(1/3) = 24",
    r"So $8 \div (3 - 8/3) = \boxed{24}$. Wait, that is wrong.",
    '```json\n{"answer": "8/(3-8/3)"}\n```',
    "8/3 = 2.66... (left: 2.66... 3 8)\n3*8 = 24, which is not 25. Instead 3+3 = 6\nAnswer: none",
    "| 1 | a = 3*8 = 24 |\n| 2 | a+3 = 27 > 24 |",
)


def review(data):
    with suppress(make24.BadInput):  # some hands are too large for some rules
        assert all(step.label for step in make24.review(text_of(data[1:]), *puzzle_of(data)))


def hand(data):
    with suppress(make24.BadInput):
        assert read_hand(text_of(data))


def options(data):
    for read in (make24.Rules, lambda text: read_numbers(text, "pool.cards", 1000)):
        with suppress(make24.BadInput):
            read(text_of(data))


def template(data):
    with suppress(make24.BadInput):
        prompt = Template(text_of(data))
        prompt.tells([10, 24])
        assert json.dumps(prompt.chat(read_link("cards=A+2+3+K&rules=fours")))


def link(data):
    try:
        puzzle = read_link(f"cards={text_of(data)}")
    except make24.BadInput:
        return
    assert read_link(link_of(puzzle)) == puzzle


TASKS = [
    ("3+3+8+8", "expert", "fractions"),
    ("A+1%2F2+-3+K", "easy", None),
    ("1+1+1+1", None, None),
]
CHALLENGES = [
    Challenge(tuple(Task(read_link(f"cards={cards}{rules}"), *rest) for cards, *rest in TASKS), 60)
    for rules in ("&ops=%2B+-+*+/+^+^^+!+sqrt+neg", "&rules=countdown&faces=ten", "")
]
WORKS = [
    Work([Event("move", (0, "^", 2)), Event("undo"), Event("move", "8/(3-8/3)")], 30),
    Work([Event("hint"), Event("move", (3, "!", 3)), Event("claim"), Event("skip")], 5, 2),
    Work([Event("move", "1+1=2"), Event("claim")]),
]


def body_of(token):
    return token[tokens.HEAD_WIDTH : -tokens._CHECKSUM_WIDTH]


def sealed(data):
    """A token with a right length and checksum, or nothing would get past those."""
    writer = tokens.Writer()
    writer._body = "".join(filter(str.isalnum, data.decode("ascii", "ignore")))
    return writer.token()


def challenge(data):
    with suppress(make24.BadInput):
        opened, attempt = read_challenge(sealed(data)), Attempt("Ann", 0, None)
        for action in (InRound("next"), InRound("move", (0, "+", 1))):
            attempt, _ = act(opened, attempt, action, 1)


def result(data):
    for pasted in (f"?result={sealed(data)}", f"?result={text_of(data)}"):
        assert all(str(note.message) for note in Collection(CHALLENGES[0]).paste(pasted))


def file(data):
    """As `solve --file` reads it, and then through the whole of `grade`."""
    path = SCRATCH / f"input-{os.getpid()}"
    path.write_text(text_of(data), encoding="utf-8", errors="surrogatepass", newline="")
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        with suppress(make24.BadInput):
            list(PuzzleFile(str(path), NO_CHOICES, "rank").puzzles(None, None))
        with suppress(make24.BadInput, SystemExit):
            grade([str(path), "--json", "--by", "size"])


TEXT_FILES = [
    "# Make 24\n3 3 8 8\nA J Q K\n\n1/2 -3 0.5 4\n",
    "Homework\n1. 3, 3, 8, 8 -> 10\n2) [1, 2, 3, 4] = 36\n",
    "952: 25 50 75 100 3 6\n101: 1 2 3 4 5 6\n",
    "3 3 8 8\t8/(3-8/3)\n1 1 1 1\tno solution\n",
]
CSV_FILES = [
    'id,numbers,target,response,score\n1,3 3 8 8,24,"8/(3-8/3)",1\n2,"[1, 2]",3,1*2,0\n',
    "Make 36\n\nn1;n2;n3;n4;Answer\n1;2;3;4;1*2*3*4\n1,5;2;3;;none\n",
    "| Puzzle | Rules | Output |\n|---|---|---|\n| 4878 | fours | 4! |\n",
    "nums\tgoal\tresponses\n[3, 8]\t1,000\t['3*8', '3+8']\n",
]
JSON_FILES = [
    '[\n{"numbers": [3, 3, 8, 8], "response": "8/(3-8/3)"},\n{"numbers": "1 2", "response": ""}]',
    '{"title": "Make 10", "target": 10, "data": {"puzzles": [[1, 2, 3, 4], "5 5"]}}',
    '{"nums": {"0": [3, 8], "1": [4, 6]}, "output": {"0": "3*8", "1": "4+6"}}',
    '{"columns": ["cards", "response"], "data": [["3 8", "3*8"], ["4 6", "4+6"]]}',
    '{"a": {"hand": [3, 8], "completion": "3*8"}, "b": {"hand": [4, 6], "completion": "4"}}',
]
JSON_LINES_FILES = [
    '{"nums": [3, 8], "target": 24, "response": "3*8", "model": "a", "line": 1.5}\n' * 2,
    '{"task": {"numbers": "3 8"}, "samples": [{"text": "3*8", "score": 1}, {"text": "3"}]}\n',
    '{"cards": ["A", "K"], "faces": "ten", "rules": "krypto", "responses": ["1"], "reward": [0]}\n',
    '{"numbers": [3, 8], "prompt": "Make 11", "messages": [{"role": "assistant", "content": "3"}]}',
]

ACTIONS = [
    *({"kind": kind} for kind in ("look", "hint", "undo", "claim", "skip", "again", "next")),
    {"kind": "move", "move": [0, "+", 1]},
    {"kind": "move", "move": "8/(3-8/3)"},
    *({"kind": "enter", "mode": mode} for mode in ("practice", "daily", "timed")),
    {"kind": "start"},
]
ODD_VALUES = [
    None,
    True,
    0,
    -1,
    7,
    0.5,
    10**18,
    10**400,
    "",
    "x",
    "9999-12-31",
    "²",
    "\ud800",
    [],
    {},
]
NOW = 1_800_000_000
FIRST_VERSION = {
    "game": {
        "mode": "practice",
        "round": {
            "puzzle": {"rules": "standard", "ops": "+ - * /", "numbers": [4, 6, 1], "target": 24},
            "progress": {"moves": ["4*6"], "outcome": "playing", "found": [], "helps": 0},
            "day": None,
            "began": NOW * 1000,
        },
        "run": None,
        "recent": [[4, 6, 1]],
    },
    "records": {"streak": 1, "bestStreak": 3, "bestSeconds": {"easy": 4.5}, "lastDaily": ""},
    "settings": {"level": "", "faces": "rank", "target": "24", "whole": False, "power": False},
}
PLAYERS = [FIRST_VERSION]


def add_players():
    """A player as it is stored after each action in turn."""
    player = None
    for action in [{"kind": "link", "link": "cards=3+3+8+8"}, *ACTIONS[8:], *ACTIONS[:8]]:
        player = play(PlayIn(NOW, player, action))["player"]
        PLAYERS.append(player)


def places_in(value):
    keys = list(value) if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def state(data):
    """Changed text is seldom JSON, so each pair of bytes puts another value in one field."""
    which, action, *changes = data.ljust(2, b"\0")
    player = deepcopy(PLAYERS[which % len(PLAYERS)])
    places = list(places_in(player))
    values = deepcopy(ODD_VALUES + [holder[key] for holder, key in places])
    for place, value in zip(changes[::2], changes[1::2], strict=False):
        holder, key = places[place % len(places)]
        holder[key] = deepcopy(values[value % len(values)])
    with suppress(make24.BadInput, make24.Undecided):
        assert json.dumps(play(PlayIn(NOW + 5, player, ACTIONS[action % len(ACTIONS)])))
    with suppress(make24.BadInput):
        assert json.dumps(records(PlayIn(NOW + 5, player)))


PARSERS = {
    "answer": (judged_by(make24.check), ANSWERS),
    "response": (judged_by(make24.grade), RESPONSES + ANSWERS),
    "review": (review, RESPONSES + ANSWERS),
    "hand": (hand, ["3 3 8 8", "10h AS, 1/2; -0.5e3", "4878", "[1,2,3]"]),
    "options": (options, ["+ - * / ^ ^^ ! sqrt neg join point", "+-x:", "1-10,25,50", "-3-3 A-K"]),
    "template": (
        template,
        ["{{Make}} {target} of {cards}. {rules}", '[{"role": "user", "content": "{numbers} 10"}]'],
    ),
    "link": (link, ["3+3+8+8&target=1%2F2", "A+K&faces=ten&rules=krypto&ops=%2B+!&whole=yes"]),
    "challenge": (challenge, [body_of(each.token) for each in CHALLENGES]),
    "result": (result, [body_of(Result(CHALLENGES[0].id, "Ann", WORKS).token)]),
    "text": (file, TEXT_FILES),
    "csv": (file, CSV_FILES),
    "json": (file, JSON_FILES),
    "jsonl": (file, JSON_LINES_FILES),
    "state": (state, [chr(which) + chr(which) for which in range(len(ACTIONS) + 2)]),
}

if __name__ == "__main__":
    parser, seeds = PARSERS[sys.argv[1]]
    if parser is state:
        add_players()
    corpus = SCRATCH / sys.argv[1]
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed.encode("ascii"))
    atheris.Setup([sys.argv[0], *sys.argv[2:], str(corpus)], parser)
    atheris.Fuzz()
