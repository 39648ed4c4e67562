"""Puts one function's claims before the rules, and the rest before the encoder."""

from collections.abc import Iterable, Iterator

from docchecker_lint.comments.claim import Piece
from docchecker_lint.comments.scanner import Doc
from docchecker_lint.config import settings_for
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.survival import split_by_age
from docchecker_lint.model import judge
from docchecker_lint.rules import RULES
from docchecker_lint.rules.rule import Objection, Rule
from docchecker_lint.source.file import Function


def subjects_of(older: Function | None, function: Function, doc: Doc) -> list[Subject]:
    """Old claims are held against what changed, and new ones against the code alone."""
    old_claims, new_claims = split_by_age(doc, older.doc if older else None)
    subjects = [Subject(function, doc, new_claims)] if new_claims else []
    if older and old_claims and older.code.fingerprint != function.code.fingerprint:
        subjects.insert(0, Change(older, function, doc, old_claims))
    return subjects


def silenced_rules(function: Function) -> frozenset[str]:
    return function.ignored_rules | settings_for(function.file.path).silenced


def _objections(rule: Rule, subject: Subject) -> Iterable[Objection]:
    if isinstance(subject, Change):
        return rule.against_change(subject)
    return rule.against_code(subject) if rule.against_code else ()


def rulings(subject: Subject) -> Iterator[tuple[str, Objection]]:
    """Every objection with its rule's name, silenced ones and repeats on one topic included."""
    settled: list[Piece] = []  # stale types: a later rule's objection within one is to the same fault
    for rule in RULES:
        objections = list(_objections(rule, subject))
        for objection in objections:
            if not any(words.start <= objection.words.start and objection.words.end <= words.end for words in settled):
                yield rule.name, objection
        settled += [each.words for each in objections if each.words == each.claim.type]


def _wanted(function: Function, found: Iterable[tuple[str, Objection]]) -> Iterator[tuple[str, Objection]]:
    """The first objection on a topic decides for all, or a silenced finding would come back under another rule."""
    silenced, least = silenced_rules(function), settings_for(function.file.path).min_confidence
    is_wanted: dict[str, bool] = {}
    for rule, objection in found:
        if is_wanted.setdefault(objection.topic, rule not in silenced and objection.confidence >= least):
            yield rule, objection


def objections_to(subject: Subject) -> Iterator[tuple[str, Objection]]:
    """The rulings that neither a setting nor an ignore comment silences."""
    return _wanted(subject.function, rulings(subject))


def verdicts(
    subject: Subject, model: str | None, thorough: bool = False, doubts_summaries: bool = False
) -> Iterator[tuple[str, Objection]]:
    """The rules' objections, then the encoder's, less the silenced ones."""
    found = list(rulings(subject))
    model = None if judge.RULE_NAME in silenced_rules(subject.function) else model
    if model and (questions := judge.open_questions(subject, [objection for _, objection in found], model=model)):
        doubts = judge.doubts(subject, questions, model, thorough, doubts_summaries)
        found += [(judge.RULE_NAME, doubt) for doubt in doubts]
    return _wanted(subject.function, found)
