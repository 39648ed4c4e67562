"""Standard output and standard error, either of which may be closed or full."""

import os
import sys
from contextlib import suppress

from docchecker_lint.output.workflow_log import for_any_log


def complain(*lines: str) -> None:
    if sys.stderr is not None:  # or `print` would fall back on standard output
        with suppress(OSError):  # the status still tells
            print(*map(for_any_log, lines), sep="\n", file=sys.stderr)


def flush_or_discard() -> None:
    """Keeps Python from retrying a failed write as it exits, which prints an error and changes the status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
