"""The doc states a plain fact about the function that the change turned into its opposite.

That is a condition that the code no longer tests, a comparison that it makes otherwise, a result that it now negates,
or a null that it now refuses. It is an order, or a word such as "first" or "seconds", that the code turned round. It is
a quality, such as "ignoring case", "thread-safe" or "a copy", whose code is gone. And it is that the function does
nothing, is deprecated, `private` or `unsafe`, or has a default implementation, once that is not so.

Quiet when the code was brought into line with its doc, when the doc names both opposites, and when a new call may have
taken the work over. Other behaviour is left to `stale-claim`.

For example, in `keys.rb`:

```diff
 # Returns the first key of the ring.
-def active_key = @keys.first
+def active_key = @keys.last
```
"""

import re
from collections.abc import Iterator

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.evidence import conditions, form, order, promises, values
from docchecker_lint.evidence.change import Change
from docchecker_lint.evidence.opposites import OPPOSED_STEMS
from docchecker_lint.evidence.stems import stem, stems_of
from docchecker_lint.rules.rule import Objection, Pointer, Rule, at_name, quoted
from docchecker_lint.source.code import Code, Kind

_CONFIDENCE = 0.8
_IDLE = re.compile(r"(?i)\b(?:does\s+nothing|no-?op|not\s+(?:yet\s+)?implemented|(always\s+(?:returns?|true|false)))\b")
_DEFAULT_BODY = re.compile(r"(?i)\bdefault\s+implementation\b")
_MODIFIER = re.compile(
    r"\b(?:(?:[Tt]his(?:\s+(?:method|function|constructor))?|[Ii]t)\s+is|[Mm]arked(?:\s+as)?)\s+\W*"
    r"(public|private|protected|internal|static|abstract|final|synchronized|unsafe|virtual|async)\b"
)
_RISING = re.compile(r"(?i)\b(?:ascending|increasing\s+order|(?:smallest|lowest|earliest|shortest)\s+first)\b")
_FALLING = re.compile(
    r"(?i)\b(?:descending|(?:decreasing|reversed?)\s+order|(?:largest|highest|newest|latest|longest|recent)\s+first)\b"
)
_TRUE_IF = re.compile(r"(?i)\b(?:true\W*\s+(?:if|when)|whether)\s([^,.;]+)")
_NEGATES = re.compile(r"(?i)\b(?:not?|non|never|neither|none|without|un\w+)\b|n't")
_CLAUSE = re.compile(r"(?i)\b(?:if|unless|when)\b[^,.;]*")
_MOST_EDITS = 3  # in a larger rewrite, a condition may live on in other words
_NULL = re.compile(r"\b(?:null|None)\b")
_IS_SAID_OF = re.compile(r"(\w+)\W*\s(?:is|(?:may|can)\s+be)\s+\W*(?:code\W+)?$")
_FORBIDS = re.compile(r"(?i)\b(?:no[nrt]?|never|neither|cannot|throw\w*|raise\w*|fail\w*|\w*(?:error|exception))\b|n't")


def _objection(claim: Claim, said: tuple[int, int], message: str, pointer: Pointer) -> Objection:
    words = claim.whole.cut(*said)
    return Objection(claim, words, message, pointer, words.text, confidence=_CONFIDENCE)


def _was_said(change: Change, words: str) -> bool:
    return change.older.doc is not None and words in change.older.doc.text


def _stems(code: Code) -> frozenset[str]:
    return frozenset(one for word in code.words for one in stems_of(word))


def _gained_work(change: Change, claim: Claim) -> Iterator[Objection]:
    old, new, said = change.old, change.new, _IDLE.search(claim.whole.text)
    if said and new.body and form.is_idle(old) and not form.is_idle(new):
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


def _order_reversed(change: Change, claim: Claim) -> Iterator[Objection]:
    said = _RISING.search(claim.whole.text) or _FALLING.search(claim.whole.text)
    if (
        not said
        or len(change.edits) > _MOST_EDITS
        or (_RISING.search(change.doc.text) and _FALLING.search(change.doc.text))
    ):
        return
    if (turn := order.turn(change)) and turn.falls_now == (said.re is _RISING):
        pointer = Pointer(turn.token.span, "removed" if turn.is_removed else "changed here", turn.is_removed)
        yield _objection(claim, said.span(), f"the doc says {quoted(said[0])}, but the order was turned round", pointer)


