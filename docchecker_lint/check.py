"""The one checking path: versions of files in, a report out."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from docchecker_lint.finding import Finding, Report, Skip, joined
from docchecker_lint.model import SHIPPED_MODEL
from docchecker_lint.model.settings import read_settings
from docchecker_lint.source.changes import FileChange, changed_functions
from docchecker_lint.source.versions import FileVersions

if TYPE_CHECKING:
    from docchecker_lint.fix.proposal import Rewrite


def check_files(
    files: Iterable[FileVersions | FileChange],
    *,
    elsewhere: Callable[[], Iterable[FileVersions]] = tuple,
    model: str | None = SHIPPED_MODEL,
    thorough: bool = False,
    doubts_summaries: bool = False,
    rewrites: "list[Rewrite] | None" = None,
) -> Report:
    """A list passed as `rewrites` is filled with what it takes to write the fixes.

    `doubts_summaries` lowers the bar for a summary that seems to be of other code.
    """
    if model:
        read_settings(model)  # a damaged model is an error even where the rules settle everything
    findings: list[Finding] = []
    skipped: list[Skip] = []
    checked = set()
    for pair in changed_functions(files, elsewhere, skipped):
        # Imported here, since many commits change no documented function and need none of the rules.
        from docchecker_lint.judging import subjects_of, verdicts
        from docchecker_lint.reporting import findings_of

        older, function = pair
        assert function.doc is not None
        if subjects := subjects_of(older, function, function.doc):
            checked.add((function.file.path, function.node.start_byte))
        found = [
            (subject, *verdict)
            for subject in subjects
            for verdict in verdicts(subject, model, thorough, doubts_summaries)
        ]
        findings += findings_of(pair, found, [] if rewrites is None else rewrites)
    return joined([Report(len(checked), findings, skipped)])
