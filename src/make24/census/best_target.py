"""Is this the best target? The question takes two studies: with repeated cards and without."""

from contextlib import suppress
from functools import cached_property

from make24.census.extent import largest_value
from make24.census.job import TooLarge
from make24.census.request import ALL, StudyRequest
from make24.census.results import Study
from make24.census.tables import Table
from make24.messages import Message
from make24.model.cards import Number
from make24.search.deadline import Deadline


class BestTarget:
    """Each study is run when it is first needed. All share one deadline."""

    def __init__(self, target: Number, request: StudyRequest, deadline: Deadline) -> None:
        self.target, self.request, self.deadline = target, request, deadline
        self.question = Message("census.question", target=target)
        self.undecided = 0

    @cached_property
    def different(self) -> Study:
        return self._run(self.request._replace(unique=True))

    @cached_property
    def repeats(self) -> Study:
        return self._run(self.request._replace(unique=False))

    @property
    def asked(self) -> Study:
        return self.different if self.request.unique else self.repeats

    def largest(self, study: Study) -> Number | None:
        """`study.largest`, within the deadline."""
        return largest_value(study.pool, study.rules, self.deadline)

    def answer(self) -> Message:
        different = len(self.different.better_than(self.target))
        repeats = len(self.repeats.better_than(self.target))
        if not different and not repeats:
            return Message("census.is_best")
        first, last = self.repeats.targets[0], self.repeats.targets[-1]
        return Message(
            "census.not_best", first=first, last=last, different=different, repeats=repeats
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
            [
                Message("census.column_target"),
                Message("census.column_different", hands=self.different.hands),
                Message("census.column_repeats", hands=self.repeats.hands),
            ],
        )

    def report(self) -> str:
        from make24.census.report import page, section

        parts = [
            (Message("census.title_different"), self.different),
            (Message("census.title_repeats"), self.repeats),
        ]
        with suppress(TooLarge):  # the largest value may be too vast to study up to
            further = self._run(self.request._replace(unique=True, targets=ALL))
            title = Message("census.title_all_targets", largest=self.largest(further))
            parts.insert(1, (title, further))
        sections = {}
        for title, study in parts:
            self.deadline.tick()
            sections[title] = section(study.findings(self.target), study.chart())
        return page(self.question, self.answer(), sections, self.comparison())

    def _run(self, request: StudyRequest) -> Study:
        study = request.run(self.deadline)
        self.undecided += study.undecided.total()
        return study
