"""Finds a function's name and docstring in text alone, since a data set's code is often tokenised and will not parse.

It goes by the shape of the definition, so rows need not say what their language is.
"""

import re
from collections.abc import Iterator

_STRING = (
    r'''"""(?:\\.|[^\\])*?"""|'''
    r"""'''(?:\\.|[^\\])*?'''|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'"""
)
_LEADING_COMMENTS = re.compile(r"(?s)(?:\s++|/\*.*?\*/|//[^\n]*+\n|#(?![\w$]+\s*\()[^\n]*+\n)*+")
_STRING_OR_COMMENT = re.compile(rf"(?s){_STRING}|/\*.*?\*/")
_BRACKET_OR_COLON = re.compile(rf"(?s){_STRING}|#[^\n]*+|(?P<mark>[()\[\]{{}}:])")
_ANNOTATION = re.compile(r"\s*+(?:@\s*+\w++(?:\s*+\.\s*+\w++)*+\s*+|#?\s*+(?=\[))")
_RECEIVER = r"(?:\([^()]*+\)\s*+)?"
_NAMED = re.compile(
    rf"""(?x) (?:[\w$]++\s++){{0,4}}? (?:
        def \s++ (?:\w++\s*+(?:\.|::)\s*+)*+ (?P<def>\w*+)
      | func \b \s*+ {_RECEIVER} (?P<func>\w*+) (?=\s*+[(\[<])
      | function \b \s*+ [*&]? \s*+ (?P<function>[\w$]*+)
    )
    | [^(){{}}]*? (?<![\w$]) (?P<assigned>[\w$]++) \s*+ (?:=(?!>)|:(?!:)) \s*+ (?:async\b\s*+)?
        (?:function\b | \( | [\w$]++\s*+=>)
    | [^(){{}}=]*? (?<![\w$]) (?!async\b) (?P<declared>[\w$]++) \s*+ (?:<(?!mask>)[^()<>]*+>\s*+)? \(
    """
)
_DEF = re.compile(r"\s*+(?:async\s++)?def\s++[^\s(\[]++\s*+(?=[(\[])")
_DOCSTRING = re.compile(rf"(?s)(?:\s++|#[^\n]*+)*+(?P<literal>[rRuU]?(?:{_STRING}))(?![ \t]*+[-.%+*\[,=<>])")
_LONGEST_HEAD = 4000  # characters in which a name is looked for


def _outermost_marks(code: str, start: int) -> Iterator[tuple[str, int]]:
    """Each closing bracket and colon that no bracket encloses, and where it ends."""
    depth = 0
    for match in _BRACKET_OR_COLON.finditer(code, start):
        if mark := match["mark"]:
            depth += (mark in "([{") - (mark in ")]}")
            if depth <= 0:
                yield mark, match.end()


def _past_comments(code: str, start: int) -> int:
    comments = _LEADING_COMMENTS.match(code, start)
    return comments.end() if comments else start


def _definition_start(code: str) -> int:
    """Past comments, decorators, annotations and attributes."""
    start = _past_comments(code, 0)
    while annotation := _ANNOTATION.match(code, start):
        start = annotation.end()
        if code.startswith(("(", "["), start):
            start = next((end for _, end in _outermost_marks(code, start)), len(code))
        start = _past_comments(code, start)
    return start


def function_name(code: str) -> str:
    """Empty for an anonymous function, an operator, or a name that the data set hid as `<mask>`."""
    start = _definition_start(code)
    head = _STRING_OR_COMMENT.sub(" ", code[start : start + _LONGEST_HEAD])
    named = _NAMED.match(re.sub(r"@\s*+[\w.]++\s*+\([^()]*+\)", " ", head))
    return named[named.lastgroup] if named and named.lastgroup else ""


def _docstring_span(code: str) -> tuple[int, int] | None:
    if not (head := _DEF.match(code, _definition_start(code))):
        return None
    previous = head.end()
    for mark, end in _outermost_marks(code, previous):
        if mark == ":":
            docstring = _DOCSTRING.match(code, end)
            return docstring.span("literal") if docstring else None
        if mark == ")" and previous == head.end() and not code[end:].lstrip().startswith((":", "->", "\\")):
            return None  # the same keyword, in a language that has no docstrings
        previous = end
    return None


def without_doc(code: str) -> str:
    """A doc left in the code would be found to match itself."""
    if span := _docstring_span(code):
        code = code[: span[0]].rstrip() + code[span[1] :]
    return code[_past_comments(code, 0) :]


def with_docstring(code: str, summary: str) -> str:
    """Code that holds no docstring is left as it is."""
    if not (span := _docstring_span(code)):
        return code
    escaped = summary.replace("\\", "\\\\").replace('"', '\\"')
    return f'{code[: span[0]]}"""{escaped}"""{code[span[1] :]}'
