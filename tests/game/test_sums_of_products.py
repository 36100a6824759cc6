import random
from itertools import permutations, product
from math import prod

import pytest

from make24 import Puzzle, Rules
from make24.game import sums_of_products
from make24.search.deadline import NO_DEADLINE


def totals(hand, rules):
    """Every row of cards with signs between them, worked out as it reads."""
    sizes = [len(hand)] if rules.use_all else range(1, len(hand) + 1)
    for size in sizes:
        for row, signs in product(permutations(hand, size), product(rules.ops, repeat=size - 1)):
            terms = [[row[0]]]
            for sign, card in zip(signs, row[1:], strict=True):
                if sign == "*":
                    terms[-1].append(card)
                else:
                    terms.append([card if sign == "+" else -card])
            yield sum(map(prod, terms))


@pytest.mark.parametrize("use_all", [True, False])
@pytest.mark.parametrize("ops", ["+ - *", "+ *", "- *", "*"])
def test_it_agrees_with_trying_every_row(ops, use_all, monkeypatch):
    monkeypatch.setattr(sums_of_products, "_LISTED_CARDS", 2)
    draw, rules = random.Random(1), Rules(ops, use_all=use_all)
    for _ in range(6):
        hand = tuple(draw.choices(range(7), k=4))
        made = set(totals(hand, rules))
        for target in made | set(range(-20, 60)):
            found = sums_of_products.is_sum_of_products(Puzzle(hand, target, rules), NO_DEADLINE)
            assert found == (target in made), (hand, target)
