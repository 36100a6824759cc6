from itertools import combinations_with_replacement

import pytest
from hypothesis import given
from hypothesis import strategies as st

import make24
from make24.model.pool import Pool, read_numbers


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


@pytest.mark.parametrize("cards", ["3,3,8,8", [3, 3, 8, 8], "1-5,3"])
def test_repeated_cards_are_not_dropped(cards):
    for function in (make24.study, make24.deal):
        with pytest.raises(make24.BadInput, match="card 3 is given more than once"):
            function(cards=cards)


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
