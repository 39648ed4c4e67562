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
        return _is_a_miswritten_entry(subject, objection) or _is_for_an_inner_function(subject, objection.words.text)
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


def _is_a_miswritten_entry(subject: Subject, objection: Objection) -> bool:
    """`@param {Error} The error` and `int (size): ...` are careless, but not about a parameter `The` or `int`."""
    names, written_type = [p.name for p in subject.new.signature.parameters], objection.claim.type
    is_nameless = _OPENS_A_SENTENCE.fullmatch(objection.words.text) and not any(name[:1].isupper() for name in names)
    return bool(is_nameless or (written_type and written_type.text in names))


def _is_for_an_inner_function(subject: Subject, name: str) -> bool:
    """A factory's doc may list what the function that it returns takes."""
    outer = subject.function.outer
    inner = (f for f in subject.function.file.functions if outer.start_byte < f.outer.start_byte < outer.end_byte)
    return any(parameter.name == name for function in inner for parameter in function.code.signature.parameters)
