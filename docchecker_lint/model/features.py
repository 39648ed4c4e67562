"""Facts about a claim as a whole and about the change as a whole, as numbers for the encoder."""

import math
import re

from docchecker_lint.comments.claim import About, Claim
from docchecker_lint.evidence import types, values
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.parameters import names_of
from docchecker_lint.evidence.shapes import shapes_of
from docchecker_lint.evidence.stems import stems_of
from docchecker_lint.source.code import Code

_ABOUTS = (About.PROSE, About.PARAMETER, About.TYPE_PARAMETER, About.OPTION, About.RETURN, About.EXCEPTION)
RETURNS = re.compile(r"(?i)\breturn|\byield")
RAISES = re.compile(r"(?i)\b(?:raise|throw|panic|fail)|error|exception")
CONDITIONS = ("if", "unless", "elif", "elsif")
_COMPARISONS = ("==", "!=", "===", "!==", "<", "<=", ">", ">=", "&&", "||", "and", "or")
_SHAPES = ("many", "flag", "absence", "number")
_CHANGE_FEATURES = 34
_ENTRY_FEATURES = 8
_TYPE_FEATURES = 5 + 2 * len(_SHAPES)
_CLAIM_FEATURES = len(_ABOUTS) + 11


def _scaled(count: int) -> float:
    return math.log1p(count) / 4


def _returned(code: Code) -> set[str]:
    return {site.text for site in code.returns}


def _raised(code: Code) -> set[str]:
    return {site.text for site in code.raises + code.declared_raises}


def _count(code: Code, *texts: str) -> int:
    return sum(code.fingerprint.count(text) for text in texts)


def _shown(code: Code) -> set[str | None]:
    """The literals and the types that its returned expressions show."""
    return {shown for text in _returned(code) for shown in (values.literal(text), types.of_expression(text))} - {None}


def result_changed(change: Change) -> bool:
    old, new = change.old.signature.return_type, change.new.signature.return_type
    is_retyped = bool(old and new and old.split() != new.split())
    is_awaited_no_more = "async" in change.old.words - change.new.words
    return is_retyped or is_awaited_no_more or _shown(change.old) != _shown(change.new)


def raising_changed(change: Change) -> bool:
    return _raised(change.old) != _raised(change.new)


def _lost_a_branch(change: Change) -> bool:
    return _count(change.old, *CONDITIONS) > _count(change.new, *CONDITIONS)


def _swapped_an_operator(change: Change) -> bool:
    return any(old.text in _COMPARISONS and new.text in _COMPARISONS for old, new in change.swaps)


def condition_changed(change: Change) -> bool:
    return _lost_a_branch(change) or _swapped_an_operator(change)


def of_subject(subject: Subject) -> list[float]:
    if not isinstance(subject, Change):
        return [0.0] * _CHANGE_FEATURES
    old, new = subject.old, subject.new
    before, now = (types.alternatives(code.signature.return_type) for code in (old, new))
    shown_before, shown_now = ({types.of_expression(text) for text in _returned(code)} for code in (old, new))
    literals_before, literals_now = ({values.literal(text) for text in _returned(code)} for code in (old, new))
    removed = sum(edit.old.stop - edit.old.start for edit in subject.edits)
    added = sum(edit.new.stop - edit.new.start for edit in subject.edits)
    return [
        1.0,
        _scaled(removed),
        _scaled(added),
        removed / (len(old.tokens) or 1),
        _scaled(len(new.tokens)),
        _scaled(len(subject.gone_names)),
        subject.older.name != subject.function.name,
        bool(subject.parameters.gone),
        bool(subject.parameters.added),
        bool(before and now) and not types.agree(before, now),
        bool(before and now) and old.signature.return_type.split() != new.signature.return_type.split(),
        _returned(old) != _returned(new),
        bool(shown_before - shown_now - {None}),
        bool(shown_now - shown_before - {None}),
        bool(literals_before - literals_now - {None}),
        bool(literals_now - literals_before - {None}),
        bool(_raised(old) - _raised(new)),
        bool(_raised(new) - _raised(old)),
        bool(subject.foreign_calls),
        bool(subject.new_calls - subject.foreign_calls),
        _lost_a_branch(subject),
        _count(old, *CONDITIONS) < _count(new, *CONDITIONS),
        _swapped_an_operator(subject),
        len(new.body_tokens) * 2 < len(old.body_tokens),
        len(subject.parameters.gone) > len(subject.parameters.successors),
        len(subject.parameters.added) > len(subject.parameters.successors),
        subject.older.scope != subject.function.scope,
        stems_of(subject.older.name) <= stems_of(subject.function.name),
        _count(old, "async") != _count(new, "async"),
        len(new.returns) < len(old.returns),
        len(new.raises) < len(old.raises),
        [token.text for token in old.body_tokens] == [token.text for token in new.body_tokens],
        _scaled(len(subject.edits)),
        _scaled(len(old.calls - new.calls)),
    ]


