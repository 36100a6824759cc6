"""The parts of one plain line: a hand, with perhaps a number, a target and an answer."""

import re
from typing import NamedTuple

from make24.files import cells
from make24.files.cells import DELIMITERS
from make24.model.cards import PLAIN, USUAL_TARGET, Hand

LONGEST_PUZZLE = 40_000  # characters; no more of a line than this can be its hand and target
LOOKED_AT = 1000  # characters, for the border between two parts

_TARGET_WORDS = "target|goal|make|reach|get|total|equals"
# "1.", a bullet, "#1" or "Puzzle 1:"
_LIST_MARK = re.compile(
    rf"{cells.ROW_NUMBER.pattern}|[-*•] ++|\d++、(?!.*、)|#\d++[.:)]?\s++"
    rf"|(?i:(?!{_TARGET_WORDS}|sum|result|answer|obtain|find|to\b)(?:q|[a-z]{{2,}}+\.? ?#?))"
    r"\d++[.:)]\s++(?=\S++\s++\S|\S+,)"
)
_TARGET_MARK = re.compile(r"[-=]?=>|-?->|[=→:]")
_TARGET_WORD = re.compile(
    rf"(?i)\(?\b(?:{_TARGET_WORDS})\b[ :=]*+(-?\d(?>(?:[.,/]?\d)*))\)?[ ,;:]*+",
)
_HAND_WORD = re.compile(r"(?i)\b(?:numbers|cards|hand) ?[:=]")
_GAP = re.compile(f"(?>(?:[{DELIMITERS} :→]|[-=]>|=)+)")
_ANSWER_START = re.compile(rf"[(\\]|[\d.]++ ?(?:{cells.SURE_SIGN}|[-/] ?\(|-\d|[-/] )")
_NUMBER_THEN_DASH = re.compile(r"[\d.]++(?: ?-| /)")
# A hand with a number before or after it, which a dash, brackets or a wide gap sets apart.
_WIDE_HAND = r"(?>(?:[\w/-]++,? (?! )){3,})[\w/-]++"
_SET_APART = [
    re.compile(pattern)
    for pattern in (
        r"(\d++) [-—] (.++)",
        r"(.*?\S) [-—] (-?[\d./]++)",
        r"([^(\[]*?[^\s(\[,])[ ,]*+[(\[](\d++)[)\]]",
        r"([(\[{][^()\[\]{}]++[)\]}])[ ,]*+\(?(-?[\d./]++)\)?",
        r"(\d++) ++([(\[{][^()\[\]{}]++[)\]}])",
        rf"({_WIDE_HAND})  ++(\d++)",
        rf"(\d++)  ++({_WIDE_HAND})",
    )
]
_QUOTED = re.compile(r'\A"([^"]*+)"\Z')
_NOTES = ("train", "test", "undecided")


class Line(NamedTuple):
    hand: str
    target: str = ""
    answer: str = ""
    label: str = ""  # a number before the hand: the row's, or its target
    label_is_cell: bool = False  # a delimiter follows it, and not a colon
    extra: str = ""  # a number after the hand, with no sign that it is the target


def read_line(line: str) -> Line:
    text = _trimmed(line[:LONGEST_PUZZLE])
    if text.replace(" ", "").isdecimal() and "  " not in text:
        return Line(text)
    if mark := _LIST_MARK.match(text):
        text = text[mark.end() :].lstrip(DELIMITERS)
    text, answer = _cut_answer(text)
    parts = _read_puzzle(text)._replace(answer=answer)
    result = answer.rpartition("=")[2].strip() if "=" in answer else ""
    if not parts.target and _ANSWER_START.match(answer) and cells.is_numeric(result):
        return parts._replace(target=result)
    return parts


def line_cells(line: str, *, each_card: bool) -> list[str]:
    """The cells of a line, for a user who names them by place. `each_card` splits the hand too."""
    mark = _TARGET_MARK.search(line[:LOOKED_AT])
    if mark and not cells.is_answer(line[: mark.start()]):
        line = _TARGET_MARK.sub("\t", line, count=1)
    found = _set_apart(_trimmed(line)) or split_cells(line.strip())
    if len(found) == 1:
        return line.split()
    if each_card and cells.is_full_hand(found[0]) and " " in found[0]:
        return [*found[0].replace(",", " ").split(), *found[1:]]
    return found


def split_cells(text: str) -> list[str]:
    """Split at the strongest delimiter that is outside quotes and brackets."""
    for delimiter in "\t;|,":
        found = re.findall(rf'(?>(?:"[^"]*+"|\[[^\[\]]*+\]|[^{delimiter}])+)', text)
        if len(found) > 1:
            return [cell.strip().strip('"') for cell in found]
    return [text]


