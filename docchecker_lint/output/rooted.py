"""Paths as code hosts want them: from the top of the repository, wherever the command ran."""

import os

from docchecker_lint.finding import Report
from docchecker_lint.source.git import find_repository


def rooted(report: Report) -> tuple[Report, str]:
    """The report with such paths, and the folder that they start from."""
    repository = find_repository()
    root = repository.root if repository else os.getcwd()

    def from_root(path: str) -> str:
        return os.path.relpath(path, root).replace(os.sep, "/")

    findings = [finding._replace(path=from_root(finding.path)) for finding in report.findings]
    skipped = [skip._replace(path=from_root(skip.path)) for skip in report.skipped]
    return report._replace(findings=findings, skipped=skipped), root
