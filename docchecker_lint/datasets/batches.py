"""Rows in the portions in which they are scored."""

from collections.abc import Generator, Iterable, Iterator
from itertools import islice
from typing import NamedTuple, TypeVar

from docchecker_lint.datasets.pairs import Pair, pair_in
from docchecker_lint.datasets.rows import BadRowError, Row
from docchecker_lint.datasets.scoring import Verdict
from docchecker_lint.errors import CannotCheckError
from docchecker_lint.languages import SUFFIXES
from docchecker_lint.languages.names import snippet_path

BATCH_ROWS = 32
Item = TypeVar("Item")


class Batch(NamedTuple):
    rows: list[Row]
    pairs: list[Pair]  # one for each row that has no fault


Scored = Generator[tuple[Batch, list[Verdict]], None, None]


def chunks(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk


def _in_known_language(pair: Pair) -> Pair:
    if pair.language is None:
        raise BadRowError("has no `language`, which a new summary needs; pass --language")
    try:
        path = snippet_path(pair.language)
    except CannotCheckError as error:
        raise BadRowError(f"is in an {error}") from error
    return pair._replace(language=SUFFIXES[path[path.index(".") :]])


def batches_of(rows: Iterable[Row], language: str | None, needs_language: bool) -> Iterator[Batch]:
    for chunk in chunks(rows, BATCH_ROWS):
        pairs = []
        for index, row in enumerate(chunk):
            try:
                if not row.fault:
                    pair = pair_in(row.fields, language)
                    pairs.append(_in_known_language(pair) if needs_language else pair)
            except BadRowError as error:
                chunk[index] = row._replace(fault=str(error))
        yield Batch(chunk, pairs)
