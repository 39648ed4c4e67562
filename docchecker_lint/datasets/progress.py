"""What the user is told while the rows go by: a bar on a terminal, and a line now and then in a log."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress

from docchecker_lint.datasets.rows import Row
from docchecker_lint.output.escaping import printable
from docchecker_lint.plurals import count

_SECONDS_BETWEEN_LINES = 30


class Display:
    def __init__(self, bar: Progress) -> None:
        self._bar = bar
        self._task = bar.add_task("Starting", total=1)
        self._last_line = time.monotonic()

    def say(self, text: str) -> None:
        console = self._bar.console
        console.out(printable(text, console.encoding), highlight=False)

    def reached(self, row: Row) -> None:
        self._bar.update(self._task, description=count(row.number, "row"), completed=row.share_read)
        if self._bar.disable and time.monotonic() - self._last_line >= _SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            self.say(count(row.number, "row") + (f", {row.share_read:.0%}" if row.share_read else ""))


@contextmanager
def showing() -> Iterator[Display]:
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_interactive) as bar:
        yield Display(bar)
