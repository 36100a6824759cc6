"""The hands that a booklet used, as a file that keeps them off a later one."""

from make24.game.dealt import DealtPuzzle
from make24.game.dealt_lines import puzzle_lines
from make24.model.cards import USUAL_TARGET
from make24.worksheet.booklet import Booklet
from make24.worksheet.examples import identity


def used_puzzles(booklet: Booklet) -> list[DealtPuzzle]:
    return list({identity(puzzle): puzzle for puzzle in booklet.puzzles}.values())


def saved_text(booklet: Booklet, style: str) -> str:
    """`style` is one of those of `puzzle_lines`."""
    used = used_puzzles(booklet)
    if style == "text":  # as numbers, since what a letter is worth may differ next time
        used = [puzzle._replace(names=()) for puzzle in used]
    show_target = any(puzzle.target != USUAL_TARGET for puzzle in used)
    return "".join(f"{line}\n" for line in puzzle_lines({"": used}, style, show_target=show_target))
