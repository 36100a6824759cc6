"""A puzzle as a deal hands it out: with its solution and its level to be asked for."""

from typing import Any

from make24.game.difficulty import Level, rating
from make24.model.cards import json_number
from make24.model.expression import Expr
from make24.model.puzzle import Puzzle
from make24.search.solve import first_solution


class DealtPuzzle(Puzzle):
    """It is equal to the plain Puzzle with the same fields."""

    __slots__ = ()

    @property
    def solution(self) -> Expr | None:
        return first_solution(self)

    @property
    def level(self) -> Level | None:
        """One of "easy", "medium", "hard" and "expert". None if there is no solution."""
        return rating(self).level

    def as_json(self) -> dict[str, Any]:
        solution = self.solution
        record = {
            "numbers": list(map(json_number, self.numbers)),
            "target": json_number(self.target),
            "solution": str(solution) if solution else None,
            "rounds": solution.rounds() if solution else [],
            "level": self.level if solution else None,
        }
        return record | {"cards": list(self.names)} if self.names else record
