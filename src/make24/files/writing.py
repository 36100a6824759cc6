"""Output files are written whole or not at all, in forms that can be read back."""

import csv
import os
import re
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import BinaryIO

from make24.files.failures import cause_of
from make24.messages import text
from make24.model.errors import BadInput

PathLike = str | os.PathLike[str]

_FORMULA = re.compile(r"(?!-\d++(?:\.\d++)?\Z)[-=+@\t\r]")
# With a line end of its own, the writer quotes every cell that holds one.
_csv_row = csv.writer(SimpleNamespace(write=str), lineterminator="\r\n").writerow


def csv_line(cells: Iterable[object]) -> str:
    """A row of CSV. An apostrophe stops a spreadsheet from taking a cell for a formula."""
    texts = ("" if cell is None else str(cell) for cell in cells)
    line: str = _csv_row([f"'{cell}" if _FORMULA.match(cell) else cell for cell in texts])
    return line.removesuffix("\r\n")


def hand_cell(cards: Sequence[object], *, in_brackets: bool = False) -> str:
    """A hand as text. A lone card is always in brackets, for 1234 would be read as four."""
    spaced = " ".join(map(str, cards))
    return f"[{spaced}]" if in_brackets or len(cards) == 1 else spaced


def puzzle_line(
    cards: Sequence[object], target: object = None, *, in_brackets: bool = False
) -> str:
    """A hand, with its target if one is given."""
    hand = hand_cell(cards, in_brackets=in_brackets)
    return hand if target is None else f"{hand} = {target}"


def suffix_of(path: PathLike, allowed: Collection[str]) -> str:
    """The suffix, if it is among those allowed. A name such as /dev/stdout has none, and passes."""
    suffix = Path(path).suffix.lower()
    if suffix and suffix not in allowed:
        raise BadInput("files.unknown_suffix", path=path, suffix=suffix, allowed=list(allowed))
    return suffix


@contextmanager
def whole_file(path: PathLike) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete."""
    try:
        if Path(path).exists() and not Path(path).is_file():  # a device or a pipe
            with Path(path).open("wb") as file:
                yield file
            return
        final = Path(path).resolve()
        if final.exists():
            final.open("ab").close()  # respect a file that is read-only
        draft = final.with_name(f".make24-{os.urandom(6).hex()}")
        try:
            with draft.open("xb") as file:
                yield file
            if final.exists():
                shutil.copymode(final, draft)
            draft.replace(final)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        said = text("files.cannot_write", path=path, cause=cause_of(error))
        raise OSError(error.errno, said) from None


def write_together(writers: Mapping[PathLike, Callable[[BinaryIO], object]]) -> None:
    """Each function fills its file. None is replaced unless all are complete."""
    with ExitStack() as stack:
        for path, write in writers.items():
            file = stack.enter_context(whole_file(path))
            write(file)
            file.flush()
