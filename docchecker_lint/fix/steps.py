"""Turns the objections on one topic into the steps that answer them all."""

import re
from collections.abc import Iterator

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.evidence.certainty import has_certain_fate, is_the_same_thing
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.fix.qualification import QUALIFIER, qualified
from docchecker_lint.fix.removal import without_names
from docchecker_lint.fix.renaming import further_mentions, renamed
from docchecker_lint.fix.repair import NoExactFixError, Step, covers
from docchecker_lint.fix.type_spelling import retyped
from docchecker_lint.fix.value_spelling import revalued
from docchecker_lint.rules import stale_exception, stale_name, stale_parameter, stale_return, stale_type, stale_value
from docchecker_lint.rules.rule import Objection

Verdict = tuple[Subject, str, Objection]  # with the rule's name

_QUALIFIED = re.compile(rf"(?<![\w.])(?:{QUALIFIER})$")
_LONGEST_QUALIFIER = 200


def _has_entry(subject: Subject, like: Claim, name: str) -> bool:
    def kind(claim: Claim) -> tuple[About, str | None, bool]:
        return claim.about, claim.parent and claim.parent.text, claim.whole.text.startswith(":type")

    return any(kind(claim) == kind(like) and name in (n.text for n in claim.names) for claim in subject.doc.claims)


def _removal(subject: Subject, objection: Objection, gone: list[Piece]) -> Iterator[Step]:
    claim = objection.claim
    if objection.words in claim.names and not set(claim.names) <= set(gone):
        yield from without_names(subject.doc, claim, gone)
    else:
        yield claim


def _new_class(subject: Subject, words: Piece, name: str) -> Iterator[Step]:
    before = _QUALIFIED.search(subject.doc.text[max(0, words.start - _LONGEST_QUALIFIER) : words.start])
    qualifier = before[0] if before else ""
    whole = Piece(qualifier + words.text, words.start - len(qualifier))
    return renamed(subject, whole, qualified(subject, qualifier, name))


def _require_certainty(change: Change, rule: str, objection: Objection) -> None:
    claim, words, new = objection.claim, objection.words, objection.replacement
    entry = claim.names if len(claim.names) == 1 else ()
    parameters = {objection.topic, *(name.text for name in entry)} & change.parameters.gone
    if not all(has_certain_fate(change, name) for name in parameters):
        raise NoExactFixError
    if rule != stale_name.RULE.name or not new or new == change.function.name.rstrip("?!="):
        return
    if objection.topic in change.parameters.gone:
        is_certain = not re.search(r"(?<!\.)\.\Z", change.doc.text[: words.start])  # or it is a member's name
    else:
        is_certain = is_the_same_thing(change, words.text, new)
    if not is_certain:
        raise NoExactFixError


def _names_a_class(verdict: Verdict, new: str) -> bool:
    subject, rule, (claim, words, *_) = verdict
    if rule == stale_exception.RULE.name or (claim.type and claim.type.start <= words.start < claim.type.end):
        return True
    return (
        rule == stale_name.RULE.name and words.text[0].isupper() and new[0].isupper() and new != subject.function.name
    )


def _answer(verdict: Verdict, gone: list[Piece]) -> Iterator[Step]:
    subject, rule, objection = verdict
    claim, words, new = objection.claim, objection.words, objection.replacement
    if new is None:
        return
    if isinstance(subject, Change):
        _require_certainty(subject, rule, objection)
    if not new:
        yield from _removal(subject, objection, gone)
    elif rule in (stale_type.RULE.name, stale_return.RULE.name):
        yield retyped(subject, claim, words, new)
    elif rule == stale_value.RULE.name:
        yield revalued(subject, claim, words, new)
    elif words in claim.names and _has_entry(subject, claim, new):
        if claim.about is About.EXCEPTION and claim.description.text:
            # Two conditions may well raise one class, and each entry still tells of its own.
            yield from _new_class(subject, words, new)
        else:
            yield from _removal(subject, objection, [*gone, words])
    elif _names_a_class(verdict, new):
        yield from _new_class(subject, words, new)
    else:
        yield from renamed(subject, words, new)


def _carried_further(verdict: Verdict, steps: list[Step]) -> Iterator[Step]:
    subject, rule, objection = verdict
    is_of_a_name = rule in (stale_parameter.RULE.name, stale_name.RULE.name)
    if not (is_of_a_name and isinstance(subject, Change) and objection.topic in subject.parameters.gone):
        return
    successor = subject.parameters.successors.get(objection.topic)
    for word in further_mentions(subject, objection.topic):
        if successor and successor.name:
            yield from renamed(subject, word, successor.name)
        elif not any(covers(step, word) for step in steps):
            raise NoExactFixError


def steps_for(topic: list[Verdict], removed: list[Objection]) -> list[Step]:
    """`removed` are the objections, on any topic, whose words are to go."""
    gone = [objection.words for objection in removed]
    steps = [step for verdict in topic for step in _answer(verdict, gone)]
    # Words need no answer of their own within an entry that goes anyway.
    answered = steps + [objection.claim for objection in removed if not objection.claim.names[1:]]
    unanswered = (objection for _, _, objection in topic if objection.replacement is None)
    if not steps or not all(any(covers(step, each.words) for step in answered) for each in unanswered):
        raise NoExactFixError
    return steps + list(_carried_further(topic[0], answered))
