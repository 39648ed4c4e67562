"""Reads and writes JSON Lines, gzipped or not."""

import base64
import gzip
import io
import json
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from docchecker_lint.datasets.rows import BadRowError, Fields, Row
from docchecker_lint.errors import CannotCheckError

LONGEST_LINE = 2**22  # characters
_SHOWN_OF_A_LONG_LINE = 1000
_UNDECODED = re.compile("[\0\udc80-\udcff]")

# Takes a row's fields and, if they are unchanged, the line that they came from.
Write = Callable[[Fields, str | None], None]


def _is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def _fields(line: str) -> Fields:
    if _UNDECODED.search(line):
        raise BadRowError("is not UTF-8 text")
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        cause = f"{error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else error
        raise BadRowError(f"is not JSON ({cause}); each line must hold one object") from error
    if not isinstance(fields, dict):
        raise BadRowError("is not a JSON object; each line must hold one")
    return fields


def _row(number: int, share_read: float, line: str) -> Row:
    if len(line) > LONGEST_LINE:
        return Row(number, share_read, {}, line[:_SHOWN_OF_A_LONG_LINE], f"is over {LONGEST_LINE:,} characters long")
    try:
        return Row(number, share_read, _fields(line), line)
    except BadRowError as error:
        return Row(number, share_read, {}, line, str(error))


def read(path: Path) -> Iterator[Row]:
    size = path.stat().st_size if path.is_file() else 0
    with (
        path.open("rb") as file,
        io.TextIOWrapper(
            gzip.GzipFile(fileobj=file) if _is_gzipped(path) else file, "utf-8", "surrogateescape"
        ) as text,
    ):
        for number in count(1):
            try:
                line = rest = text.readline(LONGEST_LINE + 1)
                while rest and not rest.endswith("\n"):
                    rest = text.readline(LONGEST_LINE)
            except (gzip.BadGzipFile, EOFError, zlib.error) as error:
                raise CannotCheckError(f"'{path}' is not a whole gzip file, at line {number:,}: {error}") from error
            if not line:
                return
            # Files that were joined end to end have a byte-order mark on more lines than the first.
            if (line := line.removesuffix("\n").removeprefix("\ufeff")).strip():
                yield _row(number, file.tell() / size if size else 0, line)


def _as_text(value: object) -> str:
    """For the values of Parquet that JSON has no type for."""
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


def as_line(fields: Fields) -> str:
    return json.dumps(fields, ensure_ascii=False, default=_as_text)


@contextmanager
def writing(path: Path) -> Iterator[Write]:
    # With no time in its header, the same rows make the same bytes.
    with gzip.GzipFile(path, "wb", compresslevel=6, mtime=0) if _is_gzipped(path) else path.open("wb") as file:

        def write(fields: Fields, line: str | None) -> None:
            # A lone surrogate can stand only within a string, where this is JSON's own escape for it.
            file.write(f"{line or as_line(fields)}\n".encode("utf-8", "backslashreplace"))

        yield write
