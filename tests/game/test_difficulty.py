import math
from operator import mul

import pytest

from make24 import Puzzle, difficulty
from make24.game.difficulty import STEP_WEIGHTS, path_cost, paths, rating, step_features
from make24.model.rules import PRESETS


def test_difficulty_has_a_sensible_order():
    hands = ["1 1 4 6", "2 4 8 10", "3 3 8 8", "1 1 1 1"]
    seconds = [difficulty(hand) for hand in hands]
    assert seconds == sorted(seconds)
    assert seconds[-1] == math.inf
    assert difficulty("4 6") < difficulty("2 3 4") < difficulty("2 5 7 9 11")
    tiles = "25 50 75 100 3 6"
    assert difficulty(tiles, 106, "countdown") < difficulty(tiles, 952, "countdown")
    assert (
        difficulty("1 1 2 5", rules="advanced") < difficulty("2 2 2 6", rules="advanced") < math.inf
    )
    rated = rating(Puzzle((3, 3, 8, 8)))
    assert (rated.level, str(rated.reason)) == ("expert", "needs a fraction")
    assert rating(Puzzle((6, 9, 9, 10))).reason.code != "game.why_fraction"  # 9*10/6+9


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        (Puzzle((1, 1, 1, 1)), "has no solution"),
        (Puzzle((4, 6)), "the steps are plain"),
        (Puzzle((1, 2, 3, 4)), "many ways in"),
        (Puzzle((4, 4, 10, 10)), "goes through a large number"),
        (Puzzle((1, 1, 2, 5), rules=PRESETS["advanced"]), "calls for a power or a root"),
    ],
)
def test_a_rating_says_why(puzzle, reason):
    assert str(rating(puzzle).reason) == reason


def test_the_features_that_are_fitted_are_those_that_are_weighed():
    hands = [
        (1, 2, 3, 4),
        (3, 3, 8, 8),
        (4, 4, 7, 9),
        (2, 6, 7, 9),
        (1, 5, 5, 5),
        (1, 1, 4, 6),
        (1, 7, 8, 8),
    ]
    trees = [tree for hand in hands for tree in paths(Puzzle(hand))]
    features = list(map(step_features, trees))
    assert all(map(any, zip(*features, strict=True)))  # each weight is met
    weighed = [sum(map(mul, amounts, STEP_WEIGHTS.values())) for amounts in features]
    assert weighed == pytest.approx(list(map(path_cost, trees)))


@pytest.mark.heavy
def test_a_hand_with_countless_paths_is_rated_as_by_all_of_them(monkeypatch):
    puzzle = Puzzle((1, 2, 3, 4, 5, 6))
    sampled = rating(puzzle)
    assert (sampled.has_every_path, sampled.level) == (False, "easy")
    monkeypatch.setattr("make24.game.difficulty.MAX_PATHS", 10**6)
    assert sampled.seconds == pytest.approx(rating(puzzle).seconds, rel=0.05)
