import random
from collections import defaultdict
from contextlib import closing
from itertools import combinations
from statistics import mean

import pytest

from make24 import Puzzle, check
from make24.grading import tally


@pytest.mark.parametrize("kept", [3, 1000])
def test_pass_at_k_is_the_share_of_draws_with_a_right_answer(monkeypatch, kept):
    monkeypatch.setattr(tally, "_KEPT_IN_MEMORY", kept)
    draw, samples = random.Random(1), defaultdict(list)
    with closing(tally.Tally()) as counted:
        for _ in range(60):
            a, b, target = (draw.randint(1, 3) for _ in range(3))
            verdict = check(f"{a}{draw.choice('+-*/')}{b}", [a, b], target)
            counted.add(Puzzle((a, b), target), verdict, logged=None)
            samples[min(a, b), max(a, b), target].append(verdict.correct)
        found = list(counted.overall().pass_at_k())
    assert len(found) > 3
    for k, chance, puzzles in found:
        shares = [mean(map(any, combinations(one, k))) for one in samples.values() if len(one) >= k]
        assert (chance.share, puzzles) == (pytest.approx(mean(shares)), len(shares))
