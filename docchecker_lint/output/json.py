"""The report as one JSON object, for programs."""

import json
from typing import TextIO

from docchecker_lint.finding import Cause, Commit, Excerpt, Finding, Fix, Report


def write(report: Report, description: str, stream: TextIO) -> None:
    document = {
        "version": 1,
        "compared": description,
        "checked": report.checked,
        "skipped": [skip._asdict() for skip in report.skipped],
        "findings": [_finding(finding) for finding in report.findings],
    }
    # The default of ASCII output keeps control characters from a terminal and suits every encoding.
    stream.write(json.dumps(document, indent=2) + "\n")


def _finding(finding: Finding) -> dict[str, object]:
    return {
        "path": finding.path,
        **_place(finding.words),
        "function": finding.function,
        "rule": finding.rule,
        "message": finding.message,
        "confidence": round(float(finding.confidence), 4),
        "cause": _cause(finding.cause) if finding.cause else None,
        "fix": _fix(finding.fix) if finding.fix else None,
        "commit": _commit(finding.commit) if finding.commit else None,
    }


def _commit(commit: Commit) -> dict[str, object]:
    return {key: value if commit.id else None for key, value in commit._asdict().items()}


def _fix(fix: Fix) -> dict[str, object]:
    edits = [hunk._asdict() for hunk in fix.hunks]
    return {"edits": edits, "generated": fix.is_generated, "applied": fix.is_applied, "obstacle": fix.obstacle}


def _cause(cause: Cause) -> dict[str, object]:
    return {**_place(cause.excerpt), "label": cause.label, "removed": cause.removed}


def _place(excerpt: Excerpt) -> dict[str, object]:
    marked = excerpt.text[excerpt.column - 1 : excerpt.end_column - 1]
    return {"line": excerpt.line, "column": excerpt.column, "end_column": excerpt.end_column, "text": marked}
