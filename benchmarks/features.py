"""Each feature, on the same seeded inputs through Python, the command line and HTTP.

A feature is a function of a random source and a scale, 1 for usual and 10 for large.
"""

import json
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

import make24


class Case(NamedTuple):
    what: str
    python: Callable[[], object]
    commands: list[list[object]]
    requests: list[tuple[str, dict]]
    stdin: str = ""


def hands(draw, count, size=4, top=13):
    return [[draw.randint(1, top) for _ in range(size)] for _ in range(count)]


def guess(draw, hand):
    a, b, c, d = hand
    p, q, r = draw.choices("+-*/", k=3)
    return f"({a} {p} {b}) {q} ({c} {r} {d})"


def on_file(some, python, flags, **request):
    return Case(
        f"{len(some):,} hands of {len(some[0])}",
        lambda: [python(hand) for hand in some],
        [["solve", "--file", "-", *flags]],
        [("solve", {"numbers": hand, **request}) for hand in some],
        "".join(f"{hand}\n" for hand in some),
    )


def solve(draw, scale):
    return on_file(hands(draw, 200 * scale), lambda hand: str(make24.solve(hand)), [], limit=1)


def all_solutions(draw, scale):
    def every(hand):
        return [str(expr) for expr in make24.solutions(hand)]

    return on_file(hands(draw, 50 * scale, 5), every, ["--all"], limit=100)


def closest(draw, scale):
    flags = ["--closest", "--rules", "countdown", "--target", 997]
    return on_file(
        hands(draw, 20 * scale, 6, 10),
        lambda hand: make24.closest(hand, 997, "countdown"),
        flags,
        closest=True,
        rules="countdown",
        target=997,
        limit=1,
    )


def advanced(draw, scale):
    return on_file(
        hands(draw, 50 * scale),
        lambda hand: make24.solve(hand, rules="advanced"),
        ["--rules", "advanced"],
        rules="advanced",
        limit=1,
    )


def few_solutions(draw, scale):
    some = [[0, *hand] for hand in hands(draw, 2 * scale, 7)]
    flags = ["--limit", 5, "--whole"]

    def few(hand):
        return list(islice(make24.solutions(hand, rules=make24.Rules(whole=True)), 5))

    return on_file(some, few, flags, whole=True, limit=5)


def large_powers(draw, scale):
    return on_file(
        hands(draw, 2 * scale, 5, 999),
        lambda hand: make24.solve(hand, 1, "advanced"),
        ["--rules", "advanced", "--target", 1],
        rules="advanced",
        target=1,
        limit=1,
    )


def check(draw, scale):
    rows = [(hand, guess(draw, hand)) for hand in hands(draw, scale)]
    return Case(
        f"{scale} answers, one a call" if scale > 1 else "1 answer",
        lambda: [make24.check(answer, hand) for hand, answer in rows],
        [["check", *hand, "--answer", answer] for hand, answer in rows],
        [("check", {"numbers": hand, "answer": answer}) for hand, answer in rows],
    )


def grade(draw, scale):
    rows = [
        {
            "numbers": hand,
            "response": f"Try {guess(draw, hand)}.\n" * 30 + f"Answer: {guess(draw, hand)}",
        }
        for hand in hands(draw, 500 * scale)
    ]
    return Case(
        f"{len(rows):,} responses",
        lambda: [make24.grade(**row) for row in rows],
        [["grade", "-"]],
        [("grade", row) for row in rows],
        "".join(json.dumps(row) + "\n" for row in rows),
    )


def review(draw, scale):
    rows = []
    for a, b, c, d in hands(draw, 200 * scale):
        working = f"{a} + {b} = {a + b} (left: {c} {d} {a + b})\n{c} * {d} = {c * d}"
        rows.append({"numbers": [a, b, c, d], "response": working})
    return Case(
        f"{len(rows):,} responses",
        lambda: [make24.review(row["response"], row["numbers"]) for row in rows],
        [["grade", "-", "--steps", "--by", "level"]],
        [],
        "".join(json.dumps(row) + "\n" for row in rows),
    )


def difficulty(draw, scale):
    some = hands(draw, scale, 5)
    return Case(
        f"{scale} hands of 5, one a call" if scale > 1 else "1 hand of 5",
        lambda: [make24.difficulty(hand) for hand in some],
        [["solve", *hand, "--json"] for hand in some],
        [("solve", {"numbers": hand, "limit": 1}) for hand in some],
    )


def deal(draw, scale):
    count, seed = 100 * scale, draw.randrange(10**6)
    return Case(
        f"{count:,} puzzles",
        lambda: [puzzle.as_json() for puzzle in make24.deal(count, seed=seed, faces="rank")],
        [["deal", "--count", count, "--seed", seed, "--faces", "rank", "--json"]],
        [("deal", {"seed": seed + step, "faces": "rank"}) for step in range(count)],
    )


def reach(draw, scale):
    some = hands(draw, 2 * scale, 5)
    return Case(
        f"{len(some)} hands of 5, 1,001 targets",
        lambda: [make24.reach(hand, range(1001)) for hand in some],
        [["reach", *hand, "--targets", "0-1000"] for hand in some],
        [("reach", {"numbers": hand, "targets": "0-1000"}) for hand in some],
    )


def extras(draw, scale):
    some = hands(draw, 2 * scale, 4)
    ops = "+ - * / ! sqrt join point neg"
    return Case(
        f"{len(some)} hands of 4, target 97",
        lambda: [make24.solve(hand, 97, make24.Rules(ops)) for hand in some],
        [["solve", *hand, "--target", 97, "--ops", ops] for hand in some],
        [("solve", {"numbers": hand, "target": 97, "ops": ops, "limit": 1}) for hand in some],
    )


def study(draw, scale):
    cards = ",".join(map(str, sorted(draw.sample(range(1, 30), 9 if scale == 1 else 17))))
    return Case(
        f"{495 if scale == 1 else 4845:,} hands, 101 targets",
        lambda: make24.study(cards),
        [["study", "--cards", cards, "--format", "csv"]],
        [("study", {"cards": cards})],
    )


def worksheet(draw, scale):
    from make24.game.dealing import Dealer
    from make24.worksheet.booklet import Style
    from make24.worksheet.pdf import pdf
    from make24.worksheet.sheets import Worksheet

    versions, seed = 3 * scale, draw.randrange(10**6)
    return Case(
        f"{versions} versions",
        lambda: pdf(
            Worksheet(Dealer(seed, rules=make24.Rules(whole=True)), versions=versions).booklet(),
            Style(),
        ),
        [["worksheet", "-o", "sheet.pdf", "--versions", versions, "--seed", seed]],
        [("worksheet", {"versions": versions, "seed": seed})],
    )


FEATURES = [
    solve,
    all_solutions,
    few_solutions,
    closest,
    advanced,
    large_powers,
    extras,
    check,
    grade,
    review,
    difficulty,
    deal,
    reach,
    study,
    worksheet,
]
