"""The doc has an entry for a parameter, a type parameter or an option that was renamed or removed.

Quiet when the entry was wrong before the change, when the argument is still taken (through `**kwargs`, a rest
parameter or `arguments`), and when the parameter only lost its name or is now destructured in place.

With no older version, it reports an entry that matches no parameter, unless the function takes arguments that it
does not name.

For example, in `shop.js`:

```diff
 /**
  * @param {number} tax The share to add on top.
  */
-function total(tax) { return net * (1 + tax); }
+function total(rate) { return net * (1 + rate); }
```
"""

from collections.abc import Iterator
from itertools import pairwise

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.evidence.certainty import has_certain_fate
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.parameters import ParameterChange, names_of
from docchecker_lint.languages.signature import Role
from docchecker_lint.rules.rule import Objection, Pointer, Rule, at_name, quoted


def is_still_taken(change: Change, name: str) -> bool:
    """Whether callers can still pass a parameter whose name is gone."""
    kind = change.parameters
    is_bare_base = "@abstract" in change.doc.text and change.language.all_arguments and not kind.new
    if is_bare_base or "@overload" in change.doc.text:
        return True  # the doc is of its overrides, or of the signature that it spells out
    old_roles, roles = ({p.role for p in code.signature.parameters} for code in (change.old, change.new))
    successor, before = kind.successors.get(name), kind.old.get(name)
    if before is None:  # a key of a destructured parameter
        return "..." in kind.added or (Role.PATTERN not in roles and bool(kind.added))
    if before.role is Role.IMPLICIT:
        return successor is None
    if successor and successor.name in ("", "_"):
        return True
    if successor and successor.role in (before.role, Role.PLAIN):
        return False
    if change.language.all_arguments & change.new.words or (Role.REST in roles - old_roles and "args" in kind.added):
        return True
    if Role.KEYWORDS in roles and before.role is Role.PLAIN:
        passed_on = any(a.text == name and b.text in ("=", ":") for a, b in pairwise(change.old.body_tokens))
        return Role.KEYWORDS not in old_roles or f'"{name}"' in change.new.fingerprint or passed_on
    return False


def succession(change: Change, name: str) -> str:
    """How to say that a parameter gave way to another."""
    is_same = name not in change.parameters.successors or has_certain_fate(change, name)
    return "was renamed to" if is_same else "was replaced by"


def _objection(change: Change, claim: Claim, name: Piece, kind: ParameterChange, noun: str) -> Objection:
    if (successor := kind.successors.get(name.text)) and successor.name:
        pointer = Pointer(successor.span, f"now {quoted(successor.name)}")
        message = f"{noun} {quoted(name.text)} {succession(change, name.text)} {quoted(successor.name)}"
        return Objection(claim, name, message, pointer, name.text, successor.name, 0.99)
    before = kind.old.get(name.text)
    pointer = Pointer(before.span, "removed", True) if before else at_name(change, "no longer takes it")
    return Objection(claim, name, f"{noun} {quoted(name.text)} was removed", pointer, name.text, "", 0.99)


def _became_a_key(change: Change, name: str) -> bool:
    kind = change.parameters
    has_fewer = len(change.new.signature.parameters) < len(change.old.signature.parameters)
    return has_fewer and name in kind.old and name not in kind.new and name not in kind.gone


def _is_no_longer_read(change: Change, key: str) -> bool:
    if key not in change.old.words or key in change.new.words or key in change.helper_words:
        return False
    return any(a in (".", "[", "(") and b.strip('"') == key for a, b in pairwise(change.old.fingerprint))


def _may_be_read_elsewhere(change: Change, key: str) -> bool:
    """Whether the object that held a key is handed on whole, or kept."""
    old, texts = change.old.fingerprint, [token.text for token in change.new.body_tokens]
    near = {text for i, read in enumerate(old) if read.strip('"') == key for text in old[max(0, i - 4) : i]}
    holders = near & change.parameters.new.keys()
    is_whole = any(
        a in holders and b not in (".", "[", "?.", "=", "||", "||=", "&&") for a, b in pairwise([*texts, ""])
    )
    return not holders or is_whole or "super" in texts


