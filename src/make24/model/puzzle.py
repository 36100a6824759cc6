"""A puzzle: cards, a target and rules."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from make24.game.difficulty import Rating, rating
from make24.model.cards import (
    PLAIN,
    Hand,
    Number,
    NumberLike,
    json_number,
    read_faces,
    read_hand,
    read_number,
)
from make24.model.expression import Expr
from make24.model.rules import STANDARD, Rules
from make24.search.solve import first_solution


class Puzzle(NamedTuple):
    numbers: Hand
    target: Number = 24
    rules: Rules = STANDARD
    names: tuple[str, ...] = ()  # as on the cards, where any is a letter

    @staticmethod
    def typed(
        cards: Sequence[NumberLike], target: NumberLike, rules: Rules, faces: str
    ) -> "Puzzle":
        """A puzzle whose cards keep the letters they were given by."""
        numbers = read_hand(cards, faces)
        names = tuple(
            _name(given, number, faces) for given, number in zip(cards, numbers, strict=True)
        )
        return Puzzle(numbers, read_number(target, faces), rules, names).with_letters(faces)

    def with_letters(self, faces: str | None) -> "Puzzle":
        """The same puzzle, where J, Q and K count as `faces` says even if no card shows one."""
        return _PuzzleOfTens(*self) if faces == "ten" else self

    @property
    def faces(self) -> tuple[str, ...]:
        """What each card shows."""
        return self.names or tuple(map(str, self.numbers))

    @property
    def letters(self) -> Literal["ten", "rank"]:
        """Whether J, Q and K count as "ten" or by "rank" here."""
        cards = zip(self.faces, self.numbers, strict=True)
        return "ten" if any(face in "JQK" and number == 10 for face, number in cards) else "rank"

    @property
    def solution(self) -> Expr | None:
        return first_solution(self.numbers, self.target, self.rules)

    @property
    def rating(self) -> Rating:
        return rating(self.numbers, self.target, self.rules)

    @property
    def level(self) -> str | None:
        """ "easy", "medium", "hard" or "expert". None if there is no solution."""
        return self.rating.level

    def as_json(self) -> dict[str, Any]:
        solution = self.solution
        return {
            "numbers": list(map(json_number, self.numbers)),
            "target": json_number(self.target),
            "solution": str(solution) if solution else None,
            "rounds": solution.rounds() if solution else [],
            "level": self.level if solution else None,
        } | ({"cards": list(self.names)} if self.names else {})


class _PuzzleOfTens(Puzzle):
    """A class and not a fifth field, since programs unpack a puzzle into four."""

    __slots__ = ()

    @property
    def letters(self) -> Literal["ten"]:
        return "ten"


def _name(given: NumberLike, number: Number, faces: str) -> str:
    """The letter that a card was given by, whatever its suit, case or width. Or else its number."""
    text, worth = str(given).translate(PLAIN).upper(), read_faces(faces)
    letters = [letter for letter in "AJQK" if letter in text and worth[letter] == number]
    return letters[0] if letters else str(number)
