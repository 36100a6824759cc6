"""The targets of a study, or of a hand's reach, as people give them."""

from collections.abc import Sequence

from make24.model.cards import Number
from make24.model.pool import OWN_TARGETS, Numbers, read_numbers
from make24.model.rules import Rules

MAX_TARGETS = 1_000_000
USUAL_TARGETS = range(101)
ALL = "all"


def usual_targets(rules: Rules) -> range:
    return OWN_TARGETS.get(rules.name, USUAL_TARGETS)


def is_all(given: Numbers) -> bool:
    return isinstance(given, str) and given.strip().lower() == ALL


def read_targets(given: Numbers) -> Sequence[Number] | None:
    """In order. None is for "all", which only a search can list."""
    return None if is_all(given) else read_numbers(given, "pool.targets", MAX_TARGETS)
