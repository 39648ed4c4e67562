"""The report for a step of GitHub Actions: annotations in the log, and the files that the environment asks for."""

import os
from typing import TextIO

from docchecker_lint.errors import CannotCheckError
from docchecker_lint.finding import Report
from docchecker_lint.output import sarif
from docchecker_lint.output.escaping import printable
from docchecker_lint.output.job_summary import append_summary
from docchecker_lint.output.rooted import rooted
from docchecker_lint.output.text_parts import text_parts
from docchecker_lint.output.workflow_log import annotation, inert


def write(report: Report, description: str, stream: TextIO) -> None:
    from_root, _ = rooted(report)
    try:
        if summary_file := os.environ.get("GITHUB_STEP_SUMMARY"):
            append_summary(from_root, description, summary_file)
        if sarif_file := os.environ.get("DOCCHECKER_SARIF_FILE"):
            os.makedirs(os.path.dirname(os.path.abspath(sarif_file)), exist_ok=True)
            with open(sarif_file, "w", encoding="ascii") as file:
                sarif.write(report, description, file)
    except OSError as error:
        raise CannotCheckError(f"cannot write '{error.filename}' ({error.strerror}); name another file") from None
    stream.writelines(printable(line, stream.encoding or "utf-8") + "\n" for line in _log(from_root, description))


def _log(report: Report, description: str) -> list[str]:
    parts = text_parts(report, description)
    level = "warning" if os.environ.get("DOCCHECKER_WARN") else "error"
    lines = [
        annotation(
            "notice" if finding.fix and finding.fix.is_applied else level,
            diagnostic,
            file=finding.path,
            line=finding.words.line,
            endLine=finding.words.line,
            col=finding.words.column,
            endColumn=finding.words.end_column,
            title=f"docchecker-lint ({finding.rule})",
        )
        for finding, diagnostic in zip(report.findings, parts.diagnostics, strict=True)
    ]
    lines += [
        annotation("notice", line, file=skip.path, title="docchecker-lint (skipped)")
        for skip, line in zip(report.skipped, parts.skips, strict=True)
    ]
    return [*lines, inert(parts.closing_line)]
