"""The report as a compiler's diagnostics, for people."""

import os
from collections.abc import Iterator
from typing import TextIO

from docchecker_lint.finding import Excerpt, Finding, Report
from docchecker_lint.output.escaping import printable
from docchecker_lint.output.source_line import fit, width
from docchecker_lint.plurals import count

Line = list[tuple[str, str]]  # pieces of text, each with a style of rich's

_STALE, _CAUSE, _MARGIN = "bold red", "bold cyan", "bold blue"
_DEFAULT_COLUMNS = 130  # a line of 120 and its margin
_FEWEST_COLUMNS = 40


def write(report: Report, description: str, stream: TextIO) -> None:
    encoding = stream.encoding or "utf-8"
    lines = (
        [(printable(text, encoding), style) for text, style in line]
        for line in _lines(report, description, _columns(stream), encoding)
    )
    # A clean run has nothing to colour, and should not pay for importing rich.
    if report.findings and stream.isatty() and not os.environ.get("NO_COLOR"):
        _write_in_colour(lines, stream)
    else:
        stream.writelines("".join(text for text, _ in line) + "\n" for line in lines)


def _columns(stream: TextIO) -> int:
    # The terminal that pre-commit gives a hook has no size.
    columns = os.get_terminal_size(stream.fileno()).columns if stream.isatty() else 0
    return max(columns or _DEFAULT_COLUMNS, _FEWEST_COLUMNS)


def _write_in_colour(lines: Iterator[Line], stream: TextIO) -> None:
    from rich.console import Console
    from rich.text import Text

    console = Console(file=stream, soft_wrap=True)
    for line in lines:
        console.print(Text.assemble(*line))


def _lines(report: Report, description: str, columns: int, encoding: str) -> Iterator[Line]:
    for finding in report.findings:
        yield from _diagnostic(finding, columns, encoding)
        yield []
    for skip in report.skipped:
        yield [(f"{skip.path}: ", "bold"), ("skipped", "bold yellow"), (f": {skip.reason}", "")]
    verdict = (count(len(report.findings), "finding"), _STALE) if report.findings else ("No findings", "")
    checked = count(report.checked, "documented function")
    yield [verdict, (f". {description}: {checked} checked, {len(report.skipped) or 'nothing'} skipped.", "")]


def _diagnostic(finding: Finding, columns: int, encoding: str) -> Iterator[Line]:
    words, cause = finding.words, finding.cause
    digits = len(str(max(words.line, cause.excerpt.line if cause else 0)))
    margin = " " * digits

    def quote(excerpt: Excerpt, bar: str, underline: str, label: str, style: str) -> list[Line]:
        line = fit(excerpt, columns - digits - len(" | "), encoding)
        marks = " " * width(line.before) + underline * max(width(line.marked), 1)
        return [
            [(f"{excerpt.line:>{digits}} {bar} ", _MARGIN), (line.before, ""), (line.marked, style), (line.after, "")],
            [(f"{margin} | ", _MARGIN), (f"{marks} {label}".rstrip(), style)],
        ]

    place = f"{finding.path}:{words.line}:{words.column}: "
    yield [(place, "bold"), (finding.rule, _STALE), (f": {finding.message}", "bold")]
    yield [(f"{margin} |", _MARGIN)]
    doc = quote(words, "|", "^", f"in the doc of `{finding.function}`", _STALE)
    if cause is None:
        yield from doc
    elif cause.removed:
        yield from doc
        yield [(f"{margin} = ", _MARGIN), ("before this change:", "bold")]
        yield from quote(cause.excerpt, "-", "-", cause.label, _CAUSE)
    else:
        code = quote(cause.excerpt, "|", "-", cause.label, _CAUSE)
        gap: list[Line] = [[(f"{margin} :", _MARGIN)]] if abs(cause.excerpt.line - words.line) > 1 else []
        yield from code + gap + doc if cause.excerpt.line < words.line else doc + gap + code
