"""Parses within a limit on time, and one version of a file from the tree of another."""

import re
import time
from collections.abc import Iterator
from itertools import accumulate

from tree_sitter import Parser, Tree

from docchecker_lint.errors import UnreadableSourceError

MAX_PARSE_SECONDS = 10  # of processor time; the largest file that is read at all needs a fraction of that
_UNWATCHED_BYTES = 32_000  # too few to hold up any grammar for long
_CHUNK_BYTES = 2048
# tree-sitter asks again for a character that a chunk may have cut, and crashes if it then gets nothing.
_CHUNK_END = re.compile(rb"[\x00-\x7f]{3}")


def parsed(parser: Parser, source: bytes, edited: Tree | None = None) -> Tree:
    """Some grammars take quadratic time, as on thousands of comments in a row, so they are fed piece by piece."""
    reusable = (edited,) if edited else ()
    if len(source) <= _UNWATCHED_BYTES:
        return parser.parse(source, *reusable)
    deadline: float | None = time.thread_time() + MAX_PARSE_SECONDS

    def read(offset: int, _: object) -> bytes:
        if deadline is not None and time.thread_time() >= deadline:
            return b""
        end = _CHUNK_END.search(source, offset + _CHUNK_BYTES)
        return source[offset : end.end() if end else None]

    try:
        tree = parser.parse(read, *reusable)
    except SystemError as error:  # the binding calls on after Ctrl-C, which buries the interrupt
        raise _first_cause(error) from None
    if not read(0, None):
        raise UnreadableSourceError(f"takes more than {MAX_PARSE_SECONDS} seconds to parse")
    deadline = None  # the tree goes on reading the text of its nodes
    return tree


def _first_cause(error: BaseException) -> BaseException:
    while error.__cause__:
        error = error.__cause__
    return error


def reparsed(parser: Parser, source: bytes, known: bytes, known_tree: Tree) -> Tree:
    """The tree that a fresh parse of `source` gives, sparing all that the two share. Both end with a line end."""
    if known_tree.root_node.has_error:  # how a grammar recovers from an error depends on what it reuses
        return parsed(parser, source)
    known_lines, lines = known.split(b"\n"), source.split(b"\n")
    known_starts, starts = _starts(known_lines), _starts(lines)
    edited = known_tree.copy()
    for gone, added in _differences(known_lines[:-1], lines[:-1]):
        # The earlier edits are made, so this one starts where it does in the new source.
        start = starts[added.start]
        old_end = start + known_starts[gone.stop] - known_starts[gone.start]
        edited.edit(start, old_end, starts[added.stop], (added.start, 0), (added.start + len(gone), 0), (added.stop, 0))
    tree = parsed(parser, source, edited)
    return parsed(parser, source) if tree.root_node.has_error else tree


def _starts(lines: list[bytes]) -> list[int]:
    return list(accumulate((len(line) + 1 for line in lines), initial=0))


def _differences(old: list[bytes], new: list[bytes]) -> Iterator[tuple[range, range]]:
    """Lines to replace, and their replacements. Found in linear time, so they are not always the fewest."""
    i = j = 0
    while True:
        while i < len(old) and j < len(new) and old[i] == new[j]:
            i, j = i + 1, j + 1
        if i == len(old) and j == len(new):
            return
        old_end, new_end = _next_agreement(old, new, i, j)
        yield range(i, old_end), range(j, new_end)
        i, j = old_end, new_end


def _next_agreement(old: list[bytes], new: list[bytes], i: int, j: int) -> tuple[int, int]:
    """Where both go on with the same few lines. One line alone, such as a closing brace, would match anywhere."""
    in_old: dict[tuple[bytes, ...], int] = {}
    in_new: dict[tuple[bytes, ...], int] = {}
    for step in range(max(len(old) - i, len(new) - j)):
        old_run, new_run = tuple(old[i + step : i + step + 4]), tuple(new[j + step : j + step + 4])
        in_old.setdefault(old_run, i + step)
        in_new.setdefault(new_run, j + step)
        for run in (old_run, new_run):
            if run and run in in_old and run in in_new:
                return in_old[run], in_new[run]
    return len(old), len(new)
