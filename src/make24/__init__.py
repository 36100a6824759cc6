"""Solve, check, deal, play and study the 24 game."""

from make24.answers.verdict import Verdict
from make24.api import canonical, check, closest, deal, difficulty, grade, solutions, solve, study
from make24.model.errors import BadInput, Undecided
from make24.model.expression import Expr
from make24.model.rules import Rules
from make24.search.solve import COMPILED

__version__ = "0.2.0"
__all__ = [
    "COMPILED",
    "BadInput",
    "Expr",
    "Rules",
    "Undecided",
    "Verdict",
    "canonical",
    "check",
    "closest",
    "deal",
    "difficulty",
    "grade",
    "solutions",
    "solve",
    "study",
]
