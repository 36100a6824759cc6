"""The hands that a booklet used, as a file that keeps them off a later one."""

from make24.game.dealt import DealtPuzzle
from make24.game.dealt_lines import plain_lines, record_lines
from make24.model.cards import USUAL_TARGET
from make24.worksheet.booklet import Booklet
from make24.worksheet.examples import identity

_COLUMNS = ("numbers", "target", "solution", "rounds", "level", "skill")


def used_puzzles(booklet: Booklet) -> list[DealtPuzzle]:
    return list({identity(puzzle): puzzle for puzzle in booklet.puzzles}.values())


def saved_text(booklet: Booklet, style: str) -> str:
    """`style` is "text", or one of those of `record_lines`."""
    used = used_puzzles(booklet)
    if style == "text":  # as numbers, since what a letter is worth may differ next time
        used = [puzzle._replace(names=()) for puzzle in used]
        show_target = any(puzzle.target != USUAL_TARGET for puzzle in used)
        lines = plain_lines({"": used}, show_target=show_target)
    else:
        lines = record_lines((puzzle.as_json() for puzzle in used), style, _COLUMNS)
    return "".join(f"{line}\n" for line in lines)
