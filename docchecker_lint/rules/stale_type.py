"""The doc gives a type for a parameter or the result that fitted the old code and does not fit the new.

The code's type is the declared one or, where none is declared, the one that its returned literals show. Quiet when a
type hint was only added, when the new type may be an alias, a subclass or a wider type, and when the two differ only
in spelling (`int` and `Integer`) or in allowing null.

With no older version, it reports a built-in type that differs from the declared built-in type.
"""

import re
from collections.abc import Iterator

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.evidence import types, values
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.mentions import Certainty, mentions
from docchecker_lint.languages.signature import Span
from docchecker_lint.rules.rule import Objection, Pointer, Rule, quoted
from docchecker_lint.rules.stale_return import RETURNS
from docchecker_lint.source.code import Code

_RESULT = "the result"
_LOOKALIKES = [{"list", "map", "tuple", "set"}, {"string", "function"}, {"list", "function"}]


def _excludes(change: Change, stated: frozenset[str], now: frozenset[str]) -> bool:
    """Whether no value of the new type can be of the stated one."""
    if not now or types.agree(stated, now) or any(map(types.is_vague, now)):
        return False
    stated, now = stated - {"null"} or stated, now - {"null"} or now
    if all(map(types.is_builtin, now)):
        was_alias = change.language.has_type_aliases and not all(map(types.is_builtin, stated))
        return not any(map(types.is_vague, stated)) and not (was_alias and _is_defined_here(change, stated))
    if all(map(types.is_builtin, stated)):
        return not change.language.has_type_aliases and "function" not in stated
    # Both name classes. A class that the file no longer knows cannot be the new one's parent or alias.
    return not change.language.has_type_aliases or not _is_defined_here(change, stated)


def _is_defined_here(change: Change, names: frozenset[str]) -> bool:
    return any(change.function.file.uses(name) for name in names if not types.is_builtin(name))


def _declared_changed(change: Change, claim: Claim, old: str, new: str, where: Span, topic: str) -> Iterator[Objection]:
    before, now = types.alternatives(old), types.alternatives(new)
    if not before or not now or old.split() == new.split():
        return
    pointer = Pointer(where, f"now {quoted(new)}")
    subject = topic if topic == _RESULT else quoted(topic)
    if claim.type:
        stated = types.alternatives(claim.type.text)
        if types.agree(stated, before) and _excludes(change, stated, now):
            message = f"{subject} is documented as {quoted(claim.type.text)}, but is now {quoted(new)}"
            yield Objection(claim, claim.type, message, pointer, f"type of {topic}", new)
    elif words := _type_in_prose(change, claim, old, new):
        message = f"{subject} is described as {quoted(words.text)}, but is now {quoted(new)}"
        yield Objection(claim, words, message, pointer, words.text, None, 0.9)


def _type_in_prose(change: Change, claim: Claim, old: str, new: str) -> Piece | None:
    before, now = types.alternatives(old), types.alternatives(new)
    if types.agree(before, now) or re.search(r"(?i)bool", new):
        return None
    if before == {"boolean"} and (claim.about is not About.PARAMETER) and not now & {"integer", "promise"}:
        stated = (words for words, value in values.stated_values(claim.description) if value == values.TRUE)
        return next(stated, None)
    if claim.about is About.PROSE or not all(map(types.is_builtin, before | now)):
        return None
    for position, mention in enumerate(mentions(claim.description)):
        is_leading = position < 3 or mention.certainty is Certainty.MARKED
        if (
            is_leading
            and types.alternatives(mention.word.text) == before
            and mention.word.text.lower() in old.lower() + "array"
        ):
            return (
                None
                if mention.word.text.lower() in new.lower() or now & {"list", "promise"} - before and before != {"set"}
                else mention.word
            )
    return None


def _shown_types(code: Code) -> list[str | None]:
    return [types.of_expression(site.text) for site in code.returns if site.text]


def _returned_changed(change: Change, claim: Claim) -> Iterator[Objection]:
    """For code that declares no return type."""
    stated = types.alternatives(claim.type.text) if claim.type else frozenset()
    before = frozenset(filter(None, _shown_types(change.old)))
    shown = _shown_types(change.new)
    now = frozenset(filter(None, shown)) - {"null"}
    if not claim.type or None in shown or not now or "async" in change.new.words or change.new.yields:
        return
    was_right = types.agree(stated, before) or (None in _shown_types(change.old) and not now & before)
    if was_right and _excludes(change, stated, now) and not _look_alike(stated, now):
        site = next(site for site in change.new.returns if types.of_expression(site.text) in now)
        message = f"the result is documented as {quoted(claim.type.text)}, but is now {quoted(site.text)}"
        yield Objection(
            claim, claim.type, message, Pointer(site.span, "returned here"), f"type of {_RESULT}", None, 0.9
        )


def _look_alike(stated: frozenset[str], actual: frozenset[str]) -> bool:
    return any(stated & group and actual & group for group in _LOOKALIKES)


def _against_change(change: Change) -> Iterator[Objection]:
    old, new = change.old.signature, change.new.signature
    for claim in change.claims:
        if claim.about is About.PARAMETER:
            for name in claim.names:
                before = change.parameters.old.get(name.text)
                now = change.parameters.new.get(name.text) or change.parameters.successors.get(name.text)
                if before and now:
                    topic = name.text
                    for objection in _declared_changed(change, claim, before.type, now.type, now.span, topic):
                        yield objection if now.name == name.text else objection._replace(topic=topic)
        elif change.function.is_documented_on_class:
            continue
        elif claim.about is About.RETURN or (claim.about is About.PROSE and RETURNS.search(claim.whole.text)):
            if new.return_span and types.VOID not in (old.return_type, new.return_type):
                yield from _declared_changed(change, claim, old.return_type, new.return_type, new.return_span, _RESULT)
            elif not new.return_type:
                yield from _returned_changed(change, claim)


def _against_code(subject: Subject) -> Iterator[Objection]:
    signature = subject.new.signature
    declared = {parameter.name: (parameter.type, parameter.span) for parameter in signature.parameters}
    if signature.return_span and signature.return_type != types.VOID and not subject.function.is_documented_on_class:
        declared[_RESULT] = signature.return_type, signature.return_span
    for claim in subject.claims if not subject.doc.defers else []:
        topic = claim.names[0].text if claim.about is About.PARAMETER and claim.names else _RESULT
        if claim.type and topic in declared and (claim.about is About.RETURN or topic != _RESULT):
            written, where = declared[topic]
            stated, actual = types.alternatives(claim.type.text), types.alternatives(written)
            is_plain = stated - {"null"} and actual and all(map(types.is_builtin, stated | actual))
            if (
                is_plain
                and not types.agree(stated, actual)
                and not _look_alike(stated, actual)
                and not (stated | actual) & {"promise"}
            ):
                name = topic if topic == _RESULT else quoted(topic)
                message = f"{name} is documented as {quoted(claim.type.text)}, but declared as {quoted(written)}"
                yield Objection(
                    claim, claim.type, message, Pointer(where, "declared here"), f"type of {topic}", written
                )


RULE = Rule("stale-type", _against_change, _against_code)
