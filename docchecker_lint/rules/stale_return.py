"""The doc describes a result that the function no longer gives.

That is any result once the function returns nothing, an error once its type cannot carry one, and a particular value
(`null`, `-1`, an empty list) once no path returns it.

Quiet for abstract methods and generators, and when a new call, constant or variable could still give the value.

With no older version, it reports a documented result on a function declared to return nothing.
"""

import re
from collections.abc import Iterator

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.evidence import types, values
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.rules.rule import Objection, Pointer, Rule, at_name, quoted
from docchecker_lint.source.code import Code

RETURNS = re.compile(r"(?i)\breturn(?:s|ed|ing)?\b")
_PROMISES_RESULT = re.compile(
    r"(?i)(?:^|\b(?:it|and|function|method|this|will|also)\s+|^\w+\s+)(returns?|returning)\s+"
    r"(?!(?:immediately|early|when|once|after|without|to|from|if|as\s+soon|nothing|void|none|control|only)\b)"
)
_SAYS_NOTHING = re.compile(r"(?i)\W*(?:void|none|nothing|undefined|null|nil|never|n/a|no\b|$)")
_FAILS = re.compile(
    r"(?i)\b(?:returns?|returning)\b[^.]{0,50}?\b(err(?:or)?)\b|\b(error)\s+(?:is|will\s+be)\s+returned"
)
_TOPIC = "the result"


def gives_result(code: Code, returns_last_value: bool) -> bool | None:
    """None where the code does not tell."""
    if declared := code.signature.return_type:
        return declared != types.VOID
    if code.body is None or code.is_stub or code.yields or returns_last_value:
        return None
    return any(site.text and values.literal(site.text) != values.NULL for site in code.returns)


def _promised_result(claim: Claim) -> Piece | None:
    if claim.about is About.RETURN:
        stated = claim.type or claim.description
        return None if _SAYS_NOTHING.match(stated.text) else claim.whole
    match = _PROMISES_RESULT.search(claim.whole.text) if claim.about is About.PROSE else None
    return claim.whole.cut(match.start(1)) if match else None


def _at_result(subject: Subject, label: str) -> Pointer:
    declared = subject.new.signature.return_span
    return Pointer(declared, label) if declared else at_name(subject, label)


def _no_result(change: Change) -> Iterator[Objection]:
    is_async_now = "async" in change.new.words and not change.new.signature.return_type
    for claim in change.claims:
        if (words := _promised_result(claim)) and not (is_async_now and "promise" in claim.whole.text.lower()):
            message = "the doc describes a result, but the function no longer returns one"
            removal = "" if claim.about is About.RETURN else None
            yield Objection(claim, words, message, _at_result(change, "returns nothing"), _TOPIC, removal)


def _new_result(change: Change) -> Iterator[Objection]:
    for claim in change.claims:
        if claim.about is About.RETURN and claim.type and claim.type.text == types.VOID:
            message = "the doc says that nothing is returned, but the function now returns a value"
            yield Objection(claim, claim.type, message, _at_result(change, "returns a value"), _TOPIC, None, 0.9)


def _lost(pattern: re.Pattern[str] | None, change: Change) -> bool:
    old, new = change.old.signature.return_type, change.new.signature.return_type
    return bool(pattern and pattern.search(old) and not pattern.search(new))


def _no_failure(change: Change) -> Iterator[Objection]:
    pointer = _at_result(change, "cannot carry an error")
    for claim in change.claims:
        match = _FAILS.search(claim.whole.text) if claim.about in (About.PROSE, About.RETURN) else None
        if match or (claim.about is About.EXCEPTION and [name.text for name in claim.names] == ["error"]):
            words = claim.whole.cut(*match.span(match.lastindex or 0)) if match else claim.whole
            yield Objection(claim, words, "the function no longer returns an error", pointer, _TOPIC)


def _vanished_values(change: Change) -> dict[str, Pointer]:
    """The literals that the old code returned and the new code cannot."""
    if _lost(change.language.absence_type, change):
        return {values.NULL: _at_result(change, "is always a value")}
    old_returns = {site.text for site in change.old.returns}
    fresh = [site for site in change.new.returns if site.text not in old_returns]
    if not change.new.returns or any(change.value_of(site.text) is None for site in fresh):
        return {}
    # A variable that is returned may hold any literal that the code still has.
    returns_variable = any(
        re.fullmatch(r"[\w$@.>-]+", s.text) and not change.value_of(s.text) for s in change.new.returns
    )
    still = {change.value_of(site.text) for site in change.new.returns} | {values.NULL for s in fresh if not s.text}
    if returns_variable and not fresh:
        return {}
    vanished = {}
    for site in change.old.returns:
        value = values.literal(site.text)
        is_opaque = any(change.value_of(other.text) is None for other in change.new.returns)
        if value is None or value in still or (is_opaque and value in (values.TRUE, values.FALSE, "0")):
            continue
        now = Pointer(fresh[0].span, f"now returns {quoted(fresh[0].text)}") if fresh else None
        vanished[value] = now or Pointer(site.span, "removed", True)
    return vanished


def _no_value(change: Change) -> Iterator[Objection]:
    claims = [
        c for c in change.claims if c.about is About.RETURN or (c.about is About.PROSE and RETURNS.search(c.whole.text))
    ]
    vanished = _vanished_values(change) if claims else {}
    for claim in claims if vanished else []:
        for words, value in values.stated_values(claim.description):
            before = claim.description.text[: words.start - claim.description.start]
            is_condition = re.search(r"(?i)\b(?:is|are|not|never|non|than|be|was)\W+(?:code\s+|\w+ \w+=\")?$", before)
            if value in vanished and not is_condition:
                message = f"the function no longer returns {quoted(words.text)}"
                yield Objection(claim, words, message, vanished[value], _TOPIC, None, 0.9)


def _against_change(change: Change) -> Iterator[Objection]:
    if change.function.is_documented_on_class:
        return
    before, now = (gives_result(code, change.language.returns_last_value) for code in (change.old, change.new))
    was_declared = bool(change.old.signature.return_type)
    if before and now is False and (was_declared or not any(site.text for site in change.new.returns)):
        yield from _no_result(change)
    elif before is False and now and change.new.signature.return_type not in ("never", "NoReturn"):
        yield from _new_result(change)
    if _lost(change.language.failure_type, change):
        yield from _no_failure(change)
    yield from _no_value(change)


def _against_code(subject: Subject) -> Iterator[Objection]:
    if subject.new.signature.return_type == types.VOID and not subject.doc.defers and not subject.new.is_stub:
        for claim in subject.claims:
            if claim.about is About.RETURN and not subject.function.is_documented_on_class and _promised_result(claim):
                message = "the doc describes a result, but the function returns nothing"
                yield Objection(claim, claim.whole, message, _at_result(subject, "returns nothing"), _TOPIC, "")


RULE = Rule("stale-return", _against_change, _against_code)
