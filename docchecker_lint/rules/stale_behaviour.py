"""The doc states a plain fact about the function that the change turned into its opposite.

That is: a condition that the code no longer tests; an order, a bound or a word such as "first" that the code turned
round; a null that it now refuses; that it does nothing, once it has work; that it is deprecated, `private`, `unsafe` or
the like, once it is not; and that it has a default implementation, once it has no body.

Quiet when the doc names both opposites, and when a new call may have taken a condition over. Other behaviour is left
to `stale-claim`.

For example, in `keys.rb`:

```diff
 # Returns the first key of the ring.
-def active_key = @keys.first
+def active_key = @keys.last
```
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.evidence import conditions, values
from docchecker_lint.evidence.change import Change
from docchecker_lint.evidence.opposites import OPPOSED_STEMS
from docchecker_lint.evidence.stems import stem, stems_of
from docchecker_lint.rules.rule import Objection, Pointer, Rule, at_name, quoted
from docchecker_lint.source.code import Code, Kind, Token

_CONFIDENCE = 0.8
_IDLE = re.compile(r"(?i)\b(?:does\s+nothing|no-?op|not\s+(?:yet\s+)?implemented|(always\s+(?:returns?|true|false)))\b")
_NO_WORK = frozenset(["{", "}", "pass", "...", "return", "=>", ",", "end"])
_DEFAULT_BODY = re.compile(r"(?i)\bdefault\s+implementation\b")
_MODIFIER = re.compile(
    r"\b(?:(?:[Tt]his(?:\s+(?:method|function|constructor))?|[Ii]t)\s+is|[Mm]arked(?:\s+as)?)\s+\W*"
    r"(public|private|protected|internal|static|abstract|final|synchronized|unsafe|virtual|async)\b"
)
_DEPRECATES = re.compile("(?i)deprecat|obsolete")
_RISING = re.compile(r"(?i)\b(?:ascending|increasing\s+order)\b")
_FALLING = re.compile(r"(?i)\b(?:descending|decreasing\s+order|reversed?\s+order)\b")
_REVERSES = re.compile(r"(?i)^(?:rev|rsort)$|reverse|descending|\bdesc\b")
_SIGNS = {
    "<": r"(?:<|&lt;|less\s+than)",
    ">": r"(?:>|&gt;|greater\s+than)",
    "<=": r"(?:<=|&lt;=|less\s+than\s+or\s+equal\s+to)",
    ">=": r"(?:>=|&gt;=|greater\s+than\s+or\s+equal\s+to)",
}
_CLAUSE = re.compile(r"(?i)\b(?:if|unless|when)\b[^,.;]*")
_MOST_EDITS = 3  # in a larger rewrite, a condition may live on in other words
_NULL = re.compile(r"\b(?:null|None)\b")
_FORBIDS = re.compile(r"(?i)\b(?:no[nrt]?|never|neither|cannot|throw\w*|raise\w*|fail\w*|\w*(?:error|exception))\b|n't")


def _objection(claim: Claim, said: tuple[int, int], message: str, pointer: Pointer) -> Objection:
    words = claim.whole.cut(*said)
    return Objection(claim, words, message, pointer, words.text, confidence=_CONFIDENCE)


def _was_said(change: Change, words: str) -> bool:
    return change.older.doc is not None and words in change.older.doc.text


def _stems(code: Code) -> frozenset[str]:
    return frozenset(one for word in code.words for one in stems_of(word))


def _is_idle(code: Code) -> bool:
    """Its body is empty, or only raises, or returns a literal or a parameter."""
    work = [token.text for token in code.body_tokens if token.text not in _NO_WORK]
    given = {parameter.name for parameter in code.signature.parameters}
    return code.body is not None and (code.is_stub or all(values.literal(text) or text in given for text in work))


def _gained_work(change: Change, claim: Claim) -> Iterator[Objection]:
    old, new, said = change.old, change.new, _IDLE.search(claim.whole.text)
    if said and new.body and _is_idle(old) and not _is_idle(new):
        gives_the_same = said[1] and {site.text for site in new.returns} == {site.text for site in old.returns}
        if not gives_the_same:
            message = f"the doc says {quoted(said[0])}, but the function now does more"
            yield _objection(claim, said.span(), message, Pointer(new.body, "its work"))


def _lost_its_form(change: Change, claim: Claim) -> Iterator[Objection]:
    if change.old.body and not change.new.body and (said := _DEFAULT_BODY.search(claim.whole.text)):
        message = "the function no longer has a default implementation"
        yield _objection(claim, said.span(), message, at_name(change, "has no body"))
    if (said := _MODIFIER.search(claim.whole.text)) and said[1] in change.old.words - change.new.words:
        message = f"the function is no longer {quoted(said[1])}"
        yield _objection(claim, said.span(1), message, at_name(change, "declared here"))


def _turned_round(change: Change, claim: Claim) -> Iterator[Objection]:
    for word in re.finditer(r"[A-Za-z]+", claim.whole.text) if change.swaps else ():
        said = stem(word[0].lower())
        for old, new in change.swaps if said in OPPOSED_STEMS and not values.literal(word[0]) else ():
            gained = OPPOSED_STEMS[said] & stems_of(new.text)
            lost = {one for other in gained for one in OPPOSED_STEMS[other]} & stems_of(old.text)
            if not lost or not lost.isdisjoint(_stems(change.new)):
                continue
            if gained.isdisjoint(_stems(change.old) | stems_of(change.doc.text)):
                message = f"the doc says {quoted(word[0])}, but the code now has {quoted(new.text)}"
                yield _objection(claim, word.span(), message, Pointer(new.span, f"was {quoted(old.text)}"))


def _reversal(code: Code) -> Token | None:
    """A word of the body that turns an order round, unless it is set to false."""
    tokens = code.body_tokens
    for index, token in enumerate(tokens):
        if _REVERSES.search(token.text) and all(t.text.lower() != values.FALSE for t in tokens[index + 2 : index + 3]):
            return token
    return None


def _order_reversed(change: Change, claim: Claim) -> Iterator[Objection]:
    said = _RISING.search(claim.whole.text) or _FALLING.search(claim.whole.text)
    if not said or len(change.edits) > 2 or (_RISING.search(change.doc.text) and _FALLING.search(change.doc.text)):
        return
    before, now = _reversal(change.old), _reversal(change.new)
    token, was_turned = (now, not before) if said.re is _RISING else (before, not now)
    may_make_up_for_it = change.new_calls - {token.text} if token else ()
    signs = {each.text for edit in change.edits for each in change.old.tokens[edit.old] + change.new.tokens[edit.new]}
    if token and was_turned and not may_make_up_for_it and signs.isdisjoint(["-", *_SIGNS]):
        message = f"the doc says {quoted(said[0])}, but the order was turned round"
        yield _objection(claim, said.span(), message, Pointer(token.span, "added" if now else "removed", not now))


def _moved_bound(change: Change, claim: Claim) -> Iterator[Objection]:
    for left, sign, right, now in conditions.moved_bounds(change):
        bound = "(?:0|zero)" if right == "0" else re.escape(right)
        stated = rf"\b{re.escape(left)}[`}}+]*\s*(?:is\s+)?({_SIGNS[sign]})\s*[`+]*{bound}\b"
        if said := re.search(stated, claim.whole.text):
            message = f"the code now tests {quoted(f'{left} {now.text} {right}')}"
            yield _objection(claim, said.span(1), message, Pointer(now.span, f"was {quoted(sign)}"))


def _lost_condition(change: Change, claim: Claim) -> Iterator[Objection]:
    clauses = list(_CLAUSE.finditer(claim.whole.text)) if len(change.edits) <= _MOST_EDITS else []
    for name in conditions.no_longer_tested(change) if clauses else ():
        stems = stems_of(name.text) - stems_of("get")
        said = next((clause for clause in clauses if stems <= stems_of(clause[0])), None)
        if not said or stems <= _stems(change.new) or name.text in change.old.locals:
            continue
        if not change.new_calls and "super" not in change.new.words and name.text not in change.helper_words:
            message = f"the code no longer tests {quoted(name.text)}"
            yield _objection(claim, said.span(), message, Pointer(name.span, "removed", True))


def _refuses_null(change: Change, claim: Claim) -> Iterator[Objection]:
    text = claim.whole.text
    if claim.about not in (About.PROSE, About.PARAMETER) or not (said := _NULL.search(text)) or _FORBIDS.search(text):
        return
    kept = change.parameters.old.keys() & change.parameters.new.keys()
    was_inlined = len(change.new.raises) < len(change.old.raises)  # the same refusal, in other words
    for name in sorted(kept & conditions.refused_nulls(change.new) - conditions.refused_nulls(change.old)):
        is_its_entry = any(entry.text == name for entry in claim.names)
        if not was_inlined and (is_its_entry or (claim.about is About.PROSE and stems_of(name) & stems_of(text))):
            pointer = Pointer(change.parameters.new[name].span, "may not be null")
            yield _objection(claim, said.span(), f"the function now refuses a null {quoted(name)}", pointer)


def _deprecation(code: Code) -> Token | None:
    """An annotation or a warning ahead of any condition, which would make it one of a single use."""
    unconditional = takewhile(lambda token: token.text not in ("if", "unless"), code.tokens)
    return next((token for token in unconditional if token.kind is Kind.NAME and _DEPRECATES.search(token.text)), None)


def _no_longer_deprecated(change: Change) -> Iterator[Objection]:
    tag = next((claim for claim in change.doc.asides if claim.whole.text[1:].startswith("deprecated")), None)
    if not tag or not _was_said(change, "deprecated") or not (mark := _deprecation(change.old)):
        return
    if not _DEPRECATES.search(" ".join(change.new.words | change.helper_words)):
        message, words = "the code no longer marks the function as deprecated", tag.whole.cut(0, len("@deprecated"))
        removal = None if mark in change.old.body_tokens else ""  # a warning may go only to spare the callers
        yield Objection(tag, words, message, Pointer(mark.span, "removed", True), words.text, removal, 0.9)


def _is_unsafe(code: Code) -> bool:
    return "unsafe" in code.fingerprint[: len(code.tokens) - len(code.body_tokens)]


def _no_longer_unsafe(change: Change) -> Iterator[Objection]:
    heading = re.search(r"# (Safety)\b", change.doc.text)
    if heading and _was_said(change, heading[0]) and _is_unsafe(change.old) and not _is_unsafe(change.new):
        words, message = Piece(heading[1], heading.start(1)), "the function is no longer `unsafe`"
        yield _objection(Claim(About.ASIDE, words, words), (0, len(words.text)), message, at_name(change, "now safe"))


_CHECKS = (_gained_work, _lost_its_form, _turned_round, _order_reversed, _moved_bound, _lost_condition, _refuses_null)


def _against_change(change: Change) -> Iterator[Objection]:
    if change.function.is_documented_on_class:
        return
    yield from _no_longer_deprecated(change)
    yield from _no_longer_unsafe(change)
    for claim in change.claims:
        for check in _CHECKS if claim.about is not About.EXAMPLE else ():
            yield from check(change, claim)


RULE = Rule("stale-behaviour", _against_change)