def uses_hand(answer: str, hand: Hand) -> bool:
    """Whether the numbers in an answer are these cards, each of them once."""
    numbers = re.findall(r"\d++", answer.partition("=")[0])
    return sorted(numbers) == sorted(re.findall(r"\d++", " ".join(map(str, hand))))


def _trimmed(line: str) -> str:
    return line.translate(PLAIN).strip().strip(DELIMITERS + " ")


def _cut_answer(text: str) -> tuple[str, str]:
    """The puzzle, and the first answer after it."""
    first, *rest = (_QUOTED.sub(r"\1", cell) for cell in text.split("\t"))
    has_target = _TARGET_MARK.search(first) is not None
    if rest and _stands_alone(first) and (has_target or not any(map(_may_be_of_puzzle, rest))):
        return first, "" if rest[0] in _NOTES else rest[0].strip()
    for gap in _GAP.finditer(text[:LOOKED_AT]):
        before, after = text[: gap.start()], text[gap.end() :].strip('"')
        if after in _NOTES:
            return before, ""
        answer = after.partition("\t")[0]
        if _is_answer_to(before, answer, gap[0]):
            return before, answer
    return text, ""


def _stands_alone(cell: str) -> bool:
    """Whether it is more than one card of a hand that has a cell for each."""
    is_wide = len(_TARGET_MARK.sub(" ", cell).replace(",", " ").split()) > 1
    return is_wide or (cell.startswith("[") and cell.endswith("]"))


def _may_be_of_puzzle(cell: str) -> bool:
    """Whether a cell after the hand may be more cards, or a target other than the usual one."""
    if cells.is_answer(cell):
        return False
    said = _TARGET_WORD.search(cell)
    bare = said[1] if said else _TARGET_MARK.sub("", cell).strip()
    hand = cells.as_hand(bare)
    return hand != (USUAL_TARGET,) and (bool(hand) or cells.is_numeric(bare))


def _is_answer_to(puzzle: str, answer: str, gap: str) -> bool:
    """Whether it is an answer, whose first number is neither the last card nor the target."""
    if answer.lower().startswith("no solution"):
        return True
    if not _ANSWER_START.match(answer) or not cells.is_answer(answer):
        return False
    if answer.startswith(("(", "\\")):
        return True
    mark = gap.strip(" ")
    is_new_cell = mark in set(DELIMITERS) and mark not in puzzle and _stands_alone(puzzle)
    if is_new_cell and " - " not in answer:
        return True
    # After one space, 8-8 is more likely a slip in the hand than an answer.
    working = answer.partition(" " if gap == " " else "=")[0]
    is_one_step = len(re.findall(r"\d++", working)) <= 2
    has_dash = _NUMBER_THEN_DASH.match(answer) is not None
    if is_one_step and (gap == " " or (has_dash and mark in puzzle)):
        return False
    if is_one_step or has_dash:  # as in 3, 3, 8, 8 - 24
        return uses_hand(answer, cells.as_hand(_read_puzzle(puzzle).hand))
    return True


def _read_puzzle(text: str) -> Line:
    if said := _TARGET_WORD.search(text):
        return Line(_HAND_WORD.sub("", text.replace(said[0], " ")).strip(" ,;\t"), said[1])
    parts = [part.strip() for part in _TARGET_MARK.split(text, maxsplit=2)]
    if len(parts) == 1:
        return _read_cells(text)
    if _is_number(parts[0]) and cells.is_full_hand(parts[1]) and not _is_number(parts[1]):
        return Line(parts[1], "".join(parts[2:]), label=parts[0])
    return _read_cells(parts[0])._replace(target="=".join(parts[1:]))


def _read_cells(text: str) -> Line:
    """A hand in one cell may have a number in the cell before it, and in the cell after."""
    found = _set_apart(text) or split_cells(text)
    hands = [
        place
        for place, cell in enumerate(found)
        if cells.is_full_hand(cell) and not cell.isdecimal()
    ]
    if len(found) > 1 and hands in ([0], [1]):
        before, hand, after = found[: hands[0]], found[hands[0]], found[hands[0] + 1 :]
        if len(after) <= 1 and all(map(_is_number, before + after)):
            return Line(hand, label="".join(before), label_is_cell=True, extra="".join(after))
    return Line(text)


def _set_apart(text: str) -> list[str]:
    """A hand and the number beside it, in their order. Empty if the text is not of that form."""
    if len(text) <= LOOKED_AT:
        for pattern in _SET_APART:
            if (found := pattern.fullmatch(text)) and any(map(cells.is_full_hand, found.groups())):
                return list(found.groups())
    return []


def _is_number(text: str) -> bool:
    return cells.is_numeric(text) and not text.isalpha()
