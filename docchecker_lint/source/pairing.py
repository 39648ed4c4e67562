"""Finds the older version of each documented function that a change touched."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

from docchecker_lint.source.file import Function

_LARGEST_GROUP = 40  # a clue that more functions share tells them apart no better, and costs quadratic time
_SHORTEST_TELLING_LINE = 16


def unmatched(functions: Iterable[Function], others: Iterable[Function]) -> list[Function]:
    """The functions that have no identical twin among the others."""
    twins = {other.written for other in others}
    return [function for function in functions if function.written not in twins]


def _clues(function: Function) -> Iterator[Hashable]:
    yield function.qualified_name
    yield function.qualified_name, function.code.fingerprint
    yield function.name, None
    yield tuple(token.text for token in function.code.body_tokens)
    if function.doc:
        yield function.qualified_name, function.doc.wording
        yield None, function.doc.wording
        lines = (line.strip() for line in function.doc.text.split("\n"))
        yield from (line for line in lines if len(line) >= _SHORTEST_TELLING_LINE)


def _overlap(first: Iterable[str], second: Iterable[str]) -> float:
    one, other = set(first), set(second)
    return len(one & other) / (len(one | other) or 1)


def _likeness(old: Function, new: Function) -> float:
    """How sure it is that one became the other; zero where it did not."""
    if old.is_documented_on_class != new.is_documented_on_class or old.file.language.name != new.file.language.name:
        return 0
    doc = _overlap(old.doc.wording.split(), new.doc.wording.split()) if old.doc and new.doc else 0
    code = _overlap(old.code.words, new.code.words)
    same_name, same_file = old.name == new.name, old.file.path == new.file.path
    if same_name and same_file:
        is_plausible = old.scope == new.scope or doc > 0.5 or code > 0.7
    elif same_file:
        is_plausible = (doc == 1 and code > 0.15) or (doc > 0.5 and code > 0.5) or code > 0.85
    else:
        is_plausible = doc > 0.7 and code > (0.3 if same_name else 0.7)
    same_parameters = [p.name for p in old.code.signature.parameters] == [p.name for p in new.code.signature.parameters]
    score = 3 * doc + 2 * code + 2 * same_name + (old.scope == new.scope) + same_parameters / 2 + 2 * same_file
    return score if is_plausible else 0


def pair(olds: list[Function], news: list[Function]) -> dict[Function, Function]:
    """Map new functions to old ones, best matches first, each old one at most once."""
    groups: defaultdict[Hashable, list[int]] = defaultdict(list)
    for index, old in enumerate(olds if news else []):
        for clue in set(_clues(old)):
            groups[clue].append(index)
    scored = []
    for new_index, new in enumerate(news if olds else []):
        shared = (groups[clue] for clue in _clues(new) if clue in groups)
        for index in {index for group in shared if len(group) <= _LARGEST_GROUP for index in group}:
            if score := _likeness(olds[index], new):
                scored.append((-score, abs(index - new_index), index, new_index))
    pairs: dict[Function, Function] = {}
    taken: set[int] = set()
    for _, _, index, new_index in sorted(scored):
        if index not in taken and news[new_index] not in pairs:
            taken.add(index)
            pairs[news[new_index]] = olds[index]
    return pairs
