"""The text form of a report, in pieces that other formats can quote."""

from io import StringIO
from typing import NamedTuple

from docchecker_lint.finding import Report
from docchecker_lint.output import text


class TextParts(NamedTuple):
    diagnostics: list[str]  # one for each finding
    skips: list[str]
    closing_line: str


def text_parts(report: Report, description: str) -> TextParts:
    written = StringIO()
    text.write(report, description, written)
    *diagnostics, ending = written.getvalue().split("\n\n")
    *skips, closing_line = ending.splitlines()
    return TextParts(diagnostics, skips, closing_line)
