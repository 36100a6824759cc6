"""Accuracy, reasons and pass@k over a stream of verdicts, in constant memory."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from math import comb
from typing import Any

from make24.answers.verdict import Verdict
from make24.messages import text
from make24.model.cards import Number, hand_text
from make24.model.puzzle import Puzzle

KS = (1, 2, 3, 4, 5, 8, 10, 16, 20, 32, 50, 64, 100, 128, 256)
_KEPT_IN_MEMORY = 20_000  # counts


class Tally:
    def __init__(self) -> None:
        self.reasons: Counter[str] = Counter()
        self.rows = 0  # a row may hold several responses
        self.compared = self.disagreeing = 0  # with a logged score
        # By whether they were right, then the target, then the sorted cards.
        self._counts: dict[tuple[Number, ...], int] = {}
        # A nameless database spills to a temporary file, which a million puzzles need.
        self._samples = sqlite3.connect("")
        self._samples.execute("create table samples (puzzle text, total integer, passed integer)")

    def add(self, puzzle: Puzzle, verdict: Verdict, *, logged: bool | None) -> None:
        """`logged` is whether the log took the answer for right, if it says."""
        correct = verdict.correct
        if logged is not None:
            self.compared += 1
            self.disagreeing += logged != correct
        self.reasons[verdict.reason] += 1
        key = (correct, puzzle.target, *sorted(puzzle.numbers))
        self._counts[key] = self._counts.get(key, 0) + 1
        if len(self._counts) >= _KEPT_IN_MEMORY:
            self._flush()

    def pass_at_k(self) -> Iterator[tuple[int, float, int]]:
        """Each k, the chance that one of k samples is right, and how many puzzles have k samples.

        This is the unbiased estimate 1 - C(wrong, k) / C(samples, k), averaged over those puzzles.
        """
        self._flush()
        kinds = self._execute(
            "select total, passed, count(*) from (select sum(total) total, sum(passed) passed "
            "from samples group by puzzle) group by total, passed"
        )
        most = max((total for total, _, _ in kinds), default=0)
        for k in sorted({k for k in (*KS, most) if 1 < most >= k}):
            enough = [kind for kind in kinds if kind[0] >= k]
            puzzles = sum(count for _, _, count in enough)
            failing = sum(count * comb(n - right, k) / comb(n, k) for n, right, count in enough)
            yield k, 1 - failing / puzzles, puzzles

    def close(self) -> None:
        self._samples.close()

    def _flush(self) -> None:
        rows = [
            (hand_text(puzzle), count, count if correct else 0)
            for (correct, *puzzle), count in self._counts.items()
        ]
        self._execute("insert into samples values (?, ?, ?)", rows)
        self._counts.clear()

    def _execute(self, sql: str, rows: list[Any] | None = None) -> list[Any]:
        try:
            done = (
                self._samples.execute(sql) if rows is None else self._samples.executemany(sql, rows)
            )
            return done.fetchall()
        except sqlite3.OperationalError as error:
            raise OSError(text("grading.no_room", cause=error)) from None
