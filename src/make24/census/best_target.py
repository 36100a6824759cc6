"""Is this the best target? The question takes two studies: with repeated cards and without."""

from contextlib import suppress
from functools import cached_property

from make24.census.extent import largest_value
from make24.census.job import TooLarge
from make24.census.request import StudyRequest
from make24.census.results import Study
from make24.census.tables import Table
from make24.messages import Message
from make24.model.cards import Number
from make24.model.targets import ALL
from make24.search.deadline import Deadline

_COLUMNS = {"all_different": "census.column_different", "may_repeat": "census.column_repeats"}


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

    @cached_property
    def has_different(self) -> bool:
        """Whether the pool has enough cards for a hand in which all are different."""
        pool = self.request._replace(unique=False).pool()
        return len(pool.cards) >= pool.size

    def answer(self) -> Message:
        repeats = len(self.repeats.better_than(self.target))
        different = len(self.different.better_than(self.target)) if self.has_different else 0
        if not different and not repeats:
            return Message("census.is_best")
        code = "census.not_best" if self.has_different else "census.not_best_repeats"
        first, last = self.repeats.targets[0], self.repeats.targets[-1]
        return Message(code, first=first, last=last, different=different, repeats=repeats)

    def comparison(self) -> Table:
        """The targets that beat this one in either study, and then the target itself."""
        studies = {"all_different": self.different} if self.has_different else {}
        studies["may_repeat"] = self.repeats
        better = {other for study in studies.values() for other in study.better_than(self.target)}
        # With all targets, one study may end before the other. Past its end no hand gets there.
        rows = [
            (other, *(study.counts.get(other, 0) for study in studies.values()))
            for other in [*sorted(better), self.target]
        ]
        titles = [Message(_COLUMNS[name], hands=study.hands) for name, study in studies.items()]
        return Table(["target", *studies], rows, [Message("census.column_target"), *titles])

    def report(self, *, log: bool | None = None) -> str:
        """`log` chooses the axis of every chart. Without it, only the widest is logarithmic."""
        from make24.census.report import page, section

        parts = [(Message("census.title_repeats"), self.repeats, False)]
        if self.has_different:
            parts.insert(0, (Message("census.title_different"), self.different, False))
            with suppress(TooLarge):  # the largest value may be too vast to study up to
                further = self._run(self.request._replace(unique=True, targets=ALL))
                if further.targets[-1] > self.different.targets[-1]:
                    title = Message("census.title_all_targets", largest=self.largest(further))
                    parts.insert(1, (title, further, True))
        sections = {}
        for title, study, is_wide in parts:
            self.deadline.tick()
            chart = study.chart(self.target, log=is_wide if log is None else log)
            sections[title] = section(study.findings(self.target), chart)
        return page(self.question, self.answer(), sections, self.comparison())

    def _run(self, request: StudyRequest) -> Study:
        study = request.run(self.deadline)
        self.undecided += study.undecided.total()
        return study
