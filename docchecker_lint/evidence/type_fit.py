"""Whether the type that a doc states still fits the code's."""

import re

from docchecker_lint.comments.claim import About, Claim
from docchecker_lint.evidence import types
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.stems import stems_of

Names = frozenset[str]
# In some language, a value of one of these is written or passed as the other.
_LOOKALIKES = [{"list", "map", "tuple", "set"}, {"string", "function"}, {"list", "function"}]
_SCALARS = {"string", "integer", "number", "boolean"}
_NOT_OF_THE_TYPE = re.compile(r"""(?i),\s*optional\b|\bOptional\b|\|\s*(?:None|null|undefined)\b|[\s"'?\\\[\]]""")


def are_builtin(names: Names) -> bool:
    return all(map(types.is_builtin, names))


def look_alike(stated: Names, actual: Names) -> bool:
    return any(stated & group and actual & group for group in _LOOKALIKES)


def excludes(change: Change, stated: Names, now: Names) -> bool:
    """Whether no value of the new type can be of the stated one."""
    if not now or types.agree(stated, now) or any(map(types.is_vague, now)):
        return False
    if are_builtin(now) and any(map(types.is_vague, stated)):
        return False
    if not change.language.has_type_aliases:
        return are_builtin(now) or "function" not in stated
    classes = [*filter(types.is_class, stated)]
    if not classes:
        return are_builtin(now)
    # A class that the file no longer knows cannot be the new type's parent or alias.
    return not any(map(change.function.file.uses, classes))


def _lost_alternative(change: Change, stated: Names, before: Names, now: Names) -> bool:
    """Whether the doc copied the declared alternatives, and one of them is no longer among them."""
    is_comparable = are_builtin(now) or now < before
    return (
        bool((stated & before) - now) and is_comparable and (stated == before or not change.language.has_type_aliases)
    )


def _spelling(written: str) -> str:
    return _NOT_OF_THE_TYPE.sub("", written).lower()


def _was_copied(change: Change, claim: Claim, stated: str, old: str, new: str) -> bool:
    """Whether the doc repeated the one type that was declared, and another is declared now."""
    before, now = (types.alternatives(written) - {"null"} for written in (old, new))
    is_other = len(before) == 1 and bool(now) and {_spelling(name) for name in before}.isdisjoint(map(_spelling, now))
    if not is_other or _spelling(stated) != _spelling(old):
        return False
    if are_builtin(now) or any(map(types.is_vague, now)):
        return are_builtin(before) or claim.about is About.PARAMETER
    is_alias = any(_spelling(change.function.file.constant(name) or "") == _spelling(old) for name in now)
    # A new name for a built-in type is usually an alias, and a result of a subclass is still what the doc says.
    return not is_alias and not are_builtin(before) and claim.about is About.PARAMETER


def _is_refused_now(change: Change, stated: Names, now: Names) -> bool:
    """Whether a first hint, which the language enforces, shuts out a type that the doc offers."""
    if change.language.has_type_aliases or any(map(types.is_vague, stated | now)) or "function" in now:
        return False
    stated, now = stated - {"null"}, now - {"null"}
    is_scalar_no_more = bool(stated and now) and stated <= _SCALARS and not types.agree(stated, now)
    return is_scalar_no_more or (bool(now) and now < stated and "list" not in now)


def is_wrong_now(change: Change, claim: Claim, written: str, old: str, new: str) -> bool:
    stated, before, now = map(types.alternatives, (written, old, new))
    if new.startswith("typeof "):
        return False  # which may be any type
    if not before:
        return _is_refused_now(change, stated, now)
    if types.agree(stated, before) and (
        excludes(change, stated, now) or _lost_alternative(change, stated, before, now)
    ):
        return True
    return _was_copied(change, claim, written, old, new)


def is_a_former_class(subject: Subject, written: str, declared: str) -> bool:
    """Whether a class that the file does not know is named like the declared one, and not like a subclass of it."""
    stated, actual = (types.alternatives(each) - {"null"} for each in (written, declared))
    if subject.language.has_type_aliases or "\\" in written or len(stated) != 1 or len(actual) != 1:
        return False
    (old,), (new,) = stated, actual
    if not types.is_class(old) or not types.is_class(new) or subject.function.file.uses(old):
        return False
    may_descend = old.lower().endswith(new.lower().removesuffix("interface").removeprefix("abstract"))
    is_a_template = re.search(
        rf"template\S*\s+{re.escape(old)}\b".encode(errors="replace"), subject.function.file.source
    )
    return bool(stems_of(old) & stems_of(new)) and not may_descend and not is_a_template
