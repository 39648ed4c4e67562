"""The doc describes a result that the function no longer gives.

That is any result once the function returns nothing, an error once its type cannot carry one, a promise once it returns
at once, one of several results once that is dropped, and a particular value (`null`, `-1`, an empty list) once no path
returns it.

Quiet for abstract methods and generators, and when a new call, constant or variable could still give the value.

With no older version, it reports a documented result on a function that is declared to return nothing, or that has
no `return` at all.

For example, in `store.go`:

```diff
 // Flush empties the buffer. It returns an error if the disk is full.
-func Flush() error { return buffer.Drain() }
+func Flush() { buffer.Reset() }
```
"""

import re
from collections.abc import Iterator

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.evidence import tuples, types, values
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.stems import stems_of
from docchecker_lint.rules.rule import RESULT, Objection, Pointer, Rule, at_name, quoted
from docchecker_lint.source.code import Code

_RETURNS = re.compile(r"(?i)\breturn(?:s|ed|ing)?\b")
_PROMISES_RESULT = re.compile(
    r"(?i)(?:^|\b(?:it|and|function|method|this|will|also)\s+|^\w+\s+)(returns?|returning)\s+"
    r"(?!(?:immediately|early|when|once|after|without|to|from|if|as\s+soon|nothing|void|none|control|only)\b)"
)
_IS_RETURNED = re.compile(
    r"(?<!nothing )(?<!control )\b(?:is|are|will\s+be)\s+returned\b(?!\s+(?:to|in|by|via|through)\b)"
)
_SAYS_NOTHING = re.compile(r"(?i)\W*(?:void|none|nothing|undefined|null|nil|never|n/a|no\b|$)")
_CONDITION = re.compile(r"(?i)\b(?:is|are|not|never|non|than|be|was)\W+(?:code\s+|\w+ \w+=\")?$")
_LISTING = re.compile(r"(?<![\w)])(?:[Tt]uple ?)?[(\[]([\w.]+(?: \w+)?(?:, ?[\w.]+(?: \w+)?)+)[)\]]|\bpairs?\b")
_LATER = re.compile(r"Promise|Future|Task|Awaitable|Coroutine|Deferred|Thenable|Async|Join|Stage")
_SAYS_LATER = re.compile(r"(?i)\ban?\s+\W*(promise|future|task)\b")
_FAILS = re.compile(
    r"(?i)\b(?:returns?|returning)\b[^.]{0,50}?\b(err(?:or)?)\b|\b(error)\s+(?:is|will\s+be)\s+returned"
)


def speaks_of_result(claim: Claim) -> bool:
    return claim.about is About.RETURN or (claim.about is About.PROSE and bool(_RETURNS.search(claim.whole.text)))


def _gives_result(code: Code, returns_last_value: bool) -> bool | None:
    """None where the code does not tell."""
    if declared := code.signature.return_type:
        return declared != types.VOID
    if code.body is None or code.is_stub or code.yields or "*" in code.fingerprint[:3] or returns_last_value:
        return None
    return any(site.text and values.literal(site.text) != values.NULL for site in code.returns)


def _promised_results(subject: Subject) -> Iterator[tuple[Claim, Piece]]:
    entries = [claim for claim in subject.doc.claims if claim.about is About.RETURN]
    if any(_SAYS_NOTHING.match((entry.type or entry.description).text) for entry in entries):
        return
    for claim in subject.claims:
        if claim.about is About.RETURN:
            yield claim, claim.whole
        elif claim.about is About.PROSE and (match := _PROMISES_RESULT.search(claim.whole.text)):
            yield claim, claim.whole.cut(match.start(1))
        elif claim.about is About.PROSE and (match := _IS_RETURNED.search(claim.whole.text)):
            yield claim, claim.whole.cut(*match.span())


def _at_result(subject: Subject, label: str) -> Pointer:
    declared = subject.new.signature.return_span
    return Pointer(declared, label) if declared else at_name(subject, label)


def _is_a_closing_remark(change: Change, claim: Claim, words: Piece) -> bool:
    """Whether a sentence is of the result alone, and neither the summary nor something that later ones build on."""
    ends_paragraph = re.match(r"\s*\Z|[ \t]*\n[ \t]*[\n@]", change.doc.text[claim.whole.end :])
    is_of_result_alone = words == claim.whole and not re.search(r"\band\s+\w+s\b|:$", words.text)
    return bool(ends_paragraph) and is_of_result_alone and claim != change.doc.claims[0]


