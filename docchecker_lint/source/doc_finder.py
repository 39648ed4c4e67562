"""Finds the comment that documents a definition."""

import re
from collections.abc import Iterator
from itertools import takewhile

from tree_sitter import Node

from docchecker_lint.languages.base import Language
from docchecker_lint.languages.signature import Span
from docchecker_lint.source.ignores import only_ignores
from docchecker_lint.source.text import decode

_DOC_MARKS = (b"/**", b"/*!", b"///")
_POINTS_BACKWARDS = re.compile(rb"/(?:\*[*!]|/[/!])<(?![^<>\n]*>)")  # Doxygen's `///<`, but not `///<summary>`
_DEFINES_A_TYPE = re.compile(rb"[@\\](?:typedef|callback|event)\b")
_DESCRIBES_THE_FILE = re.compile(
    rb"[@\\](?:file|fileoverview|license|module|defgroup|addtogroup|mainpage|package +\w+)\b"
    rb"|\bCopyright\b|SPDX-|\A#!|\A#[ *-]*(?:(?:en)?coding[:=]|frozen_string_literal)"
)
_DESCRIBES_A_FUNCTION = re.compile(rb"[@\\](?:param|returns?)\b")
_BLANK_LINE = re.compile(rb"\n[ \t]*+(?=\n)")
_SPACE = b" \t\n\f"
_DEEPEST_LAST_TOKEN = 3  # the `)` of `@decorator(...)` lies this far below the decorator


def _is_comment(node: Node) -> bool:
    return node.type.endswith("comment") and node.type != "doc_comment"  # which is only the text within one


def _is_about_something_else(comment: bytes) -> bool:
    if _DEFINES_A_TYPE.search(comment):
        return True
    return bool(_DESCRIBES_THE_FILE.search(comment)) and not _DESCRIBES_A_FUNCTION.search(comment)


class DocFinder:
    def __init__(self, root: Node, source: bytes, parsed: bytes, language: Language) -> None:
        self._root = root
        self._source = source
        self._parsed = parsed  # directives and macros are blank here, yet they part no doc from its function
        self._language = language
        self._comments_by_end: dict[int, Node] = {}

    def doc_of(self, definition: Node, outer: Node) -> Span | None:
        return self._language.docstring(definition) or self._above(outer.start_byte) or self._in_head(definition, outer)

    def top_of(self, offset: int) -> int:
        """Where the comments and attributes start that stand right above an offset."""
        while (node := self._node_before(offset)) and self._starts_its_line(node.start_byte):
            if _BLANK_LINE.search(self._source, node.end_byte - 1, offset):
                break
            offset = node.start_byte
        return offset

    def _above(self, offset: int) -> Span | None:
        """A comment marked as a doc wins over a plain one below it, which is usually a note to some tool."""
        runs = list(takewhile(self._may_be_a_doc, self._comment_runs(offset)))
        return next((run for run in runs if self._is_marked(run.start)), runs[0] if runs else None)

    def _may_be_a_doc(self, run: Span) -> bool:
        return not _is_about_something_else(self._source[run.start : run.end])

    def _in_head(self, definition: Node, outer: Node) -> Span | None:
        """A doc that was put below the annotations or the `template <...>` line."""
        name = definition.child_by_field_name("name") or definition
        start = self._parsed.rfind(b"/**", outer.start_byte, name.start_byte)
        node = self._root.descendant_for_byte_range(start, start + 1) if start >= 0 else None
        if node and _is_comment(node) and self._starts_its_line(start):
            return Span(node.start_byte, node.end_byte)
        return None

    def _is_marked(self, start: int) -> bool:
        return self._source.startswith(_DOC_MARKS, start)

    def _skip_back(self, offset: int, space: bytes) -> int:
        while offset and self._parsed[offset - 1] in space:
            offset -= 1
        return offset

    def _starts_its_line(self, offset: int) -> bool:
        margin = self._skip_back(offset, b" \t")
        return margin == 0 or self._parsed[margin - 1] == ord("\n")

    def _node_before(self, offset: int) -> Node | None:
        """The comment or attribute that ends just above an offset."""
        end = self._skip_back(offset, _SPACE)
        if end in self._comments_by_end:
            return self._comments_by_end[end]
        node = self._root.descendant_for_byte_range(end - 1, end) if end else None
        for _ in range(_DEEPEST_LAST_TOKEN + 1):
            if node is None or node.end_byte > offset:
                break
            if _is_comment(node):
                self._note_comments_beside(node)
                return node
            if self._language.is_attribute(node):
                return node
            node = node.parent
        return None

    def _note_comments_beside(self, comment: Node) -> None:
        """The tree finds a comment by passing all its neighbours, which for a long run is quadratic."""
        for sibling in filter(_is_comment, comment.parent.children if comment.parent else []):
            self._comments_by_end[self._skip_back(sibling.end_byte, _SPACE)] = sibling

    def _comment_runs(self, offset: int) -> Iterator[Span]:
        """Going up from a definition: each block comment, and each unbroken run of line comments."""
        source = self._source
        run: Span | None = None
        below = offset
        while node := self._node_before(offset):
            start = offset = node.start_byte
            if only_ignores(decode(source[start : node.end_byte])):
                continue  # as if its line were not there
            end = node.end_byte - (source[node.end_byte - 1] == ord("\n"))
            is_block, is_marked = source.startswith(b"/*", start), self._is_marked(start)
            blank_lines = len(_BLANK_LINE.findall(source, end, below))
            below = start
            if run and (is_block or blank_lines or self._is_marked(run.start) != is_marked):
                yield run
                if blank_lines:
                    return
                run = None
            if self._language.is_attribute(node):
                continue
            allowed_blank_lines = 1 if is_block or is_marked else 0
            if blank_lines > allowed_blank_lines or _POINTS_BACKWARDS.match(source, start):
                break
            if not self._starts_its_line(start) and not (is_block and is_marked):
                continue  # it remarks on the code to its left
            if not is_block:
                run = Span(start, run.end if run else end)
                continue
            yield Span(start, end)
            if is_marked:
                return
        if run:
            yield run
