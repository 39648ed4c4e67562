"""The report as a compiler's diagnostics, for people."""

import os
import sys
from collections.abc import Iterator
from typing import TextIO

from docchecker_lint.finding import Commit, Excerpt, Finding, Fix, Report
from docchecker_lint.output.escaping import printable
from docchecker_lint.output.source_line import fit, width
from docchecker_lint.output.workflow_log import for_any_log
from docchecker_lint.plurals import count

Line = list[tuple[str, str]]  # pieces of text, each with a style of rich's

_STALE, _CAUSE, _MARGIN = "bold red", "bold cyan", "bold blue"
_REMOVED, _ADDED = "red", "green"
_DEFAULT_COLUMNS = 130  # a line of 120 and its margin
_FEWEST_COLUMNS = 40


def write(report: Report, description: str, stream: TextIO) -> None:
    encoding = stream.encoding or "utf-8"
    lines = (
        [(printable(text, encoding), style) for text, style in line]
        for line in _lines(report, description, _columns(stream), encoding)
    )
    if stream in (sys.stdout, sys.stderr):
        lines = (_for_any_log(line) for line in lines)
    # A clean run has nothing to colour, and should not pay for importing rich.
    if report.findings and stream.isatty() and not os.environ.get("NO_COLOR"):
        _write_in_colour(lines, stream)
    else:
        stream.writelines("".join(text for text, _ in line) + "\n" for line in lines)


def _for_any_log(line: Line) -> Line:
    """A command can span pieces, so a line that holds one loses its styles."""
    whole = "".join(text for text, _ in line)
    return line if (safe := for_any_log(whole)) == whole else [(safe, "")]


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
    scope = f"{description}: {checked} checked, {len(report.skipped) or 'nothing'} skipped."
    yield [verdict, (f"{_fix_counts(report)}. {scope}", "")]


def _fix_counts(report: Report) -> str:
    fixes = [finding.fix for finding in report.findings if finding.fix]
    if applied := sum(fix.is_applied for fix in fixes):
        generated = sum(fix.is_applied and fix.is_generated for fix in fixes)
        of_them = f" ({generated:,} generated)" if generated else ""
        return f", {applied:,} fixed{of_them}, {len(report.findings) - applied or 'none'} left"
    fixable = sum(not fix.obstacle for fix in fixes)
    return f", {fixable:,} fixable with --fix" if fixable else ", none fixed" if fixes else ""


def fix_title(fix: Fix) -> str:
    if fix.obstacle:
        return f"{'generated, ' * fix.is_generated}not fixed ({fix.obstacle})"
    if fix.is_generated:
        return "fixed with generated text" if fix.is_applied else "generated fix"
    return "fixed" if fix.is_applied else "fix"


def _fix(fix: Fix, digits: int, columns: int, encoding: str) -> Iterator[Line]:
    def quote(number: int | str, sign: str, text: str, other: str, style: str) -> Line:
        # A long line is cut around where the two part.
        column = next((index for index, (a, b) in enumerate(zip(text, other, strict=False), 1) if a != b), 1)
        line = fit(Excerpt(0, column, column, text), columns - digits - len(" | "), encoding)
        return [(f"{number:>{digits}} {sign} ", _MARGIN), ("".join(line), style)]

    yield [(f"{' ' * digits} = ", _MARGIN), (f"{fix_title(fix)}:", "bold")]
    for first, removed, added in fix.hunks:
        for offset, text in enumerate(removed):
            yield quote(first + offset, "-", text, added[offset] if offset < len(added) else "", _REMOVED)
        for offset, text in enumerate(added):
            yield quote("", "+", text, removed[offset] if offset < len(removed) else "", _ADDED)


def _name(commit: Commit | None) -> str:
    return "this change" if commit is None else commit.id[:10] or "the uncommitted change"


def _diagnostic(finding: Finding, columns: int, encoding: str) -> Iterator[Line]:
    words, cause = finding.words, finding.cause
    fixed_lines = [hunk.line + len(hunk.removed) - 1 for hunk in finding.fix.hunks] if finding.fix else []
    digits = len(str(max(words.line, cause.excerpt.line if cause else 0, *fixed_lines)))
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
        yield [(f"{margin} = ", _MARGIN), (f"before {_name(finding.commit)}:", "bold")]
        yield from quote(cause.excerpt, "-", "-", cause.label, _CAUSE)
    else:
        code = quote(cause.excerpt, "|", "-", cause.label, _CAUSE)
        gap: list[Line] = [[(f"{margin} :", _MARGIN)]] if abs(cause.excerpt.line - words.line) > 1 else []
        yield from code + gap + doc if cause.excerpt.line < words.line else doc + gap + code
    if commit := finding.commit:
        details = f" ({commit.date}): {commit.subject}" if commit.id else ""
        yield [(f"{margin} = ", _MARGIN), (f"stale since {_name(commit)}", "bold"), (details, "")]
    if finding.fix:
        yield from _fix(finding.fix, digits, columns, encoding)
