"""Rows from Parquet and to it."""

import os
from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO
from itertools import accumulate, chain, islice
from typing import Any, BinaryIO

from arro3.core import (
    Array,
    DataType,
    Field,
    RecordBatch,
    RecordBatchReader,
    list_array,
    struct_array,
)
from arro3.io import read_parquet, write_parquet

from make24.files.rows import Row, Table
from make24.model.errors import BadInput

MARK = b"PAR1"  # at both ends of the file
BATCH_ROWS = 256
GROUP_ROWS = 10_000  # a reader may hold a whole group in memory

_TYPES = {int: DataType.int64(), str: DataType.string()}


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


def write_records(
    file: BinaryIO, records: Iterable[Mapping[str, Any]], columns: Mapping[str, Any]
) -> None:
    """Each column has a type: int, str, a list of one type, or a dict of types."""

    def batch_of(rows: list[Mapping[str, Any]]) -> RecordBatch:
        return RecordBatch.from_arrow(_array(rows, columns))

    rest = iter(records)
    batches = [batch_of(rows) for rows in iter(lambda: list(islice(rest, GROUP_ROWS)), [])]
    table = RecordBatchReader.from_batches(batch_of([]).schema, batches)
    packed = BytesIO()  # the library would hide why a file cannot be written
    write_parquet(table, packed, compression="snappy", max_row_group_size=GROUP_ROWS)
    file.write(packed.getbuffer())


def _array(cells: list[Any], kind: Any) -> Array:
    if isinstance(kind, list):
        items = _array(list(chain.from_iterable(cells)), kind[0])
        offsets = Array(list(accumulate(map(len, cells), initial=0)), DataType.int32())
        list_type = DataType.list(Field("item", items.type))
        return list_array(offsets, items, type=list_type)
    if isinstance(kind, Mapping):
        parts = {name: _array([cell[name] for cell in cells], kind[name]) for name in kind}
        fields = [Field(name, part.type) for name, part in parts.items()]
        return struct_array(list(parts.values()), fields=fields)
    return Array(cells, _TYPES[kind])
