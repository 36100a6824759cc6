"""What a worksheet says: its title, its instructions and its answers."""

import re

from make24.game.drawing import MINUS, sign_of
from make24.messages import text
from make24.model.errors import BadInput
from make24.model.expression import Expr
from make24.model.operators import OPERATORS, POWER, ROOT, SUBTRACT
from make24.worksheet.booklet import Booklet, Style

MAX_TITLE = 80  # characters

_FACES = {"ten": "worksheet.faces_ten", "rank": "worksheet.faces_rank"}
_SYMBOL = "|".join(map(re.escape, sorted(OPERATORS, key=len, reverse=True)))


def title(booklet: Booklet, style: Style) -> str:
    target, *others = {puzzle.target for puzzle in booklet.puzzles}
    usual = text("worksheet.title_targets" if others else "worksheet.title", target=target)
    words = " ".join((style.title or usual).split())
    if len(words) > MAX_TITLE:
        raise BadInput("worksheet.long_title", most=MAX_TITLE)
    return words


def corner(version: int | None, *, is_key: bool) -> str:
    """What tells a page from the others. It is empty on the only sheet."""
    labels = [text("worksheet.key")] if is_key else []
    if version:
        labels.append(text("worksheet.version", number=version))
    return " · ".join(labels)


def instructions(booklet: Booklet) -> list[str]:
    """Two lines: the rules, and then any notes."""
    rules, faces = booklet.puzzles[0].rules, booklet.puzzles[0].faces
    target, *others = {puzzle.target for puzzle in booklet.puzzles}
    if others:
        task = "worksheet.use_all_targets" if rules.use_all else "worksheet.use_any_targets"
    else:
        task = "worksheet.use_all" if rules.use_all else "worksheet.use_any"
    steps = text("worksheet.no_fractions" if rules.whole else "worksheet.fractions")
    notes = []
    if ROOT in rules.ops:
        notes.append(text("worksheet.root", sign=sign_of(ROOT)))
    if booklet.has_faces:
        notes.append(text(_FACES[faces]))
    if booklet.has_decoys:
        notes.append(text("worksheet.decoys"))
    signs = "  ".join(map(sign_of, rules.ops))
    return [f"{text(task, signs=signs, target=target)} {steps}", " ".join(notes)]


def expression(solution: Expr) -> str:
    """A solution as a person writes it."""
    spaced = re.sub(_SYMBOL, lambda symbol: _spaced(symbol[0]), str(solution))
    return spaced.replace(f"({_spaced(SUBTRACT)}", f"({MINUS}")  # that of a negative card


def rounds(solution: Expr) -> str:
    return ";   ".join(solution.rounds()).replace(SUBTRACT, MINUS)


def _spaced(op: str) -> str:
    return f" {sign_of(op)} " if OPERATORS[op].binding < POWER else sign_of(op)