def of_entry(subject: Subject, claim: Claim) -> list[float]:
    """What became of the parameter or the exception that an entry is for."""
    name = claim.names[0].text if claim.names else ""
    if not isinstance(subject, Change):
        is_missing = claim.about is About.PARAMETER and name not in names_of(subject.new.signature.parameters)
        return [is_missing, *[0.0] * (_ENTRY_FEATURES - 1)]
    old, new = subject.parameters.old.get(name), subject.parameters.new.get(name)
    stated = types.alternatives(claim.type.text) if claim.type else frozenset()
    declared = (old.type, new.type) if old and new else ("", "")
    if claim.about is About.RETURN:
        declared = subject.old.signature.return_type, subject.new.signature.return_type
    before, now = map(types.alternatives, declared)
    return [
        name in subject.old.words and name not in subject.new.words,
        bool(before and now) and declared[0].split() != declared[1].split(),
        bool(before and now) and not types.agree(before, now),
        bool(stated and now) and types.agree(stated, before) and not types.agree(stated, now),
        bool(stated and now) and not before and not types.agree(stated, now),
        bool(old and new and old.default != new.default),
        name in _raised(subject.old) - _raised(subject.new),
        bool(name) and _count(subject.old, name) != _count(subject.new, name),
    ]


def own_types(subject: Subject, claim: Claim) -> tuple[str, str]:
    """The declared type, before and now, of the parameter that a claim is for, or else of the result."""
    if claim.about is About.PARAMETER and claim.names:
        name = claim.names[0].text
        if isinstance(subject, Change):
            old, new = subject.parameters.old.get(name), subject.parameters.now(name)
            return old.type if old else "", new.type if new else ""
        return "", next((p.type for p in subject.new.signature.parameters if p.name == name), "")
    before = subject.old.signature.return_type if isinstance(subject, Change) else ""
    return before, subject.new.signature.return_type


def of_type(before: str, now: str, claim: Claim) -> list[float]:
    old, new = (shapes_of(written) if before and now else set() for written in (before, now))
    stated = stems_of(claim.type.text) if claim.type and now else frozenset()
    return [
        bool(before),
        bool(now),
        bool(before and now) and before.count(",") != now.count(","),
        bool(before and now) and stems_of(before) < stems_of(now),
        len(stated - stems_of(now)) / (len(stated) or 1),
        *(shape in old - new for shape in _SHAPES),
        *(shape in new - old for shape in _SHAPES),
    ]


def of_claim(subject: Subject, claim: Claim) -> list[float]:
    text = claim.whole.text
    return [
        *(claim.about is about for about in _ABOUTS),
        claim is subject.doc.claims[0],
        bool(claim.type),
        bool(RETURNS.search(text)),
        bool(RAISES.search(text)),
        "default" in text.lower(),
        _scaled(len(text) // 8),
        _scaled(len(subject.doc.claims)),
        bool(claim.description.text),
        subject.language.has_type_aliases,
        subject.language.names_are_bare_in_prose,
        subject.new.body is None,
    ]


def of_summary(said: set[str], written: set[str], named: set[str]) -> list[float]:
    """How far the stems of a summary meet those of some code. With no change to describe, they take its places."""
    shares = [len(said & written) / (len(said) or 1), len(said & named) / (len(named) or 1)]
    numbers = [0.0, 1.0, *shares, _scaled(len(said)), _scaled(len(written)), _scaled(len(named))]
    return numbers + [0.0] * (FEATURE_COUNT - len(numbers))


# The last says that a rule objected.
FEATURE_COUNT = _CHANGE_FEATURES + _ENTRY_FEATURES + _TYPE_FEATURES + _CLAIM_FEATURES + 1
