"""The earlier versions of one file: reads them, searches them, and finds a function in them."""

import re
from collections.abc import Callable, Collection, Hashable
from functools import lru_cache
from typing import TypeVar

from docchecker_lint.errors import UnreadableSourceError
from docchecker_lint.source.contents import Contents
from docchecker_lint.source.file import Function, SourceFile
from docchecker_lint.source.history import History
from docchecker_lint.source.pairing import pair
from docchecker_lint.source.text import normalise

Item = TypeVar("Item", bound=Hashable)

NOW = 0  # the place in a history of the content that is audited
_QUOTES = b'"""'
_MARGIN = re.compile(rb"(?:[ \t]*+\n)*+([ \t]*+)")
_MOST_BYTES_KEPT = 16 * 2**20  # of old source; its syntax trees take some twenty times as much


class Past:
    """A version goes by its place in the history, so a greater one is older."""

    def __init__(self, file: SourceFile, history: History, contents: Contents) -> None:
        self.file = file
        self.history = history
        self._contents = contents
        kept = lru_cache(_MOST_BYTES_KEPT // len(file.source))
        self._blob, self._parsed = kept(self._read), kept(self._parse)

    def _read(self, blob: str) -> bytes:
        try:
            return self._contents.read(self.file.path, blob)
        except UnreadableSourceError:
            return b""

    def _parse(self, blob: str) -> SourceFile | None:
        try:
            return SourceFile(self.file.path, self._blob(blob), self.file.language, self.file)
        except UnreadableSourceError:
            return None

    def source(self, version: int) -> bytes:
        """Empty for a version that cannot be read, where the search therefore ends."""
        blob = self.history[version].blob
        try:
            return normalise(self._blob(blob), self.file.language) if blob else self.file.source
        except UnreadableSourceError:
            return b""

    def counterpart(self, function: Function, version: int) -> Function | None:
        """What a function of a later version was in this one."""
        blob = self.history[version].blob
        old = self._parsed(blob) if blob else self.file
        if old is None:
            return None
        named = function.file.functions_by_name
        # Pairing reads the code of every candidate, so it is offered the namesakes, or else those whose name is gone.
        olds = old.functions_by_name.get(function.name) or [f for f in old.functions if f.name not in named]
        olds = [candidate for candidate in olds if candidate.doc_span and not candidate.is_broken]
        return pair(olds, named[function.name]).get(function)

    def earliest(
        self, items: Collection[Item], true_in: Callable[[int, Collection[Item]], set[Item]], limit: int | None = None
    ) -> dict[Item, int]:
        """For things that are true now, the version since which each has been, by bisecting for all of them at once.

        `true_in` tells which of them are true in a version. Nothing is true from `limit` back.
        """
        limit = len(self.history) if limit is None else limit
        found: dict[Item, int] = {}
        pending = [(self._line(NOW, limit), set(items))]
        while pending:
            line, group = pending.pop()
            if not group:
                continue
            if middle := len(line) // 2:
                older = true_in(line[middle], group)
                pending += [(line[:middle], group - older), (line[middle:], older)]
                continue
            for merged in self.history[line[0]].parents[1:]:
                if merged < limit and group:
                    older = true_in(merged, group)
                    pending.append((self._line(merged, limit), older))
                    group = group - older
            found |= dict.fromkeys(group, line[0])
        return found

    def _line(self, version: int, limit: int) -> list[int]:
        """A version and its first parents."""
        line = [version]
        while (parents := self.history[line[-1]].parents) and parents[0] < limit:
            line.append(parents[0])
        return line


def has_code_of(source: bytes, function: Function) -> bool:
    """Whether a version holds a function's lines to the byte, docstring aside, which spares parsing it."""
    own, outer, doc = function.file.source, function.outer, function.doc_span
    start, end = own.rfind(b"\n", 0, outer.start_byte) + 1, own.index(b"\n", outer.end_byte - 1) + 1
    if doc and start < doc.start < end:
        head, rest = own[start : doc.start], own[doc.end - len(_QUOTES) : end]
        docstring = source.find(head) + len(head) if head in source else len(source)
        place = source.find(_QUOTES, docstring + len(_QUOTES))
    else:
        rest = own[start:end]
        place = source.find(rest)
    if place < 0 or not source.startswith(rest, place):
        return False
    return _indent(source, place + len(rest)) <= _indent(own, start)  # or the body went on


def _indent(source: bytes, offset: int) -> int:
    """Of the first line from an offset on that is not blank."""
    margin = _MARGIN.match(source, offset)
    return len(margin[1]) if margin else 0
