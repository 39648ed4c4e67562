"""Objections that are worth a look while a change is being written, but not in docs that have stood for years."""

import re

from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.mentions import Certainty, mentions
from docchecker_lint.model import judge
from docchecker_lint.rules import stale_parameter
from docchecker_lint.rules.rule import Objection

_OPENS_A_SENTENCE = re.compile(r"[A-Z][a-z]*")


def is_excused(subject: Subject, rule: str, objection: Objection) -> bool:
    if isinstance(subject, Change):
        return rule == judge.RULE_NAME and _is_english_for_a_renamed_parameter(subject, objection)
    if rule == stale_parameter.RULE.name:
        name = objection.words.text
        return _is_a_nameless_entry(subject, name) or _is_for_an_inner_function(subject, name)
    return False


def _is_english_for_a_renamed_parameter(change: Change, objection: Objection) -> bool:
    """A doc that finds a package "by version" still holds when `version` has become `constraint`."""
    words = objection.words
    return any(
        words.start <= word.start < words.end and word.text in change.parameters.successors
        for word, certainty, _ in mentions(objection.claim.description)
        if certainty is Certainty.PLAIN
    )


def _is_a_nameless_entry(subject: Subject, name: str) -> bool:
    """`@param {Error} The error` is careless, but not about a parameter `The`."""
    has_capitals = any(parameter.name[:1].isupper() for parameter in subject.new.signature.parameters)
    return bool(_OPENS_A_SENTENCE.fullmatch(name)) and not has_capitals


def _is_for_an_inner_function(subject: Subject, name: str) -> bool:
    """A factory's doc may list what the function that it returns takes."""
    outer = subject.function.outer
    inner = (f for f in subject.function.file.functions if outer.start_byte < f.outer.start_byte < outer.end_byte)
    return any(parameter.name == name for function in inner for parameter in function.code.signature.parameters)