def _no_result(change: Change) -> Iterator[Objection]:
    is_async_now = "async" in change.new.words and not change.new.signature.return_type
    for claim, words in _promised_results(change):
        if not (is_async_now and "promise" in claim.whole.text.lower()):
            message = "the doc describes a result, but the function no longer returns one"
            removal = "" if claim.about is About.RETURN or _is_a_closing_remark(change, claim, words) else None
            yield Objection(claim, words, message, _at_result(change, "returns nothing"), RESULT, removal)


def _new_result(change: Change) -> Iterator[Objection]:
    if not change.new.signature.return_type and all(site.text.endswith(")") for site in change.new.returns):
        return  # it passes on the result of a call, which may be nothing
    for claim in change.claims:
        if claim.about is About.RETURN and claim.type and claim.type.text == types.VOID:
            message = "the doc says that nothing is returned, but the function now returns a value"
            declared = None if claim.description.text else change.new.signature.return_type or None
            yield Objection(claim, claim.type, message, _at_result(change, "returns a value"), RESULT, declared, 0.9)


def _lost(pattern: re.Pattern[str] | None, change: Change) -> bool:
    old, new = change.old.signature.return_type, change.new.signature.return_type
    return bool(pattern and pattern.search(old) and not pattern.search(new))


def _no_failure(change: Change) -> Iterator[Objection]:
    pointer = _at_result(change, "cannot carry an error")
    for claim in change.claims:
        match = _FAILS.search(claim.whole.text) if claim.about in (About.PROSE, About.RETURN) else None
        if match or (claim.about is About.EXCEPTION and [name.text for name in claim.names] == ["error"]):
            words = claim.whole.cut(*match.span(match.lastindex or 0)) if match else claim.whole
            removal = "" if claim.about is About.EXCEPTION else None
            yield Objection(claim, words, "the function no longer returns an error", pointer, RESULT, removal)


def _vanished_values(change: Change) -> dict[str, Pointer]:
    """The literals that the old code returned and the new code cannot."""
    if _lost(change.language.absence_type, change):
        return {values.NULL: _at_result(change, "is always a value")}
    old_returns = {site.text for site in change.old.returns}
    fresh = [site for site in change.new.returns if site.text not in old_returns]
    opaque = [s for s in change.new.returns if not change.value_of(s.text) and not types.of_expression(s.text)]
    # A variable or a result that is passed on may be the very value that a dropped shortcut returned.
    may_pass_it_on = not fresh and any(re.fullmatch(r"[\w$@.>-]+", site.text) for site in opaque)
    if not change.new.returns or may_pass_it_on or any(site in opaque for site in fresh):
        return {}
    possible = {change.value_of(site.text) for site in change.new.returns}
    possible |= {values.TRUE, values.FALSE, "0"} if None in possible else set()
    possible |= {values.EMPTY_LIST, values.EMPTY_MAP, values.EMPTY_STRING} if opaque and not fresh else set()
    now = Pointer(fresh[0].span, f"now returns {quoted(fresh[0].text)}") if fresh else None
    returned = ((values.literal(site.text), site) for site in change.old.returns)
    return {
        value: now or Pointer(site.span, "removed", True) for value, site in returned if value and value not in possible
    }


def _no_value(change: Change) -> Iterator[Objection]:
    claims = [*filter(speaks_of_result, change.claims)]
    vanished = _vanished_values(change) if claims else {}
    for claim in claims if vanished else []:
        for words, value in values.stated_values(claim.description):
            before = claim.description.text[: words.start - claim.description.start]
            if value in vanished and not _CONDITION.search(before[-40:]):
                message = f"the function no longer returns {quoted(words.text)}"
                yield Objection(claim, words, message, vanished[value], RESULT, confidence=0.9)


