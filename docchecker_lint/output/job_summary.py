"""The report as the Markdown of a GitHub job summary. Users' text stands only in code blocks, so it stays text."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from docchecker_lint.finding import Fix, Report
from docchecker_lint.output.escaping import printable
from docchecker_lint.output.text import fix_title
from docchecker_lint.output.text_parts import text_parts

MAX_BYTES = 1024 * 1024  # past this, GitHub shows no summary at all
_TITLE = "\n## docchecker-lint\n\n"
_SHORTENED = "The details would pass GitHub's limit of 1 MiB, so they are only in the step's log.\n\n"


def append_summary(report: Report, description: str, path: str) -> None:
    with open(path, "ab") as file:
        file.write(_summary(report, description, MAX_BYTES - file.tell()).encode())


def append_failure(reason: str, path: str) -> None:
    with open(path, "ab") as file:
        file.write(f"{_TITLE}**Could not check.**\n\n{_block(reason.splitlines())}".encode())


def _summary(report: Report, description: str, room: int) -> str:
    opening = _TITLE + _block([text_parts(report, description).closing_line])
    without_fixes = report._replace(findings=[finding._replace(fix=None) for finding in report.findings])
    diagnostics, skips, _ = text_parts(without_fixes, description)
    details = [
        _block(diagnostic.splitlines()) + (_block(list(_diff(finding.fix)), "diff") if finding.fix else "") + "---\n\n"
        for finding, diagnostic in zip(report.findings, diagnostics, strict=True)
    ]
    whole = opening + "".join(details) + (_block(skips) if skips else "")
    if len(whole.encode()) <= room:
        return whole
    headlines = [diagnostic.partition("\n")[0] for diagnostic in diagnostics] + skips
    return opening + _SHORTENED + _as_many_as_fit(headlines, room - len((opening + _SHORTENED).encode()))


def _as_many_as_fit(lines: list[str], room: int) -> str:
    frame = len(_block([f"... and {len(lines):,} more"])) + 2 * len(_fence(lines))
    kept = bisect_right(list(accumulate(len(line.encode()) + 1 for line in lines)), room - frame)
    return _block(lines if kept == len(lines) else [*lines[:kept], f"... and {len(lines) - kept:,} more"])


def _diff(fix: Fix) -> Iterator[str]:
    for hunk in fix.hunks:
        yield f"@@ line {hunk.line} @@ {fix_title(fix)}"
        yield from (f"-{line}" for line in hunk.removed)
        yield from (f"+{line}" for line in hunk.added)


def _block(lines: list[str], language: str = "text") -> str:
    fence = _fence(lines)
    shown = ("\t".join(map(printable, line.split("\t"))) for line in lines)
    return "\n".join([fence + language, *shown, fence]) + "\n\n"


def _fence(lines: list[str]) -> str:
    """Longer than any that the lines hold, so that none of them can end the block."""
    return "`" + max((run for line in lines for run in re.findall("`{3,}", line)), key=len, default="``")
