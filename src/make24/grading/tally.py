"""Accuracy, reasons and pass@k over a stream of verdicts, by group and in constant memory."""

import json
import re
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from math import comb
from operator import itemgetter
from typing import Any

from make24.answers.verdict import Verdict
from make24.files.rule_names import rules_name
from make24.grading.intervals import Alike, Estimate, estimate
from make24.messages import text
from make24.messages.names import LEVEL_NAMES, SKILL_NAMES
from make24.model.cards import hand_text
from make24.model.puzzle import Puzzle
from make24.model.rules import STANDARD

KS = (1, 2, 3, 4, 5, 8, 10, 16, 20, 32, 50, 64, 100, 128, 256)
_KEPT_IN_MEMORY = 20_000  # counts
_RUNGS = {name: rung for rung, name in enumerate([*LEVEL_NAMES, *SKILL_NAMES])}

Group = tuple[str | None, ...]  # a value for each thing that is grouped by; None if it is missing
Slip = tuple[int, str]  # the number and label of the step where an answer first goes wrong
NO_STEPS: Slip = (0, "")  # for a wrong answer that shows no working
ALL_GOOD: Slip = (0, "good")  # and for one whose every step is good


@dataclass
class Results:
    """Of one group, or of all."""

    # How many puzzles had so many samples, of which so many were right.
    puzzles: Counter[tuple[int, int]] = field(default_factory=Counter)
    reasons: Counter[str] = field(default_factory=Counter)
    slips: Counter[Slip] = field(default_factory=Counter)

    @property
    def accuracy(self) -> Estimate:
        return estimate([Alike(right / n, n, count) for (n, right), count in self.puzzles.items()])

    def pass_at_k(self) -> Iterator[tuple[int, Estimate, int]]:
        """Each k, the chance that one of k samples is right, and how many puzzles have k samples.

        This is the unbiased estimate 1 - C(wrong, k) / C(samples, k), averaged over those puzzles.
        """
        most = max((n for n, _ in self.puzzles), default=0)
        for k in sorted({k for k in (*KS, most) if 1 < most >= k}):
            kinds = [
                Alike(1 - comb(n - right, k) / comb(n, k), 1, count)
                for (n, right), count in self.puzzles.items()
                if n >= k
            ]
            yield k, estimate(kinds), sum(kind.puzzles for kind in kinds)


class Tally:
    def __init__(self) -> None:
        self.rows = 0  # a row may hold several responses
        self.compared = self.disagreeing = 0  # with a logged score
        # By the group, whether they were right, the rules, the target, and then the cards.
        self._samples: dict[tuple[Any, ...], int] = {}
        self._outcomes: dict[tuple[Group, str | Slip], int] = {}
        # A nameless database spills to a temporary file, which a million puzzles need.
        self._store = sqlite3.connect("")
        self._store.create_function("place", 1, _place, deterministic=True)
        self._store.execute("create table samples (part, puzzle, total, passed)")
        self._store.execute("create table outcomes (part, step, label, total)")

    def add(
        self, puzzle: Puzzle, verdict: Verdict, *, logged: bool | None, group: Group = ()
    ) -> None:
        """`logged` is whether the log took the answer for right, if it says."""
        reason = verdict.reason
        correct = reason == "correct"
        if logged is not None:
            self.compared += 1
            self.disagreeing += logged != correct
        outcomes, outcome = self._outcomes, (group, reason)
        outcomes[outcome] = outcomes.get(outcome, 0) + 1
        rules = puzzle.rules
        cards = puzzle.numbers if rules.ordered else sorted(puzzle.numbers)
        key = (
            group,
            correct,
            "" if rules is STANDARD else rules_name(rules),
            puzzle.target,
            *cards,
        )
        samples = self._samples
        samples[key] = samples.get(key, 0) + 1
        if len(samples) >= _KEPT_IN_MEMORY:
            self._flush()

    def add_slip(self, slip: Slip, group: Group) -> None:
        self._outcomes[group, slip] = self._outcomes.get((group, slip), 0) + 1

    def overall(self) -> Results:
        return next(self._results("'[]'"), ((), Results()))[1]

    def by_group(self) -> Iterator[tuple[Group, Results]]:
        """Numbers, levels and skills come in their own order, and a missing value last."""
        return self._results("part")

    def close(self) -> None:
        self._store.close()

    def _results(self, part: str) -> Iterator[tuple[Group, Results]]:
        self._flush()
        kinds = (
            f"select part, total, passed, count(*) from (select {part} part, sum(total) total, "
            "sum(passed) passed from samples group by 1, puzzle) group by 1, 2, 3"
        )
        outcomes = f"select {part} part, step, label, sum(total) from outcomes group by 1, 2, 3"
        with _with_room():
            streams = (
                groupby(
                    self._store.execute(f"select * from ({sql}) order by place(part), part"),
                    itemgetter(0),
                )
                for sql in (kinds, outcomes)
            )
            for (name, of_puzzles), (_, of_outcomes) in zip(*streams, strict=True):
                yield tuple(json.loads(name)), _gathered(of_puzzles, of_outcomes)

    def _flush(self) -> None:
        name_of = lru_cache(json.dumps)
        samples = (
            (name_of(group), f"{rules} {hand_text(puzzle)}", count, count if correct else 0)
            for (group, correct, rules, *puzzle), count in self._samples.items()
        )
        outcomes = (
            (name_of(group), *((None, outcome) if isinstance(outcome, str) else outcome), count)
            for (group, outcome), count in self._outcomes.items()
        )
        with _with_room():
            self._store.executemany("insert into samples values (?, ?, ?, ?)", samples)
            self._store.executemany("insert into outcomes values (?, ?, ?, ?)", outcomes)
        self._samples.clear()
        self._outcomes.clear()


def _gathered(puzzles: Iterable[Any], outcomes: Iterable[Any]) -> Results:
    results = Results(Counter({(total, right): count for _, total, right, count in puzzles}))
    for _, step, label, count in outcomes:
        if step is None:
            results.reasons[label] = count
        else:
            results.slips[step, label] = count
    return results


def _place(group: str) -> str:
    """Text that sorts as people would sort the group: 2 before 10, and easy before hard."""
    places = []
    for value in json.loads(group):
        name = "\U0010ffff" if value is None else str(_RUNGS.get(value, value)).casefold()
        places.append(re.sub(r"(?<![\d.])\d++", lambda digits: digits[0].zfill(20), name))
    return "\x01".join(places).encode(errors="replace").decode()


@contextmanager
def _with_room() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise OSError(text("grading.no_room", cause=error)) from None