def _other_size(change: Change) -> Iterator[Objection]:
    """For a doc that lists the results in brackets, or calls them a pair."""
    before, now = tuples.result_size(change.old), tuples.result_size(change.new)
    if not before or not now or before in (1, now):
        return
    message = f"the doc describes {before} results, but the function now returns {now}"
    for claim in change.claims:
        is_of_results = speaks_of_result(claim) or (claim.about is About.PROSE and "yield" in claim.whole.text.lower())
        for said in _LISTING.finditer(claim.whole.text) if is_of_results else ():
            if (said[1].count(",") + 1 if said[1] else 2) == before:
                words, pointer = claim.whole.cut(*said.span()), _at_result(change, "the results")
                yield Objection(claim, words, message, pointer, RESULT, confidence=0.9)


def _dropped_result(change: Change) -> Iterator[Objection]:
    """For a doc that names, by its type, one of several results."""
    old, new = (tuples.declared_members(code.signature.return_type) for code in (change.old, change.new))
    if not change.new.signature.return_type or len(new) >= len(old) or not set(new) <= set(old):
        return
    lost = stems_of(" ".join(old)) - stems_of(" ".join([*new, change.function.name, "error"]))
    lost |= stems_of("true false whether") if "boolean" in lost else set()
    for claim in filter(speaks_of_result, change.claims):
        for word in re.finditer(r"\w+", claim.whole.text):
            if stems_of(word[0]) and stems_of(word[0]) <= lost:
                message, words = f"the function no longer returns {quoted(word[0])}", claim.whole.cut(*word.span())
                yield Objection(claim, words, message, _at_result(change, "the results"), RESULT, confidence=0.85)


def _no_promise(change: Change) -> Iterator[Objection]:
    old, new = ("async" in code.words or _LATER.search(code.signature.return_type) for code in (change.old, change.new))
    if not old or new or not change.new.signature.return_type:
        return
    for claim in filter(speaks_of_result, change.claims):
        if said := _SAYS_LATER.search(claim.description.text):
            message, words = f"the function no longer returns a {said[1].lower()}", claim.description.cut(*said.span(1))
            yield Objection(claim, words, message, _at_result(change, "returns at once"), RESULT, confidence=0.9)


def _against_change(change: Change) -> Iterator[Objection]:
    if change.function.is_documented_on_class:
        return
    before, now = (_gives_result(code, change.language.returns_last_value) for code in (change.old, change.new))
    was_declared = bool(change.old.signature.return_type)
    if before and now is False and (was_declared or not any(site.text for site in change.new.returns)):
        yield from _no_result(change)
    elif before is False and now and change.new.signature.return_type not in ("never", "NoReturn"):
        yield from _new_result(change)
    if _lost(change.language.failure_type, change):
        yield from _no_failure(change)
    for check in (_no_value, _other_size, _dropped_result, _no_promise):
        yield from check(change)


def _never_returns_a_value(subject: Subject) -> bool:
    """With no declared type. A body that only raises or does nothing shows its overrides what to return."""
    code, is_constructor = subject.new, subject.function.name in subject.function.scope.split(".")[-1:]
    is_silent = _gives_result(code, subject.language.returns_last_value) is False and not code.returns
    is_exempt = code.raises or "async" in code.words or is_constructor or subject.function.name[:1].isupper()
    return is_silent and not is_exempt and not code.signature.return_type and "construct" not in subject.function.name


def _against_code(subject: Subject) -> Iterator[Objection]:
    has_entry = any(claim.about is About.RETURN for claim in subject.claims)
    if not has_entry or subject.doc.defers or subject.function.is_documented_on_class:
        return
    declared = subject.new.signature.return_type
    is_declared_void = declared == types.VOID
    may_give_nothing = is_declared_void if declared else not subject.new.ends_with_return
    if not may_give_nothing or subject.new.is_stub:
        return
    for claim, _ in _promised_results(subject):
        stated = types.alternatives(claim.type.text) if claim.type else frozenset()
        is_a_value = bool(stated) and all(map(types.is_builtin, stated)) and stated.isdisjoint(("null", types.VOID))
        if claim.about is About.RETURN and (is_declared_void or (is_a_value and _never_returns_a_value(subject))):
            message = "the doc describes a result, but the function returns nothing"
            removal = "" if is_declared_void else None  # or else it may be the `return` that is missing
            yield Objection(claim, claim.whole, message, _at_result(subject, "returns nothing"), RESULT, removal)


RULE = Rule("stale-return", _against_change, _against_code)
