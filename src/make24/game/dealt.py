"""A puzzle as a deal hands it out: with its solution, level and skill to be asked for."""

from typing import Any

from make24.game import skills
from make24.game.difficulty import rating
from make24.game.levels import Level, Scale
from make24.game.ordering import easiest_solution
from make24.model.cards import json_number
from make24.model.errors import Undecided
from make24.model.expression import Expr
from make24.model.puzzle import Puzzle
from make24.search.solve import MAX_QUICK_CARDS, solution_count

_MAX_COUNTED = 5  # cards, under + - * /


class DealtPuzzle(Puzzle):
    """It is equal to the plain Puzzle with the same fields."""

    scale: Scale | None = None  # the levels of the pool that it was dealt from

    @property
    def solution(self) -> Expr | None:
        return easiest_solution(self)

    @property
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
        if not self._is_counted:
            return None
        try:
            return solution_count(self)
        except Undecided:
            return None

    @property
    def _is_counted(self) -> bool:
        return len(self.numbers) <= (_MAX_COUNTED if self.rules.arithmetic else MAX_QUICK_CARDS)

    def as_json(self, *, counted: bool = False) -> dict[str, Any]:
        """With `counted`, it has the `solution_count` too."""
        rated = rating(self)
        solution = easiest_solution(self, paths=rated.paths) if rated.paths else None
        record: dict[str, Any] = {
            "numbers": list(map(json_number, self.numbers)),
            "target": json_number(self.target),
            "solution": str(solution) if solution else None,
            "rounds": solution.rounds() if solution else [],
            "level": None,
            "skill": None,
        }
        if solution:
            skill = skills.skill_among(rated.paths) if rated.has_every_path else self.skill
            record.update(level=rated.level, skill=skill)
        if counted:
            is_alone = len(rated.paths) == 1 and rated.has_every_path and self._is_counted
            record["solution_count"] = 1 if is_alone else self.solution_count
        return record | {"cards": list(self.names)} if self.names else record
