"""Turns the objections to one function into findings, each with its position and its fix."""

from typing import TYPE_CHECKING

from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.finding import Cause, Finding
from docchecker_lint.rules.rule import Objection
from docchecker_lint.source.changes import Pair
from docchecker_lint.source.text import excerpt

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


def findings_of(pair: Pair, found: list[tuple[Subject, str, Objection]], rewrites: "list[Rewrite]") -> list[Finding]:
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
