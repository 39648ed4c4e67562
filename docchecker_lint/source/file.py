"""A parsed source file and the functions in it."""

import re
from bisect import bisect_left
from functools import cached_property

from tree_sitter import Node

from docchecker_lint.comments.scanner import Doc
from docchecker_lint.languages.base import Language, span
from docchecker_lint.languages.signature import Span
from docchecker_lint.source.code import Code
from docchecker_lint.source.doc_finder import comment_above
from docchecker_lint.source.text import decode, encode, line_number, normalise

_LISTS_PARAMETERS = re.compile(rb"(?i)param|\barg|keyword")
_CONSTANT = rb"(?:[ \t]*(?::[^=\n]{1,60})?=|[ \t]+(?=[-\d\"'(]))[ \t]*([^;\n]*?)[ \t]*(?:[;,]|#|//|/\*|$)"


class Function:
    """A definition with one doc. A constructor that its class documents too is listed once for each doc."""

    def __init__(self, file: "SourceFile", node: Node, name: str, scope: str, on_class: Node | None = None) -> None:
        self.file = file
        self.node = node
        self.name = name
        self.scope = scope
        self.is_documented_on_class = on_class is not None or node.type in file.language.scope_types
        self.outer = file.outermost(node)
        self.doc_span = file.doc_span(on_class or node)

    @property
    def qualified_name(self) -> str:
        return f"{self.scope}.{self.name}" if self.scope else self.name

    @property
    def line(self) -> int:
        return line_number(self.file.source, self.node.start_byte)

    @cached_property
    def written(self) -> tuple[str, bytes, bytes]:
        """Equal for two functions that are the same to the byte, doc included."""
        doc = self.file.slice(self.doc_span) if self.doc_span else b""
        return self.name, doc, self.file.slice(span(self.outer))

    @cached_property
    def doc(self) -> Doc | None:
        if self.doc_span is None:
            return None
        return Doc(decode(self.file.slice(self.doc_span)), self.doc_span.start, self.file.language.type_style)

    @cached_property
    def code(self) -> Code:
        return Code(self.node, self.outer, self.file.source, self.file.language)


class SourceFile:
    def __init__(self, path: str, data: bytes, language: Language) -> None:
        self.path = path
        self.language = language
        self.source = normalise(data, language)
        self._parseable = language.parseable(self.source)
        self._root = language.parser.parse(self._parseable).root_node
        self.functions: list[Function] = []
        self.unparsed: list[Span] = []  # stretches outside any function that the grammar gave up on
        self._collect()

    def slice(self, where: Span) -> bytes:
        return self.source[where.start : where.end]

    def outermost(self, node: Node) -> Node:
        """The node with its `export`, `template <...>`, decorators and the like."""
        while (parent := node.parent) and parent.type in self.language.wrapper_types:
            if parent.end_byte - node.end_byte > 1 or parent.children_by_field_name("declarator")[1:]:
                break
            node = parent
        return node

    def doc_span(self, node: Node) -> Span | None:
        inner = self.language.docstring(node)
        return inner or comment_above(self._root, self._parseable, self.outermost(node).start_byte, self.language)

    def _collect(self) -> None:
        language = self.language
        hints = [match.start() for match in language.nested_function.finditer(self._parseable)]
        pending = [(self._root, "", False)]
        while pending:
            node, scope, is_inner = pending.pop()
            kind = node.type
            if kind == "ERROR" and not is_inner:
                self.unparsed.append(span(node))
            if kind in language.function_types and (name := language.function_name(node)) is not None:
                owner = ".".join(filter(None, (scope, language.owner(node))))
                self.functions.append(Function(self, node, name, owner))
                if kind not in language.scope_types:
                    scope, is_inner = self.functions[-1].qualified_name, True
            if kind in language.scope_types:
                scope, is_inner = ".".join(filter(None, (scope, language.scope_name(node)))), False
                self._collect_constructor(node, scope)
            if is_inner and bisect_left(hints, node.start_byte + 1) == bisect_left(hints, node.end_byte):
                continue
            pending += [(child, scope, is_inner) for child in reversed(node.named_children) if child.child_count]

    def _collect_constructor(self, scope_node: Node, scope: str) -> None:
        doc = self.doc_span(scope_node)
        if doc and _LISTS_PARAMETERS.search(self.slice(doc)) and (node := self.language.constructor(scope_node)):
            self.functions.append(Function(self, node, self.language.function_name(node) or "", scope, scope_node))

    @cached_property
    def functions_by_name(self) -> dict[str, list[Function]]:
        named: dict[str, list[Function]] = {}
        for function in self.functions:
            named.setdefault(function.name, []).append(function)
        return named

    @cached_property
    def _offsets_by_word(self) -> dict[bytes, list[int]]:
        offsets: dict[bytes, list[int]] = {}
        for match in re.finditer(rb"[\w\x80-\xff]+", self.source):
            offsets.setdefault(match[0], []).append(match.start())
        return offsets

    def uses(self, name: str) -> list[int]:
        """Where a name stands in code, as opposed to comments and docstrings."""
        return [offset for offset in self._offsets_by_word.get(encode(name), []) if self._is_code(offset)]

    def _is_code(self, offset: int) -> bool:
        node = self._root.descendant_for_byte_range(offset, offset + 1)
        for _ in range(3):  # a docstring's text lies two levels below its statement
            if node is None:
                break
            if self.language.is_ignored(node):
                return False
            node = node.parent
        return True

    def constant(self, name: str) -> str | None:
        """The text assigned to a name, if the file assigns it just once."""
        pattern = re.compile(_CONSTANT, re.MULTILINE)
        matches = (pattern.match(self.source, offset + len(encode(name))) for offset in self.uses(name))
        values = {match[1] for match in matches if match and match[1] and not match[1].startswith((b"=", b">"))}
        return decode(values.pop()) if len(values) == 1 else None
