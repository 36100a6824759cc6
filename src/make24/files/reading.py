"""Rows of puzzles, streamed from plain lines, CSV, TSV or JSON Lines."""

import csv
import json
import re
import sys
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import chain, count
from pathlib import Path
from typing import TextIO

from make24.cards import read_hand
from make24.errors import BadInput, quoted
from make24.files.rows import DELIMITERS, Columns, Row, key

MAX_LINE = 20_000_000  # characters
MAX_TITLE_LINES = 50

_ASIDES = ("# ", "```")  # a comment, or the fence of a pasted block
_JSON = json.JSONDecoder(parse_float=Decimal)

csv.field_size_limit(MAX_LINE)


def read_rows(path: str, columns: Columns, encoding: str = "utf-8-sig") -> Iterator[Row]:
    """The rows of a file, or of standard input for "-". A bad row raises only when it is used."""
    source = sys.stdin.fileno() if path == "-" else Path(path)
    try:
        with open(source, encoding=encoding, newline="", closefd=path != "-") as file:
            yield from _rows(_lines(file), columns)
    except UnicodeError:
        raise BadInput(
            f"{path} is not {encoding.removesuffix('-sig').upper()} text; save it as UTF-8, "
            "or name its encoding, as in --encoding utf-16 or --encoding cp1252"
        ) from None
    except LookupError as error:
        raise BadInput(str(error)) from None
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None


def _lines(file: TextIO) -> Iterator[str]:
    for number in count(1):
        line = file.readline(MAX_LINE + 1)
        if not line:
            return
        if number == 1 and "\0" in line:
            raise UnicodeError
        if len(line) > MAX_LINE:
            raise BadInput(f"line {number} has more than {MAX_LINE:,} characters")
        yield line


def _rows(lines: Iterator[str], columns: Columns) -> Iterator[Row]:
    """Read past any title, up to the line that shows what kind of file this is."""
    top: list[str] = []
    header, start = None, 0
    for line in lines:
        top.append(line)
        if _is_blank(line):
            continue
        if not header and re.match(r"\s*+\[\s*+([{\[]|$)", line):
            raise BadInput("this is one JSON array; give JSON Lines, one object a line")
        if not header and re.match(r"\s*+\{\s*+[^\d\s-]", line):
            return _json_rows(enumerate(chain([line], lines), len(top)), columns)
        # A title such as "Puzzles" looks like a header, until a better one follows it.
        width = sum(map(bool, header[1])) if header else 0
        found = None if _is_hand(line) else _header(line, columns)
        if found and (width <= 1 or sum(map(bool, found[1])) > width):
            header, start = found, len(top)
        elif width > 1 or not _is_title(line) or len(top) > MAX_TITLE_LINES:
            break
    if header:
        return _table_rows(chain(top[start:], lines), start, *header, columns)
    filled = [line for line in top if not _is_blank(line)]
    titles = [line for line in filled if _is_title(line)]
    if columns.hand and filled:
        raise BadInput(
            f"there is no column {quoted(columns.hand)} in {quoted(filled[0].strip(), 80)}"
        )
    if titles and (titles == filled or _looks_like_header(titles[-1], filled[-1])):
        raise BadInput(
            f"no column of hands is named in {quoted(titles[-1].strip(), 80)}; "
            "call it 'numbers', or choose it with --column"
        )
    return _plain_rows(enumerate(chain(top[-1:], lines), len(top)))


def _is_blank(line: str) -> bool:
    return not line.strip().strip(DELIMITERS + '" ') or line.startswith(_ASIDES)


def _is_hand(line: str) -> bool:
    try:
        return bool(read_hand(line))
    except BadInput:
        return False


def _is_title(line: str) -> bool:
    """Whether the line has more words than numbers, or no numbers."""
    if _is_hand(line):
        return False
    words = len(re.findall(r"[^\W\d_]{2,}", line[:1000]))
    numbers = len(re.findall(r"(?<![\w.:/-])\d++(?![\w.:/-])", line[:1000]))
    return words >= numbers


def _looks_like_header(line: str, below: str) -> bool:
    line, below = (text.strip().rstrip(DELIMITERS) for text in (line, below))
    return any(mark in line and mark in below for mark in DELIMITERS) and "sep=" not in line


def _header(line: str, columns: Columns) -> tuple[str, list[str]] | None:
    """The delimiter and the column names, if this line names the column of hands."""
    found = []
    for delimiter in DELIMITERS + " ":
        text = line.strip() if delimiter == " " else line.rstrip()
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
        names = list(map(key, cells))
        while names and not names[-1]:
            names.pop()
        of_hand = columns.of_hand(names)
        if of_hand and (delimiter != " " or set(names) <= {*of_hand, *columns.target_names}):
            found.append((delimiter, names))
    return max(found, key=lambda header: (len(header[1]), header[0] in line), default=None)


def _table_rows(
    lines: Iterable[str], start: int, delimiter: str, names: list[str], columns: Columns
) -> Iterator[Row]:
    for name in [*columns.of_hand(names), *columns.target_names]:
        if names.count(name) > 1:
            raise BadInput(f"line {start}: there are two columns called {quoted(name)}")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        line = start + reader.line_num + 1
        try:
            cells = [cell.strip() for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error as error:
            yield Row(line, {}, columns, f"its quotes do not pair up ({error})")
            continue
        repeated = list(map(key, cells[: len(names)])) == names
        if repeated or (not any(cells[1:]) and _is_blank("".join(cells))):
            continue
        if len(names) == 1:
            cells = [delimiter.join(cells)]
        fault = "it has more cells than the header" if any(cells[len(names) :]) else ""
        yield Row(
            line, dict(zip(names, chain(cells, [""] * len(names)), strict=False)), columns, fault
        )


def _json_rows(lines: Iterable[tuple[int, str]], columns: Columns) -> Iterator[Row]:
    for number, line in lines:
        if _is_blank(line):
            continue
        try:
            fields = _JSON.decode(line)
        except (ValueError, ArithmeticError, RecursionError) as error:
            yield Row(
                number, {}, columns, f"it is not valid JSON ({getattr(error, 'msg', 'too large')})"
            )
            continue
        if not isinstance(fields, dict):
            fields = {"numbers": fields}
        yield Row(number, {key(name): value for name, value in fields.items()}, columns)


def _plain_rows(lines: Iterable[tuple[int, str]]) -> Iterator[Row]:
    for number, line in lines:
        if _is_blank(line):
            continue
        hand, *target = re.split("=|->|→", line.strip(), maxsplit=1)
        yield Row(number, {"numbers": hand, "target": "".join(target).strip()}, Columns())
