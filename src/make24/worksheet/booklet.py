"""What is to be printed: the sheets with their puzzles, and how they should look."""

from typing import NamedTuple

from make24.game.dealt import DealtPuzzle
from make24.messages import Message


class Sheet(NamedTuple):
    """What one pupil gets."""

    puzzles: list[DealtPuzzle]
    version: int | None = None  # None on the only version
    group: str | Message | None = None  # the name of an ability group
    example: DealtPuzzle | None = None  # to be shown worked out; it is none of the puzzles


class Booklet(NamedTuple):
    sheets: list[Sheet]
    seed: int | str | None  # None for a teacher's own hands
    has_faces: bool = False  # so the sheet must say what J, Q and K are worth
    has_decoys: bool = False

    @property
    def puzzles(self) -> list[DealtPuzzle]:
        return [puzzle for sheet in self.sheets for puzzle in sheet.puzzles]


class Style(NamedTuple):
    title: str | None = None
    paper: str = "a4"
    large_print: bool = False
    show_levels: bool = True
    cut_out: bool = False  # a card for each puzzle, in place of sheets and keys
