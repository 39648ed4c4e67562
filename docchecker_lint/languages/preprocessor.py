"""Hides conditional compilation, so that a grammar can read the rest at the same offsets."""

import re

_BLOCK_COMMENT = rb"/\*(?s:.*?)(?:\*/|\Z)"
_STRING = rb""""(?:\\(?s:.)|[^"\\\n])*+"?|'(?:\\.[0-9a-fA-F]*+|[^'\\\n])'"""
COMMENT = rb"//.*|" + _BLOCK_COMMENT
REST_OF_DIRECTIVE = rb"(?:\\\n|%s|//.*|%s|.)*+" % (_STRING, _BLOCK_COMMENT)
_CONDITIONAL = re.compile(
    rb"(?m)^[ \t]*+#[ \t]*+(if|ifn?def|elif|elifn?def|else|endif|pragma|region|endregion|nullable)\b"
    + REST_OF_DIRECTIVE
)
_NOT_CODE = re.compile(rb"(?m)%s|%s|^[ \t]*+#%s" % (COMMENT, _STRING, REST_OF_DIRECTIVE))
_BLANKS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
_CONTINUATIONS = (b":", b"?", b".", b",", b"=", b"&", b"|", b"{")


def blank(buffer: bytearray, start: int, end: int) -> None:
    buffer[start:end] = buffer[start:end].translate(_BLANKS)


def code_only(source: bytes) -> bytes:
    """The source with its comments, strings and directives blanked."""
    return _NOT_CODE.sub(lambda match: match[0].translate(_BLANKS), source)


def is_balanced(code: bytes) -> bool:
    return all(code.count(left) == code.count(right) for left, right in (b"()", b"{}", b"[]"))


def _stands_alone(branch: bytes) -> bool:
    code = code_only(branch).strip()
    return not code or (is_balanced(code) and code.endswith((b";", b"}")) and not code.startswith(_CONTINUATIONS))


def without_conditionals(source: bytes) -> bytes:
    """Blank `#if` lines. Every branch stays, unless it is a second way to write part of a statement."""
    buffer = bytearray(source)
    else_start = None
    for match in _CONDITIONAL.finditer(source):
        keyword = match[1]
        ends_branch = keyword.startswith((b"el", b"endif"))
        if ends_branch and else_start is not None and not _stands_alone(source[else_start : match.start()]):
            blank(buffer, else_start, match.start())
        if ends_branch or keyword.startswith(b"if"):
            else_start = match.end() if keyword.startswith(b"el") else None
        blank(buffer, *match.span())
    return bytes(buffer)
