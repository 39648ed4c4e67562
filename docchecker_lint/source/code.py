"""What one version of a function's code holds: its tokens, and what it takes, returns, raises and calls."""

import re
from enum import Enum
from functools import cached_property
from itertools import pairwise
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
_LARGEST_STUB = 11  # distinct tokens
WORD = re.compile(r"[^\W\d]\w*")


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


def _is_string(node: Node) -> bool:
    return node.type in _STRING_TYPES and node.is_named  # `string` is also a keyword


class Code:
    def __init__(self, function: Node, outer: Node, source: bytes, language: Language) -> None:
        self._source = source
        self._language = language
        self.signature = language.signature(function)
        self.tokens: list[Token] = []
        self.returns: list[Site] = []  # a bare return has empty text
        self.raises: list[Site] = []
        self.yields = False
        self.declared_raises = [
            Site(self._text(node).rpartition(".")[2], span(node)) for node in language.declared_exceptions(function)
        ]
        body = language.body(function)
        self.body = span(body) if body else None
        for node in language.code_nodes(function, outer):
            self._read(node, function)
        for value in language.final_values(body) if body else []:
            self._add_returned(value)
        self.span = span(outer)

    def _text(self, node: Node) -> str:
        return decode(self._source[node.start_byte : node.end_byte])

    def _read(self, top: Node, function: Node) -> None:
        # A stack, not recursion, since generated code nests deeper than Python's call stack.
        pending: list[tuple[Node | Token, str, bool]] = [(top, "", True)]
        while pending:
            node, parent_type, is_own = pending.pop()
            if isinstance(node, Token):
                self.tokens.append(node)
                continue
            if self._language.is_ignored(node):
                continue
            kind, children = node.type, node.children
            if not children or _is_string(node):
                self._add_token(node)
                continue
            is_own = is_own and (node == function or not self._is_inner_function(node))
            self._note_exit(node, is_own)
            if kind in self._language.indented_types:
                pending.append((Token("}", Kind.SYMBOL, Span(node.end_byte, node.end_byte)), kind, is_own))
            elif kind == "parenthesized_expression" and not _BINDS_TIGHTLY.search(parent_type):
                children = children[1:-1]  # a formatter adds and drops these
            pending += [(child, kind, is_own) for child in reversed(children)]

    def _is_inner_function(self, node: Node) -> bool:
        language = self._language
        return node.type in language.closure_types or (
            node.type in language.function_types and language.body(node) is not None
        )

    def _note_exit(self, node: Node, is_own: bool) -> None:
        """What an inner function raises may well pass through, but what it returns is its own."""
        language, kind = self._language, node.type
        if kind in language.throw_types and (thrown := language.thrown(node)):
            self.raises.append(Site(thrown, span(node)))
        elif is_own and kind in language.return_types:
            self._add_return(node)
        elif is_own and kind in language.yield_types:
            self.yields = True

    def _add_token(self, node: Node) -> None:
        text = self._text(node)
        if _is_string(node):
            quoted = _QUOTED.fullmatch(text)
            text, kind = f'"{quoted[2] if quoted else text}"', Kind.STRING
        elif name := _NAME.fullmatch(text):
            text, kind = name[1], Kind.NAME if node.is_named else Kind.KEYWORD
        elif _NUMBER.match(text):
            kind = Kind.NUMBER
        elif text.strip() in ("", ";", "$"):
            return
        else:
            kind = Kind.SYMBOL
            if text in (")", "]", "}") and self.tokens and self.tokens[-1].text == ",":
                self.tokens.pop()  # a trailing comma is layout
        self.tokens.append(Token(text, kind, span(node)))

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

    @cached_property
    def fingerprint(self) -> tuple[str, ...]:
        """Equal for two versions that differ only in layout and comments."""
        return tuple(token.text for token in self.tokens)

    @cached_property
    def names(self) -> dict[str, Token]:
        """Each identifier, with its first use."""
        return {token.text.rstrip("?!"): token for token in reversed(self.tokens) if token.kind is Kind.NAME}

    @cached_property
    def words(self) -> frozenset[str]:
        """Identifiers, keywords and the words within strings."""
        return frozenset(WORD.findall(" ".join(self.fingerprint)))

    @cached_property
    def body_tokens(self) -> list[Token]:
        return [token for token in self.tokens if self.body and token.span.start >= self.body.start]

    @cached_property
    def calls(self) -> frozenset[str]:
        pairs = zip(self.body_tokens, self.body_tokens[1:], strict=False)
        return frozenset(
            token.text for token, following in pairs if token.kind is Kind.NAME and following.text in ("(", "!")
        )

    @cached_property
    def members(self) -> frozenset[tuple[str, str]]:
        """Each `owner.name`."""
        texts = self.fingerprint
        return frozenset(
            (texts[i - 1], texts[i + 1]) for i in range(1, len(texts) - 1) if texts[i] in (".", "->", "::")
        )

    @cached_property
    def locals(self) -> frozenset[str]:
        """The names that the body assigns to, less parameters and members."""
        assigned = {
            a.text for a, b in pairwise(self.body_tokens) if a.kind is Kind.NAME and b.text in ("=", ":=", "in")
        }
        return frozenset(assigned - {p.name for p in self.signature.parameters} - {name for _, name in self.members})

    @property
    def is_stub(self) -> bool:
        """Whether the body leaves the work to an override, so that its doc describes code elsewhere."""
        texts = {token.text for token in self.body_tokens} - {"{", "}", "pass", "..."}
        only_raises = bool(self.raises) and not self.returns and "if" not in texts and len(texts) <= _LARGEST_STUB
        return not texts or only_raises
