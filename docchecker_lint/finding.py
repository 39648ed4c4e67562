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


class Hunk(NamedTuple):
    """Whole lines of a file, and those that take their place."""

    line: int  # of the first removed line, or of the one that the added lines go before
    removed: tuple[str, ...]
    added: tuple[str, ...]


class Fix(NamedTuple):
    hunks: tuple[Hunk, ...]
    is_applied: bool = False
    obstacle: str | None = None  # why it was not applied, though that was asked for
    is_generated: bool = False


class Commit(NamedTuple):
    id: str  # empty for changes that are not committed yet
    date: str  # the author's, as YYYY-MM-DD
    subject: str


UNCOMMITTED = Commit("", "", "")


class Finding(NamedTuple):
    path: str
    function: str
    rule: str
    message: str
    confidence: float
    words: Excerpt
    cause: Cause | None
    fix: Fix | None = None
    commit: Commit | None = None  # the one that made the doc stale, where an audit found it


class Skip(NamedTuple):
    path: str
    reason: str


class Report(NamedTuple):
    checked: int  # documented functions
    findings: list[Finding]
    skipped: list[Skip]


def joined(reports: list[Report]) -> Report:
    """With the findings in the order of their places."""
    findings = [finding for report in reports for finding in report.findings]
    findings.sort(key=lambda finding: (finding.path, finding.words.line, finding.words.column))
    skipped = [skip for report in reports for skip in report.skipped]
    return Report(sum(report.checked for report in reports), findings, skipped)
