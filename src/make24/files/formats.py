"""Opens a file as a table. Its first bytes say what kind it is, whatever its name."""

import csv
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from io import BufferedReader, BytesIO, TextIOWrapper
from pathlib import Path
from typing import BinaryIO

from make24.files.rows import Choices, Table, Unclear
from make24.files.text import MAX_LINE, text_table
from make24.model.errors import BadInput, quoted

_PARQUET = b"PAR1"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls


@contextmanager
def open_table(path: str, choices: Choices) -> Iterator[Table]:
    """The table in a file, or in standard input for "-"."""
    source = sys.stdin.fileno() if path == "-" else Path(path)
    usual_limit = csv.field_size_limit(MAX_LINE)  # the csv module has one limit for all its readers
    try:
        with open(source, "rb", closefd=path != "-") as file:
            table = _table(file, choices)
            if choices.sheet and table.sheet is None:
                raise BadInput(f"a sheet was chosen, but {path} is not a workbook")
            if choices.key and table.key is None:
                raise BadInput(f"a key was chosen, but {path} is not a JSON document")
            yield table
    except UnicodeError:
        raise Unclear(
            f"{path} is not {choices.encoding.removesuffix('-sig').upper()} text; "
            "save it as UTF-8, or name its encoding",
            ("encoding", "utf-16"),
            ("encoding", "cp1252"),
        ) from None
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None
    finally:
        csv.field_size_limit(usual_limit)


def _table(file: BufferedReader, choices: Choices) -> Table:
    start = file.peek(4)
    if start.startswith(_PARQUET):
        from make24.files.parquet import parquet_table

        return parquet_table(_seekable(file))
    if start.startswith(_WORKBOOKS):
        from make24.files.workbooks import workbook_table

        return workbook_table(_seekable(file), choices)
    try:
        text = TextIOWrapper(file, choices.encoding, newline="")
    except LookupError:
        raise BadInput(f"{quoted(choices.encoding)} is not the name of an encoding") from None
    live = not file.seekable()
    return replace(text_table(text, choices, live=live), live=live)


def _seekable(file: BinaryIO) -> BinaryIO:
    """Both formats keep their index at the end, so a pipe is read whole."""
    return file if file.seekable() else BytesIO(file.read())
