"""Fit the difficulty model to players' times, and print the constants for game/.

    python tools/fit_difficulty.py TIMES.csv

The file has the columns `Puzzles` (four cards, target 24) and `AMT (s)` (mean seconds).
"""

import csv
import sys
from itertools import combinations_with_replacement
from pathlib import Path

import numpy as np

from make24.game import difficulty, levels
from make24.model.cards import read_hand
from make24.model.puzzle import Puzzle

FOLDS = 10
RIDGE = 0.5
OUTLIER = 0.4  # a larger error counts less than its square (Huber's loss)
ROUNDS = 60  # of the fit
DAMPING, STEP_SHARE = 0.3, 0.7  # these keep each round from overshooting
FIRST_SLOPE = 0.4
STEPS = len(difficulty.STEP_WEIGHTS)


class Model:
    def __init__(self, hands):
        paths = [difficulty.paths(Puzzle(hand)) for hand in hands]
        self.steps = np.array([difficulty.step_features(path) for some in paths for path in some])
        self.owner = np.repeat(np.arange(len(hands)), [len(some) for some in paths])
        self.starts = np.searchsorted(self.owner, np.arange(len(hands)))
        self.hands = np.array([difficulty.hand_features(Puzzle(hand)) for hand in hands], float)

    def scores(self, weights):
        """Log seconds above the fastest, and the gradient of that."""
        slope, base = weights[-2:]
        pull = np.exp(-self.steps @ weights[:STEPS])
        total = np.add.reduceat(pull, self.starts)
        usual_steps = np.add.reduceat(self.steps * pull[:, None], self.starts) / total[:, None]
        soft = -np.log(total)
        scores = base + slope * soft + self.hands @ weights[STEPS:-2]
        return scores, np.c_[slope * usual_steps, self.hands, soft, np.ones(len(soft))]

    def fit(self, seconds, chosen):
        """Damped Gauss-Newton steps on the chosen hands."""
        wanted = np.log(seconds - difficulty.FASTEST)
        weights = np.r_[np.zeros(STEPS + len(difficulty.HAND_WEIGHTS)), FIRST_SLOPE, 0]
        ridge = np.r_[np.full(len(weights) - 2, RIDGE), 0, 0]
        for _ in range(ROUNDS):
            scores, gradient = self.scores(weights)
            errors, gradient = (wanted - scores)[chosen], gradient[chosen]
            trust = OUTLIER / np.maximum(abs(errors), OUTLIER)
            curve = (gradient.T * trust) @ gradient + np.diag(ridge + DAMPING)
            downhill = gradient.T @ (trust * errors) - ridge * weights
            weights += STEP_SHARE * np.linalg.solve(curve, downhill)
        return weights


def spearman(a, b):
    def ranks(values):
        ordered = np.sort(values)
        return np.searchsorted(ordered, values) + np.searchsorted(ordered, values, "right")

    return np.corrcoef(ranks(a), ranks(b))[0, 1]


def main(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    model = Model([read_hand(row["Puzzles"]) for row in rows])
    seconds = np.array([float(row["AMT (s)"]) for row in rows])
    fold = np.random.default_rng(24).permutation(len(rows)) % FOLDS
    unseen = np.zeros(len(rows))
    for held_out in range(FOLDS):
        scores, _ = model.scores(model.fit(seconds, fold != held_out))
        unseen[fold == held_out] = scores[fold == held_out]
    weights = model.fit(seconds, fold >= 0)
    names = [*difficulty.STEP_WEIGHTS, *difficulty.HAND_WEIGHTS, "SLOPE", "BASE"]
    for name, weight in zip(names, weights, strict=True):
        print(f"{name}: {weight:.2f}")
    hands = combinations_with_replacement(range(1, 14), 4)
    scores, _ = Model([hand for hand in hands if difficulty.paths(Puzzle(hand))]).scores(weights)
    print("LEVELS:", (difficulty.FASTEST + np.exp(np.quantile(scores, levels.SHARES))).round(1))
    print(f"Spearman, {FOLDS}-fold cross-validated: {spearman(unseen, seconds):.3f}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
