"""Rows from lines that have no header: a hand, with perhaps a number, a target and an answer."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from typing import NamedTuple

from make24.files import cells
from make24.files.cells import DELIMITERS
from make24.files.rows import SAMPLE_ROWS, Choices, Row, Unclear
from make24.model.cards import PLAIN, USUAL_TARGET
from make24.model.errors import BadInput, quoted

LONGEST_PUZZLE = 40_000  # characters; no more of a line than this can be its hand and target
HIGHEST_CARD = 13

_ASIDES = ("# ", "```")  # a comment, or the fence of a pasted block
# "1.", a bullet, "#1" or "Puzzle 1:"
_LIST_MARK = re.compile(
    rf"{cells.ROW_NUMBER.pattern}|[-*•] ++|\d++ [-–] |\d++、(?!.*、)|#\d++[.:)]?\s++"
    r"|(?i:(?!target|goal|make)(?:q|[a-z]{2,}+\.? ?#?))\d++[.:)]\s++(?=\S++\s++\S|\S+,)"
)
_TARGET_MARK = re.compile(r"[-=]?=>|-?->|[=→:]")
_TARGET_WORD = re.compile(r"(?i)\(?\b(?:target|goal|make)\b[ :=]*+(-?\d(?:[.,/]?\d)*+)\)?[ ,;:]*+")
_HAND_WORD = re.compile(r"(?i)\b(?:numbers|cards|hand) ?[:=]")
_ANSWER_START = re.compile(r"[(\\]|[\d.]++ ?(?:[+*×x÷^·]|[-−/] ?\(|[-−]\d|[-−/] )")
_NOTES = ("train", "test", "undecided")


class Line(NamedTuple):
    hand: str
    target: str = ""
    answer: str = ""
    label: str = ""  # a number before the hand: the row's, or its target
    label_is_cell: bool = False  # a delimiter follows it, and not a colon
    extra: str = ""  # a number in a cell after the hand


def is_blank(line: str) -> bool:
    return not line.strip().strip(DELIMITERS + '" ') or line.startswith(_ASIDES)


def is_puzzle(line: str) -> bool:
    parts = read_line(line)
    return bool(cells.as_hand(parts.hand)) and (not parts.target or cells.is_numeric(parts.target))


def line_rows(lines: Iterable[tuple[int, str]], choices: Choices, *, live: bool) -> Iterator[Row]:
    """`live` lines are answered as they come, wherever the next could not change their reading."""
    filled = ((number, line) for number, line in lines if not is_blank(line))
    if choices.hand or choices.target or choices.response:
        yield from (Row(number, _by_place(line, choices)) for number, line in filled)
        return
    parsed = ((number, read_line(line)) for number, line in filled)
    top = list(islice(parsed, 1))
    if top and (not live or top[0][1].label or _is_wide_table([top[0][1]])):
        top += islice(parsed, SAMPLE_ROWS - 1)
    sample = [line for _, line in top]
    _refuse_hidden_columns(sample)
    labelled = [line for line in sample if line.label and not line.target]
    numbered = _labels_are_row_numbers(labelled) if labelled else None
    for number, line in chain(top, parsed):
        try:
            if line.label and not line.target:
                if numbered is None:
                    numbered = _labels_are_row_numbers([line])
                line = line if numbered else line._replace(target=line.label)
            yield Row(number, _fields(line))
        except BadInput as error:
            yield Row(number, {}, error)


def _fields(line: Line) -> dict[str, str]:
    if line.extra and not line.target and cells.as_number(line.extra) != USUAL_TARGET:
        raise Unclear(
            f"it seems to have columns, and {quoted(line.extra)} may be its target or not",
            ("target", "3" if line.label else "2"),
        )
    fields = {"numbers": line.hand, "target": line.target or line.extra}
    return fields | {"response": line.answer} if line.answer else fields


def read_line(line: str) -> Line:
    text = line[:LONGEST_PUZZLE].translate(PLAIN).strip().strip(DELIMITERS + " ")
    if text.replace(" ", "").isdecimal():
        return Line(text)
    if mark := _LIST_MARK.match(text):
        text = text[mark.end() :].lstrip(DELIMITERS)
    text, answer = _cut_answer(text)
    parts = _read_puzzle(text)._replace(answer=answer)
    result = answer.rpartition("=")[2].strip() if "=" in answer else ""
    if not parts.target and _ANSWER_START.match(answer) and cells.is_numeric(result):
        return parts._replace(target=result)
    return parts


def _cut_answer(text: str) -> tuple[str, str]:
    """The puzzle, and the first answer after it."""
    first, *rest = text.split("\t")
    if rest and _is_whole_puzzle(first):
        has_target = _TARGET_MARK.search(first) is not None
        # A number may be the target, which matters unless it is the usual one.
        if has_target or all(
            cells.as_number(cell) == USUAL_TARGET for cell in rest if cells.is_numeric(cell)
        ):
            return first, "" if rest[0] in _NOTES else rest[0].strip()
    for gap in re.finditer(f"(?:[{DELIMITERS} :→]|[-=]>|=)++", text[:1000]):
        after = text[gap.end() :].strip('"')
        if after in _NOTES:
            return text[: gap.start()], ""
        starts = _ANSWER_START.match(after) or after.lower().startswith("no solution")
        # After one space, 8-8 is more likely a slip in the hand than an answer.
        if starts and cells.is_answer(after) and (gap[0] != " " or _has_several_steps(after)):
            return text[: gap.start()], after.partition("\t")[0]
    return text, ""


def _has_several_steps(answer: str) -> bool:
    return len(re.findall(r"\d++", answer.partition(" ")[0])) > 2 or answer.startswith("(")


def _is_whole_puzzle(cell: str) -> bool:
    is_wide = len(_TARGET_MARK.sub(" ", cell).replace(",", " ").split()) > 1
    return is_wide or (cell.startswith("[") and cell.endswith("]"))


def _read_puzzle(text: str) -> Line:
    if said := _TARGET_WORD.search(text):
        return Line(_HAND_WORD.sub("", text.replace(said[0], " ")).strip(" ,;"), said[1])
    parts = [part.strip() for part in _TARGET_MARK.split(text, maxsplit=2)]
    if len(parts) == 1:
        return _read_cells(text)
    if _is_number(parts[0]) and len(cells.as_hand(parts[1])) > 1 and not _is_number(parts[1]):
        return Line(parts[1], "".join(parts[2:]), label=parts[0])
    return _read_cells(parts[0])._replace(target="=".join(parts[1:]))


def _read_cells(text: str) -> Line:
    """A hand in one cell may have a number in the cell before it, and in the cell after."""
    found = _cells(text)
    hands = [place for place, cell in enumerate(found) if len(cells.as_hand(cell)) > 1]
    hands = [place for place in hands if not found[place].isdecimal()]
    if len(found) > 1 and hands in ([0], [1]):
        before, hand, after = found[: hands[0]], found[hands[0]], found[hands[0] + 1 :]
        if len(after) <= 1 and all(map(_is_number, before + after)):
            return Line(hand, label="".join(before), label_is_cell=True, extra="".join(after))
    return Line(text)


def _is_number(text: str) -> bool:
    return cells.is_numeric(text) and not text.isalpha()


def _cells(text: str, delimiters: str = DELIMITERS) -> list[str]:
    """Split at the strongest delimiter that is outside quotes and brackets."""
    for delimiter in sorted(delimiters, key=lambda mark: mark in ", "):
        found = re.findall(rf'(?:"[^"]*+"|\[[^\[\]]*+\]|[^{delimiter}])++', text)
        if len(found) > 1:
            return [cell.strip().strip('"') for cell in found]
    return [text]


def _by_place(line: str, choices: Choices) -> dict[str, str]:
    """The columns of a file with no header are called 1, 2, 3 and so on."""
    found = _cells(_TARGET_MARK.sub("\t", line.strip(), count=1) if _is_marked(line) else line)
    found = line.split() if len(found) == 1 else found
    fields = {str(place): cell for place, cell in enumerate(found, 1)}
    if not choices.hand:
        taken = (choices.target, choices.response, choices.score)
        rest = [cell for name, cell in fields.items() if name not in taken]
        fields = {name: cell for name, cell in fields.items() if name in taken}
        fields["numbers"] = "\t".join(cell for cell in rest if not cells.is_answer(cell))
    return fields


def _is_marked(line: str) -> bool:
    """Whether the first two columns are split by a sign such as a colon."""
    mark = _TARGET_MARK.search(line[:1000])
    return mark is not None and not cells.is_answer(line[: mark.start()])


def _labels_are_row_numbers(lines: list[Line]) -> bool:
    """Whether the numbers before the hands count the rows. If not, they are the targets."""
    labels = [cells.as_number(line.label) for line in lines]
    steps = sum(a is not None and b == a + 1 for a, b in pairwise(labels))
    starts_count = labels[0] in (0, 1)
    if starts_count and steps == len(lines) - 1 and len({line.hand for line in lines}) > 1:
        return True
    if starts_count or steps * 2 >= len(lines) or lines[0].label_is_cell:
        raise Unclear(
            f"the number before each hand, such as {quoted(lines[0].label)}, "
            "could be its target or the number of its row",
            ("target", "1"),
            ("hand", "2"),
        )
    return False


def _is_wide_table(lines: list[Line]) -> bool:
    """Whether these lines have a cell a number, and more of them than the usual four cards."""
    return all(len(_cells(line.hand)) > 4 and not line.target for line in lines)


def _refuse_hidden_columns(lines: list[Line]) -> None:
    """A first column that counts the rows, or a last one far above the rest, may be no card."""
    hands = [hand for line in lines if (hand := cells.as_hand(line.hand))]
    if len(hands) < 2 or min(map(len, hands)) < 3 or any(line.label for line in lines):
        return
    if cells.counts_up([line.hand.partition(".")[0] for line in lines]) and 1 < hands[0][0] < 2:
        raise BadInput("the lines seem to be numbered 1., 2. and so on; put a space after each dot")
    places = [str(place) for place in range(1, max(map(len, hands)) + 1)]
    is_wide = _is_wide_table([line._replace(target="") for line in lines])
    # Hands that are typed or dealt may count up by chance, but not for long.
    enough = 2 if is_wide else 5 if len(places) > 4 else 10
    if len(hands) >= enough and hands[0][0] in (0, 1) and cells.counts_up([h[0] for h in hands]):
        raise Unclear(
            "the first number of each line could be a card or the number of its row",
            ("hand", ",".join(places[1:])),
            ("hand", ",".join(places)),
        )
    highest = max(HIGHEST_CARD, *(card for hand in hands for card in hand[:-1]))
    if _is_wide_table(lines) and all(hand[-1] > highest for hand in hands):
        raise Unclear(
            "the last number of each line could be a card or its target",
            ("target", places[-1]),
            ("hand", ",".join(places)),
        )