def _unread_option(change: Change, claim: Claim, name: Piece) -> Objection | None:
    word = name.text
    if successor := change.successor(word):
        key = successor.text.strip('"')
        message = f"option {quoted(word)} was renamed to {quoted(key)}"
        return Objection(claim, name, message, Pointer(successor.span, f"now {quoted(key)}"), word, key, 0.9)
    if word in change.parameters.old or _may_be_read_elsewhere(change, word):
        return None
    message = f"option {quoted(word)} is no longer read"
    return Objection(claim, name, message, at_name(change, "ignores it"), word, confidence=0.85)


def _judge(change: Change, claim: Claim, name: Piece) -> Objection | None:
    word, kind, generics = name.text, change.parameters, change.type_parameters
    is_key = claim.parent is not None and name is not claim.parent
    if word in kind.gone and claim.about is not About.TYPE_PARAMETER and not (is_key and word in kind.old):
        return None if is_still_taken(change, word) else _objection(change, claim, name, kind, "parameter")
    if word in generics.gone and (word in generics.successors or word not in change.new.names):
        return _objection(change, claim, name, generics, "type parameter")
    if claim.about is About.PARAMETER and _became_a_key(change, word):
        message = f"{quoted(word)} is now a key of an object, not a parameter"
        return Objection(claim, name, message, at_name(change, "takes an object"), word)
    return _unread_option(change, claim, name) if _is_no_longer_read(change, word) else None


def _against_change(change: Change) -> Iterator[Objection]:
    for claim in change.claims:
        if claim.about in (About.PARAMETER, About.OPTION, About.TYPE_PARAMETER):
            yield from filter(None, (_judge(change, claim, name) for name in (claim.parent, *claim.names) if name))


def _is_miswritten(subject: Subject, claim: Claim, name: str) -> bool:
    """`@param {Error} The error` and `int (size): ...` are careless, but not about a parameter `The` or `int`."""
    names = [parameter.name for parameter in subject.new.signature.parameters]
    is_nameless = bool(names) and name.istitle() and not any(other[:1].isupper() for other in names)
    return is_nameless or bool(claim.type and claim.type.text in names)


def _is_for_an_inner_function(subject: Subject, name: str) -> bool:
    """A factory's doc may list what the function that it returns takes."""
    outer = subject.function.outer
    inner = (f for f in subject.function.file.functions if outer.start_byte < f.outer.start_byte < outer.end_byte)
    return any(parameter.name == name for function in inner for parameter in function.code.signature.parameters)


def _unknown_type_parameters(subject: Subject) -> Iterator[Objection]:
    for claim in subject.claims:
        for name in claim.names if claim.about is About.TYPE_PARAMETER and not subject.doc.defers else ():
            declared = subject.new.signature.type_parameters  # with none, a tag such as `@template` may declare it
            if declared and name.text not in subject.new.words and name.text not in names_of(declared):
                message = f"{quoted(name.text)} is documented, but is not a type parameter"
                yield Objection(claim, name, message, at_name(subject, "does not take it"), name.text)


def _against_code(subject: Subject) -> Iterator[Objection]:
    yield from _unknown_type_parameters(subject)
    if all(claim.about is not About.PARAMETER for claim in subject.claims):
        return
    signature = subject.new.signature
    takes_unnamed = any(p.role not in (Role.PLAIN, Role.IMPLICIT) for p in signature.parameters)
    if takes_unnamed or subject.doc.defers or subject.new.reads_all_arguments:
        return
    if subject.language.all_arguments and not signature.parameters and subject.new.body and subject.new.is_stub:
        return  # a base method that shows its overrides what they are passed
    known = {name.lower().strip("_$") for name in names_of(signature.parameters + signature.type_parameters)}
    for claim in subject.claims:
        for name in claim.names if claim.about is About.PARAMETER else ():
            if name.text.lower().strip("_$") in known | {"none", "void", "block", "self"}:
                continue
            if not _is_miswritten(subject, claim, name.text) and not _is_for_an_inner_function(subject, name.text):
                message = f"{quoted(name.text)} is documented, but is not a parameter"
                yield Objection(claim, name, message, at_name(subject, "does not take it"), name.text)


RULE = Rule("stale-parameter", _against_change, _against_code)
