"""Rows from lines that have no header. What a number beside a hand is depends on all of them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise

from make24.files import cells, hidden, stated
from make24.files.cells import DELIMITERS
from make24.files.line import Line, line_cells, read_line, split_cells, uses_hand
from make24.files.rows import SAMPLE_ROWS, Choices, Row, Unclear
from make24.model.cards import USUAL_TARGET
from make24.model.errors import BadInput

_COMMENT = re.compile(r"#++ |```")  # or a heading in Markdown, or the fence of a pasted block


def is_blank(line: str) -> bool:
    return not line.strip().strip(DELIMITERS + '" ') or _COMMENT.match(line) is not None


def is_aside(line: str) -> bool:
    """Whether it is a comment, or a heading such as "Make 36"."""
    return _COMMENT.match(line) is not None or (stated.is_heading(line) and not is_puzzle(line))


def is_puzzle(line: str) -> bool:
    parts = read_line(line)
    return bool(cells.as_hand(parts.hand)) and (not parts.target or cells.is_numeric(parts.target))


def line_rows(lines: Iterable[tuple[int, str]], choices: Choices, *, live: bool) -> Iterator[Row]:
    """`live` lines are answered as they come, unless the first shows that it needs the others."""
    parsed = _parsed(lines, choices)
    top = list(islice(parsed, 1))
    waits = not live or any(_needs_others(line) for _, line in top if isinstance(line, Line))
    if waits:
        top += islice(parsed, SAMPLE_ROWS - 1)
    sample = [line for _, line in top if isinstance(line, Line)]
    refuse_hidden_columns(sample)
    labelled = [line for line in sample if line.label and not line.target]
    numbered = _labels_are_row_numbers(labelled) if labelled else None
    seen: list[Line] = []  # of a pipe, which can be doubted only once it has been answered
    for number, line in chain(top, parsed):
        if isinstance(line, Row):
            yield line
            continue
        if not waits and len(seen) < SAMPLE_ROWS:
            seen.append(line)
        try:
            if line.label and not line.target:
                if numbered is None:
                    numbered = _labels_are_row_numbers([line])
                line = line if numbered else line._replace(target=line.label)
            yield Row(number, _fields(line))
        except BadInput as error:
            yield Row(number, {}, error)
    refuse_hidden_columns(seen)


def _parsed(lines: Iterable[tuple[int, str]], choices: Choices) -> Iterator[tuple[int, Line | Row]]:
    """A line that the others can tell nothing about is a row at once."""
    is_by_place = choices.hand or choices.target or choices.response
    for number, line in lines:
        if is_aside(line):
            yield number, Row(number, {}, heading=line)
        elif not is_blank(line):
            yield number, Row(number, _by_place(line, choices)) if is_by_place else read_line(line)


def _fields(line: Line) -> dict[str, str]:
    if line.extra and not line.target and cells.as_number(line.extra) != USUAL_TARGET:
        raise Unclear(
            "files.extra_number", ("target", "3" if line.label else "2"), given=line.extra
        )
    if line.extra and line.target:
        raise BadInput("files.has_columns")
    if cells.is_answer(line.target):  # in a column of its own it would pass for a reference answer
        raise BadInput("cards.not_a_number", given=line.target)
    fields = {"numbers": line.hand, "target": line.target or line.extra}
    return fields | {"response": line.answer} if line.answer else fields


def _by_place(line: str, choices: Choices) -> dict[str, str]:
    """The columns of a file with no header are called 1, 2, 3 and so on."""
    found = line_cells(line, each_card="," in (choices.hand or ""))
    fields = {str(place): cell for place, cell in enumerate(found, 1)}
    if not choices.hand:
        taken = (choices.target, choices.response, choices.score)
        rest = [cell for name, cell in fields.items() if name not in taken]
        fields = {name: cell for name, cell in fields.items() if name in taken}
        fields["numbers"] = "\t".join(cell for cell in rest if not cells.is_answer(cell))
    return fields


def _labels_are_row_numbers(lines: Sequence[Line]) -> bool:
    """Whether the numbers before the hands count the rows. If not, they are the targets."""
    labels = [cells.as_number(line.label) for line in lines]
    steps = sum(a is not None and b == a + 1 for a, b in pairwise(labels))
    starts_count = labels[0] in (0, 1)
    if starts_count and hidden.counts_rows(labels) and len({line.hand for line in lines}) > 1:
        return True
    if starts_count or steps * 2 >= len(lines) or lines[0].label_is_cell:
        raise Unclear("files.target_or_row", ("target", "1"), ("hand", "2"), given=lines[0].label)
    return False


def _needs_others(line: Line) -> bool:
    return bool(line.label) or (len(split_cells(line.hand)) > hidden.USUAL_SIZE and not line.target)


def refuse_hidden_columns(lines: Sequence[Line]) -> None:
    if any(line.label or line.hand.startswith("[") for line in lines):
        return
    hands = [(line, hand) for line in lines if (hand := cells.as_hand(line.hand))]
    starts = [line.hand.partition(".")[0] for line in lines]
    if hands and 1 < hands[0][1][0] < 2 and len(hands[0][1]) > 2 and cells.counts_up(starts):
        raise BadInput("files.dots_without_spaces")
    in_cells = all(len(split_cells(line.hand)) > 1 for line, _ in hands)
    in_cells |= any(re.match(r"0\d", line.hand) for line in lines)  # no card is written 01
    # What solve prints has an answer on every line, and is in doubt only if each skips a number.
    is_answered = all(line.answer for line, _ in hands) and not all(
        uses_hand(line.answer, hand[1:]) or uses_hand(line.answer, hand[:-1])
        for line, hand in hands
    )
    if in_cells or not is_answered:
        has_targets = any(line.target for line in lines)
        found = [hand for _, hand in hands]
        if doubt := hidden.doubt(found, in_cells=in_cells, has_targets=has_targets):
            raise doubt
