"""Asks the encoder about the claims that no rule settled, and words its answers as objections."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.comments.tongue import is_foreign
from docchecker_lint.evidence import types
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.stems import stems_of
from docchecker_lint.model import summary
from docchecker_lint.model.features import own_types
from docchecker_lint.model.marks import Mark
from docchecker_lint.model.question import Question, questions_about
from docchecker_lint.model.settings import read_settings
from docchecker_lint.rules.rule import Objection, Pointer, at_name, quoted
from docchecker_lint.rules.stale_parameter import is_still_taken
from docchecker_lint.source.snippet import code_text

if TYPE_CHECKING:
    from docchecker_lint.model.runtime import Answer, Encoder

RULE_NAME = "stale-claim"
SUMMARY = "the summary"  # the topic of a summary that is not about its function
_EAGER_THRESHOLD = 0.92  # flags about one validation summary in 60: too many for a hook
_NEARLY_AS_STALE = 0.7  # a neighbouring word is underlined too when its score is this close to the best
_MOST_WORDS = 6
_UNION = re.compile(r"\b(?:Union|Optional)\[|\|")
_OF_UNIONS = stems_of("Union Optional None typing t")


def _only_lost_its_hint(change: Change, claim: Claim) -> bool:
    """A type that the code stopped declaring is as true as it was."""
    old, new = own_types(change, claim)
    is_kept = claim.about is About.RETURN or any(change.parameters.now(name.text) for name in claim.names[:1])
    return claim.about in (About.RETURN, About.PARAMETER) and is_kept and bool(old) and not new


def _has_the_same_union(change: Change, claim: Claim) -> bool:
    """A union is still itself when it is spelled with bars, and most likely when it gives way to one unknown name."""
    old, new = own_types(change, claim)
    if not claim.type or old == new or not _UNION.search(old):
        return False
    before, now = (types.alternatives(written) - {"null"} for written in (old, new))
    is_named = len(now) == 1 and not any(map(types.is_builtin, now)) and now.isdisjoint(before)
    is_respelled = before == now and stems_of(old) - _OF_UNIONS == stems_of(new) - _OF_UNIONS
    is_as_optional = ("null" in types.alternatives(old)) == ("null" in types.alternatives(new))
    is_several = len(before) > 1 or "Union" in old
    return (is_respelled and is_as_optional) or (is_named and is_several and change.language.has_type_aliases)


def _summary_question(subject: Subject) -> list[Question]:
    first = subject.doc.claims[:1]
    # A summary usually shares a word with its function's name, which spares reading the body.
    if isinstance(subject, Change) or any(stems_of(c.whole.text) & stems_of(subject.function.name) for c in first):
        return []
    claim = summary.summary_of(subject.function)
    if claim is None or claim not in subject.claims or summary.is_beyond_judging(claim.whole.text):
        return []
    words = summary.summary_words(claim.whole.text)
    code = code_text(subject.function)
    if not summary.is_worth_asking(words, f"{subject.function.scope} {code}"):
        return []
    return [Question(claim, [], *summary.beside(words, subject.function.name, code), None, True)]


@cache
def _judges_post_hoc(model: str) -> bool:
    """A model that is never sure enough without the old code is not worth loading for a new function."""
    return read_settings(model).post_hoc.threshold < 1


def open_questions(
    subject: Subject, objections: list[Objection], every: bool = False, model: str | None = None
) -> list[Question]:
    """A claim is settled if a rule objects to it or to a name in it, or knows that a name in it is still right."""
    false = [objection for objection in objections if not objection.is_omission]
    objected, names = {objection.claim for objection in false}, {objection.words.text for objection in false}
    if isinstance(subject, Change):
        names |= {name for name in subject.parameters.gone if is_still_taken(subject, name)}
        names |= subject.turned_round
        letters = {name for name in subject.gone_names if len(name) == 1}
        names |= letters if letters and is_foreign(subject.doc.text) else set()  # such as the Spanish `y`

    def is_settled(claim: Claim) -> bool:
        if claim in objected or (names and not names.isdisjoint(re.findall(r"\w+", claim.whole.text))):
            return True
        if isinstance(subject, Change) and (_only_lost_its_hint(subject, claim) or _has_the_same_union(subject, claim)):
            return True
        # A class's prose is about far more than its constructor.
        return claim.about is About.PROSE and subject.function.is_documented_on_class

    claims = [claim for claim in subject.claims if not is_settled(claim)]
    about_summary = [question for question in _summary_question(subject) if question.claim in claims]
    if model and not isinstance(subject, Change) and not _judges_post_hoc(model):
        return about_summary
    return [*questions_about(subject, claims, every=every), *about_summary]


def _stale_words(question: Question, answer: "Answer") -> Piece:
    scores, pieces, whole = answer.word_scores, question.pieces, question.claim.whole
    first = last = scores.index(max(scores))
    least = scores[first] - _NEARLY_AS_STALE

    def between(left: int, right: int) -> Piece:
        return whole.cut(pieces[left].start - whole.start, pieces[right].end - whole.start)

    def may_join(index: int, left: int, right: int) -> bool:
        if not 0 <= index < len(scores) or scores[index] < least:
            return False
        text = between(left, right).text
        return "\n" not in text and len(text.split()) <= _MOST_WORDS

    while may_join(last + 1, first, last + 1):
        last += 1
    while may_join(first - 1, first - 1, last):
        first -= 1
    return between(first, last)


def _objection(subject: Subject, question: Question, answer: "Answer", confidence: float) -> Objection:
    words, line = _stale_words(question, answer), question.line
    if isinstance(subject, Change) and line:
        is_removed = not line.marks & Mark.ADDED
        pointer = Pointer(line.span, "removed" if is_removed else "changed here", is_removed)
        message = f"this change seems to have made {quoted(words.text)} wrong"
    else:
        pointer, message = at_name(subject, "documented here"), f"{quoted(words.text)} does not seem to match the code"
    return Objection(question.claim, words, message, pointer, words.text, None, round(confidence, 2))


def _summary_doubts(subject: Subject, question: Question, encoder: "Encoder", is_eager: bool) -> Iterator[Objection]:
    calibration = encoder.settings.summary
    if encoder.knows(question.claim_words):
        score = encoder.answer(question).score
        if calibration.confidence(score) >= min(calibration.threshold, _EAGER_THRESHOLD if is_eager else 1):
            confidence = calibration._replace(shift=calibration.shift + summary.ODDS_OF_A_STRAY).confidence(score)
            claim, message = question.claim, "the summary seems to describe some other function"
            pointer = at_name(subject, "documented here")
            yield Objection(claim, claim.whole, message, pointer, SUMMARY, None, round(confidence, 2))


def _surprises(change: Change, questions: list[Question]) -> list[float]:
    from docchecker_lint.model import surprise

    claims = [question.claim.whole for question in questions]
    return surprise.load().claim_drops(code_text(change.older), code_text(change.function), claims)


def doubts(
    subject: Subject, questions: list[Question], model: str, thorough: bool, doubts_summaries: bool = False
) -> Iterator[Objection]:
    """The surest first."""
    from docchecker_lint.model import runtime

    encoder = runtime.load(model)
    settings = encoder.settings
    calibration = settings.change if isinstance(subject, Change) else settings.post_hoc
    for question in (question for question in questions if question.is_summary):
        yield from _summary_doubts(subject, question, encoder, doubts_summaries)
    answered = [(question, encoder.answer(question)) for question in questions if not question.is_summary]
    answered.sort(key=lambda pair: pair[1].score, reverse=True)
    unsure = []
    for question, answer in answered:
        confidence = calibration.confidence(answer.score)
        if confidence >= calibration.threshold:
            yield _objection(subject, question, answer, confidence)
        elif confidence >= settings.unsure:
            unsure.append((question, answer))
    if thorough and unsure and isinstance(subject, Change):
        for (question, answer), drop in zip(unsure, _surprises(subject, [q for q, _ in unsure]), strict=True):
            confidence = settings.thorough.confidence(answer.score + settings.surprise_weight * drop)
            if confidence >= settings.thorough.threshold:
                yield _objection(subject, question, answer, confidence)
