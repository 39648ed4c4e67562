"""Reads and writes Parquet."""

import json
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import pyarrow
import pyarrow.parquet

from docchecker_lint.datasets.batches import chunks
from docchecker_lint.datasets.json_lines import Write
from docchecker_lint.datasets.rows import Fields, Row
from docchecker_lint.errors import CannotCheckError

GROUP_ROWS = 2048
_READ_BYTES = 2**20
_TYPES = {float: pyarrow.float64(), bool: pyarrow.bool_(), str: pyarrow.string()}


@contextmanager
def _opened(path: Path) -> Iterator[pyarrow.parquet.ParquetFile]:
    with path.open("rb") as file:
        try:
            # By default a whole row group is read at once, and some files are a single one.
            yield pyarrow.parquet.ParquetFile(file, buffer_size=_READ_BYTES, pre_buffer=False)
        except (pyarrow.ArrowException, OSError, ValueError) as error:
            raise CannotCheckError(f"'{path}' cannot be read as Parquet: {' '.join(str(error).split())}") from error


def read(path: Path) -> Iterator[Row]:
    with _opened(path) as file:
        total = file.metadata.num_rows
        rows = (fields for batch in file.iter_batches(GROUP_ROWS, use_threads=False) for fields in batch.to_pylist())
        yield from (Row(number, number / total, fields) for number, fields in enumerate(rows, 1))


def schema_of(path: Path, added: Mapping[str, type]) -> pyarrow.Schema:
    with _opened(path) as file:
        kept = [field for field in file.schema_arrow if field.name not in added]
        return pyarrow.schema(kept + [(name, _TYPES[kind]) for name, kind in added.items()], file.schema_arrow.metadata)


@contextmanager
def writing(path: Path, schema: pyarrow.Schema) -> Iterator[Write]:
    group: list[Fields] = []
    with pyarrow.parquet.ParquetWriter(path, schema) as writer:

        def flush() -> None:
            writer.write_table(pyarrow.Table.from_pylist(group, schema))
            group.clear()

        def write(fields: Fields, _line: str | None) -> None:
            group.append(fields)
            if len(group) == GROUP_ROWS:
                flush()

        yield write
        if group:
            flush()


@contextmanager
def writing_any(path: Path) -> Iterator[Write]:
    """For rows with no schema. They wait on disk, since the last of them may still add a column or widen a type."""
    with tempfile.TemporaryFile("w+", encoding="ascii", dir=path.parent) as waiting:

        def write(fields: Fields, _line: str | None) -> None:
            waiting.write(json.dumps(fields) + "\n")

        yield write
        try:
            waiting.seek(0)
            schema = pyarrow.schema([])
            for group in chunks(map(json.loads, waiting), GROUP_ROWS):
                found = pyarrow.schema(list(pyarrow.array(group).type))
                schema = pyarrow.unify_schemas([schema, found], promote_options="permissive")
            waiting.seek(0)
            with writing(path, schema) as write_typed:
                for line in waiting:
                    write_typed(json.loads(line), None)
        except (pyarrow.ArrowException, UnicodeError, OverflowError) as error:
            raise CannotCheckError(f"the rows do not fit Parquet's columns ({error}); write JSON Lines") from error
