"""From a study as people ask for it to its results."""

from typing import Any, NamedTuple

from make24.census.extent import all_targets
from make24.census.job import Job
from make24.census.results import Study
from make24.census.runner import Progress, read_workers, take_census
from make24.model.cards import Number
from make24.model.pool import Numbers, Pool, read_pool
from make24.model.row_pool import pool_under
from make24.model.rules import STANDARD, Rules, read_rules
from make24.model.targets import USUAL_TARGETS, read_targets
from make24.search.deadline import Deadline

USUAL_CARDS = range(1, 10)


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
    also: Number | None = None  # a target to study, whether or not it is among the others

    @property
    def only_target(self) -> Number | None:
        """The target, if there is just one."""
        targets = read_targets(self.targets) or ()
        return targets[0] if len(targets) == 1 else None

    def pool(self) -> Pool:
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
        return pool_under(rules, pool)

    def run(self, deadline: Deadline) -> Study:
        threads = read_workers(self.workers, self.client)
        pool, rules = self.pool(), read_rules(self.rules)
        targets = read_targets(self.targets) or all_targets(pool, rules, deadline)
        if self.also is not None and self.also not in targets:
            targets = sorted([*targets, self.also])
        job = Job(pool, targets, rules)
        return take_census(job, threads, self.client, self.progress, deadline)
