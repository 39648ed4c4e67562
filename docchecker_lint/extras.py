"""Names the extra that a missing library belongs to."""

from collections.abc import Iterator
from contextlib import contextmanager

from docchecker_lint.errors import CannotCheckError


@contextmanager
def needing_extra(extra: str, purpose: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise CannotCheckError(
            f"{purpose} needs {error.name}; install docchecker-lint with its `{extra}` extra"
        ) from error
