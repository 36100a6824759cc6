import random
from collections import Counter

import pytest

from make24.grading.tally import Results

PUZZLES = {  # how likely a puzzle is to be solved, and the mean of that
    "all alike": (lambda draw: 0.3, 0.3),
    "spread": (lambda draw: draw.betavariate(0.5, 1.5), 0.25),
    "all or nothing": (lambda draw: draw.random() < 0.5, 0.5),
    "a few are easy": (lambda draw: 1 if draw.random() < 0.05 else 0.02, 0.069),
}


def results(*kinds):
    return Results(Counter({(samples, right): puzzles for puzzles, samples, right in kinds}))


@pytest.mark.parametrize("kind", PUZZLES)
@pytest.mark.parametrize("puzzles", [3, 40])
@pytest.mark.parametrize("sizes", [[1], [8], [1, 1, 2, 20]])
def test_it_covers_the_truth_nineteen_times_in_twenty(kind, puzzles, sizes):
    chance_of, truth = PUZZLES[kind]
    draw, covered = random.Random(1), 0
    for _ in range(400):
        seen = Counter()
        for _ in range(puzzles):
            chance, samples = chance_of(draw), draw.choice(sizes)
            seen[samples, sum(draw.random() < chance for _ in range(samples))] += 1
        _, low, high = Results(seen).accuracy
        covered += low <= truth <= high
    assert covered >= 0.92 * 400  # 95%, less the chance in so few trials


def test_with_one_sample_a_puzzle_it_is_agresti_and_coulls():
    # (81 + z²/2) / (263 + z²), and z standard errors to each side
    found = results((81, 1, 1), (182, 1, 0)).accuracy
    assert found == pytest.approx((0.3080, 0.2552, 0.3663), abs=1e-4)


def test_copies_of_a_sample_do_not_narrow_it():
    once, copied = results((3, 1, 1), (7, 1, 0)), results((3, 50, 50), (7, 50, 0))
    assert copied.accuracy == pytest.approx(once.accuracy)
    assert all(chance == pytest.approx(once.accuracy) for _, chance, _ in copied.pass_at_k())


def test_with_many_puzzles_it_is_as_narrow_as_their_spread_allows():
    _, low, high = results((5000, 10, 4), (5000, 10, 6)).accuracy
    assert (high - low) / 2 == pytest.approx(1.96 * 0.1 / 100, rel=0.01)


def test_no_run_of_agreeing_puzzles_is_certain():
    assert results((10, 5, 0)).accuracy == pytest.approx((0, 0, 0.321), abs=1e-3)
    assert results((10, 5, 5)).accuracy == pytest.approx((1, 0.679, 1), abs=1e-3)
