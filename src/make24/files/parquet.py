"""Rows from Parquet, a batch at a time."""

import os
from collections.abc import Iterator
from typing import BinaryIO

from arro3.io import read_parquet

from make24.files.rows import Row, Table
from make24.model.errors import BadInput

MARK = b"PAR1"  # at both ends of the file
BATCH_ROWS = 256


def parquet_table(file: BinaryIO) -> Table:
    file.seek(-len(MARK), os.SEEK_END)
    if file.read() != MARK:
        raise BadInput("files.parquet_cut")
    file.seek(0)
    return Table((Row(*pair) for pair in enumerate(_records(file), 1)), "row")


def _records(file: BinaryIO) -> Iterator[dict[str, object]]:
    try:
        for batch in read_parquet(file, batch_size=BATCH_ROWS):
            names = batch.column_names
            for row in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                yield dict(zip(names, row, strict=True))
    except (GeneratorExit, KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # on some damage the library panics, which is no Exception
        raise BadInput("files.parquet_damaged", cause=str(error)) from None
