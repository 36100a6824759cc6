from decimal import Decimal
from fractions import Fraction

import pytest

from make24 import solve
from make24.model.cards import read_hand


@pytest.mark.parametrize(
    ("typed", "hand"),
    [
        *((text, (3, 3, 8, 8)) for text in ("3 3 8 8", "3,3,8,8", "[3, 3, 8, 8]", "3388")),
        *((text, (3, 3, 8, 8)) for text in ("3，3，8，8", "3、3、8、8", "３　３　８　８")),
        ("a j q k", (1, 11, 12, 13)),
        ("10♥ A♠ ♦T 7♣️", (10, 1, 10, 7)),
        ("AAKK", (1, 1, 13, 13)),
        ("10101010", (10, 10, 10, 10)),
        ("-3 0.5 −2/3 1e3", (-3, Fraction(1, 2), Fraction(-2, 3), 1000)),
        ("100", (100,)),
        ("2027", (2, 0, 2, 7)),
        ("0123", (0, 1, 2, 3)),
        ("１０１０", (1, 0, 1, 0)),
        ("[2027]", (2027,)),
        ("10234", (10, 2, 3, 4)),
        (["K", 0.1, Decimal("2.50"), Fraction(4, 2)], (13, Fraction(1, 10), Fraction(5, 2), 2)),
    ],
)
def test_hands_as_people_type_them(typed, hand):
    assert read_hand(typed) == hand


def test_faces():
    assert solve("J Q K", 30, faces="ten").cards() == [10, 10, 10]
