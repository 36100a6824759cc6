"""The ways that a player has found, told apart by their canonical forms."""

from functools import cached_property

from make24.answers.checker import judge
from make24.model.canonical.form import canonical
from make24.model.expression import Expr
from make24.model.operators import BINARY
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules


class FoundWays:
    def __init__(self, puzzle: Puzzle, texts: list[str]) -> None:
        """`add` keeps the list of texts up to date."""
        self.puzzle, self.texts = puzzle, texts

    def __contains__(self, solution: Expr) -> bool:
        if not self.texts:
            return False
        form = self._form(solution)
        return form in self.texts or form in self._present_forms

    def add(self, solution: Expr) -> None:
        self.texts.append(self._form(solution))

    @property
    def first(self) -> Expr | None:
        """The first way, if its form keeps to the rules."""
        return _solution(self.texts[0], self.puzzle) if self.texts else None

    @cached_property
    def _present_forms(self) -> set[str]:
        """A browser may have kept texts from a version that chose other forms.

        A form may have steps that the rules forbid, so any step is allowed in reading it.
        """
        rules = self.puzzle.rules
        any_steps = Rules({*BINARY, *rules.ops}, use_all=rules.use_all)
        ways = (_solution(text, self.puzzle._replace(rules=any_steps)) for text in set(self.texts))
        return {self._form(way) for way in ways if way}

    def _form(self, solution: Expr) -> str:
        return str(canonical(solution, self.puzzle.rules.use_all))


def _solution(text: str, puzzle: Puzzle) -> Expr | None:
    verdict = judge(text, puzzle)
    return verdict.expr if verdict else None
