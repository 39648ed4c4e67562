"""Cuts identifiers and English words down to stems, so that `maxRetries` and "retry" can meet."""

import re
from functools import lru_cache

from docchecker_lint.languages.base import words

_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+(?:\.\d+)?|[^\W\da-zA-Z_]+")
_SUFFIX = re.compile(r"(?<=\w{3})(?:ies|ied|ing|ed|es|(?<!s)s|e|y)$")
_SYNONYMS = {
    "none": "null", "nil": "null", "nullptr": "null", "undefined": "null", "rais": "throw", "thrown": "throw",
    "str": "string", "int": "integer", "bool": "boolean", "err": "error", "dict": "dictionar", "len": "length",
    "ctx": "context", "cb": "callback", "fn": "function", "func": "function", "buf": "buffer", "msg": "messag",
    "opt": "option", "arg": "argument", "param": "parameter", "conn": "connection", "dir": "director", "zero": "0",
}  # fmt: skip
_STOP_WORDS = words("""
    a an and any are as at be been but by can code const def do does end for from has have if in into is it its let
    link may must new no not of on or private protected public self should so static that the their then there these
    they this to use used var was we when which will with you
""")


def parts_of_text(text: str) -> tuple[str, ...]:
    return tuple(part.lower() for part in _PART.findall(text))


parts_of = lru_cache(maxsize=50_000)(parts_of_text)  # for single words, which recur


@lru_cache(maxsize=50_000)
def stem(part: str) -> str:
    """Empty for a word too common to tell anything."""
    if part in _STOP_WORDS:
        return ""
    cut = _SUFFIX.sub("", part)
    return _SYNONYMS.get(part) or _SYNONYMS.get(cut, cut)


@lru_cache(maxsize=50_000)
def stems_of(text: str) -> frozenset[str]:
    return frozenset(filter(None, map(stem, parts_of(text))))
