"""The doc has an entry for a parameter or a type parameter that was renamed or removed.

Quiet when the entry was wrong before the change, when the argument is still taken (through `**kwargs`, a rest
parameter or `arguments`), and when the parameter only lost its name or is now destructured in place.

With no older version, it reports an entry that matches no parameter, unless the function takes arguments that it
does not name.
"""

from collections.abc import Iterator
from itertools import pairwise

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.parameters import ParameterChange, names_of
from docchecker_lint.languages.signature import Role
from docchecker_lint.rules.rule import Objection, Pointer, Rule, at_name, quoted


def is_still_taken(change: Change, name: str) -> bool:
    old_roles = {parameter.role for parameter in change.old.signature.parameters}
    roles = {parameter.role for parameter in change.new.signature.parameters}
    successor, before = change.parameters.successors.get(name), change.parameters.old.get(name)
    if before is None:  # a key of a destructured parameter
        return name in change.new.words or Role.PATTERN not in roles or "..." in change.parameters.added
    if before.role is Role.IMPLICIT:
        return successor is None
    if successor and (not successor.name or successor.name == "_"):
        return True
    if successor and successor.role in (before.role, Role.PLAIN):
        return False
    if change.language.all_arguments & change.new.words:
        return True
    if Role.KEYWORDS in roles and before.role is Role.PLAIN:
        passed_on = any(a.text == name and b.text in ("=", ":") for a, b in pairwise(change.old.body_tokens))
        return Role.KEYWORDS not in old_roles or f'"{name}"' in change.new.fingerprint or passed_on
    return False


def _objection(change: Change, claim: Claim, name: Piece, kind: ParameterChange, noun: str) -> Objection:
    if (successor := kind.successors.get(name.text)) and successor.name:
        pointer = Pointer(successor.span, f"now {quoted(successor.name)}")
        message = f"{noun} {quoted(name.text)} was renamed to {quoted(successor.name)}"
        return Objection(claim, name, message, pointer, name.text, successor.name, 0.99)
    before = kind.old.get(name.text)
    pointer = Pointer(before.span, "removed", True) if before else at_name(change, "no longer takes it")
    return Objection(claim, name, f"{noun} {quoted(name.text)} was removed", pointer, name.text, "", 0.99)


def _against_change(change: Change) -> Iterator[Objection]:
    for claim in change.claims:
        names = (claim.parent, *claim.names) if claim.parent else claim.names
        for name in names if claim.about in (About.PARAMETER, About.OPTION, About.TYPE_PARAMETER) else ():
            if name.text in change.parameters.gone and claim.about is not About.TYPE_PARAMETER:
                is_plain_key = claim.parent and name is not claim.parent and name.text in change.parameters.old
                if not is_plain_key and not is_still_taken(change, name.text):
                    yield _objection(change, claim, name, change.parameters, "parameter")
            elif name.text in change.type_parameters.gone and (
                name.text in change.type_parameters.successors or name.text not in change.new.names
            ):
                yield _objection(change, claim, name, change.type_parameters, "type parameter")
            elif claim.about is About.PARAMETER and _became_a_key(change, name.text):
                message = f"{quoted(name.text)} is now a key of an object, not a parameter"
                yield Objection(claim, name, message, at_name(change, "takes an object"), name.text)


def _became_a_key(change: Change, name: str) -> bool:
    was_parameter = name in change.parameters.old and name not in change.parameters.new
    return (
        was_parameter
        and len(change.new.signature.parameters) < len(change.old.signature.parameters)
        and (name not in change.parameters.gone)
    )


def _against_code(subject: Subject) -> Iterator[Objection]:
    signature = subject.new.signature
    takes_unnamed = any(p.role not in (Role.PLAIN, Role.IMPLICIT) for p in signature.parameters)
    if takes_unnamed or subject.doc.defers or subject.language.all_arguments & subject.new.words:
        return
    if subject.language.all_arguments and subject.new.body and subject.new.is_stub and not signature.parameters:
        return  # a base method that shows its overrides what they are passed
    known = {name.lower().strip("_$") for name in names_of(signature.parameters + signature.type_parameters)}
    for claim in subject.claims:
        for name in claim.names if claim.about is About.PARAMETER else ():
            if name.text.lower().strip("_$") not in known | {"none", "void", "block", "self"}:
                message = f"{quoted(name.text)} is documented, but is not a parameter"
                yield Objection(claim, name, message, at_name(subject, "does not take it"), name.text)


RULE = Rule("stale-parameter", _against_change, _against_code)
