import pytest
from hypothesis import given
from hypothesis import strategies as st

from make24 import BadInput, Puzzle, Rules
from make24.game.links import link_of, read_link
from make24.model.puzzle import typed_puzzle
from make24.model.rules import PRESETS

cards = st.sampled_from([0, 1, 10, 4878, -3, "1/2", "-7/3", "K", "A", 10**30])


@given(
    st.lists(cards, min_size=1, max_size=5),
    cards,
    st.sampled_from(list(PRESETS.values())),
    st.sampled_from([None, "+", "+ * ^ ^^"]),
    st.sampled_from([None, True]),
    st.sampled_from(["ten", "rank"]),
)
def test_a_link_reads_back(hand, target, preset, ops, whole, faces):
    puzzle = typed_puzzle(hand, target, preset.but(ops, whole=whole), faces)
    assert read_link(link_of(puzzle)) == puzzle


def test_a_link_of_the_first_version():
    query = "?cards=K+3+8+8&target=10&rules=standard&ops=%2B+-+*+%2F+%5E&whole=true&faces=ten"
    rules = Rules("+ - * / ^", whole=True)
    expected = Puzzle((10, 3, 8, 8), 10, rules, "ten", ("K", "3", "8", "8"))
    assert read_link(query) == read_link(f"{query}&utm_source=mail&t=5&") == expected


@pytest.mark.parametrize(
    "end", ["+", "&tar", "&target=", "&rules=stan", "&whole=tr", "&ops=%2", "&ops="]
)
def test_a_link_that_is_cut_off(end):
    with pytest.raises(BadInput):
        read_link(f"cards=3+3+8+8{end}")
