"""Turns the objections on one topic into the steps that answer them all."""

import re
from collections.abc import Iterator

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.evidence import types
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.stems import stems_of
from docchecker_lint.fix.certainty import is_certain
from docchecker_lint.fix.doubts import steps_for_a_doubt
from docchecker_lint.fix.entries import description_of, is_type_field, listed_parameters, new_entry
from docchecker_lint.fix.removal import without_names
from docchecker_lint.fix.renaming import (
    further_mentions,
    further_uses_of_its_name,
    renamed,
    renamed_class,
    uses_in_examples,
)
from docchecker_lint.fix.repair import Edit, NoFixError, Step, covers
from docchecker_lint.fix.sentences import is_of_the_outcome_alone, prose_entry
from docchecker_lint.fix.successors import renamed_names, renamed_words
from docchecker_lint.fix.type_spelling import retyped, type_shown_by
from docchecker_lint.fix.value_spelling import revalued
from docchecker_lint.languages.signature import Role
from docchecker_lint.model.features import own_types
from docchecker_lint.model.judge import RULE_NAME
from docchecker_lint.rules import stale_exception, stale_name, stale_parameter, stale_return, stale_type, stale_value
from docchecker_lint.rules.rule import Objection

Verdict = tuple[Subject, str, Objection]  # with the rule's name

_VOID_ENTRY = re.compile(rb"@returns? (?:void|\{void\}|\[void\])(?=\n)")


def _has_entry(subject: Subject, like: Claim, name: str) -> bool:
    def kind(claim: Claim) -> tuple[About, str | None, bool]:
        return claim.about, claim.parent and claim.parent.text, is_type_field(claim)

    return any(kind(claim) == kind(like) and name in (n.text for n in claim.names) for claim in subject.doc.claims)


def _removal(subject: Subject, objection: Objection, gone: list[Piece]) -> Iterator[Step]:
    claim = objection.claim
    if objection.words in claim.names and not set(claim.names) <= set(gone):
        yield from without_names(subject.doc, claim, gone)
    elif claim.about is About.RETURN and claim.type and (void := _VOID_ENTRY.search(subject.function.file.source)):
        yield Edit.of(claim.whole, void[0].decode())  # as the file documents its other such functions
    else:
        yield claim
        has_a_pattern = any(each.role is not Role.PLAIN for each in subject.new.signature.parameters)
        if claim.parent and isinstance(subject, Change) and not has_a_pattern and not subject.parameters.added:
            holder = listed_parameters(subject.doc).get(claim.parent.text)
            yield from [holder] if holder and claim.parent.text not in subject.parameters.new else []


def _new_type_in_prose(change: Change, objection: Objection) -> Iterator[Step]:
    """For a description that links to the class of its parameter or result."""
    claim, words = objection.claim, objection.words
    before, now = (types.alternatives(each) - {"null"} for each in own_types(change, claim))
    is_whole_name = not re.match(r"[.#:]+\w|[{<]\w|&lt;", change.doc.text[words.end :])
    if before == {words.text} and len(now) == 1 and is_whole_name and stems_of(words.text) & stems_of(min(now)):
        yield from renamed_class(change, words, min(now))


def _is_of_a_lost_outcome(change: Change, rule: str) -> bool:
    """Where only the value that is returned has changed, the sentence needs that value, and should stay."""
    is_redeclared = change.old.signature.return_type != change.new.signature.return_type
    return rule == stale_exception.RULE.name or (rule == stale_return.RULE.name and is_redeclared)


def _without_replacement(change: Change, rule: str, objection: Objection) -> Iterator[Step]:
    """What is certain though the rule could not say so."""
    claim, words = objection.claim, objection.words
    if objection.is_omission:
        parameter, listed = change.parameters.new.get(objection.topic), listed_parameters(change.doc).values()
        if parameter and all(entry.type and not description_of(entry).text for entry in listed):
            yield new_entry(change, parameter, "")  # such a list is there for its types
    elif entry := prose_entry(change, claim, words):
        yield entry
    elif rule == stale_exception.RULE.name and claim.about is About.EXCEPTION and claim.names == (words,):
        yield claim  # several others are raised in its place
    elif words == claim.default and change.doc.text[words.start - 1] + change.doc.text[words.end] == "=]":
        yield Edit(words.start - 1, words.end)  # `[size=1]` says less as `[size]`, and nothing false
    elif _is_of_a_lost_outcome(change, rule) and is_of_the_outcome_alone(change, claim, words):
        yield claim
    elif words == claim.type and claim.about is About.RETURN and not description_of(claim).text:
        shown = {type_shown_by(change, site.text) for site in change.new.returns}
        if len(shown) == 1 and (name := shown.pop()):
            yield retyped(change, claim, words, name)
    elif rule == stale_type.RULE.name and claim.type is None:
        yield from _new_type_in_prose(change, objection)


