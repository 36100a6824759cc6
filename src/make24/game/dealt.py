"""A puzzle as a deal hands it out: with its solution, level and skill to be asked for."""

from typing import Any

from make24.game import skills
from make24.game.difficulty import rating
from make24.game.levels import Level, Scale
from make24.game.ordering import easiest_solution
from make24.model.cards import json_number
from make24.model.expression import Expr
from make24.model.puzzle import Puzzle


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

    def as_json(self) -> dict[str, Any]:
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
        return record | {"cards": list(self.names)} if self.names else record
