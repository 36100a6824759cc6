"""A puzzle as a deal hands it out: with its solution, level and skill to be asked for."""

from functools import cached_property
from typing import Any

from make24.game import skills
from make24.game.difficulty import rating
from make24.game.levels import Level, Scale
from make24.game.ordering import easiest_solution
from make24.model.cards import json_number
from make24.model.errors import Undecided
from make24.model.expression import Expr
from make24.model.puzzle import Puzzle
from make24.search.hands import MAX_QUICK_CARDS
from make24.search.listing import solution_count

_MAX_COUNTED = 5  # cards, under + - * /


class DealtPuzzle(Puzzle):
    """It is equal to the plain Puzzle with the same fields."""

    scale: Scale | None = None  # the levels of the pool that it was dealt from

    @property
    def solution(self) -> Expr | None:
        return easiest_solution(self)

    @cached_property
    def level(self) -> Level | None:
        """One of "easy", "medium", "hard" and "expert". None if there is no solution."""
        return rating(self).level

    @property
    def skill(self) -> skills.Skill | None:
        """The lowest rung that solves it, from "add" to "advanced". None with no solution."""
        return skills.skill(self)

    @property
    def solution_count(self) -> int | None:
        """How many distinct solutions it has. None if they cannot be counted quickly."""
        if len(self.numbers) > (_MAX_COUNTED if self.rules.arithmetic else MAX_QUICK_CARDS):
            return None
        try:
            return solution_count(self)
        except Undecided:
            return None

    def as_json(self) -> dict[str, Any]:
        """One search serves the solution, the level and the skill."""
        rated = rating(self)
        paths = rated.paths if rated.has_every_path else None
        solution = easiest_solution(self, paths=paths) if rated.paths else None
        record: dict[str, Any] = {
            "numbers": list(map(json_number, self.numbers)),
            "target": json_number(self.target),
            "solution": str(solution) if solution else None,
            "rounds": solution.rounds() if solution else [],
            "level": rated.level,
            "skill": rated.skill(),
        }
        if self.names:
            record["cards"] = list(self.names)
        return record
