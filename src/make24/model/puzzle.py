# cython: language_level=3, annotation_typing=False
# Compiled because every call of the library begins by reading a puzzle.
"""A puzzle: cards, a target and rules."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from make24.model.cards import (
    FACES,
    PLAIN,
    USUAL_TARGET,
    Hand,
    Number,
    NumberLike,
    read_hand,
    read_number,
)
from make24.model.errors import BadInput
from make24.model.rules import STANDARD, Rules, read_rules


class Puzzle(NamedTuple):
    """A plain value. `faces` says whether J, Q and K are worth their "rank" or "ten"."""

    numbers: Hand
    target: Number = USUAL_TARGET
    rules: Rules = STANDARD
    faces: str = "rank"
    names: tuple[str, ...] = ()  # as on the cards, where any may be a letter

    @property
    def labels(self) -> tuple[str, ...]:
        """What each card shows."""
        return self.names or tuple(map(str, self.numbers))

    @property
    def letters(self) -> dict[str, int]:
        """What each card letter is worth."""
        return FACES[self.faces]


_SHOWN_LETTERS = ("A", "J", "Q", "K")  # T is shown as 10
_new_tuple = tuple.__new__  # Puzzle() takes a tenth as long as solving four cards


def read_puzzle(numbers: Any, target: Any, rules: Any, faces: str) -> Puzzle:
    """A puzzle from its parts as people give them. `numbers` may be a whole Puzzle."""
    if type(numbers) is not tuple and type(numbers) is not list and isinstance(numbers, Puzzle):
        if (target, read_rules(rules), faces) != (USUAL_TARGET, STANDARD, "rank"):
            raise BadInput("puzzle.given_twice")
        numbers, target, rules, faces, _ = numbers
    rules = STANDARD if rules == "standard" else read_rules(rules)
    return _new_tuple(
        Puzzle, (read_hand(numbers, faces), read_number(target, faces), rules, faces, ())
    )


def typed_puzzle(cards: Sequence[NumberLike], target: Any, rules: Rules, faces: str) -> Puzzle:
    """A puzzle whose cards keep the letters that they were given by."""
    puzzle = read_puzzle(cards, target, rules, faces)
    names = [_name(*card, puzzle.letters) for card in zip(cards, puzzle.numbers, strict=True)]
    return puzzle._replace(names=tuple(names))


def _name(given: NumberLike, number: Number, worth: dict[str, int]) -> str:
    """The letter that a card was given by, whatever its suit, case or width. Or else its number."""
    text = str(given).translate(PLAIN).upper()
    letters = [letter for letter in _SHOWN_LETTERS if letter in text and worth[letter] == number]
    return letters[0] if letters else str(number)
