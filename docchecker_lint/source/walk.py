"""One pass over a function's syntax tree, for its tokens and the places where it returns, raises or yields."""

import re
from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Node

from docchecker_lint.languages.base import Language, parts, span
from docchecker_lint.languages.signature import Span
from docchecker_lint.source.text import decode

_STRING_TYPES = frozenset({
    "string", "string_literal", "raw_string_literal", "interpreted_string_literal", "verbatim_string_literal",
    "encapsed_string", "template_string", "char_literal", "character_literal", "rune_literal", "heredoc_body", "regex",
})  # fmt: skip
_TERNARY_TYPES = frozenset({"conditional_expression", "ternary_expression", "conditional"})
_BINDS_TIGHTLY = re.compile("binary|unary|operator|attribute|member|field|cast|subscript")
_QUOTED = re.compile(r"""[\w@$#]{0,3}?("{3}|'{3}|["'`])(.*)\1#*""", re.DOTALL)
_NAME = re.compile(r"[@:]*([^\W\d][\w$]*[?!]?|\$\w+)")
_NUMBER = re.compile(r"-?\.?\d")
_CLOSERS = (")", "]", "}")
_made = tuple.__new__  # builds a named tuple in a third of the time, which counts once for each token


class Kind(Enum):
    NAME = "name"
    KEYWORD = "keyword"
    NUMBER = "number"
    STRING = "string"
    SYMBOL = "symbol"


class Token(NamedTuple):
    text: str  # a string's is in double quotes, however it was written
    kind: Kind
    span: Span


class Site(NamedTuple):
    """A returned expression or a raised class, and where it stands."""

    text: str
    span: Span


@lru_cache(maxsize=20_000)
def _spelling(written: bytes, is_named: bool) -> tuple[str, Kind]:
    """Of any token but a string; empty for one that is only layout."""
    text = decode(written)
    if name := _NAME.fullmatch(text):
        return name[1], Kind.NAME if is_named else Kind.KEYWORD
    if _NUMBER.match(text):
        return text, Kind.NUMBER
    return "" if text.strip() in ("", ";", "$") else text, Kind.SYMBOL


class Walk:
    def __init__(self, function: Node, outer: Node, source: bytes, language: Language) -> None:
        self._function = function
        self._source = source
        self._language = language
        self.tokens: list[Token] = []
        self.returns: list[Site] = []
        self.raises: list[Site] = []
        self.yields = False
        self._read(language.code_nodes(function, outer))
        body = language.body(function)
        for value in language.final_values(body) if body else []:
            self._add_returned(value)

    def _text(self, node: Node) -> str:
        return decode(self._source[node.start_byte : node.end_byte])

    def _read(self, nodes: list[Node]) -> None:
        language, source, tokens = self._language, self._source, self.tokens
        ignorable, notable = language.ignorable_types, language.notable_types
        # A stack, not recursion, since generated code nests deeper than Python's call stack.
        pending: list[tuple[Iterator[Node], str, bool, int]] = [(iter(nodes), "", True, 0)]
        while pending:
            siblings, parent_type, is_own, parent_end = pending[-1]
            for node in siblings:
                kind = node.type
                if ("comment" in kind or kind in ignorable) and language.is_ignored(node):
                    continue
                if kind in _STRING_TYPES and node.is_named:  # `string` is also a keyword
                    self._add_string(node)
                elif node.child_count:
                    children = node.children
                    if kind == "parenthesized_expression" and not _BINDS_TIGHTLY.search(parent_type):
                        children = children[1:-1]  # a formatter adds and drops these
                    holds_own = self._note(node, is_own) if kind in notable else is_own
                    pending.append((iter(children), kind, holds_own, node.end_byte))
                    break
                else:
                    start, end = place = node.byte_range
                    text, token_kind = _spelling(source[start:end], node.is_named)
                    if text in _CLOSERS and tokens and tokens[-1].text == ",":
                        tokens.pop()  # a trailing comma is layout
                    if text:
                        tokens.append(_made(Token, (text, token_kind, _made(Span, place))))
            else:
                pending.pop()
                if parent_type in language.indented_types:
                    tokens.append(Token("}", Kind.SYMBOL, Span(parent_end, parent_end)))

    def _note(self, node: Node, is_own: bool) -> bool:
        """Tells whether the node is the function's own. What an inner one raises may pass through all the same."""
        language, kind = self._language, node.type
        is_own = is_own and (node == self._function or not self._is_inner_function(node))
        if kind in language.throw_types and (thrown := language.thrown(node)):
            self.raises.append(Site(thrown, span(node)))
        elif is_own and kind in language.return_types:
            self._add_return(node)
        elif is_own and kind in language.yield_types:
            self.yields = True
        return is_own

    def _is_inner_function(self, node: Node) -> bool:
        language = self._language
        return node.type in language.closure_types or (
            node.type in language.function_types and language.body(node) is not None
        )

    def _add_string(self, node: Node) -> None:
        text = self._text(node)
        quoted = _QUOTED.fullmatch(text)
        self.tokens.append(Token(f'"{quoted[2] if quoted else text}"', Kind.STRING, span(node)))

    def _add_return(self, statement: Node) -> None:
        values = parts(statement)
        if not values:
            self.returns.append(Site("", span(statement)))
        for value in values:
            self._add_returned(value)

    def _add_returned(self, value: Node) -> None:
        pending = [value]
        while pending:
            node = pending.pop()
            inner = parts(node)
            if node.type in _TERNARY_TYPES and len(inner) == 3:
                is_postfix = node.child_by_field_name("condition") is None
                pending += [inner[0] if is_postfix else inner[1], inner[2]]
            elif node.type in ("parenthesized_expression", "argument_list", "expression_list") and len(inner) == 1:
                pending += inner
            elif node.type not in self._language.throw_types or not self._language.thrown(node):
                self.returns.append(Site(" ".join(self._text(node).split()), span(node)))
