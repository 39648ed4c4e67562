"""Chooses a file's format by its name, and puts an output in place only once it is whole."""

import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from docchecker_lint.datasets import json_lines
from docchecker_lint.datasets.rows import Row
from docchecker_lint.errors import CannotCheckError
from docchecker_lint.extras import needing_extra

_JSON_LINES = (".jsonl", ".ndjson", ".json")
_PARQUET = (".parquet", ".pq")


def _is_parquet(path: Path) -> bool:
    return path.suffix.lower() in _PARQUET


def check_paths(source: Path, target: Path) -> None:
    if not source.exists() or source.is_dir():
        raise CannotCheckError(f"no file at '{source}'; name one JSON Lines or Parquet file")
    if not (_is_parquet(target) or target.name.lower().removesuffix(".gz").endswith(_JSON_LINES)):
        raise CannotCheckError(f"cannot tell the format for '{target}'; end it in .jsonl, .jsonl.gz or .parquet")
    if not target.parent.is_dir():
        raise CannotCheckError(f"no folder at '{target.parent}' to write in")
    for written in filter(Path.exists, (target, bad_rows_path(target))):
        if not written.is_file():
            raise CannotCheckError(f"'{written}' is not a plain file; name another output")
        if written.samefile(source):
            raise CannotCheckError(f"'{written}' is the input, which would be lost; name another output")


def bad_rows_path(target: Path) -> Path:
    # Its suffix keeps it out of a later `*.jsonl`.
    return target.with_name(f"{target.name}.bad-rows")


def read(source: Path) -> Iterator[Row]:
    if not _is_parquet(source):
        return json_lines.read(source)
    with needing_extra("parquet", "reading Parquet"):
        from docchecker_lint.datasets import parquet
    return parquet.read(source)


def writing(path: Path, source: Path, added: Mapping[str, type]) -> AbstractContextManager[json_lines.Write]:
    if not _is_parquet(path):
        return json_lines.writing(path)
    with needing_extra("parquet", "writing Parquet"):
        from docchecker_lint.datasets import parquet
    return parquet.writing(path, parquet.schema_of(source, added)) if _is_parquet(source) else parquet.writing_any(path)


@contextmanager
def whole_or_not_at_all(target: Path) -> Iterator[Path]:
    """A path to write, which takes the target's place if nothing is raised."""
    place = target.resolve()
    with tempfile.TemporaryDirectory(prefix=".docchecker-", dir=place.parent) as folder:
        draft = Path(folder, target.name)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(place)
