"""The one checking path: versions of files in, a report out."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.finding import Cause, Finding, Report, Skip
from docchecker_lint.judging import subjects_of, verdicts
from docchecker_lint.model import SHIPPED_MODEL
from docchecker_lint.rules.rule import Objection
from docchecker_lint.source.changes import Pair, changed_functions
from docchecker_lint.source.text import excerpt
from docchecker_lint.source.versions import FileVersions

if TYPE_CHECKING:
    from docchecker_lint.fix.proposal import Rewrite


def _finding(subject: Subject, rule: str, objection: Objection) -> Finding:
    file, cause = subject.function.file, None
    if pointer := objection.pointer:
        source = subject.older.file.source if pointer.is_removed and isinstance(subject, Change) else file.source
        cause = Cause(excerpt(source, pointer.span), pointer.label, pointer.is_removed)
    words = excerpt(file.source, subject.doc.span(objection.words))
    return Finding(
        file.path, subject.function.qualified_name, rule, objection.message, objection.confidence, words, cause
    )


def _findings(pair: Pair, found: list[tuple[Subject, str, Objection]], rewrites: "list[Rewrite]") -> list[Finding]:
    """One for each topic, with its fix."""
    by_topic: dict[str, Finding] = {}
    for subject, rule, objection in found:
        if objection.topic not in by_topic:
            by_topic[objection.topic] = _finding(subject, rule, objection)
    if any(objection.replacement is not None for _, _, objection in found):
        from docchecker_lint.fix.proposal import Rewrite, propose, shown

        if proposal := propose(pair.function, found):
            for topic, written in proposal.by_topic.items():
                by_topic[topic] = by_topic[topic]._replace(fix=shown(pair.function, written))
            rewrites.append(Rewrite(*pair, proposal.written, [by_topic[topic] for topic in proposal.by_topic]))
    return list(by_topic.values())


def check_files(
    files: Iterable[FileVersions],
    *,
    elsewhere: Callable[[], Iterable[FileVersions]] = tuple,
    model: str | None = SHIPPED_MODEL,
    thorough: bool = False,
    rewrites: "list[Rewrite] | None" = None,
) -> Report:
    """A list passed as `rewrites` is filled with what it takes to write the fixes."""
    findings: list[Finding] = []
    skipped: list[Skip] = []
    checked = set()
    for pair in changed_functions(files, elsewhere, skipped):
        older, function = pair
        assert function.doc is not None
        if subjects := subjects_of(older, function, function.doc):
            checked.add((function.file.path, function.node.start_byte))
        found = [(subject, *verdict) for subject in subjects for verdict in verdicts(subject, model, thorough)]
        findings += _findings(pair, found, [] if rewrites is None else rewrites)
    findings.sort(key=lambda finding: (finding.path, finding.words.line, finding.words.column))
    return Report(len(checked), findings, skipped)
