import pytest

from make24 import BadInput, Puzzle, Rules, Undecided, deal
from make24.game.dealing import Dealer
from make24.model.rules import PRESETS


def test_a_seed_deals_the_same_everywhere():
    assert [puzzle.numbers for puzzle in deal(2, seed=1)] == [(5, 5, 6, 8), (3, 3, 3, 3)]
    assert deal(5, seed=7) == deal(5, seed="7") == deal(9, seed=7)[:5]


def test_neighbouring_seeds_are_unrelated():
    first, second = (
        {puzzle[:2] for puzzle in deal(100, seed=seed, cards="1-99", target="10-100")}
        for seed in (1, 2)
    )
    assert not first & second


def test_every_solvable_hand_comes_once():
    assert len({tuple(sorted(puzzle.numbers)) for puzzle in deal(566, seed=3)}) == 566
    with pytest.raises(ValueError, match="only 566 solvable"):
        deal(567)


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "expert"])
def test_levels(level):
    puzzles = deal(10, seed=1, level=level, unique=True, rules=Rules(whole=True))
    assert {(puzzle.level, len(set(puzzle.numbers))) for puzzle in puzzles} == {(level, 4)}


def test_what_is_dealt():
    assert sum(puzzle.solution is None for puzzle in deal(20, seed=1, unsolvable=0.25)) == 5
    assert {len(puzzle.numbers) for puzzle in deal(30, seed=1, size="3-5")} == {3, 4, 5}
    tens = deal(100, seed=1, faces="ten")
    assert max(max(puzzle.numbers) for puzzle in tens) == 10
    assert {"J", "Q", "K", "10"} <= {face for puzzle in tens for face in puzzle.labels}
    [tiles] = deal(seed=1, rules="countdown")
    assert (len(tiles.numbers), 100 <= tiles.target <= 999) == (6, True)
    assert deal(3, seed=1, cards="1-100000", size=3, target="1-10", unsolvable=1)[0].level is None
    first = deal(300, seed=1)
    rest = deal(266, seed=2, exclude=first)
    assert len({tuple(sorted(puzzle.numbers)) for puzzle in first + rest}) == 566


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cards": "1"}, "is no solvable puzzle"),
        ({"cards": "1-99", "target": 10**9}, "is no solvable puzzle"),
        ({"count": 5_000_000, "cards": "1-99"}, "only 4,249,575"),
        ({"cards": "1", "level": "easy"}, "is no easy puzzle"),
        ({"cards": "4,6", "size": 2, "unique": True, "unsolvable": 1}, "is no unsolvable puzzle"),
        ({"count": 3, "cards": "4,6", "size": 2, "unsolvable": 1}, "only 2 unsolvable puzzles"),
        ({"count": 700, "level": "easy"}, r"only \d+ easy puzzles .* asked for 700"),
        ({"level": "tricky"}, "not a level"),
        ({"unsolvable": 2}, "from 0 to 1"),
        ({"count": -1}, "whole number"),
        pytest.param(
            {"cards": "1-99", "target": 99999989}, "60,000 draws", marks=pytest.mark.heavy
        ),
    ],
)
def test_deals_that_cannot_be_made(options, cause):
    with pytest.raises(ValueError, match=cause):
        deal(**options)


def test_rules_that_deal_differently_are_not_equal():
    krypto = PRESETS["krypto"]
    assert len(deal(seed=1, rules=krypto)[0].numbers) == 5
    assert len(deal(seed=1, rules=Rules(whole=True))[0].numbers) == 4
    assert krypto != Rules(whole=True)
    assert PRESETS["advanced"] == Rules("+ - * / ^ ^^")


@pytest.mark.parametrize(
    "excluded", [("Q 2", 24), ([2, 12], "24"), Puzzle((12, 2)), ((2, 12), None)]
)
def test_a_puzzle_or_a_pair_is_kept_out(excluded):
    options = {"cards": "2,4,6,12", "size": 2, "unique": True, "exclude": [excluded]}
    assert sorted(deal(**options)[0].numbers) == [4, 6]
    with pytest.raises(ValueError, match="only 1 solvable"):
        deal(2, **options)


def test_an_excluded_puzzle_has_its_own_faces():
    kings = Puzzle(("K", "K"), 20, faces="ten")
    with pytest.raises(ValueError, match="no solvable puzzle"):
        deal(cards=10, size=2, target=20, exclude=[kings])


def test_many_short_searches_use_up_the_patience():
    with pytest.raises(Undecided, match="stopped"):
        Dealer(1, cards="1-999", size=1, target="1/2", patience=1e-9).deal(1)


def test_a_shortage_claims_nothing_of_undecided_puzzles(monkeypatch):
    monkeypatch.setattr("make24.search.exact.search.BUDGET", 0)
    with pytest.raises(BadInput, match="among the puzzles that the search could decide"):
        deal(cards=[2, 5], size=2, unique=True, target=32, rules="advanced")
