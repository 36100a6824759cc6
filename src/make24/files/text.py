"""Rows from text, whose first lines show whether it is JSON, a table or plain lines."""

from collections.abc import Iterator
from itertools import chain, count
from typing import TextIO

from make24.files import documents, grids, lines
from make24.files.rows import Choices, Table, Unclear
from make24.model.errors import BadInput, quoted

MAX_LINE = 20_000_000  # characters


def text_table(file: TextIO, choices: Choices, *, live: bool) -> Table:
    text = _lines(file)
    json_start: list[str] = []

    def up_to_json() -> Iterator[str]:
        for line in text:
            if documents.starts_json(line):
                json_start.append(line)
                return
            yield line

    header, top = grids.find_header(up_to_json(), choices)
    if json_start and not (header and header.width > 1):
        return documents.json_table(chain(json_start, text), len(top) + 1, choices)
    rest = chain(json_start, text)
    if header is None:
        return plain_table(top, rest, choices, live=live)
    grid = grids.delimited_cells(chain(top[header.number :], rest), header)
    return Table(grids.grid_rows(header, grid, choices), titles=top[: header.number - 1])


def plain_table(top: list[str], rest: Iterator[str], choices: Choices, *, live: bool) -> Table:
    """Lines with no header. `top` is any titles, and then the first line of data."""
    filled = [line for line in top if not lines.is_blank(line)]
    if filled and grids.is_title(filled[-1]):
        raise Unclear(
            f"there is no hand, nor a column of hands, in {quoted(filled[0].strip(), 80)}",
            ("hand", None),
        )
    numbered = enumerate(chain(top[-1:], rest), len(top))
    rows = lines.line_rows(numbered, choices, live=live)
    return Table(rows, titles=top[:-1], has_columns=bool(choices.hand or choices.target))


def _lines(file: TextIO) -> Iterator[str]:
    for number in count(1):
        line = file.readline(MAX_LINE + 1)
        if not line:
            return
        if number == 1 and "\0" in line:
            raise UnicodeError
        if len(line) > MAX_LINE:
            if number > 1 or not documents.starts_json(line):
                raise BadInput(f"line {number} has more than {MAX_LINE:,} characters")
            line += file.readline(documents.MAX_DOCUMENT - MAX_LINE)  # a document on one line
        yield line
