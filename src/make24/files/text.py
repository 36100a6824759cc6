"""Rows from text, whose first lines show whether it is JSON, a table or plain lines."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import TextIO

from make24.files import documents, grids, lines
from make24.files.line import read_line
from make24.files.rows import MAX_LINE, SAMPLE_ROWS, Choices, Table, Unclear
from make24.model.errors import BadInput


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
        table = documents.json_table(chain(json_start, text), len(top) + 1, choices)
        return replace(table, titles=[*top, *table.titles])
    rest = chain(json_start, text)
    if header is None:
        return plain_table(top, rest, choices, live=live)
    below = top[header.number :]
    if header.width == 1 and not choices.hand and not live:  # it may be only a list's title
        below += islice(rest, SAMPLE_ROWS)
        lines.refuse_hidden_columns([read_line(line) for line in below if not lines.is_blank(line)])
    grid = grids.delimited_cells(chain(below, rest), header)
    titles = [*top[: header.number - 1], *header.names]
    return Table(grids.grid_rows(header, grid, choices), titles=titles)


def plain_table(top: list[str], rest: Iterator[str], choices: Choices, *, live: bool) -> Table:
    """Lines with no header. `top` is any titles, and then the first line of data."""
    filled = [line for line in top if not lines.is_blank(line)]
    if filled and grids.is_title(filled[-1]):
        raise Unclear("files.no_data", ("hand", None), line=filled[0].strip())
    numbered = enumerate(chain(top[-1:], rest), len(top))
    rows = lines.line_rows(numbered, choices, live=live)
    return Table(rows, titles=top[:-1], has_columns=bool(choices.hand or choices.target))


def _lines(file: TextIO) -> Iterator[str]:
    for number, line in enumerate(iter(partial(file.readline, MAX_LINE + 1), ""), 1):
        if number == 1 and "\0" in line:
            raise UnicodeError
        if len(line) > MAX_LINE:
            if number > 1 or not documents.starts_json(line):
                raise BadInput("files.long_line", line=number, most=MAX_LINE)
            line += file.readline(documents.MAX_DOCUMENT - MAX_LINE)  # a document on one line
        yield line
