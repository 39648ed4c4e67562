"""What a function tests before it acts."""

import re
from collections.abc import Iterator
from itertools import takewhile

from docchecker_lint.evidence.change import Change
from docchecker_lint.source.code import Code, Token

_OPENERS = ("if", "unless", "assert")
_CLOSERS = ("{", ":", "return", "throw", "raise")
_LONGEST_CONDITION = 7  # tokens
_BOUNDS = ({"<", "<="}, {">", ">="})
_REFUSES_NULL = re.compile(
    r"(?:equireNonNull|[nN]otNull|ThrowIfNull) \( (\w+)"
    r"|if (?:\( )?(\w+) (?:===?|is) (?:null|None) (?:[{:)] )*(?:throw|raise)"
)


def no_longer_tested(change: Change) -> Iterator[Token]:
    """The names in deleted conditions that left the function altogether."""
    for edit in change.edits:
        removed = change.old.tokens[edit.old]
        for start in (index + 1 for index, token in enumerate(removed) if token.text in _OPENERS):
            tested = takewhile(lambda token: token.text not in _CLOSERS, removed[start : start + _LONGEST_CONDITION])
            yield from (token for token in tested if token.text in change.gone_names)


def moved_bounds(change: Change) -> Iterator[tuple[str, str, str, Token]]:
    """Each comparison that turned from strict to inclusive or back: its three old tokens, and its new sign."""
    old = change.old.tokens
    for edit in change.edits:
        before, now = old[edit.old], change.new.tokens[edit.new]
        if len(before) == len(now) == 1 and {before[0].text, now[0].text} in _BOUNDS and edit.old.stop < len(old):
            yield old[edit.old.start - 1].text, before[0].text, old[edit.old.stop].text, now[0]


def refused_nulls(code: Code) -> set[str]:
    """The names that it will not have null."""
    return {match[1] or match[2] for match in _REFUSES_NULL.finditer(" ".join(code.fingerprint))}
