"""Before Python 3.11.5, a possessive repeat of a group keeps what its failed last try matched."""

import re
from pathlib import Path

SOURCE = Path(__file__).parents[1] / "src" / "make24"
POSSESSIVE_GROUP = r"(?<!\\)\)(?:[*+?]|\{+[\d,]+\}+)\+"


def test_a_repeated_group_is_made_atomic_and_never_possessive():
    """Write (?>(?:ab)+) for (?:ab)++."""
    lines = [line for path in SOURCE.rglob("*.py") for line in path.read_text("utf-8").splitlines()]
    assert lines
    assert [line for line in lines if re.search(POSSESSIVE_GROUP, line)] == []
