"""Turns the objections to one function into findings, each with its position and its fix."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.finding import Cause, Commit, Finding
from docchecker_lint.rule_names import RULE_NAMES
from docchecker_lint.rules.rule import Objection
from docchecker_lint.source.changes import Pair
from docchecker_lint.source.file import Function
from docchecker_lint.source.text import excerpt

if TYPE_CHECKING:
    from docchecker_lint.fix.proposal import Rewrite


class Blame(NamedTuple):
    """The commit that made a claim stale, and what in it did."""

    commit: Commit
    cause: Cause | None


def cause_of(subject: Subject, objection: Objection) -> Cause | None:
    if (pointer := objection.pointer) is None:
        return None
    function = subject.older if pointer.is_removed and isinstance(subject, Change) else subject.function
    return Cause(excerpt(function.file.source, pointer.span), pointer.label, pointer.is_removed)


def _note_on_ignores(function: Function) -> str:
    """Tells why a comment that was meant to silence a finding did not."""
    if not (unknown := function.ignored_rules.difference(RULE_NAMES)):
        return ""
    from docchecker_lint.suggestions import did_you_mean

    return f" (the ignore comment names no rule '{min(unknown)}'; {did_you_mean(min(unknown), RULE_NAMES)})"


def _finding(subject: Subject, rule: str, objection: Objection, blame: Blame | None) -> Finding:
    function, cause = subject.function, cause_of(subject, objection)
    if blame and cause and cause.removed:  # show the line as that commit found it
        cause = blame.cause if blame.cause and blame.cause.removed else None
    words = excerpt(function.file.source, subject.doc.span(objection.words))
    message = objection.message + _note_on_ignores(function)
    finding = Finding(function.file.path, function.qualified_name, rule, message, objection.confidence, words, cause)
    return finding._replace(commit=blame.commit) if blame else finding


def findings_of(
    pair: Pair,
    found: list[tuple[Subject, str, Objection]],
    rewrites: "list[Rewrite]",
    blames: Mapping[str, Blame] | None = None,
) -> list[Finding]:
    """One for each topic, with its fix. `blames` go by topic."""
    by_topic: dict[str, Finding] = {}
    for subject, rule, objection in found:
        if objection.topic not in by_topic:
            by_topic[objection.topic] = _finding(subject, rule, objection, (blames or {}).get(objection.topic))
    if not found:
        return []
    from docchecker_lint.fix.proposal import Rewrite, propose

    unfixed = Rewrite(*pair, found[0][0].doc.written, list(by_topic.values()), found)
    rewrites.append(unfixed.taking(propose(pair.function, found)))
    return rewrites[-1].findings
