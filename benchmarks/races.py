"""Fixed workloads with known results: those that other solvers can run too, and the largest.

Each function prepares its input, and returns the work to time and the result it must give.
"""

import random
from itertools import combinations_with_replacement

from features import guess, hands

import make24

PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29)


def every_hand(size):
    return list(combinations_with_replacement(range(1, 14), size))


def first(some, expected, target=24, rules="standard"):
    def work():
        return len([str(expr) for hand in some if (expr := make24.solve(hand, target, rules))])

    return work, expected


def distinct(some, expected, count):
    return lambda: sum(
        count([str(expr) for expr in make24.solutions(hand)]) for hand in some
    ), expected


def census(expected, **options):
    make24.study(cards=[97, 98], size=2, targets=[1])  # so that imports are not timed
    return lambda: sum(make24.study(**options).counts.values()), expected


def first_gap(cards, gap):
    rules = make24.Rules(use_all=False)
    return lambda: make24.reach(range(1, cards + 1), range(1, gap + 14), rules).first_gap, gap


def tagged():
    draw = random.Random(1)
    rows = [(f"<answer>{guess(draw, hand)}</answer>", hand) for hand in hands(draw, 10_000)]
    return lambda: len([make24.grade(text, hand).reason for text, hand in rows]), 10_000


def ratings():
    some = [hand for hand in every_hand(4) if make24.solve(hand)]
    return lambda: len([make24.difficulty(hand) for hand in some]), 1362


SIX = {"cards": range(1, 14), "size": 6, "targets": range(1001)}
RACES = {
    "first-4": lambda: first(every_hand(4), 1362),
    "all-4": lambda: distinct(every_hand(4), 3017, len),
    "first-5": lambda: first(every_hand(5), 6104),
    "all-5": lambda: distinct(every_hand(5), 6104, bool),
    "prove-6": lambda: first([PRIMES[:6]], 0, 99991),
    "prove-7": lambda: first([PRIMES[:7]], 0, 999983),
    "prove-8": lambda: first([PRIMES[:8]], 0, 9999991),
    "prove-8w": lambda: first([(4, 6, 9, 11, 17, 22, 27, 37)], 0, 90000049),
    "countdown": lambda: census(10_871_986, rules="countdown", targets=range(100, 1000), workers=1),
    "tagged": tagged,
    "prove-9": lambda: first([PRIMES[:9]], 0, 199999991),
    "prove-10": lambda: first([PRIMES], 0, 5999999989),
    "ten-cards": lambda: first(hands(random.Random(1), 1, 10), 1),
    "advanced-4": lambda: first(every_hand(4), 1430, rules="advanced"),
    "advanced-5": lambda: first([(2, 3, 5, 7, 11)], 0, 999983, "advanced"),
    "rate-4": ratings,
    "census-6": lambda: census(15_140_665, **SIX, workers=1),
    "census-6-two": lambda: census(15_140_665, **SIX, workers=2),
    "census-7": lambda: census(50_386, cards=range(1, 14), size=7, targets=[24]),
    "census-powers": lambda: census(107_013, cards=range(1, 14), rules="advanced", workers=1),
    "gap-8": lambda: first_gap(8, 7187),
}

# Whole commands, from the shell. LOG is a file of a million responses to different puzzles.
COMMANDS = {
    "one-hand": "3 3 8 8",
    "bare-study": "study",
    "prompts": "deal --count 10000 --cards 1-99 --target 10-100 --seed 1 --prompt -o set.parquet",
    "tickets": "study --cards 0-9 --target 10 --ordered",
    "deal-100k": "deal --count 100000 --cards 1-99 --target 10-100 --seed 1 --json",
    "grade-1m": "grade LOG",
}