def _compares_otherwise(change: Change, claim: Claim) -> Iterator[Objection]:
    for left, sign, right, now in conditions.changed_comparisons(change):
        if said := re.search(conditions.in_words(left, sign, right), claim.whole.text):
            message = f"the code now tests {quoted(f'{left} {now.text} {right}')}"
            yield _objection(claim, said.span(1), message, Pointer(now.span, f"was {quoted(sign)}"))


def _answers_otherwise(change: Change, claim: Claim) -> Iterator[Objection]:
    said = _TRUE_IF.search(claim.whole.text)
    if said and not _NEGATES.search(said[1]) and (negation := conditions.negated_result(change)):
        sign, negated = negation
        names = [token.text for token in negated if token.kind is Kind.NAME]
        if names and stems_of(said[1]) & stems_of(names[-1]):
            yield _objection(claim, said.span(), "the result is now negated", Pointer(sign.span, "added"))


def _broke_a_promise(change: Change, claim: Claim) -> Iterator[Objection]:
    is_of_itself = claim.about in (About.PROSE, About.RETURN) and len(change.edits) <= _MOST_EDITS
    for said, token in promises.broken(change, claim.whole.text) if is_of_itself else ():
        message = f"the doc says {quoted(claim.whole.cut(*said).text)}, but the code that saw to it is gone"
        yield _objection(claim, said, message, Pointer(token.span, "removed", True))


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
    subject = _IS_SAID_OF.search(text[max(0, said.start() - 60) : said.start()])
    kept = change.parameters.old.keys() & change.parameters.new.keys()
    was_inlined = len(change.new.raises) < len(change.old.raises)  # the same refusal, in other words
    for name in sorted(kept & conditions.refused_nulls(change.new) - conditions.refused_nulls(change.old)):
        is_its_entry = any(entry.text == name for entry in claim.names)
        is_its_subject = bool(subject and stems_of(name) & stems_of(subject[1]))
        if not was_inlined and (is_its_entry or is_its_subject):
            pointer = Pointer(change.parameters.new[name].span, "may not be null")
            yield _objection(claim, said.span(), f"the function now refuses a null {quoted(name)}", pointer)


def _no_longer_deprecated(change: Change) -> Iterator[Objection]:
    tag = next((claim for claim in change.doc.asides if claim.whole.text[1:].startswith("deprecated")), None)
    if not tag or not _was_said(change, "deprecated") or not (mark := form.deprecation(change.old)):
        return
    if not form.DEPRECATES.search(" ".join(change.new.words | change.helper_words)):
        message, words = "the code no longer marks the function as deprecated", tag.whole.cut(0, len("@deprecated"))
        removal = None if mark in change.old.body_tokens else ""  # a warning may go only to spare the callers
        yield Objection(tag, words, message, Pointer(mark.span, "removed", True), words.text, removal, 0.9)


def _no_longer_unsafe(change: Change) -> Iterator[Objection]:
    heading = re.search(r"# (Safety)\b", change.doc.text)
    if heading and _was_said(change, heading[0]) and form.is_unsafe(change.old) and not form.is_unsafe(change.new):
        words, message = Piece(heading[1], heading.start(1)), "the function is no longer `unsafe`"
        yield _objection(Claim(About.ASIDE, words, words), (0, len(words.text)), message, at_name(change, "now safe"))


_CHECKS = (
    _gained_work,
    _lost_its_form,
    _turned_round,
    _order_reversed,
    _compares_otherwise,
    _answers_otherwise,
    _broke_a_promise,
    _lost_condition,
    _refuses_null,
)


def _against_change(change: Change) -> Iterator[Objection]:
    if change.function.is_documented_on_class:
        return
    yield from _no_longer_deprecated(change)
    yield from _no_longer_unsafe(change)
    for claim in change.claims:
        for check in _CHECKS if claim.about is not About.EXAMPLE else ():
            yield from check(change, claim)


RULE = Rule("stale-behaviour", _against_change)
