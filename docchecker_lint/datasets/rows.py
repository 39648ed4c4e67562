"""A data set's rows, the same whatever kind of file holds them."""

from typing import Any, NamedTuple

Fields = dict[str, Any]


class BadRowError(Exception):
    """One row cannot be used. The message completes "row 7 ..."."""


class Row(NamedTuple):
    number: int  # from 1; in JSON Lines, that of its line
    share_read: float  # of the whole input
    fields: Fields
    line: str | None = None  # as a JSON Lines file had it
    fault: str | None = None
