import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product

import pytest

from make24 import BadInput, Puzzle, Rules, deal
from make24.game import skills
from make24.game.dealt import DealtPuzzle
from make24.game.skills import SKILLS, skill
from make24.model.operators import OPERATORS
from make24.model.rules import PRESETS


def allowed(value, rules):
    return not rules.whole or (value.denominator == 1 and value >= rules.positive)


def joined(a, op, b, rules):
    if a is None or b is None or (op == "/" and b == 0):
        return None
    value = Fraction(OPERATORS[op].value(a, b))
    return value if allowed(value, rules) else None


def with_brackets(row, ops, rules):
    if len(row) == 1:
        return set(row)
    return {
        joined(a, op, b, rules)
        for cut in range(1, len(row))
        for a in with_brackets(row[:cut], ops, rules)
        for b in with_brackets(row[cut:], ops, rules)
        for op in ops
    }


def without_brackets(row, ops, rules):
    for signs in product(ops, repeat=len(row) - 1):
        terms = [["", row[0]]]
        for sign, number in zip(signs, row[1:], strict=True):
            if sign == "*":
                terms[-1][1] = joined(terms[-1][1], sign, number, rules)
            else:
                terms.append([sign, number])
        total = terms[0][1]
        for sign, term in terms[1:]:
            total = joined(total, sign, term, rules)
        yield total


def oracle(hand, target, rules):
    sizes = [len(hand)] if rules.use_all else range(1, len(hand) + 1)
    rows = {row for n in sizes for part in combinations(hand, n) for row in permutations(part)}
    ladder = [
        ("add", "+", with_brackets, rules),
        ("subtract", "+-", with_brackets, rules),
        ("multiply", "+-*", without_brackets, rules),
        ("brackets", "+-*", with_brackets, rules),
        ("divide", "+-*/", with_brackets, rules.but(whole=True)),
        ("fractions", "+-*/", with_brackets, rules),
    ]
    for name, signs, values, limits in ladder:
        ops = [op for op in signs if op in rules.ops]
        if any(target in values(row, ops, limits) for row in rows):
            return name
    return None


def test_the_counts_for_cards_up_to_ten():
    puzzles = deal(566, seed=1)
    counts = dict(zip(SKILLS, [41, 16, 185, 263, 51, 10], strict=False))
    assert Counter(puzzle.skill for puzzle in puzzles) == counts
    assert Counter(puzzle.as_json()["skill"] for puzzle in puzzles) == counts


RULES = [
    *(Rules(ops) for ops in ("+ - * /", "- *", "+ *", "* /", "-")),
    Rules(whole=True),
    Rules("- * /", whole=True),
    Rules(positive=True),
    Rules("* /", use_all=False),
    pytest.param(PRESETS["countdown"], marks=pytest.mark.heavy),
]


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_the_ladder_agrees_with_brute_force(rules, monkeypatch):
    draw = random.Random(1)
    for _ in range(60):
        cards = draw.choice([range(1, 9), [-3, -1, 0, 1, 2, 3, 6, Fraction(1, 2)]])
        hand = tuple(draw.choices(cards, k=draw.choice([1, 2, 3, 3, 3, 4])))
        values = sorted(with_brackets(hand, rules.ops, rules.but(whole=False)) - {None})
        target = draw.choice(values or [7])
        target = int(target) if target.denominator == 1 else target
        puzzle, expected = DealtPuzzle(hand, target, rules), oracle(hand, target, rules)
        assert (puzzle.skill, puzzle.as_json()["skill"]) == (expected, expected), puzzle
        with monkeypatch.context() as patch:  # as a large hand is searched
            patch.setattr(skills, "_MAX_LISTED_CARDS", 0)
            assert puzzle.skill == expected, puzzle


@pytest.mark.parametrize(
    ("puzzle", "name"),
    [
        (Puzzle((8, 8, 4, 4)), "add"),
        (Puzzle((4, 7, 7, 7)), "divide"),
        (Puzzle((1, 1, 2, 5), rules=PRESETS["advanced"]), "advanced"),
        (Puzzle((3, 3, 8, 8), rules=PRESETS["advanced"]), "fractions"),
        (Puzzle((2, 3, 4, 5, 6, 7, 8, 9), 2 * 3 * 4 * 5 - 6 * 7 + 8 * 9), "multiply"),
        (Puzzle((1,) * 8, 16), "brackets"),
        (Puzzle((1, 1, 1, 1)), None),
    ],
)
def test_known_skills(puzzle, name):
    assert skill(puzzle) == name


@pytest.mark.parametrize("name", SKILLS)
def test_a_deal_has_the_skill_that_was_asked_for(name):
    rules = "advanced" if name == "advanced" else "standard"
    assert {puzzle.skill for puzzle in deal(5, seed=1, skill=name, rules=rules)} == {name}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"skill": "juggling"}, "not a skill"),
        ({"skill": "advanced"}, "no puzzle can need"),
        ({"skill": "fractions", "rules": "countdown"}, "no puzzle can need"),
        ({"skill": "add", "count": 42}, "only 41 puzzles of the skill add"),
        ({"skill": "fractions", "level": "easy"}, "no easy puzzle of the skill fractions"),
    ],
)
def test_skills_that_cannot_be_dealt(options, cause):
    with pytest.raises(BadInput, match=cause):
        deal(**options)
