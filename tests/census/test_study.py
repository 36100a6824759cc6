from fractions import Fraction
from itertools import combinations

import pytest
import strategies
from hypothesis import given
from hypothesis import strategies as st
from oracle import reachable

import make24
from make24 import Rules, solve, study

BEAT_24 = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 16, 18]
# fmt: off
ALL_DIFFERENT = [116, 121, 126, 126, 126, 123, 125, 122, 120, 120, 126, 120, 125, 118, 120, 122,
                 120]
# fmt: on
MAY_REPEAT = [485, 470, 492, 472, 464, 462, 469, 461, 455, 453, 447, 417, 444, 410, 416, 425, 405]


def test_all_different_digits():
    result = study(unique=True)
    assert (result.hands, result.counts[24], result.rank(24)) == (126, 124, 7)
    assert [result.counts[target] for target in BEAT_24] == ALL_DIFFERENT
    assert result.unsolvable(24) == [(1, 6, 7, 8), (3, 4, 6, 7)]
    assert (result.unsolvable(6), result.unsolvable(12)) == ([(6, 7, 8, 9)], [(1, 5, 7, 8)])
    assert (result.perfect, result.largest) == ([2, 3, 4, 10], 3024)
    assert study(unique=True, targets="all").targets == range(3025)


def test_digits_that_may_repeat():
    result = study()
    assert (result.hands, result.counts[24], result.rank(24)) == (495, 404, 18)
    assert result.better_than(24) == BEAT_24
    assert result.rate(24) == 404 / 495
    assert [result.counts[target] for target in BEAT_24] == MAY_REPEAT
    assert result.unsolvable(2) == [(1, 1, 1, 7), (1, 1, 1, 8), (1, 1, 1, 9)]
    assert (result.perfect, result.largest) == ([], 6561)
    assert result.matrix.shape == (495, 101)
    assert result.matrix.sum(axis=0).tolist() == list(result.counts.values())
    assert "404 of 495" in result._repr_html_()


@pytest.mark.parametrize(
    ("top", "solvable", "deals"), [(9, 53364, 58905), (10, 79936, 91390), (13, 217817, 270725)]
)
def test_a_real_deck(top, solvable, deals):
    result = study(range(1, top + 1), targets=[24], deck=True)
    assert (result.counts[24], result.hands) == (solvable, deals)


def test_faces_in_a_deck():
    assert study(faces="rank", deck=True, targets=24).counts[24] == 217817
    values = [*range(1, 10)] * 4 + [10] * 16
    pairs = study(size=2, faces="ten", deck=True, targets=20)
    assert pairs.counts[20] == sum(20 in (a + b, a * b) for a, b in combinations(values, 2))


@pytest.mark.parametrize(
    ("options", "hands", "pairs"),
    [
        ({"size": 4}, 1820, 156_139),
        pytest.param({"size": 5}, 6188, 2_217_055, marks=pytest.mark.heavy),
        pytest.param({"size": 6, "targets": [24]}, 18564, 18554, marks=pytest.mark.heavy),
        pytest.param(
            {"cards": None, "rules": "countdown", "targets": range(100, 1000)},
            13243,
            10_871_986,
            marks=pytest.mark.heavy,
        ),
        ({"cards": range(1, 10), "rules": "advanced", "targets": [24]}, 495, 425),
    ],
)
def test_published_totals(options, hands, pairs):
    result = study(**{"cards": range(1, 14), "targets": range(1001)} | options)
    assert (result.hands, sum(result.counts.values())) == (hands, pairs)


@given(
    st.sets(
        st.integers(-3, 9) | st.sampled_from([25, 70, 100]) | strategies.fractions,
        min_size=1,
        max_size=3,
    ),
    st.integers(1, 4),
    strategies.rules,
    st.sampled_from([range(40), range(-30, 30), range(5, 300, 7), [Fraction(1, 2), 3]]),
)
def test_agrees_with_the_oracle(cards, size, rules, targets):
    result = study(cards, size, targets, rules=rules, workers=1)
    for hand, row in zip(result.hand_list(), result.matrix, strict=True):
        values = reachable(hand, rules)
        assert row.tolist() == [target in values for target in targets], hand


@pytest.mark.heavy
@pytest.mark.parametrize("rules", ["standard", "countdown", "krypto", Rules("- * /")])
@pytest.mark.parametrize(("cards", "size"), [([0, 2, 7, 75], 5), ([-2, 1, 9], 6), ([3, 11], 7)])
def test_large_hands_agree_with_the_solver(cards, size, rules, monkeypatch):
    monkeypatch.setattr("make24.search.kernel.all_targets.MAX_KEPT", 500)  # to start afresh often
    targets = range(-20, 1500, 7) if size == 5 else range(0, 3000, 17)
    result = study(cards, size, targets, rules=rules)
    for hand, row in zip(result.hand_list(), result.matrix, strict=True):
        assert row.tolist() == [solve(hand, target, rules) is not None for target in targets], hand


def test_an_undecided_hand_is_not_unsolvable(monkeypatch):
    monkeypatch.setattr("make24.search.exact.search.BUDGET", 0)
    result = study([2, 5], 2, [7], rules="advanced")
    assert (result.counts[7], result.undecided[7], result.unsolvable(7)) == (1, 2, [])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"targets": range(10**14)}, "limit is 1,000,000"),
        ({"targets": "0-100000000000000000000000"}, "limit is 1,000,000"),
        ({"cards": "1-99", "size": 8}, "budget is 512 MB"),
        ({"targets": "all", "rules": "advanced"}, "vast"),
        ({"targets": "all", "cards": "1-99"}, "at most 7 cards and 2,000,000 hands"),
        ({"cards": "9-1"}, "backwards"),
        ({"cards": "1-3", "unique": True}, "no hand of 4"),
        ({"size": 11}, "from 1 to 10"),
        ({"workers": 0}, "workers"),
        ({"workers": 2, "client": "unused"}, "^give workers or client, not both: workers"),
        ({"size": 7, "rules": "advanced"}, "at most 6"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(ValueError, match=cause):
        study(**options)


def test_a_timeout_stops_every_worker():
    with pytest.raises(make24.Undecided, match="stopped after"):
        study(range(1, 14), 7, range(1001), timeout=0.2)


@pytest.mark.parametrize(
    ("name", "mark"), [("a.png", b"\x89PNG"), ("a.svg", b"<?xml"), ("a.PDF", b"%PDF")]
)
def test_charts(tmp_path, name, mark):
    study(targets=range(300)).plot(tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(mark)
