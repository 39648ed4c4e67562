"""Qualities that docs promise, and the words of code that keep each promise."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docchecker_lint.evidence.change import Change
from docchecker_lint.source.code import Code, Token
from docchecker_lint.source.file import Function


class _Promise(NamedTuple):
    says: str  # a pattern for the doc, in which a space may be a line break
    kept_by: str  # for the code's tokens, with a space between each two
    broken_by: str = ""  # for what may stand in their place; any other new code may keep the promise too


_PROMISES = (
    _Promise(r"ignor\w+ (?:the )?case|case(?:-| )insensitive\w*", r"lower|upper|fold|\Bcase", "equals|cmp"),
    _Promise(r"lower(?:-| )?cased?", r"lower|downcase"),
    _Promise(r"upper(?:-| )?cased?", r"upper|upcase"),
    _Promise(r"unmodifiable|immutable|frozen|read-only", r"unmodifiable|immutable|freeze|frozen|read_?only"),
    _Promise(r"(?<!not\s)thread(?:-| )safe", r"\bsynchronized?\b|\b[rw]?lock\b|mutex|atomic|interlocked"),
    _Promise(r"(?:without|no) duplicates|de-?duplicated|distinct|unique", r"uniq|distinct|dedup|\b(?:hash)?set \("),
    _Promise(r"stripp(?:ed|ing)|strips|trimm(?:ed|ing)|trims", r"strip|trim"),
    _Promise(r"(?<!not\s)(?<!be\s)sorted", r"sort|order_?by"),
    _Promise(r"deep(?:ly)?(?:-| )(?:cop|clon)\w+", r"deep", "copy|clone|dup"),
    _Promise(r"an? (?:\w+ )?copy|not modified", r"copy|clone|\bdup\b|\bsorted\b", "^sort$"),
    _Promise(r"round\w* down", r"floor", "ceil|round"),
    _Promise(r"round\w* up", r"ceil", "floor|round"),
    _Promise(r"if all|whether all|if every", r"\b(?:all|every)(?:match|\?)? [({]", "^(?:any|some)"),
    _Promise(r"if any|whether any|at least one", r"\b(?:any|some)(?:match|\?)? [({]", "^(?:all|every)"),
    _Promise(r"None if", r"return [\w .]+ \. get \(", r"[\[\]]"),
)  # fmt: skip
_ONLY_TELLS = re.compile(r'^".* |(?:Exception|Error)$')
_SAYINGS = [promise.says.replace(" ", r"\s+") for promise in _PROMISES]
_ANY = re.compile("|".join(_SAYINGS), re.IGNORECASE)


def _finds(pattern: str, function: Function) -> re.Match[str] | None:
    """The name that it is defined with, a message and an exception keep no promise."""
    code = function.code
    own = code.names.get(function.name)
    texts = ("_" * len(t.text) if t == own or _ONLY_TELLS.search(t.text) else t.text for t in code.tokens)
    return re.search(pattern, " ".join(texts), re.IGNORECASE)


def _token_at(code: Code, match: re.Match[str]) -> Token:
    reached = 0
    for token in code.tokens:
        reached += len(token.text) + 1
        if reached > match.start():
            break
    return token


def _put_in(change: Change) -> set[str]:
    """The tokens that a change added and did not merely move."""
    removed, added = ({token.text for token in tokens} for tokens in (change.removed_tokens, change.added_tokens))
    return added - removed - {".", "(", ")", *change.parameters.new}


def broken(change: Change, text: str) -> Iterator[tuple[tuple[int, int], Token]]:
    """Where a text promises what the code no longer does, and the old token that did it."""
    for saying, promise in zip(_SAYINGS, _PROMISES, strict=True) if _ANY.search(text) else ():
        said = re.search(rf"\b(?:{saying})\b", text, re.IGNORECASE)
        kept = said and _finds(promise.kept_by, change.older)
        if not said or not kept or _finds(promise.kept_by, change.function):
            continue
        is_taken_over = any(not re.search(promise.broken_by or "^$", new, re.IGNORECASE) for new in _put_in(change))
        if not is_taken_over and not any(_finds(promise.kept_by, helper) for helper in change.helpers):
            yield said.span(), _token_at(change.old, kept)
