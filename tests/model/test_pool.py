from collections import Counter
from itertools import combinations_with_replacement, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import make24
from make24.model.pool import Pool, read_numbers
from make24.model.row_pool import RowPool


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("1-1,000", range(1, 1001)),
        ("1,000", [1000]),
        ("-1,000", [-1000]),
        ("1,000-2,050", range(1000, 2051)),
        ("1,000,000, 5", [5, 10**6]),
        ("100,200,300", [100, 200, 300]),
        ("25,50,75,100", [25, 50, 75, 100]),
        ("1, 500", [1, 500]),
        ("0,100", [0, 100]),
        ("1-5,3-7", range(1, 8)),
    ],
)
def test_commas(text, numbers):
    assert list(read_numbers(text, "pool.targets", 10**6)) == list(numbers)


@pytest.mark.parametrize("text", ["1-1,500", "1,500", "1,000,2,000", "1-1 000", "5,10,000"])
def test_unclear_commas(text):
    with pytest.raises(make24.BadInput, match="write"):
        make24.deal(target=text)


@pytest.mark.parametrize("cards", ["3,3,8,8,8", [8, 3, 8, 3, 8], "3-3,8-8,3,8,8"])
def test_repeated_cards_are_a_deck(cards):
    hands = [(3, 3, 8, 8), (3, 8, 8, 8)]
    assert make24.study(cards).hand_list() == hands
    assert sorted(tuple(sorted(puzzle.numbers)) for puzzle in make24.deal(2, cards=cards)) == hands
    deals = make24.study(cards, deck=True, targets=1)
    assert deals.hands == 5  # any one card is left out
    assert "3, 3, 8, 8, 8" in str(deals.pool)


@pytest.mark.heavy
def test_four_of_each_is_the_usual_deck():
    result = make24.study([*range(1, 11)] * 4, faces="rank", deck=True, targets=24)
    assert (result.counts[24], result.hands) == (217817, 270725)


def test_repeats_count_toward_the_limit():
    with pytest.raises(make24.BadInput, match="limit of 100,000"):
        make24.study([1] * 100_001 + [2])


@given(st.lists(st.integers(1, 4), min_size=1, max_size=4), st.integers(1, 4))
def test_a_pool_numbers_its_rows_in_order(copies, size):
    deck = [card for card, times in enumerate(copies) for _ in range(times)]
    if deals := Counter(permutations(deck, size)):
        pool = RowPool(Pool(dict(enumerate(copies)), size, unique=False, deck=True))
        rows = map(pool.hand, range(pool.count))
        assert [(row, pool.deals(row)) for row in rows] == sorted(deals.items())


@given(st.lists(st.integers(1, 4), min_size=1, max_size=5), st.integers(1, 5))
def test_a_pool_numbers_its_hands_in_order(copies, size):
    hands = [
        hand
        for hand in combinations_with_replacement(range(len(copies)), size)
        if all(hand.count(card) <= copies[card] for card in hand)
    ]
    if hands:
        pool = Pool(dict(enumerate(copies)), size, unique=False, deck=False)
        assert [pool.hand(number) for number in range(pool.count)] == hands
