"""The extra operations by brute force: every order of the cards, every cut, every row of steps."""

from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from math import factorial, isqrt

from oracle import APPLY

EXTRAS = ("!", "sqrt", "neg", "join", "point")


def fewest_extras(hand, rules):
    """Every value that the hand can make, with the fewest extras that make it."""
    hand = tuple(map(Fraction, hand))
    sizes = [len(hand)] if rules.use_all else range(1, len(hand) + 1)
    choose = combinations if rules.ordered else permutations
    rows = {row for size in sizes for row in choose(hand, size)}
    return cheapest(pair for row in rows for pair in in_order(row, rules).items())


def cheapest(pairs):
    found = {}
    for value, extras in pairs:
        found[value] = min(extras, found.get(value, extras))
    return found


def is_step(value, rules):
    return not rules.whole or (value.denominator == 1 and value >= rules.positive)


@cache
def in_order(row, rules):
    made = [(value, extras) for value, extras in numerals(row, rules) if is_step(value, rules)]
    if len(row) == 1:
        made.append((row[0], 0))
    for cut in range(1, len(row)):
        sides = in_order(row[:cut], rules).items(), in_order(row[cut:], rules).items()
        for (a, first), (b, second), op in product(*sides, set(rules.ops) & set(APPLY)):
            if (op, b) != ("/", 0) and is_step(value := APPLY[op](a, b), rules):
                made.append((value, first + second))
    return cheapest(pair for start in cheapest(made).items() for pair in alone(*start, 3, rules))


def numerals(row, rules):
    if any(card < 0 or card.denominator > 1 for card in row):
        return
    if len(row) > 1 and "join" not in rules.ops:
        return
    texts = ["".join(map(str, row))] if len(row) > 1 else []
    if "point" in rules.ops:
        texts += ["".join(map(str, [*row[:at], ".", *row[at:]])) for at in range(len(row))]
    for text in texts:
        if not (text[0] == "0" and text[1] != "."):
            yield Fraction(text), len(row) - 1 + text.count(".")


def alone(value, extras, room, rules, after_minus=False):
    yield value, extras
    results = []
    if room and "!" in rules.ops and value in range(21):
        results.append((Fraction(factorial(int(value))), room - 1))
    if room and "sqrt" in rules.ops and value >= 0:
        root = Fraction(isqrt(value.numerator), isqrt(value.denominator))
        results += [(root, room - 1)] if root * root == value else []
    if "neg" in rules.ops and not after_minus:
        results.append((-value, room))
    for result, left in results:
        if is_step(result, rules):
            yield from alone(result, extras + 1, left, rules, left == room)
