"""Literal values, compared by meaning rather than by spelling."""

import re
from collections.abc import Iterator
from functools import lru_cache

from docchecker_lint.comments.claim import Piece

NULL, TRUE, FALSE, EMPTY_STRING, EMPTY_LIST, EMPTY_MAP = "null", "true", "false", '""', "[]", "{}"
_SPELLINGS = [
    (NULL, r"None|null|nil|NULL|nullptr|undefined|(?:std::|absl::)nullopt"),
    (TRUE, r"(?i:true)|Boolean\.TRUE"),
    (FALSE, r"(?i:false)|Boolean\.FALSE"),
    (EMPTY_LIST, r"\[\s*\]|\(\)|(?:list|tuple|array|Vec::new|List\.of|Collections\.empty(?:List|Set))\(\)|vec!\[\]"),
    (EMPTY_LIST, r"new (?:ArrayList|List)<\w*>\(\)|(?:Array|Enumerable)\.Empty<\w+>\(\)|new \w+\[0\]"),
    (EMPTY_MAP, r"\{\s*\}|(?:dict|Map\.of|Collections\.emptyMap)\(\)"),
    (EMPTY_STRING, r"[Ss]tring\.Empty|String::new\(\)"),
]
_NUMBER = re.compile(
    r"([-+]?) ?(0[xXbBoO][\da-fA-F_]+?|\d[\d_']*+\.?\d*+(?:[eE][-+]?\d+)?|\.\d+)"
    r"(?:[uUlLfFdDmMn]{1,3}|_?[iuf](?:\d+|size))?"
)
_STRING = re.compile(r"""[a-zA-Z]?(["'`])((?:(?!\1)[^\\]|\\.)*)\1|:(\w+)""")
_IN_PROSE = re.compile(
    r"""(?<![\w.])(?<![\w)]-)(?P<number>-?(?:0[xX][\da-fA-F]+|\d{1,3}(?:,\d{3})+|\d[\d_]*(?:\.\d+)?(?:e-?\d+)?))(?![.-]?\d)"""
    r"""(?=(?:ms|s|px|[kKMG]i?[bB]?)?\b)"""
    r"""|(?<![\w=])(?P<string>"[^"\n]{0,60}"|'[^'\n]{0,60}'|(?<![:\w'"]):\w+\b(?!:))(?!\w)"""
    r"""|(?P<empty>\b[Ee]mpty\s+(?:\W|code|link)*(?P<container>[A-Za-z]+)|\[\]|\{\})"""
    r"""|\b(?P<word>(?i:none|null|nullptr|nil|undefined|true|false|zero))\b(?!-)"""
)
_CONTAINERS = {
    EMPTY_LIST: "list array tuple collection slice vector vec set sequence",
    EMPTY_MAP: "dict dictionary map hash object",
    EMPTY_STRING: "string str",
}


@lru_cache(maxsize=20_000)
def literal(expression: str) -> str | None:
    """One spelling for all the ways to write a literal; None for any other expression."""
    expression = expression.strip()
    if number := _NUMBER.fullmatch(expression):
        digits = re.sub(r"[_']", "", number[2])
        try:
            return format(
                float(number[1] + str(int(digits, 0) if digits[1:2].lower() in ("x", "b", "o") else digits)), ".15g"
            )
        except (ValueError, OverflowError):
            return None
    if string := _STRING.fullmatch(expression):
        return f'"{string[3] or string[2]}"'
    return next((value for value, spelling in _SPELLINGS if re.fullmatch(spelling, expression)), None)


def stated_values(piece: Piece) -> Iterator[tuple[Piece, str]]:
    """The literals that a doc's words state, as `literal` spells them."""
    for match in _IN_PROSE.finditer(piece.text):
        if match["container"]:
            value = next((v for v, names in _CONTAINERS.items() if match["container"].lower() in names.split()), None)
        elif word := match["word"]:
            value = {"zero": "0", "true": TRUE, "false": FALSE}.get(word.lower(), NULL)
        else:
            value = literal(match[0].replace(",", "") if match["number"] else match[0])
        if value is not None:
            yield piece.cut(*match.span()), value
