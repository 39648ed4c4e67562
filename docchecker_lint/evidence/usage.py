"""Tells from its sentence whether a plain word of a doc is used as a name, or only as English."""

import re

from docchecker_lint.comments.claim import Piece
from docchecker_lint.comments.tongue import is_foreign

_CONTEXT = 30  # characters
_OPENS_CLAUSE = re.compile(r"(?i)(?:^|[.,;:]|\b(?:if|when|unless|whether|where))\s*$")
_PREDICATE = re.compile(r"\s+(?:is|are|was|has|equals|must|should|[=!<>]=?)\s")
_INDEXED_OR_ASSIGNED = re.compile(r"\[\w*\]|=\w")
_PREPOSITION = re.compile(r"\b(?:to|into|from|of|with|at|using|than|below|above)\s+$")  # not: in order, by default
_ENDS_PHRASE = re.compile(r"[.,;)]?\s*(?:$|\n\s*\n)|[.,;)]\s")
_HANDED_OVER = re.compile(r"(?i)\b(?:given|specified|provided|passed|supplied)\s+$")


def _before(text: str, word: Piece) -> str:
    return text[max(0, word.start - _CONTEXT) : word.start]


def is_no_word(text: str, word: Piece) -> bool:
    """True of `n`, `ctx` and `x2`."""
    if len(word.text) == 1:
        return word.text not in "aAI" and text[word.end : word.end + 1] not in ("-", ".") and not is_foreign(text)
    return not re.search(r"[aeiouy]", word.text, re.IGNORECASE) or bool(re.search(r"\d", word.text))


def acts_as_a_variable(text: str, word: Piece) -> bool:
    """True of `if rows is empty` and `rows[0]`, where English would want an article."""
    is_subject = _OPENS_CLAUSE.search(_before(text, word)) and _PREDICATE.match(text, word.end)
    return bool(is_subject or _INDEXED_OR_ASSIGNED.match(text, word.end))


def is_a_bare_object(text: str, word: Piece) -> bool:
    """True of `copies them into dst.`"""
    return bool(_PREPOSITION.search(_before(text, word)) and _ENDS_PHRASE.match(text, word.end))


def is_handed_over(text: str, word: Piece) -> bool:
    """True of `the given limit`."""
    return bool(_HANDED_OVER.search(_before(text, word)))
