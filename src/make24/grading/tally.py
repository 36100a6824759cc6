"""Accuracy, reasons and pass@k over a stream of verdicts, in constant memory."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from math import comb
from typing import Any

from make24.answers.verdict import Verdict
from make24.model.cards import Hand, Number

KS = (1, 2, 3, 4, 5, 8, 10, 16, 20, 32, 50, 64, 100, 128, 256)
_BATCH = 10_000


class Tally:
    def __init__(self) -> None:
        self.reasons: Counter[str] = Counter()
        self.rows = 0  # a row may hold several responses
        self.compared = self.disagreeing = 0  # with a logged score
        self._waiting: list[tuple[str, bool]] = []
        # A nameless database spills to a temporary file, which a million puzzles need.
        self._samples = sqlite3.connect("")
        self._samples.execute("create table samples (puzzle text, correct integer)")

    def add(self, hand: Hand, target: Number, verdict: Verdict, logged: bool | None) -> None:
        """`logged` is whether the log took the answer for right, if it says."""
        if logged is not None:
            self.compared += 1
            self.disagreeing += logged != verdict.correct
        self.reasons[verdict.reason] += 1
        self._waiting.append((f"{sorted(hand)}{target}", verdict.correct))
        if len(self._waiting) >= _BATCH:
            self._flush()

    def pass_at_k(self) -> Iterator[tuple[int, float, int]]:
        """Each k, the chance that one of k samples is right, and how many puzzles have k samples.

        This is the unbiased estimate 1 - C(wrong, k) / C(samples, k), averaged over those puzzles.
        """
        self._flush()
        kinds = self._execute(
            "select total, passed, count(*) from (select count(*) total, sum(correct) passed "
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
        self._execute("insert into samples values (?, ?)", self._waiting)
        self._waiting.clear()

    def _execute(self, sql: str, rows: list[Any] | None = None) -> list[Any]:
        try:
            done = (
                self._samples.execute(sql) if rows is None else self._samples.executemany(sql, rows)
            )
            return done.fetchall()
        except sqlite3.OperationalError as error:
            raise OSError(f"cannot keep the tally in a temporary file: {error}") from None
