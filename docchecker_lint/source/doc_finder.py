"""Finds the comment that documents a definition."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from docchecker_lint.languages.base import Language
from docchecker_lint.languages.signature import Span

_DOC_MARKS = (b"/**", b"/*!", b"///")
_NOT_ABOUT_A_FUNCTION = re.compile(
    rb"[@\\](?:file|fileoverview|license|module|typedef|callback|defgroup|addtogroup|mainpage|package|event)\b"
    rb"|\bCopyright\b|SPDX-|\A#!|coding[:=]|frozen_string_literal"
)


def _node_before(root: Node, source: bytes, offset: int, language: Language) -> Node | None:
    """The comment or attribute that ends just above an offset."""
    end = offset
    while end and source[end - 1] in b" \t\n\f":
        end -= 1
    node = root.descendant_for_byte_range(end - 1, end) if end else None
    found = None
    while node and node.end_byte <= offset:
        if node.type.endswith("comment") or node.type in language.attribute_types:
            found = node
        node = node.parent
    return found


def _starts_its_line(source: bytes, offset: int) -> bool:
    while offset and source[offset - 1] in b" \t":
        offset -= 1
    return offset == 0 or source[offset - 1] == ord("\n")


def _comment_runs(root: Node, source: bytes, offset: int, language: Language) -> Iterator[Span]:
    """Going up from a definition: each block comment, and each unbroken run of line comments."""
    run: Span | None = None
    while node := _node_before(root, source, offset, language):
        start = node.start_byte
        end = node.end_byte - (source[node.end_byte - 1] == ord("\n"))
        is_block, is_marked = source.startswith(b"/*", start), source.startswith(_DOC_MARKS, start)
        blank_lines = source.count(b"\n", end, offset) - 1
        offset = start
        if run and (is_block or blank_lines > 0 or source.startswith(_DOC_MARKS, run.start) != is_marked):
            yield run
            if blank_lines > 0:
                return
            run = None
        if node.type in language.attribute_types:
            continue
        if blank_lines > (is_block or is_marked):
            break
        if not (_starts_its_line(source, start) or (is_block and is_marked and source[start + 3] != ord("<"))):
            continue  # it remarks on the code to its left
        if is_block:
            yield Span(start, end)
            if is_marked:
                return
        else:
            run = Span(start, run.end if run else end)
    if run:
        yield run


def comment_above(root: Node, source: bytes, offset: int, language: Language) -> Span | None:
    """A comment marked as a doc wins over a plain one below it, which is usually a note to some tool."""
    runs = list(_comment_runs(root, source, offset, language))
    doc = next((run for run in runs if source.startswith(_DOC_MARKS, run.start)), runs[0] if runs else None)
    return None if doc is None or _NOT_ABOUT_A_FUNCTION.search(source[doc.start : doc.end]) else doc
