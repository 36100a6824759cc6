"""Seeded random puzzles: every solution goes to the checker, and a sample to the oracle.

    python tools/soak.py 1000000        the compiled build
    python tools/soak.py 1000000 100    every hundredth only, for the uncompiled build

The digest covers the sample, so the two runs must print the same one. The oracle takes minutes.
"""

import hashlib
import random
import sys
from fractions import Fraction
from pathlib import Path

import make24

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import extras_oracle
import oracle

SAMPLE = 100
RULES = [make24.Rules()] * 6 + [
    make24.Rules(whole=True),
    make24.Rules(positive=True, use_all=False),
    make24.Rules("+ -"),
    make24.Rules("- * /"),
    make24.Rules("+ *"),
    make24.Rules("+ /", whole=True),
]
EXTRAS = ["!", "sqrt", "neg", "join", "point"]
EXTRAS_EVERY = 7  # puzzles; it shares no factor with SAMPLE, so the oracle sees some


def puzzle_with_extras(draw):
    ops = ["+", "-", "*", "/", *draw.sample(EXTRAS, draw.choice([0, 1, 1, 2, 3, 5]))]
    ordered, whole, subset = (draw.random() < share for share in (0.4, 0.15, 0.15))
    rules = make24.Rules(ops, whole=whole, use_all=not subset, ordered=ordered)
    size = draw.choice([1, 2, 3, 3, 4] if len(ops) <= 5 else [1, 2, 2, 3])
    return [draw.randint(0, 10) for _ in range(size)], draw.randint(-2, 100), rules


def is_reached(hand, target, rules):
    if rules.arithmetic and not rules.ordered:
        reached = oracle.reachable(hand, rules)
    else:
        reached = extras_oracle.fewest_extras(hand, rules)
    oracle.values_from.cache_clear()
    extras_oracle.in_order.cache_clear()
    return target in reached


def puzzle(number):
    draw = random.Random(number)
    if number % EXTRAS_EVERY == 0:
        return puzzle_with_extras(draw)
    kinds = [
        lambda: draw.randint(1, 13),
        lambda: draw.randint(-3, 3),
        lambda: draw.randint(1, 99),
        lambda: Fraction(draw.randint(-9, 9), draw.randint(1, 6)),
        lambda: 2 ** draw.choice([13, 26, 28, 53, 57, 63]) + draw.randint(-2, 2),
    ]
    chosen = draw.choices(kinds, [8, 3, 2, 2, 1], k=2)
    hand = [draw.choice(chosen)() for _ in range(draw.choice([1, 2, 3, 3, 4, 4, 4, 4, 4, 5]))]
    return hand, draw.choice([24, 24, 0, draw.choice(chosen)()]), draw.choice(RULES)


def main(count, step=1):
    digest, solved = hashlib.sha256(), 0
    for number in range(0, count, step):
        hand, target, rules = puzzle(number)
        expr = make24.solve(hand, target, rules)
        solved += expr is not None
        assert expr is None or make24.check(str(expr), hand, target, rules), number
        assert (expr is None) == (next(make24.solutions(hand, target, rules), None) is None), number
        if number % SAMPLE == 0:
            assert (expr is not None) == is_reached(hand, target, rules), number
            digest.update(str(expr).encode())
    print(f"{solved:,} solved, no disagreement; digest {digest.hexdigest()[:12]}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