def _names_a_class(verdict: Verdict, new: str) -> bool:
    subject, rule, (claim, words, *_) = verdict
    if rule == stale_exception.RULE.name or claim.is_in_type(words):
        return True
    return (
        rule == stale_name.RULE.name and words.text[0].isupper() and new[0].isupper() and new != subject.function.name
    )


def exact_steps(verdict: Verdict, gone: list[Piece]) -> Iterator[Step]:
    subject, rule, objection = verdict
    claim, words, new = objection.claim, objection.words, objection.replacement
    if isinstance(subject, Change) and not is_certain(subject, rule, objection):
        raise NoFixError
    if new is None:
        if isinstance(subject, Change):
            own = [*_without_replacement(subject, rule, objection)]
            yield from own or (steps_for_a_doubt(subject, objection) if rule == RULE_NAME else ())
        return
    if not new:
        yield from _removal(subject, objection, gone)
    elif rule in (stale_type.RULE.name, stale_return.RULE.name):
        yield retyped(subject, claim, words, new)
    elif rule == stale_value.RULE.name:
        yield revalued(subject, claim, words, new)
    elif words in claim.names and _has_entry(subject, claim, new):
        if claim.about is About.EXCEPTION and claim.description.text:
            # Two conditions may well raise one class, and each entry still tells of its own.
            yield from renamed_class(subject, words, new)
        else:
            yield from _removal(subject, objection, [*gone, words])
    elif _names_a_class(verdict, new):
        yield from renamed_class(subject, words, new)
    else:
        yield from renamed(subject, words, new)


def _carried_further(verdict: Verdict, steps: list[Step]) -> Iterator[Step]:
    subject, rule, objection = verdict
    if isinstance(subject, Change) and objection.topic == subject.older.name and objection.replacement:
        for word in further_uses_of_its_name(subject):
            yield from renamed(subject, word, objection.replacement)
    if rule == stale_name.RULE.name and objection.replacement and objection.words.text == objection.topic:
        for word in uses_in_examples(subject, objection.topic):
            yield from renamed(subject, word, objection.replacement)
    is_of_a_name = rule in (stale_parameter.RULE.name, stale_name.RULE.name)
    if not (is_of_a_name and isinstance(subject, Change) and objection.topic in subject.parameters.gone):
        return
    successor = subject.parameters.successors.get(objection.topic)
    if successor and (entry := listed_parameters(subject.doc).get(objection.topic)):
        yield from renamed_words(subject, entry.description, objection.topic, successor.name)
    for word in further_mentions(subject, objection.topic):
        if successor and successor.name:
            yield from renamed(subject, word, successor.name)
        elif not any(covers(step, word) for step in steps):
            claim = next(claim for claim in subject.doc.claims if covers(claim, word))
            if (entry := prose_entry(subject, claim, word)) is None:
                raise NoFixError
            yield entry


def steps_for(topic: list[Verdict], removed: list[Objection]) -> list[Step]:
    """`removed` are the objections, on any topic, whose words are to go."""
    gone = [objection.words for objection in removed]
    answers = [(verdict[2], list(exact_steps(verdict, gone))) for verdict in topic]
    steps = [step for _, own in answers for step in own]
    # Words need no answer of their own within an entry that goes anyway.
    answered = steps + [objection.claim for objection in removed if not objection.claim.names[1:]]
    unanswered = (objection for objection, own in answers if not own)
    if not steps or not all(
        not each.is_omission and any(covers(step, each.words) for step in answered) for each in unanswered
    ):
        raise NoFixError
    steps += _carried_further(topic[0], answered)
    for subject, _, objection in topic:  # or a second run would find them, once the claim is no longer settled
        if isinstance(subject, Change) and not objection.is_omission:
            steps += renamed_names(subject, objection.claim)
    return steps
