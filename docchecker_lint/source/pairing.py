"""Finds the older version of each documented function that a change touched."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property

from docchecker_lint.source.file import Function

_LARGEST_GROUP = 40  # a clue that more functions share tells them apart no better, and costs quadratic time
_SHORTEST_TELLING_LINE = 16


def _surplus(functions: list[Function], others: list[Function], key: Callable[[Function], Hashable]) -> list[Function]:
    """What remains once each of the others has cancelled one function with its key."""
    spare = Counter(map(key, others))
    remaining = []
    for function in functions:
        spare[key(function)] -= 1
        if spare[key(function)] < 0:
            remaining.append(function)
    return remaining


def unmatched(functions: Iterable[Function], others: Iterable[Function]) -> list[Function]:
    """The functions that have no identical twin among the others. A twin counts once, first for its own scope."""

    def in_scope(function: Function) -> Hashable:
        return function.scope, function.written

    ours, theirs = list(functions), list(others)
    if not ours or not theirs:
        return ours
    ours, theirs = _surplus(ours, theirs, in_scope), _surplus(theirs, ours, in_scope)
    return _surplus(ours, theirs, lambda function: function.written)


class _Candidate:
    """A function with what it is compared by, each worked out once."""

    def __init__(self, function: Function) -> None:
        self.function = function

    @cached_property
    def doc_words(self) -> frozenset[str]:
        return frozenset(self.function.doc.wording.split() if self.function.doc else ())

    @cached_property
    def parameters(self) -> list[str]:
        return [parameter.name for parameter in self.function.code.signature.parameters]


def _clues(function: Function) -> Iterator[Hashable]:
    """Only functions that share a clue are compared."""
    yield "name", function.name
    yield "qualified name", function.qualified_name
    yield "code", function.qualified_name, function.code.fingerprint
    yield "body", tuple(token.text for token in function.code.body_tokens)
    if function.doc:
        yield "doc", function.doc.wording
        yield "name and doc", function.qualified_name, function.doc.wording
        lines = (line.strip() for line in function.doc.text.split("\n"))
        yield from (("doc line", line) for line in lines if len(line) >= _SHORTEST_TELLING_LINE)


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    shared = len(one & other)
    return shared / (len(one) + len(other) - shared or 1)


def _is_plausible(old: Function, new: Function, doc: float, code: float) -> bool:
    """The more that name and place differ, the more the doc and the code must overlap."""
    if old.is_documented_on_class != new.is_documented_on_class or old.file.language.name != new.file.language.name:
        return False
    if old.file.path != new.file.path:
        return doc > 0.7 and code > (0.3 if old.name == new.name else 0.7)
    if old.name == new.name:
        return old.scope == new.scope or doc > 0.5 or code > 0.7
    return (doc == 1 and code > 0.15) or (doc > 0.5 and code > 0.5) or code > 0.85


def _likeness(before: _Candidate, after: _Candidate) -> float:
    """How sure it is that one became the other; zero where it did not."""
    old, new = before.function, after.function
    doc, code = _overlap(before.doc_words, after.doc_words), _overlap(old.code.words, new.code.words)
    if not _is_plausible(old, new, doc, code):
        return 0
    return (
        3 * doc
        + 2 * code
        + 2 * (old.name == new.name)
        + 2 * (old.file.path == new.file.path)
        + (old.scope == new.scope)
        + 0.5 * (before.parameters == after.parameters)
    )


def _undocumented_namesakes(olds: list[Function], news: list[Function]) -> dict[Function, Function]:
    """Pairs that are settled without reading their code, which is most of the cost."""

    def by_place(functions: list[Function]) -> dict[Hashable, Function]:
        places = Counter((f.file.path, f.qualified_name) for f in functions)
        return {place: f for f in functions if places[place := (f.file.path, f.qualified_name)] == 1 and not f.doc_span}

    before = by_place(olds)
    return {new: before[place] for place, new in by_place(news).items() if place in before}


def pair(olds: list[Function], news: list[Function]) -> dict[Function, Function]:
    """Map new functions to old ones, best matches first, each old one at most once."""
    pairs = _undocumented_namesakes(olds, news)
    settled = {*pairs, *pairs.values()}
    olds, news = ([function for function in side if function not in settled] for side in (olds, news))
    if not olds or not news:
        return pairs
    groups: defaultdict[Hashable, list[int]] = defaultdict(list)
    for old_index, old in enumerate(olds):
        for clue in set(_clues(old)):
            groups[clue].append(old_index)
    candidates = [_Candidate(old) for old in olds]
    scored = []
    for new_index, new in enumerate(news):
        candidate = _Candidate(new)
        shared = (groups[clue] for clue in _clues(new) if clue in groups)
        for old_index in {index for group in shared if len(group) <= _LARGEST_GROUP for index in group}:
            if score := _likeness(candidates[old_index], candidate):
                scored.append((-score, abs(old_index - new_index), old_index, new_index))
    taken: set[int] = set()
    for _, _, old_index, new_index in sorted(scored):
        if old_index not in taken and news[new_index] not in pairs:
            taken.add(old_index)
            pairs[news[new_index]] = olds[old_index]
    return pairs
