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


def puzzle(number):
    draw = random.Random(number)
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
            assert (expr is not None) == (target in oracle.reachable(hand, rules)), number
            oracle.values_from.cache_clear()
            digest.update(str(expr).encode())
    print(f"{solved:,} solved, no disagreement; digest {digest.hexdigest()[:12]}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
