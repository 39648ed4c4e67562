"""The doc gives a type for a parameter or the result that fitted the old code and does not fit the new.

The code's type is the declared one or, where none is declared, the one that its returned literals show. A parameter's
class that the doc copied from the declaration must follow it. Otherwise it is quiet when the new type may be an alias
or a subclass, when the two differ only in spelling (`int` and `Integer`), and when a type hint was only added, unless
the language enforces that hint and it shuts out a documented type.

With no older version, it reports a built-in type that differs from the declared built-in type and, where the language
has no aliases, a class that is named like the declared one but is nowhere in the file.

For example, in `shop.php`:

```diff
 <?php
 /** @param int $id The order's number. */
-function cancel(int $id) { Orders::drop($id); }
+function cancel(string $id) { Orders::drop($id); }
```
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.evidence import types, values
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.mentions import Certainty, mentions
from docchecker_lint.evidence.type_fit import Names, are_builtin, excludes, is_a_former_class, is_wrong_now, look_alike
from docchecker_lint.languages.signature import Span
from docchecker_lint.rules.rule import RESULT, Objection, Pointer, Rule, quoted
from docchecker_lint.rules.stale_return import speaks_of_result
from docchecker_lint.source.code import Site


class _Declared(NamedTuple):
    topic: str  # a parameter's name in the doc, or the result
    type: str
    span: Span

    @property
    def subject(self) -> str:
        return self.topic if self.topic == RESULT else quoted(self.topic)


def _named_in_prose(change: Change, claim: Claim, before: Names, now: Names) -> Piece | None:
    if types.agree(before, now) or any(map(types.is_vague, now)):
        return None
    if before == {"boolean"} and claim.about is not About.PARAMETER and not now & {"integer", "promise"}:
        return next((words for words, value in values.stated_values(claim.description) if value == values.TRUE), None)
    if claim.about is About.PROSE or change.language.has_type_aliases:
        return None
    named = (mention.word for mention in mentions(claim.description) if mention.certainty is Certainty.MARKED)
    return next((word for word in named if word.text in before and word.text not in change.new.words), None)


def _declaration_changed(change: Change, claim: Claim, old: str, new: _Declared) -> Iterator[Objection]:
    before, now = types.alternatives(old), types.alternatives(new.type)
    if not now or before == now:
        return
    pointer = Pointer(new.span, f"now {quoted(new.type)}")
    if claim.type:
        if is_wrong_now(change, claim, claim.type.text, old, new.type):
            message = f"{new.subject} is documented as {quoted(claim.type.text)}, but is now {quoted(new.type)}"
            yield Objection(claim, claim.type, message, pointer, f"type of {new.topic}", new.type)
    elif before and (words := _named_in_prose(change, claim, before, now)):
        message = f"{new.subject} is described as {quoted(words.text)}, but is now {quoted(new.type)}"
        yield Objection(claim, words, message, pointer, words.text, confidence=0.9)


def _shown_type(expression: str) -> str | None:
    if expression in ("self", "this", "$this"):
        return "self"
    return "symbol" if re.fullmatch(r":\w+", expression) else types.of_expression(expression or "null")


def _no_result_fits(change: Change, stated: Names) -> Site | None:
    before, shown = ({types.of_expression(s.text) for s in code.returns if s.text} for code in (change.old, change.new))
    now = frozenset(filter(None, shown)) - {"null"}
    was_right = types.agree(stated, frozenset(filter(None, before))) or (None in before and not now & before)
    is_comparable = are_builtin(stated) or are_builtin(now)  # one class may descend from another
    if (
        None not in shown
        and was_right
        and is_comparable
        and excludes(change, stated, now)
        and not look_alike(stated, now)
    ):
        return next(site for site in change.new.returns if types.of_expression(site.text) in now)
    return None


def _one_result_misfits(change: Change, stated: Names) -> Site | None:
    """A new kind of result. A new null counts only in place of a documented kind, since so many docs leave it out."""
    before, now = ({_shown_type(site.text) for site in code.returns} for code in (change.old, change.new))
    lost = (stated & before) - now
    for site in change.new.returns if are_builtin(stated) or (lost and None not in now) else ():
        kind = _shown_type(site.text)
        if kind is None or kind in before or not (types.is_builtin(kind) or kind in ("self", "symbol")):
            continue
        shown = frozenset(["string" if kind == "symbol" else kind])
        fits = kind in stated or types.agree(stated, shown) or look_alike(stated, shown)
        if not fits and (lost or kind != "null") and (are_builtin(stated) or kind != "self"):
            return site
    return None


def _returned_changed(change: Change, claim: Claim, documented: Piece) -> Iterator[Objection]:
    """For code that declares no return type."""
    # Some dialects give each kind of result an entry of its own.
    entries = (each.type for each in change.doc.claims if each.about is About.RETURN and each.type)
    stated, new = frozenset(name for entry in entries for name in types.alternatives(entry.text)), change.new
    if "async" in new.words or new.yields:
        return
    if site := _no_result_fits(change, stated) or _one_result_misfits(change, stated):
        message = f"{RESULT} is documented as {quoted(documented.text)}, but is now {quoted(site.text or 'null')}"
        pointer = Pointer(site.span, "returned here")
        yield Objection(claim, documented, message, pointer, f"type of {RESULT}", confidence=0.9)


def _declared_result(subject: Subject) -> _Declared | None:
    signature = subject.new.signature
    if signature.return_span is None or signature.return_type == types.VOID or subject.function.is_documented_on_class:
        return None
    return _Declared(RESULT, signature.return_type, signature.return_span)


def _against_change(change: Change) -> Iterator[Objection]:
    result, old_result = _declared_result(change), change.old.signature.return_type
    for claim in change.claims:
        for name in claim.names if claim.about is About.PARAMETER else ():
            before, now = change.parameters.old.get(name.text), change.parameters.now(name.text)
            if before and now:
                yield from _declaration_changed(change, claim, before.type, _Declared(name.text, now.type, now.span))
        if result and speaks_of_result(claim) and old_result != types.VOID:
            yield from _declaration_changed(change, claim, old_result, result)
        elif claim.about is About.RETURN and claim.type and not change.new.signature.return_type:
            yield from _returned_changed(change, claim, claim.type)


def _against_code(subject: Subject) -> Iterator[Objection]:
    if not any(claim.type for claim in subject.claims):
        return
    parameters = {p.name: _Declared(p.name, p.type, p.span) for p in subject.new.signature.parameters if p.type}
    for claim in subject.claims if not subject.doc.defers else []:
        declared = _declared_result(subject) if claim.about is About.RETURN else None
        if claim.about is About.PARAMETER and claim.names:
            declared = parameters.get(claim.names[0].text)
        if not declared or not claim.type:
            continue
        stated, actual = types.alternatives(claim.type.text), types.alternatives(declared.type)
        is_comparable = (
            stated - {"null"} and actual and are_builtin(stated | actual) and "promise" not in stated | actual
        )
        is_at_odds = is_comparable and not types.agree(stated, actual) and not look_alike(stated, actual)
        if is_at_odds or is_a_former_class(subject, claim.type.text, declared.type):
            message = f"{declared.subject} is documented as {quoted(claim.type.text)}, but is {quoted(declared.type)}"
            pointer = Pointer(declared.span, "declared here")
            yield Objection(claim, claim.type, message, pointer, f"type of {declared.topic}", declared.type)


RULE = Rule("stale-type", _against_change, _against_code)
