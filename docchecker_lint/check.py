"""The one checking path: versions of files in, a report out."""

from collections.abc import Callable, Iterable

from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.finding import Cause, Finding, Report, Skip
from docchecker_lint.judging import subjects_of, verdicts
from docchecker_lint.model import SHIPPED_MODEL
from docchecker_lint.rules.rule import Objection
from docchecker_lint.source.changes import changed_functions
from docchecker_lint.source.text import excerpt
from docchecker_lint.source.versions import FileVersions


def _finding(subject: Subject, rule: str, objection: Objection) -> Finding:
    file, cause = subject.function.file, None
    if pointer := objection.pointer:
        source = subject.older.file.source if pointer.is_removed and isinstance(subject, Change) else file.source
        cause = Cause(excerpt(source, pointer.span), pointer.label, pointer.is_removed)
    words = excerpt(file.source, subject.doc.span(objection.words))
    return Finding(
        file.path, subject.function.qualified_name, rule, objection.message, objection.confidence, words, cause
    )


def check_files(
    files: Iterable[FileVersions],
    *,
    elsewhere: Callable[[], Iterable[FileVersions]] = tuple,
    model: str | None = SHIPPED_MODEL,
    thorough: bool = False,
) -> Report:
    findings: list[Finding] = []
    skipped: list[Skip] = []
    checked = set()
    for older, function in changed_functions(files, elsewhere, skipped):
        assert function.doc is not None
        topics = set()
        for subject in subjects_of(older, function, function.doc):
            checked.add((function.file.path, function.node.start_byte))
            for rule, objection in verdicts(subject, model, thorough):
                if objection.topic not in topics:
                    topics.add(objection.topic)
                    findings.append(_finding(subject, rule, objection))
    findings.sort(key=lambda finding: (finding.path, finding.words.line, finding.words.column))
    return Report(len(checked), findings, skipped)
