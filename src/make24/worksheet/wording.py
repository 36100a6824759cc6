"""What a worksheet says: its title, its instructions, and what tells one sheet from another."""

from string import ascii_uppercase

from make24.game.dealt import DealtPuzzle
from make24.game.drawing import MINUS, sign_of
from make24.game.skills import SKILLS
from make24.messages import text
from make24.model.errors import BadInput
from make24.model.operators import (
    FACTORIAL,
    JOIN,
    NEGATE,
    POINT,
    RAISE,
    ROOT,
    SQUARE_ROOT,
    SUBTRACT,
)
from make24.model.puzzle import Puzzle
from make24.search.solve import is_solvable
from make24.worksheet.booklet import Booklet, Sheet, Style
from make24.worksheet.groups import tells_ability

MAX_TITLE = 80  # characters

_FACES = {"ten": "worksheet.faces_ten", "rank": "worksheet.faces_rank"}
_ENOUGH = {
    "worksheet.add_is_enough": SKILLS["add"],
    "worksheet.subtract_is_enough": SKILLS["subtract"],
}
_RAISED_SIGNS = {RAISE: "aⁿ", ROOT: "ⁿ√a"}
_EXTRA_SIGNS = {FACTORIAL: "a!", SQUARE_ROOT: "√a", NEGATE: f"{MINUS}a", JOIN: "ab", POINT: ".a"}
_EXTRA_NOTES = {
    FACTORIAL: "worksheet.factorials",
    SQUARE_ROOT: "worksheet.square_roots",
    NEGATE: "worksheet.leading_minus",
    JOIN: "worksheet.joining",
    POINT: "worksheet.decimal_point",
}


def title(booklet: Booklet, style: Style) -> str:
    target = shared_target(booklet.puzzles)
    usual = text("worksheet.title", target=target) if target else text("worksheet.title_targets")
    words = " ".join((style.title or "").split())
    if len(words) > MAX_TITLE:
        raise BadInput("worksheet.long_title", most=MAX_TITLE)
    return words or usual


def shared_target(puzzles: list[DealtPuzzle]) -> str | None:
    target, *others = {puzzle.target for puzzle in puzzles}
    return None if others else str(target).replace(SUBTRACT, MINUS)


def pupils_label(sheet: Sheet, booklet: Booklet, style: Style) -> str:
    """The group and version. It is empty on the only sheet."""
    return _joined(_alias(sheet, booklet, style) or sheet.group, _version(sheet))


def teachers_label(sheet: Sheet, booklet: Booklet, style: Style) -> str:
    """What the pupil's sheet is labelled, and any name that it hides."""
    return _joined(_alias(sheet, booklet, style), sheet.group, _version(sheet))


def foot(booklet: Booklet) -> str:
    if booklet.seed is None:
        return text("worksheet.foot_unseeded")
    return text("worksheet.foot", seed=booklet.seed)


def _signs(puzzle: Puzzle) -> str:
    return "  ".join(
        (_RAISED_SIGNS | _EXTRA_SIGNS).get(op) or sign_of(op) for op in puzzle.rules.ops
    )


def reminders(puzzle: Puzzle, booklet: Booklet) -> list[str]:
    """The rules in short lines, for a card that is cut from its instructions."""
    use = text("worksheet.card_use_all" if puzzle.rules.use_all else "worksheet.card_use_any")
    lines = [_signs(puzzle), use]
    if puzzle.rules.ordered:
        lines.append(text("worksheet.in_order"))
    if booklet.has_faces:
        lines.append(_faces(puzzle))
    if booklet.has_decoys:
        lines.append(text("worksheet.decoys"))
    return lines


def _faces(puzzle: Puzzle) -> str:
    return text(_FACES[puzzle.faces])


def instructions(sheet: Sheet, booklet: Booklet) -> list[str]:
    """The rules, and then any notes."""
    first = sheet.puzzles[0]
    rules, target = first.rules, shared_target(sheet.puzzles)
    if target:
        task = "worksheet.use_all" if rules.use_all else "worksheet.use_any"
    else:
        task = "worksheet.use_all_targets" if rules.use_all else "worksheet.use_any_targets"
    sentences = [text(task, signs=_signs(first), target=target)]
    if rules.ordered:
        sentences.append(text("worksheet.in_order"))
    has_fractions = any(
        number.denominator > 1
        for puzzle in sheet.puzzles
        for number in (*puzzle.numbers, puzzle.target)
    )
    if enough := _enough(sheet.puzzles):
        sentences.append(text(enough))
    elif not all(puzzle.rules.whole for puzzle in sheet.puzzles):
        sentences.append(text("worksheet.fractions"))
    elif not has_fractions:  # or the cards would contradict it
        sentences.append(text("worksheet.no_fractions"))
    notes = []
    if _RAISED_SIGNS.keys() & set(rules.ops):
        notes.append(text("worksheet.raised"))
    notes += [text(_EXTRA_NOTES[op]) for op in rules.ops if op in _EXTRA_NOTES]
    if booklet.has_faces:
        notes.append(_faces(first))
    if booklet.has_decoys:
        notes.append(text("worksheet.decoys"))
    return [text("list.between_sentences").join(part) for part in (sentences, notes) if part]


def _enough(puzzles: list[DealtPuzzle]) -> str | None:
    """The code for a word to beginners, if the rules offer signs that no puzzle needs."""
    rules = puzzles[0].rules
    for code, ops in _ENOUGH.items():
        if set(ops) < set(rules.ops) and all(
            is_solvable(Puzzle(puzzle.numbers, puzzle.target, rules.but(ops))) for puzzle in puzzles
        ):
            return code
    return None


def unprintable(character: str, words: str) -> BadInput:
    code = f"U+{ord(character):04X}"
    return BadInput("worksheet.unprintable", character=character, point=code, given=words)


def _joined(*labels: object) -> str:
    return " · ".join(" ".join(str(label).split()) for label in labels if label)


def _version(sheet: Sheet) -> str | None:
    return text("worksheet.version", number=sheet.version) if sheet.version else None


def _alias(sheet: Sheet, booklet: Booklet, style: Style) -> str | None:
    """A letter for its group, if levels are hidden and the name of a group would tell one."""
    if style.show_levels or not sheet.group:
        return None
    groups = list(dict.fromkeys(str(each.group) for each in booklet.sheets if each.group))
    if not any(map(tells_ability, groups)):
        return None
    place = groups.index(str(sheet.group))
    letter = ascii_uppercase[place] if place < len(ascii_uppercase) else place + 1
    return text("worksheet.group_letter", letter=letter)
