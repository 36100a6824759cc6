"""Rows from the one sheet of a workbook that has puzzles."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, BinaryIO

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from make24.files import cells, grids, lines
from make24.files.line import read_line
from make24.files.rows import Choices, Table, Unclear
from make24.files.text import plain_table
from make24.messages import quoted
from make24.model.errors import BadInput

EXACT_FLOATS = 2**53  # below it, a float holds every integer


def workbook_table(file: BinaryIO, choices: Choices) -> Table:
    try:
        book = CalamineWorkbook.from_filelike(file)
        sheet = _sheet(book, _sheet_name(book, choices))
    except CalamineError as error:
        raise BadInput("files.workbook_damaged", cause=str(error)) from None
    text = map(_line, _cells(sheet))
    header, top = grids.find_header(text, choices)
    if header is None:
        table = plain_table(top, text, choices, live=False)
    else:
        below = islice(enumerate(_cells(sheet), 1), header.number - 1, None)
        names = [_line([cell]) for cell in cells.cards_in(next(below)[1])]
        rows = grids.grid_rows(header._replace(names=names), below, choices)
        table = Table(rows, titles=[*top[: header.number - 1], *names])
    return replace(table, unit="row", sheet=sheet.name, titles=[sheet.name, *table.titles])


def _sheet(book: CalamineWorkbook, name: str) -> CalamineSheet:
    return book.get_sheet_by_name(name, load_merged_cells=False)


def _sheet_name(book: CalamineWorkbook, choices: Choices) -> str:
    sheets = [one for one in book.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet]
    names = [one.name for one in sheets if one.visible == SheetVisibleEnum.Visible]
    if not names:
        raise BadInput("files.no_sheets")
    if choices.sheet:
        for sheet in sheets:
            if sheet.name.strip().casefold() == choices.sheet.strip().casefold():
                return sheet.name
        raise Unclear("files.no_sheet", *[("sheet", name) for name in names], name=choices.sheet)
    if len(names) == 1:
        return names[0]
    found = [name for name in names if _has_puzzles(_sheet(book, name), choices)]
    if len(found) > 1:
        raise Unclear(
            "files.two_sheets", *[("sheet", name) for name in found], names=list(map(quoted, found))
        )
    return (found or names)[0]


def _has_puzzles(sheet: CalamineSheet, choices: Choices) -> bool:
    header, top = grids.find_header(map(_line, _cells(sheet)), choices)
    if header:
        return header.is_known and not all(map(lines.is_blank, top[header.number :]))
    return any(cells.is_full_hand(read_line(line).hand) for line in top[-1:])


def _cells(sheet: CalamineSheet) -> Iterator[list[Any]]:
    """Each row from the first of the sheet, less the empty columns on the left."""
    if sheet.start is not None:
        yield from (list(map(_cell, row)) for row in sheet.iter_rows(preserve_errors=True))


def _cell(cell: Any) -> Any:
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < EXACT_FLOATS:
        return int(cell)
    if isinstance(cell, CellError):
        return cell.value
    return cell.strip() if isinstance(cell, str) else cell


def _line(row: list[Any]) -> str:
    return "\t".join(" ".join(str(cell).split()) for cell in row)
