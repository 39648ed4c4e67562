"""From versions of files to the documented functions that changed, each with its older version."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from docchecker_lint.errors import UnreadableSourceError
from docchecker_lint.finding import Skip
from docchecker_lint.languages import language_for
from docchecker_lint.languages.signature import Span
from docchecker_lint.source.file import Function, SourceFile
from docchecker_lint.source.pairing import pair, unmatched
from docchecker_lint.source.text import line_number
from docchecker_lint.source.versions import FileVersions

MAX_DOC_BYTES = 100_000
MAX_FUNCTION_NODES = 500_000  # of its syntax tree, each of which takes some 300 bytes to check


class Pair(NamedTuple):
    older: Function | None
    function: Function


class FileChange(NamedTuple):
    pairs: list[Pair]
    departed: list[Function]  # documented old functions with no successor in their file
    skipped: list[Skip]


def _functions(data: bytes, new: SourceFile) -> list[Function]:
    """Those of an older version, which is no reason to skip the file if it cannot be read."""
    try:
        return SourceFile(new.path, data, new.language, like=new).functions if data else []
    except UnreadableSourceError:
        return []


def _is_small(function: Function) -> bool:
    return function.outer.descendant_count <= MAX_FUNCTION_NODES


def _obstacle(function: Function) -> str | None:
    if function.is_broken:
        return "does not parse"
    if function.doc_span and function.doc_span.end - function.doc_span.start > MAX_DOC_BYTES:
        return f"has a doc comment of more than {MAX_DOC_BYTES:,} bytes"
    if not _is_small(function):
        return f"has more than {MAX_FUNCTION_NODES:,} nodes in its syntax tree"
    return None


def compare(olds: list[Function], new: SourceFile, merged: Iterable[Function] = ()) -> FileChange:
    touched = unmatched(unmatched(new.functions, olds), merged)
    left = unmatched(olds, new.functions)
    if not any(function.doc_span for function in touched + left):
        return FileChange([], [], [])
    # What was read from an older version that did not parse is no evidence, so its successor counts as new.
    older = pair([old for old in left if not old.is_broken and _is_small(old)], [*filter(_is_small, touched)])
    pairs, skipped = [], []
    for function in touched:
        if function.doc_span and (obstacle := _obstacle(function)):
            skipped.append(Skip(new.path, f"`{function.qualified_name}` at line {function.line} {obstacle}"))
        elif function.doc_span:
            pairs.append(Pair(older.get(function), function))
    continued = set(older.values())
    departed = [old for old in left if old.doc_span and old not in continued and not _obstacle(old)]
    return FileChange(pairs, departed, skipped)


def _outside_functions(file: SourceFile) -> Iterator[Span]:
    """The unparsed and damaged stretches, less the functions that were found within them all the same."""
    found = deque(sorted(function.extent for function in file.functions if not function.is_documented_on_class))
    position = 0
    for stretch in sorted(file.unparsed + file.damaged):
        position = max(position, stretch.start)
        while found and found[0].start < stretch.end:
            extent = found.popleft()
            if position < extent.start:
                yield Span(position, extent.start)
            position = max(position, extent.end)
        if position < stretch.end:
            yield Span(position, stretch.end)
            position = stretch.end


def _unparsed(new: SourceFile, old: bytes) -> Iterator[Skip]:
    """Changed stretches that may hold a function which the grammar did not even recognise."""
    if not new.unparsed and not new.damaged:
        return
    old_lines, new_lines = set(old.splitlines()), new.source.splitlines()
    for stretch in _outside_functions(new):
        written = new.slice(stretch)
        if b"(" not in written:
            continue
        first = line_number(new.source, stretch.end - len(written.lstrip()))
        last = line_number(new.source, stretch.start + len(written.rstrip()) - 1)
        if not old_lines.issuperset(new_lines[first - 1 : last]):
            where = f"line {first} does" if first == last else f"lines {first}-{last} do"
            yield Skip(new.path, f"{where} not parse")


def compare_versions(file: FileVersions) -> FileChange:
    language = language_for(file.path)
    if language is None or file.old == file.new:
        return FileChange([], [], [])
    try:
        new = SourceFile(file.path, file.new, language)
    except UnreadableSourceError as error:
        return FileChange([], [], [Skip(file.path, str(error))])
    merged = (function for data in file.merged for function in _functions(data, new))
    return compare_parsed(file.old, _functions(file.old, new), new, merged)


def compare_parsed(old: bytes, olds: list[Function], new: SourceFile, merged: Iterable[Function] = ()) -> FileChange:
    """As `compare`, and names the changed lines that do not parse too."""
    change = compare(olds, new, merged)
    change.skipped.extend(_unparsed(new, olds[0].file.source if olds else old))
    return change


def changed_functions(
    files: Iterable[FileVersions | FileChange], elsewhere: Callable[[], Iterable[FileVersions]], skipped: list[Skip]
) -> Iterator[Pair]:
    """Functions that are new to their file come last, once every file that they may have left is known."""
    arrived: list[Function] = []
    departed: list[Function] = []
    for file in files:
        change = file if isinstance(file, FileChange) else compare_versions(file)
        skipped += change.skipped
        departed += change.departed
        for found in change.pairs:
            if found.older:
                yield found
            else:
                arrived.append(found.function)
    for file in elsewhere() if arrived else ():
        departed += compare_versions(file).departed
    origins = pair(departed, arrived)
    yield from (Pair(origins.get(function), function) for function in arrived)
