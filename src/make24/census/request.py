"""From a study as people ask for it to its results."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from make24.census.extent import all_targets
from make24.census.job import MAX_TARGETS, Job
from make24.census.results import Study
from make24.census.runner import Progress, read_workers, take_census
from make24.model.cards import Number
from make24.model.pool import Numbers, read_numbers, read_pool
from make24.model.rules import STANDARD, Rules, read_rules
from make24.search.deadline import Deadline

USUAL_CARDS = range(1, 10)
USUAL_TARGETS = range(101)
ALL = "all"  # as the targets: from 0 up to the largest value


class StudyRequest(NamedTuple):
    """The options of `make24.study`, not yet read."""

    cards: Numbers | None = None
    size: int | None = None
    targets: Numbers = USUAL_TARGETS
    unique: bool = False
    rules: str | Rules = STANDARD
    deck: bool = False
    faces: str | None = None
    workers: int | None = None
    client: Any = None  # Dask's, or the address of a scheduler
    progress: Progress | None = None

    @property
    def wants_all_targets(self) -> bool:
        return isinstance(self.targets, str) and self.targets.strip().lower() == ALL

    def with_target(self, target: Number) -> "StudyRequest":
        """The same request, with this among its targets."""
        if self.wants_all_targets:
            return self
        targets = _read_targets(self.targets)
        return self._replace(targets=targets if target in targets else [*targets, target])

    def run(self, deadline: Deadline) -> Study:
        threads = read_workers(self.workers, self.client)
        rules = read_rules(self.rules)
        pool = read_pool(
            self.cards,
            self.size,
            rules,
            faces=self.faces,
            unique=self.unique,
            deck=self.deck,
            usual=USUAL_CARDS,
        )
        targets = all_targets(pool, rules, deadline) if self.wants_all_targets else self.targets
        job = Job(pool, _read_targets(targets), rules)
        return take_census(job, threads, self.client, self.progress, deadline)


def _read_targets(given: Numbers) -> Sequence[Number]:
    return read_numbers(given, "pool.targets", MAX_TARGETS)
