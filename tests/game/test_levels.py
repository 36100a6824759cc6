import pickle
from collections import Counter
from itertools import islice

import pytest

from make24 import BadInput, Puzzle, Rules, deal, solutions
from make24.game.dealing import Dealer
from make24.game.difficulty import rating
from make24.game.levels import LEVELS, standard_level
from make24.game.round import Round


def test_the_standard_game_keeps_its_edges():
    for options in ({}, {"unique": True, "rules": Rules(whole=True)}, {"cards": "1-6"}):
        for puzzle in deal(60, seed=1, **options):
            assert puzzle.level == standard_level(rating(puzzle).seconds)
    first = [puzzle.numbers for puzzle in deal(3, seed=1, unique=True, level="easy")]
    assert first == [(5, 1, 3, 4), (3, 2, 1, 5), (1, 2, 6, 8)]


@pytest.mark.parametrize(
    "options",
    [
        {"size": 3},
        {"rules": Rules("+ -")},
        {"rules": Rules("+")},
        {"rules": "krypto"},
        {"cards": "1-99", "size": "3-4", "target": "10-100"},
        pytest.param({"rules": "countdown"}, marks=pytest.mark.heavy),
        pytest.param({"rules": "advanced"}, marks=pytest.mark.heavy),
    ],
    ids=str,
)
def test_any_pool_splits_into_the_usual_shares(options):
    rules = options.get("rules", "standard")
    dealer = Dealer(5, **options | {"rules": deal(rules=rules)[0].rules})
    puzzles = sorted(islice(dealer.stream(), 300), key=lambda p: round(rating(p).seconds, 6))
    counts = Counter(puzzle.level for puzzle in puzzles)
    shares = [counts[level] / len(puzzles) for level in LEVELS]
    assert shares == pytest.approx([0.25, 0.3, 0.3, 0.15], abs=0.09)
    assert list(dict.fromkeys(puzzle.level for puzzle in puzzles)) == list(LEVELS)
    for level in LEVELS:
        asked = deal(3, seed=2, level=level, **options)
        assert {(puzzle.level, puzzle.as_json()["level"]) for puzzle in asked} == {(level, level)}


def test_four_puzzles_that_tie_fill_the_four_levels():
    pool = {"cards": "1-4", "size": 1, "target": "1-4"}
    assert {puzzle.level for puzzle in deal(4, **pool)} == set(LEVELS)
    with pytest.raises(BadInput, match="no expert puzzle"):
        deal(level="expert", **pool | {"cards": "1-3"})


@pytest.mark.parametrize(
    "options",
    [{"size": 3}, {"target": 10}, pytest.param({"rules": "countdown"}, marks=pytest.mark.heavy)],
    ids=str,
)
def test_a_lone_puzzle_has_the_level_that_it_was_dealt_at(options):
    for level in LEVELS:
        dealt = deal(3, seed=1, level=level, **options)
        assert {rating(Puzzle(*puzzle)).level for puzzle in dealt} == {level}


@pytest.mark.heavy
def test_a_pool_with_few_solvable_puzzles_has_every_level():
    dealer = Dealer(1, cards="1-13", size=5, target=9002)
    assert {puzzle.level for puzzle in dealer.stream()} == set(LEVELS)


def test_a_dealt_level_holds_in_a_round_and_through_pickle():
    [puzzle] = deal(seed=1, level="easy", cards="7-13", size=5, target=97)
    assert pickle.loads(pickle.dumps(puzzle)).level == "easy"
    game = Round(puzzle)
    game.move(str(puzzle.solution))
    assert (game.recap.rating.level, game.points) == ("easy", 10)


def test_a_reason_agrees_with_the_solutions_shown():
    ways = {"game.why_many_ways": set(), "game.why_one_way": set()}
    for puzzle in deal(566, seed=1):
        if (code := rating(puzzle).reason.code) in ways:
            ways[code].add(len(list(solutions(puzzle))))
    assert (min(ways["game.why_many_ways"]), ways["game.why_one_way"]) == (3, {1})


def test_a_power_is_called_for_only_if_nothing_else_will_do():
    for puzzle in deal(120, seed=1, rules="advanced"):
        assert (rating(puzzle).reason.code == "game.why_power") == (puzzle.skill == "advanced")


def test_a_seed_is_trimmed():
    assert deal(3, seed=" week 1\t") == deal(3, seed="week 1") != deal(3, seed="week1")


def test_a_lone_puzzle_with_extras_is_placed_among_plain_ones():
    rated = rating(Puzzle((10, 10, 5, 7), 24, Rules("+ - * / ! sqrt")))
    assert rated.level == standard_level(rated.seconds)
