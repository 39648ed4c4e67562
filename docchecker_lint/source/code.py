"""What one version of a function's code holds: its tokens, and what it takes, returns, raises and calls."""

import re
from functools import cached_property
from itertools import pairwise

from tree_sitter import Node

from docchecker_lint.languages.base import Language, last_part, span
from docchecker_lint.languages.signature import Signature
from docchecker_lint.source.text import decode
from docchecker_lint.source.walk import Kind, Site, Token, Walk

__all__ = ["WORD", "Code", "Kind", "Site", "Token"]

_LARGEST_STUB = 11  # distinct tokens
WORD = re.compile(r"[^\W\d]\w*")


class Code:
    """Each fact is worked out when it is first asked for: an audit needs no more than the signature of most."""

    def __init__(self, function: Node, outer: Node, source: bytes, language: Language) -> None:
        self._function = function
        self._outer = outer
        self._source = source
        self._language = language
        body = language.body(function)
        self.body = span(body) if body else None
        self.span = span(outer)

    @cached_property
    def signature(self) -> Signature:
        return self._language.signature(self._function)

    @cached_property
    def declared_raises(self) -> list[Site]:
        places = map(span, self._language.declared_exceptions(self._function))
        return [Site(decode(self._source[place.start : place.end]).rpartition(".")[2], place) for place in places]

    @cached_property
    def _walk(self) -> Walk:
        return Walk(self._function, self._outer, self._source, self._language)

    @property
    def tokens(self) -> list[Token]:
        return self._walk.tokens

    @property
    def returns(self) -> list[Site]:
        """A bare return has empty text."""
        return self._walk.returns

    @property
    def raises(self) -> list[Site]:
        return self._walk.raises

    @property
    def yields(self) -> bool:
        return self._walk.yields

    @property
    def end(self) -> int:
        """Of its last token, which for a body that is a block is known without a walk."""
        body, end = self._language.body(self._function), self.span.end
        last = body.child(body.child_count - 1) if body and body.child_count and body.end_byte == end else None
        is_block = body and last and (body.type in self._language.indented_types or last.type == "}")
        return end if is_block and not self._function.has_error else self.tokens[-1].span.end

    @property
    def ends_with_return(self) -> bool:
        """Known without a walk, unlike `returns`."""
        body = self._language.body(self._function)
        last = body and last_part(body)
        return last is not None and last.type in self._language.return_types

    @property
    def reads_all_arguments(self) -> bool:
        """Whether the body may take arguments that the signature does not name, as through `arguments`."""
        written = self._source[self.span.start : self.span.end]
        return any(name.encode() in written and name in self.words for name in self._language.all_arguments)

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
