"""Solve, check, deal, play and study the 24 game."""

from typing import TYPE_CHECKING, Any

from make24.answers.verdict import Verdict
from make24.api import (
    canonical,
    check,
    closest,
    deal,
    difficulty,
    grade,
    reach,
    review,
    solutions,
    solve,
    study,
)
from make24.model.errors import BadInput, Undecided
from make24.model.expression import Expr
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.search.solve import COMPILED

if TYPE_CHECKING:
    from make24.census.results import Study

__version__ = "0.2.0"
__all__ = [
    "COMPILED",
    "BadInput",
    "Expr",
    "Puzzle",
    "Rules",
    "Study",
    "Undecided",
    "Verdict",
    "canonical",
    "check",
    "closest",
    "deal",
    "difficulty",
    "grade",
    "reach",
    "review",
    "solutions",
    "solve",
    "study",
]


def __getattr__(name: str) -> Any:
    """Study is loaded on request, since it needs NumPy."""
    if name != "Study":
        raise AttributeError(name)
    from make24.census.results import Study

    return Study
