import pickle

import pytest

from make24 import BadInput, study
from make24.messages import text


def said(result, target=24):
    return " ".join(map(str, result.findings(target)))


def test_perfect_targets_and_the_few_hands_that_fail():
    assert said(study(unique=True)) == (
        "24 is made by 124 of 126 hands (98.4%). It fails only for 1 6 7 8 and 3 4 6 7. "
        "It ranks 7th of 101 targets. 2, 3, 4 and 10 are perfect: every hand gets there."
    )
    assert said(study(unique=True, targets=[1, 2])) == "2 is perfect: every hand gets there."


def test_a_long_list_of_perfect_targets_is_cut():
    one_hand = study([1, 2, 3, 4], unique=True, targets=range(1, 14))
    assert said(one_hand).startswith("1, 2, 3, 4, 5, 6, 7, 8, 9, 10 and 3 more are perfect")


def test_the_best_target_is_described_once():
    result = study(targets=[1, 2])
    assert said(result).startswith("No target is perfect, and 2 comes closest. 2 is made by 492")
    assert said(result, 2).count("is made by") == 1


def test_a_deck_counts_deals():
    assert "53,364 of 58,905 deals" in said(study(targets=24, deck=True))


def test_nothing_is_claimed_of_undecided_hands(monkeypatch):
    monkeypatch.setattr("make24.search.exact.search.BUDGET", 0)
    assert said(study([2, 5], 2, [7, 11], rules="advanced")) == (
        "No target is known to be perfect, and 7 comes closest. 7 is made by 1 of 3 hands (33.3%). "
        "5 pairs of hand and target are undecided."
    )


@pytest.mark.parametrize("rank", ["1st", "2nd", "3rd", "4th", "11th", "13th", "21st", "112th"])
def test_ranks(rank):
    assert f" {rank} of" in text("census.rank", rank=int(rank[:-2]), targets=200)


def test_a_refusal_can_travel_from_a_worker():
    with pytest.raises(BadInput) as refusal:
        study("1-99", 8)
    assert "budget is 512 MB" in str(pickle.loads(pickle.dumps(refusal.value)))
