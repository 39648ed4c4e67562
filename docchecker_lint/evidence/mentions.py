"""The words of a claim, and how surely each one names something in the code."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from docchecker_lint.comments.claim import Piece

_WORD = re.compile(r"(?<![\w\\])(?<!\w['\u2019])[^\W\d]\w*", re.ASCII)
_ANY_WORD = re.compile(r"[^\W\d]\w*")
_MARKUP = re.compile(
    r"``[^`]+``|`[^`]+`|\{@(?:code|link|linkplain|linkcode|see|value)\s[^{}]*\}|\{[\w:#.?!]+\}"
    r"|<(?:code|c|tt|var)>[^<]*</\w+>|(?:name|cref|langword)=\"[^\"]*\""
    r"|(?<![\w+])\+[\w:#.@?!]+\+|[@\\][acp]\s+\w+|(?<!\w)[@$%#]\w+|\b\w++\(\)|\|\w+\||(?<![\w\]])\[[\w:.]+\]"
)
_EMPHASIS = re.compile(r"(?<![\w*])\*\w+\*|(?<!\w)['\"`]\w+['\"]|<(?:em|i|b)>\w+<|<\w+>|[@\\][eb]\s+\w+")
_NOT_WORDS = re.compile(
    r"\b\w++://\S+|[@\\]\w+(?=\s)(?<=code|link|@see)|</?(?:code|c|tt|see|paramref)\b|\b(?:name|cref)=|:\w+:`"
)
_CALLED_A_PARAMETER = re.compile(r"\s+(?:param|parameter|arg|argument|option|flag|keyword|kwarg)s?\b")
_IDENTIFIER_SHAPE = re.compile(r"[^\W_]_+[^\W_]|^_\w|\w_$|[a-z\d][A-Z]|[A-Z]{2}(?!s$)[a-z]")


class Certainty(IntEnum):
    PLAIN = 0  # may well be English
    HINTED = 1  # quoted, stressed or called a parameter
    SHAPED = 2  # snake_case or camelCase
    MARKED = 3  # set in code markup


class Mention(NamedTuple):
    word: Piece
    certainty: Certainty
    qualifier: str  # the `Other` of `Other.name`


def _covered(pattern: re.Pattern[str], text: str) -> set[int]:
    return {index for match in pattern.finditer(text) for index in range(*match.span())}


def mentions(piece: Piece) -> Iterator[Mention]:
    text = piece.text
    marked, stressed, ignored = _covered(_MARKUP, text), _covered(_EMPHASIS, text), _covered(_NOT_WORDS, text)
    # Scripts with no spaces run into the Latin names within them, so the two are searched for apart.
    spans = {match.span() for match in _ANY_WORD.finditer(text) if not match[0].isascii()}
    spans |= {m.span() for m in _WORD.finditer(text) if not _touches_latin_letter(text, *m.span())}
    for start, end in sorted(spans):
        if start in ignored:
            continue
        if start in marked:
            certainty = Certainty.MARKED
        elif _IDENTIFIER_SHAPE.search(text[start:end]):
            certainty = Certainty.SHAPED
        elif start in stressed or _CALLED_A_PARAMETER.match(text, end):
            certainty = Certainty.HINTED
        else:
            certainty = Certainty.PLAIN
        qualifier = re.search(r"(\w+)(?:\.|::|#|->)$", text[max(0, start - 60) : start])
        yield Mention(piece.cut(start, end), certainty, qualifier[1] if qualifier else "")


def _touches_latin_letter(text: str, start: int, end: int) -> bool:
    """Whether an ASCII run is only part of a word with accents, such as the `caf` of `café`."""
    neighbours = text[max(0, start - 1) : start] + text[end : end + 1]
    return any("\xc0" <= character <= "\u052f" or "\udc80" <= character <= "\udcff" for character in neighbours)
