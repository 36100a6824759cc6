"""Opens a file as a table. Its first bytes say what kind it is, whatever its name."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from io import BufferedReader, BytesIO, TextIOWrapper
from pathlib import Path
from typing import BinaryIO

from make24.files.failures import cause_of
from make24.files.rows import Choices, Table, Unclear
from make24.files.text import text_table
from make24.model.errors import BadInput

_PARQUET, _PDF = b"PAR1", b"%PDF"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls


@contextmanager
def open_table(path: str, choices: Choices) -> Iterator[Table]:
    """The table in a file, or in standard input for "-"."""
    source = sys.stdin.fileno() if path == "-" else Path(path)
    try:
        with open(source, "rb", closefd=path != "-") as file:
            table = _table(file, choices)
            if choices.sheet and table.sheet is None:
                raise BadInput("files.not_a_workbook", path=path)
            if choices.key and table.key is None:
                raise BadInput("files.not_a_document", path=path)
            yield table
    except UnicodeError:
        raise Unclear(
            "files.not_text",
            ("encoding", "utf-16"),
            ("encoding", "cp1252"),
            path=path,
            encoding=choices.encoding.removesuffix("-sig").upper(),
        ) from None
    except OSError as error:
        raise BadInput("files.cannot_read", path=path, cause=cause_of(error)) from None


def _table(file: BufferedReader, choices: Choices) -> Table:
    start = file.peek(len(_PARQUET))
    if start.startswith(_PDF):
        raise BadInput("files.pdf")
    if start.startswith(_PARQUET):
        from make24.files.parquet import parquet_table

        return parquet_table(_seekable(file))
    if start.startswith(_WORKBOOKS):
        from make24.files.workbooks import workbook_table

        return workbook_table(_seekable(file), choices)
    try:
        text = TextIOWrapper(file, choices.encoding, newline="")
    except LookupError:
        raise BadInput("files.unknown_encoding", given=choices.encoding) from None
    live = not file.seekable()
    return replace(text_table(text, choices, live=live), live=live)


def _seekable(file: BinaryIO) -> BinaryIO:
    """Both formats keep their index at the end, so a pipe is read whole."""
    return file if file.seekable() else BytesIO(file.read())
