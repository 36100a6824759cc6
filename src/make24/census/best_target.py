"""Is this the best target? The question takes two studies: with repeated cards and without."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any

from make24.census.extent import largest_value
from make24.census.job import MAX_TARGETS, TooLarge
from make24.census.results import Study
from make24.census.tables import Table
from make24.model.cards import Number
from make24.model.pool import read_numbers
from make24.search.deadline import Deadline


class BestTarget:
    """Each study is run when it is first needed, by `study(**options)`. All share one timeout."""

    def __init__(
        self, study: Callable[..., Study], target: Number, include: bool, **options: Any
    ) -> None:
        """With `include`, the target is added to those studied if it is not among them."""
        self.study, self.target, self.options = study, target, options
        self.deadline = Deadline(options.get("timeout"))
        self.question = f"Is {target} the best target?"
        self.undecided = 0
        if include:
            self._include_target()

    @cached_property
    def different(self) -> Study:
        return self._run(unique=True)

    @cached_property
    def repeats(self) -> Study:
        return self._run(unique=False)

    @property
    def asked(self) -> Study:
        return self.different if self.options["unique"] else self.repeats

    def largest(self, study: Study) -> Number | None:
        """`study.largest`, within the timeout."""
        return largest_value(study.pool, study.rules, self.deadline)

    def answer(self) -> str:
        beaten = [len(study.better_than(self.target)) for study in (self.different, self.repeats)]
        if not any(beaten):
            return "Yes: no other target that was studied does better."
        return (
            f"No. Among the targets {self.repeats.targets[0]} to {self.repeats.targets[-1]}, "
            f"{beaten[0]} do better\nwhen the cards are all different, "
            f"and {beaten[1]} when they may repeat."
        )

    def comparison(self) -> Table:
        """The targets that beat this one in either study, and then the target itself."""
        both = self.different, self.repeats
        shared = set(self.different.counts) & set(self.repeats.counts)
        better = sorted(
            {other for study in both for other in study.better_than(self.target)} & shared
        )
        return Table(
            ["target", "all_different", "may_repeat"],
            [(other, *(study.counts[other] for study in both)) for other in [*better, self.target]],
            ["Target", f"All different, of {both[0].hands:,}", f"May repeat, of {both[1].hands:,}"],
        )

    def report(self) -> str:
        from make24.census.report import page, section

        self._include_target()
        parts = [("All different", self.different), ("Repeats allowed", self.repeats)]
        with suppress(TooLarge):  # the largest value may be too vast to study up to
            further = self._run(unique=True, targets="all")
            title = f"All different, up to the largest value, {self.largest(further)}"
            parts.insert(1, (title, further))
        sections = {}
        for title, study in parts:
            self.deadline.tick()
            sections[title] = section(study.findings(self.target), study.chart())
        return page(self.question, self.answer(), sections, self.comparison())

    def _include_target(self) -> None:
        if str(self.options["targets"]).strip().lower() != "all":
            targets = read_numbers(self.options["targets"], "pool.targets", MAX_TARGETS)
            self.options["targets"] = targets if self.target in targets else [*targets, self.target]

    def _run(self, **changes: Any) -> Study:
        study = self.study(**self.options | changes | {"timeout": self.deadline})
        self.undecided += study.undecided.total()
        return study
