"""The doc gives a type for a parameter or the result that fitted the old code and does not fit the new.

The code's type is the declared one or, where none is declared, the one that its returned literals show. A parameter's
class that the doc copied from the declaration must follow it. Otherwise it is quiet when the new type may be an alias
or a subclass, when the two differ only in spelling (`int` and `Integer`), and when a type hint was only added, unless
the language enforces that hint and it shuts out a documented type.

With no older version, it reports a built-in type that differs from the declared built-in type.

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
from docchecker_lint.languages.signature import Span
from docchecker_lint.rules.rule import RESULT, Objection, Pointer, Rule, quoted
from docchecker_lint.rules.stale_return import speaks_of_result

Names = frozenset[str]
# In some language, a value of one of these is written or passed as the other.
_LOOKALIKES = [{"list", "map", "tuple", "set"}, {"string", "function"}, {"list", "function"}]
_SCALARS = {"string", "integer", "number", "boolean"}
_NOT_OF_THE_TYPE = re.compile(r"""(?i),\s*optional\b|\bOptional\b|\|\s*(?:None|null|undefined)\b|[\s"'?\\\[\]]""")


class _Declared(NamedTuple):
    topic: str  # a parameter's name in the doc, or the result
    type: str
    span: Span

    @property
    def subject(self) -> str:
        return self.topic if self.topic == RESULT else quoted(self.topic)


def _are_builtin(names: Names) -> bool:
    return all(map(types.is_builtin, names))


def _look_alike(stated: Names, actual: Names) -> bool:
    return any(stated & group and actual & group for group in _LOOKALIKES)


def _excludes(change: Change, stated: Names, now: Names) -> bool:
    """Whether no value of the new type can be of the stated one."""
    if not now or types.agree(stated, now) or any(map(types.is_vague, now)):
        return False
    if _are_builtin(now) and any(map(types.is_vague, stated)):
        return False
    if not change.language.has_type_aliases:
        return _are_builtin(now) or "function" not in stated
    classes = [name for name in stated if not types.is_builtin(name) and not types.is_vague(name)]
    if not classes:
        return _are_builtin(now)
    # A class that the file no longer knows cannot be the new type's parent or alias.
    return not any(map(change.function.file.uses, classes))


def _lost_alternative(change: Change, stated: Names, before: Names, now: Names) -> bool:
    """Whether the doc copied the declared alternatives, and one of them is no longer among them."""
    is_comparable = _are_builtin(now) or now < before
    return (
        bool((stated & before) - now) and is_comparable and (stated == before or not change.language.has_type_aliases)
    )


def _named_in_prose(change: Change, claim: Claim, before: Names, now: Names) -> Piece | None:
    if types.agree(before, now) or any(map(types.is_vague, now)):
        return None
    if before == {"boolean"} and claim.about is not About.PARAMETER and not now & {"integer", "promise"}:
        return next((words for words, value in values.stated_values(claim.description) if value == values.TRUE), None)
    if claim.about is About.PROSE or change.language.has_type_aliases:
        return None
    named = (mention.word for mention in mentions(claim.description) if mention.certainty is Certainty.MARKED)
    return next((word for word in named if word.text in before and word.text not in change.new.words), None)


def _spelling(written: str) -> str:
    return _NOT_OF_THE_TYPE.sub("", written).lower()


def _was_copied(change: Change, claim: Claim, stated: str, old: str, new: str) -> bool:
    """Whether the doc repeated the one type that was declared, and another is declared now."""
    before, now = (types.alternatives(written) - {"null"} for written in (old, new))
    is_other = len(before) == 1 and bool(now) and {_spelling(name) for name in before}.isdisjoint(map(_spelling, now))
    if not is_other or _spelling(stated) != _spelling(old) or new.startswith("typeof "):
        return False
    if _are_builtin(now) or any(map(types.is_vague, now)):
        return _are_builtin(before) or claim.about is About.PARAMETER
    is_alias = any(_spelling(change.function.file.constant(name) or "") == _spelling(old) for name in now)
    # A new name for a built-in type is usually an alias, and a result of a subclass is still what the doc says.
    return not is_alias and not _are_builtin(before) and claim.about is About.PARAMETER


def _is_refused_now(change: Change, stated: Names, now: Names) -> bool:
    """Whether a first hint, which the language enforces, shuts out a type that the doc offers."""
    if change.language.has_type_aliases or any(map(types.is_vague, stated | now)) or "function" in now:
        return False
    stated, now = stated - {"null"}, now - {"null"}
    is_scalar_no_more = bool(stated and now) and stated <= _SCALARS and not types.agree(stated, now)
    return is_scalar_no_more or (bool(now) and now < stated and "list" not in now)


def _is_wrong_now(change: Change, claim: Claim, written: str, old: str, new: str) -> bool:
    stated, before, now = map(types.alternatives, (written, old, new))
    if not before:
        return _is_refused_now(change, stated, now)
    if types.agree(stated, before) and (
        _excludes(change, stated, now) or _lost_alternative(change, stated, before, now)
    ):
        return True
    return _was_copied(change, claim, written, old, new)


def _declaration_changed(change: Change, claim: Claim, old: str, new: _Declared) -> Iterator[Objection]:
    before, now = types.alternatives(old), types.alternatives(new.type)
    if not now or before == now:
        return
    pointer = Pointer(new.span, f"now {quoted(new.type)}")
    if claim.type:
        if _is_wrong_now(change, claim, claim.type.text, old, new.type):
            message = f"{new.subject} is documented as {quoted(claim.type.text)}, but is now {quoted(new.type)}"
            yield Objection(claim, claim.type, message, pointer, f"type of {new.topic}", new.type)
    elif before and (words := _named_in_prose(change, claim, before, now)):
        message = f"{new.subject} is described as {quoted(words.text)}, but is now {quoted(new.type)}"
        yield Objection(claim, words, message, pointer, words.text, confidence=0.9)


def _returned_changed(change: Change, claim: Claim, documented: Piece) -> Iterator[Objection]:
    """For code that declares no return type."""
    before, shown = ({types.of_expression(s.text) for s in code.returns if s.text} for code in (change.old, change.new))
    now = frozenset(filter(None, shown)) - {"null"}
    if None in shown or "async" in change.new.words or change.new.yields:
        return
    stated = types.alternatives(documented.text)
    was_right = types.agree(stated, frozenset(filter(None, before))) or (None in before and not now & before)
    is_comparable = _are_builtin(stated) or _are_builtin(now)  # one class may descend from another
    if was_right and is_comparable and _excludes(change, stated, now) and not _look_alike(stated, now):
        site = next(site for site in change.new.returns if types.of_expression(site.text) in now)
        message = f"{RESULT} is documented as {quoted(documented.text)}, but is now {quoted(site.text)}"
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
            stated - {"null"} and actual and _are_builtin(stated | actual) and "promise" not in stated | actual
        )
        if is_comparable and not types.agree(stated, actual) and not _look_alike(stated, actual):
            message = f"{declared.subject} is documented as {quoted(claim.type.text)}, but is {quoted(declared.type)}"
            pointer = Pointer(declared.span, "declared here")
            yield Objection(claim, claim.type, message, pointer, f"type of {declared.topic}", declared.type)


RULE = Rule("stale-type", _against_change, _against_code)
