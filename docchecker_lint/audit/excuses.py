"""Objections that are worth a look while a change is being written, but not in docs that have stood for years."""

from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.mentions import Certainty, mentions
from docchecker_lint.model import judge
from docchecker_lint.rules.rule import Objection


def is_excused(subject: Subject, rule: str, objection: Objection) -> bool:
    if isinstance(subject, Change) and rule == judge.RULE_NAME:
        return _is_english_for_a_renamed_parameter(subject, objection)
    return False


def _is_english_for_a_renamed_parameter(change: Change, objection: Objection) -> bool:
    """A doc that finds a package "by version" still holds when `version` has become `constraint`."""
    if change.language.names_are_bare_in_prose:
        return False
    words = objection.words
    return any(
        words.start <= word.start < words.end and word.text in change.parameters.successors
        for word, certainty, _ in mentions(objection.claim.description)
        if certainty is Certainty.PLAIN
    )
