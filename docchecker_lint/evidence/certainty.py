"""Tells a thing that was renamed, whose description still holds, from another that only took its place."""

import re
from difflib import SequenceMatcher

from docchecker_lint.evidence import types, values
from docchecker_lint.evidence.change import Change
from docchecker_lint.evidence.stems import stems_of
from docchecker_lint.languages.signature import Parameter

_LEAST_LIKENESS = 0.7
_LONGEST_FRAGMENT = 3
_LEAST_SHARED_USES = 0.5
_COMMON_STEMS = stems_of("get set")


def _letters(name: str) -> str:
    return name.lower().replace("_", "")


def are_akin(one: str, other: str) -> bool:
    """They share a word, are spelled alike, or one abbreviates the other."""
    short, long = sorted((_letters(one), _letters(other)), key=len)
    letters = iter(long)
    abbreviates = short[:1] == long[:1] and all(letter in letters for letter in short)
    is_alike = SequenceMatcher(None, short, long).ratio() >= _LEAST_LIKENESS
    is_within = len(short) > _LONGEST_FRAGMENT and short in long
    return abbreviates or is_alike or is_within or bool(stems_of(one) & stems_of(other) - _COMMON_STEMS)


def _shared_uses(change: Change, new: Parameter) -> float:
    """How far the body does with the new one what it did with the old, judging by the tokens around each use."""

    def uses(texts: list[str]) -> set[tuple[str, str]]:
        return {(a, c) for a, b, c in zip(texts, texts[1:], texts[2:], strict=False) if b == new.name}

    now = {name: successor.name for name, successor in change.parameters.successors.items()}
    before = uses([now.get(token.text, token.text) for token in change.old.body_tokens])
    after = uses([token.text for token in change.new.body_tokens])
    return len(before & after) / max(len(before), len(after)) if before or after else 1


def _is_the_same_parameter(change: Change, old: Parameter, new: Parameter) -> bool:
    if _letters(old.name) == _letters(new.name):
        return True
    shared, defaults = _shared_uses(change, new), {values.literal(old.default), values.literal(new.default)}
    is_flag = "boolean" in types.alternatives(old.type) or not defaults.isdisjoint((values.TRUE, values.FALSE))
    if is_flag and (shared < 1 or defaults == {values.TRUE, values.FALSE}):
        return False  # it may now mean the opposite
    if old.type and new.type and old.type.split() != new.type.split():
        return are_akin(old.name, new.name) and are_akin(old.type, new.type)
    if are_akin(old.name, new.name):
        return bool(old.type and new.type) or shared >= _LEAST_SHARED_USES
    has_rival = any(stems_of(old.name) & stems_of(name) for name in change.parameters.added)
    is_same_list = len(change.old.signature.parameters) == len(change.new.signature.parameters)
    least = _LEAST_SHARED_USES if is_same_list else 1
    return len(defaults) == 1 and not has_rival and shared >= least


def has_certain_fate(change: Change, name: str) -> bool:
    """For a parameter that is gone: whether it surely was renamed, or surely was not."""
    kind = change.parameters
    if successor := kind.successors.get(name):
        return _is_the_same_parameter(change, kind.old[name], successor)
    if kind.added and name in change.new.words:
        return False  # it may be a key of a new parameter, and its description still wanted
    return _letters(name) not in map(_letters, kind.newcomers)


def is_the_same_thing(change: Change, old: str, new: str) -> bool:
    """For a callee, a field or a class, of which nothing is known but its name."""
    if _letters(old) == _letters(new):
        return True
    are_classes = [bool(re.match(r"_*[A-Z]", name)) for name in (old, new)]
    if new in change.new.locals and old not in change.old.locals:
        return False
    return all(are_classes) or (not any(are_classes) and are_akin(old, new))
