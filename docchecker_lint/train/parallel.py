"""Work spread over processes, under a progress bar."""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

from rich.console import Console
from rich.progress import track

Item = TypeVar("Item")
Result = TypeVar("Result")
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def progress(items: Iterable[Item], title: str, total: int | None = None) -> Iterable[Item]:
    return track(items, title, total, console=Console(stderr=True))


def in_parallel(
    work: Callable[[Item], Result], items: Sequence[Item], title: str, jobs: int | None
) -> Iterator[Result]:
    """Results come in the order of the items. `jobs=None` takes every core."""
    if jobs == 1 or len(items) <= 1:
        yield from progress(map(work, items), title, len(items))
        return
    # Parsing makes millions of short-lived objects, among which a search for cycles is mostly wasted.
    with ProcessPoolExecutor(jobs, initializer=gc.set_threshold, initargs=(_OBJECTS_BETWEEN_COLLECTIONS,)) as pool:
        yield from progress(pool.map(work, items), title, len(items))
