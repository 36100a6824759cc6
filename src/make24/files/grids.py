"""Rows under a header, in delimited text or a spreadsheet."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.util import find_spec, module_from_spec
from itertools import chain, pairwise, repeat
from types import ModuleType
from typing import Any, NamedTuple

from make24.files import cells, lines, names
from make24.files.cells import DELIMITERS
from make24.files.line import LOOKED_AT
from make24.files.rows import MAX_LINE, Choices, Row
from make24.model.errors import BadInput

MAX_TITLE_LINES = 50
MAX_HEADER = 100_000  # characters

# Four numbers in a row, or three at the start, are a hand whatever is said about them.
_HAND_IN_WORDS = re.compile(r"(?:\A\W*+|\b\d++[ ,;\t]++)\d++[ ,;\t]++\d++[ ,;\t]++(?:and )?\d")

Cells = tuple[int, Sequence[Any] | BadInput]  # a row's number, and its cells or its fault


class Header(NamedTuple):
    number: int  # of its line
    delimiter: str
    names: list[str]
    is_known: bool = True  # it names the column of hands

    @property
    def width(self) -> int:
        return sum(map(bool, self.names))


@cache
def _csv() -> ModuleType:
    """A copy of csv's parser, so that raising its limit on a cell changes no one else's."""
    spec = find_spec("_csv")
    assert spec and spec.loader
    parser = module_from_spec(spec)
    spec.loader.exec_module(parser)
    parser.field_size_limit(MAX_LINE)
    return parser


def is_title(line: str) -> bool:
    """Whether the line has no hand, and no more numbers than words."""
    start = line[:LOOKED_AT]
    if lines.is_puzzle(line) or _HAND_IN_WORDS.search(start):
        return False
    words = len(re.findall(r"[^\W\d_]{2,}", start))
    numbers = len(re.findall(r"(?<![\w.:/-])\d++(?![\w.:/-])", start))
    return words >= numbers


def find_header(text: Iterator[str], choices: Choices) -> tuple[Header | None, list[str]]:
    """Read past any titles, up to the first row. Also gives the lines that were read."""
    top: list[str] = []
    header = None
    for line in text:
        top.append(line)
        if lines.is_blank(line):
            continue
        # A title such as "Puzzles" looks like a header, until a better one follows it.
        width = header.width if header else 0
        found = None if lines.is_puzzle(line) else _known_header(len(top), line, choices)
        if found and (width <= 1 or found.width > width):
            header = found
        elif width > 1 or not is_title(line) or len(top) > MAX_TITLE_LINES:
            break
    if header and header.width > 1:
        return header, top
    return _unknown_header(top, header.number if header else 0) or header, top


def _splits(number: int, line: str, delimiters: str) -> Iterator[Header]:
    for delimiter in delimiters if len(line) <= MAX_HEADER else "":
        text = line.strip() if delimiter == " " else line.rstrip()
        found: list[str] = next(
            _csv().reader([text], delimiter=delimiter, skipinitialspace=True), []
        )
        found = [name.strip() for name in found]
        while found and not found[-1]:
            found.pop()
        yield Header(number, delimiter, found)


def _known_header(number: int, line: str, choices: Choices) -> Header | None:
    """The line as a header, if it names the column of hands."""
    found = []
    for header in _splits(number, line, DELIMITERS + " "):
        of_hand = _hand_names(_distinct(header.names), choices)
        others = [name for name in header.names if name not in of_hand]
        if of_hand and (header.delimiter != " " or all(map(names.is_target, others))):
            found.append(header)
    return max(found, key=lambda one: (len(one.names), one.delimiter in line), default=None)


def _hand_names(found: list[str], choices: Choices) -> list[str]:
    if not choices.hand:
        return [name for candidate in names.hand_columns(found) for name in candidate]
    chosen = choices.hand.casefold()
    wanted = {chosen.strip(), chosen.partition(".")[0], *map(str.strip, chosen.split(","))}
    return [name for name in found if name and name.casefold() in wanted]


def _unknown_header(top: list[str], after: int) -> Header | None:
    """The first title with as many cells as the line below it, though none has a known name."""
    filled = [pair for pair in enumerate(top, 1) if pair[0] > after and not lines.is_blank(pair[1])]
    for above, below in pairwise(filled):
        pairs = zip(_splits(*above, DELIMITERS), _splits(*below, DELIMITERS), strict=False)
        fitting = [one for one, row in pairs if one.width > 1 and len(row.names) == len(one.names)]
        # A line of prose may have a comma too, so the data must follow.
        if fitting and (below == filled[-1] or re.search(r"\d\W++\d", below[1])):
            return max(fitting, key=lambda one: one.width)._replace(is_known=False)
    return None


def _distinct(found: list[str]) -> list[str]:
    """A name for each column. One that has none, or a taken one, is known by its place."""
    folded = [name.casefold() for name in found]
    repeated = {name for name, count in Counter(folded).items() if count > 1}
    return [
        f"{name} {place}".strip()
        if folded[place - 1] in repeated or (place > 1 and not name)
        else name
        for place, name in enumerate(found, 1)
    ]


def delimited_cells(text: Iterable[str], header: Header) -> Iterator[Cells]:
    """The cells of the lines that follow the header."""
    reader = _csv().reader(text, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    while True:
        first = header.number + reader.line_num + 1
        try:
            yield first, [cell.strip() for cell in next(reader)]
        except StopIteration:
            return
        except _csv().Error as error:
            last = header.number + reader.line_num
            if last == first:
                yield first, BadInput("files.odd_quotes", cause=str(error))
            elif "end of data" in str(error):
                raise BadInput("files.open_quote", line=first) from None
            else:
                raise BadInput("files.runaway_quote", line=first, last=last) from None


def grid_rows(header: Header, grid: Iterable[Cells], choices: Choices) -> Iterator[Row]:
    _refuse_twins(header, choices)
    keys, folded = _distinct(header.names), [name.casefold() for name in header.names]
    spread = _spread(header.names)
    for number, found in grid:
        if isinstance(found, BadInput):
            yield Row(number, {}, found)
            continue
        filled = [cell for cell in found if cell != ""]
        if len(filled) == 1 and isinstance(filled[0], str) and lines.is_aside(filled[0]):
            yield Row(number, {}, heading=filled[0])
        elif filled and not _is_filler(found, filled, folded):
            row = _gathered(list(found), spread) if spread else found
            if any(cell != "" for cell in row[len(keys) :]):
                yield Row(number, {}, BadInput("files.extra_cells"))
            else:
                yield Row(number, dict(zip(keys, chain(row, repeat("")), strict=False)))


def _refuse_twins(header: Header, choices: Choices) -> None:
    chosen = {name.casefold() for name in (choices.hand, choices.target, choices.response) if name}
    for name, count in Counter(name.casefold() for name in header.names).items():
        is_read = names.is_hand(name) or names.is_target(name) or name in chosen
        if count > 1 and is_read:
            raise BadInput("files.twin_columns", name=name)


def _is_filler(row: Sequence[Any], filled: list[Any], folded_names: list[str]) -> bool:
    """Whether it is only delimiters, the header again or the rule of a Markdown table."""
    if not isinstance(filled[0], str):
        return False
    if len(filled) == 1 and lines.is_blank(filled[0]):
        return True
    if filled[0].casefold() in folded_names:
        return [str(cell).casefold() for cell in row[: len(folded_names)]] == folded_names
    return "--" in filled[0] and not any(str(cell).strip(":-") for cell in filled)


def _spread(found: list[str]) -> slice | None:
    """The columns under a heading of hands that has no others next to it, as a merged cell."""
    for place, name in enumerate(found):
        if names.is_hand(name) or len(found) == 1:
            end = next((at for at in range(place + 1, len(found)) if found[at]), None)
            return None if end == place + 1 else slice(place, end)
    return None


def _gathered(row: list[Any], spread: slice) -> list[Any]:
    """The row with cards that are spread over several cells put in the first of them."""
    cards = cells.cards_in(row[spread])
    if len(cards) > 1 and not cells.is_full_hand(cards[0]):
        row[spread] = [cards, *[""] * (len(row[spread]) - 1)]
    return row
