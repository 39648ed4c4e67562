"""What a check reports, in the one form that every output format reads."""

from typing import NamedTuple


class Excerpt(NamedTuple):
    """Marked words on one line of source. Lines and columns count from 1, columns in characters."""

    line: int
    column: int
    end_column: int  # just past the last marked character
    text: str  # the whole line, as the user wrote it


class Cause(NamedTuple):
    """The code that contradicts a doc comment."""

    excerpt: Excerpt
    label: str
    removed: bool  # the line is from the older version of the file


class Finding(NamedTuple):
    path: str
    function: str
    rule: str
    message: str
    confidence: float
    words: Excerpt
    cause: Cause | None


class Skip(NamedTuple):
    path: str
    reason: str


class Report(NamedTuple):
    checked: int  # documented functions
    findings: list[Finding]
    skipped: list[Skip]
