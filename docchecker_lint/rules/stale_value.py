"""The doc states a default, a number or a string that the change replaced.

Quiet when the literal became a constant of the same or of unknown value, moved into the body behind a `None` default
or into a helper, or was only spelled anew (`1000` and `1_000`).

With no older version, it reports a stated default that differs from the literal in the signature.

For example, in `client.ts`:

```diff
 /** @param retries How often to try again. Defaults to 3. */
-function connect(retries = 3) { return open(retries); }
+function connect(retries = 5) { return open(retries); }
```
"""

import re
from collections.abc import Iterator

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.evidence import values
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.mentions import mentions
from docchecker_lint.languages.signature import Parameter
from docchecker_lint.rules.rule import Objection, Pointer, Rule, quoted
from docchecker_lint.source.code import Code, Kind, Token

_BEFORE_DEFAULT = re.compile(r"(?i)\bdefault(?:s|ed|ing)?(?:\s+value)?(?:\s+(?:to|is|of))?(?:\W|code|tt\b|\bc\b)*$")
_AFTER_DEFAULT = re.compile(
    r"(?i)[`+}'\"]*\s*(?:by\s+default|\((?:the\s+)?default\)|is\s+the\s+default|,\s+the\s+default[,.])"
)
_IN_STRING = re.compile(r"\w(?:[\w.-]*\w)?")
_NO_PROSE = re.compile(r"\d\.\d|\w[_.]\w|[a-z][A-Z]|^[A-Z]{4,}$")
_MOST_EDITS = 8  # in a larger rewrite, two literals line up by chance
# These often stand for a default that is worked out later.
_STAND_INS = (values.NULL, values.EMPTY_STRING, values.EMPTY_LIST, values.EMPTY_MAP, "0", "-1")
_COMMON_NUMBERS = ("0", "1", "-1", "2")


def _stated_defaults(claim: Claim, name: str) -> Iterator[tuple[Piece, str]]:
    is_entry = claim.about in (About.PARAMETER, About.OPTION) and any(piece.text == name for piece in claim.names)
    if is_entry and claim.default and (value := values.literal(claim.default.text)):
        yield claim.default, value
    is_named = claim.about is About.PROSE and any(mention.word.text == name for mention in mentions(claim.whole))
    for words, value in values.stated_values(claim.whole) if is_entry or is_named else []:
        start, end = words.start - claim.whole.start, words.end - claim.whole.start
        if _BEFORE_DEFAULT.search(claim.whole.text[max(0, start - 40) : start]) or _AFTER_DEFAULT.match(
            claim.whole.text, end
        ):
            yield words, value


def _literals(code: Code) -> set[str | None]:
    return {values.literal(token.text) for token in code.body_tokens if token.kind is not Kind.SYMBOL}


def _default_changed(change: Change, old: Parameter, new: Parameter) -> Iterator[Objection]:
    before, now = values.literal(old.default), change.value_of(new.default)
    if before is None or before == now or (new.default and now is None):
        return
    uses_more = not change.new.names.keys() <= change.old.names.keys() | change.parameters.added
    if now == values.NULL and (before[0] in "[{" or before in _literals(change.new) or uses_more):
        return  # None stands in for a default that the body fills in
    if not new.default and (change.new.body is None or before in _literals(change.new) - _literals(change.old)):
        return
    for claim in change.claims:
        for words, value in _stated_defaults(claim, old.name):
            if value == before:
                outcome = f"is now {quoted(new.default)}" if new.default else "was removed"
                message = f"the default of {quoted(new.name)} is documented as {quoted(words.text)}, but {outcome}"
                pointer = Pointer(new.span, "the new default" if new.default else "now required")
                yield Objection(claim, words, message, pointer, f"value {before}", new.default or None)


def _literal_replaced(change: Change) -> Iterator[Objection]:
    replaced = {}
    for old, new in change.swaps:
        before = values.literal(old.text) if old.kind in (Kind.NUMBER, Kind.STRING) else None
        is_telling = before not in _COMMON_NUMBERS or new.kind is Kind.NUMBER
        if before and is_telling and change.value_of(new.text) not in (None, before, values.NULL):
            replaced[before] = new
    if not replaced or len(change.edits) > _MOST_EDITS:
        return
    kept = {values.literal(token.text) for token in change.new.tokens}
    for claim in change.claims:
        for words, value in values.stated_values(claim.description) if claim.about is not About.EXAMPLE else []:
            if value in replaced and value not in kept:
                new = replaced[value]
                message = f"the doc says {quoted(words.text)}, but the code now has {quoted(new.text)}"
                pointer = Pointer(new.span, "the new value")
                literal = new.text if new.kind in (Kind.NUMBER, Kind.STRING) else None
                yield Objection(claim, words, message, pointer, f"value {value}", literal, 0.9)


def _words_in_strings(tokens: list[Token]) -> list[tuple[str, Token]]:
    return [(word, token) for token in tokens if token.kind is Kind.STRING for word in _IN_STRING.findall(token.text)]


def _string_edited(change: Change) -> Iterator[Objection]:
    """A name, a path or a version within a string, which the doc repeats."""
    replaced: dict[str, tuple[str, Token]] = {}
    for edit in change.edits:
        old, new = _words_in_strings(change.old.tokens[edit.old]), _words_in_strings(change.new.tokens[edit.new])
        if len(old) == len(new):
            replaced |= {a: now for (a, _), now in zip(old, new, strict=True) if a != now[0] and _NO_PROSE.search(a)}
    kept = set(_IN_STRING.findall(" ".join(change.new.fingerprint).lower())) if replaced else set()
    for claim in change.claims if replaced else ():
        for said in _IN_STRING.finditer(claim.whole.text):
            if said[0] in replaced and said[0].lower() not in kept and said[0] not in change.helper_words:
                (now, token), words = replaced[said[0]], claim.whole.cut(*said.span())
                message = f"the doc says {quoted(words.text)}, but the code now has {quoted(now)}"
                pointer = Pointer(token.span, "the new value")
                yield Objection(claim, words, message, pointer, words.text, confidence=0.8)


def _against_change(change: Change) -> Iterator[Objection]:
    for name, old in change.parameters.old.items():
        new = change.parameters.now(name)
        if new and new.name and old.default != new.default:
            yield from _default_changed(change, old, new)
    yield from _literal_replaced(change)
    yield from _string_edited(change)


def _against_code(subject: Subject) -> Iterator[Objection]:
    has_entries = any(claim.about is About.PARAMETER for claim in subject.claims)
    for parameter in subject.new.signature.parameters if has_entries else ():
        actual = values.literal(parameter.default)
        if actual is None or actual in _STAND_INS or "\\" in actual:  # a docstring writes escapes its own way
            continue
        for claim in (claim for claim in subject.claims if claim.about is About.PARAMETER):
            stated = list(_stated_defaults(claim, parameter.name))
            if len(stated) == 1 and (value := stated[0][1]) != actual and _kind(value) == _kind(actual):
                words = stated[0][0]
                message = (
                    f"the default of {quoted(parameter.name)} is documented as {quoted(words.text)}, "
                    f"but is {quoted(parameter.default)}"
                )
                pointer = Pointer(parameter.span, "the default")
                yield Objection(claim, words, message, pointer, f"value {value}", parameter.default)


def _kind(value: str) -> str:
    return "boolean" if value in (values.TRUE, values.FALSE) else re.sub(r"[-\d]", "0", value[0])


RULE = Rule("stale-value", _against_change, _against_code)
