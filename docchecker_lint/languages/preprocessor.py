"""Hides what a preprocessor would remove, so that a grammar can read the rest at the same offsets."""

import re

_CONDITIONAL = re.compile(
    rb"^[ \t]*#[ \t]*(if|ifdef|ifndef|elif|elifdef|elifndef|else|endif|pragma|region|endregion|nullable)\b"
    rb"(?:\\\n|/\*(?s:.*?)\*/|.)*",
    re.MULTILINE,
)
_COMMENT_OR_STRING = rb"""//.*|/\*(?s:.*?)(?:\*/|\Z)|"(?:\\(?s:.)|[^"\\\n])*"|'(?:\\.[0-9a-fA-F]*|[^'\\\n])'"""
_OPAQUE = re.compile(_COMMENT_OR_STRING + rb"|^[ \t]*#(?:\\\n|/\*(?s:.*?)\*/|.)*", re.MULTILINE)
_BLANKS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))

_ARGUMENTS = rb"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
_MACRO = rb"\b(?:_*[A-Z][A-Z0-9]*_[A-Z0-9_]*|[A-Z][A-Z0-9]{2,}|__[a-z_]+)\b"
_NAME = rb"(?:operator\W+?|~?[\w:]+)\s*\("
_QUALIFIERS = rb"static|extern|inline|const|constexpr|virtual|friend|typedef|struct|enum|union|class|typename|explicit"
# Each pattern's group `macro` is a decoration in a declaration's head. They are tried in this order.
_DECORATIONS = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        rb"\b(?:class|struct)\s+(?P<macro>%s(?:%s)?)\s+(?=\w+\s*(?:final\b|:|\Z))(?!final)" % (_MACRO, _ARGUMENTS),
        rb"\A\s*(?P<macro>%s(?:%s(?=\s*\n\s*\S)|(?=\s*\n\s*(?!%s)[\w\[~])))" % (_MACRO, _ARGUMENTS, _NAME),
        rb"(?:\b(?!(?:%s)\b)\w+[\s*&]+|\w>[ *&]+)(?P<macro>%s)\s+(?=%s)" % (_QUALIFIERS, _MACRO, _NAME),
        rb"\A[^(]*?(?P<macro>%s(?:%s)?)\s+(?=[\w:]+(?:<[^()]*>)?[\s*&]+~?\w[^(]*\()" % (_MACRO, _ARGUMENTS),
        rb"\w\s*%s(?:\s|const|noexcept|override|final)*(?P<macro>%s(?:\s*%s)?)(?!\s*(?:\(|\*|%s))"
        % (_ARGUMENTS, _MACRO, _ARGUMENTS, _NAME),
    )
]
_HAS_MACRO = re.compile(_MACRO)
_CONTAINER = re.compile(rb"\b(?:namespace|class|struct|union)\b[^()=]*\Z|\bextern\s*\Z")
_LONGEST_HEAD = 2000
_MOST_DECORATIONS = 8


def _blank(buffer: bytearray, start: int, end: int) -> None:
    buffer[start:end] = buffer[start:end].translate(_BLANKS)


def _code_only(source: bytes) -> bytes:
    return _OPAQUE.sub(lambda match: match[0].translate(_BLANKS), source)


def without_conditionals(source: bytes) -> bytes:
    """Blank `#if` lines. Every branch stays, unless it is a second way to write part of a statement."""
    buffer, alternative = bytearray(source), None
    for match in _CONDITIONAL.finditer(source):
        if alternative is not None and match[1].startswith((b"el", b"endif")):
            branch = _code_only(source[alternative : match.start()]).strip()
            if branch.count(b"{") != branch.count(b"}") or not branch.endswith((b";", b"}")):
                _blank(buffer, alternative, match.start())
        if match[1].startswith((b"if", b"el", b"endif")):
            alternative = match.end() if match[1].startswith(b"el") else None
        _blank(buffer, *match.span())
    return bytes(buffer)


def _decorations(head: bytearray) -> list[tuple[int, int]]:
    found = []
    for pattern in _DECORATIONS:
        for _ in range(_MOST_DECORATIONS):
            match = pattern.search(head)
            if match is None:
                break
            found.append(match.span("macro"))
            _blank(head, *found[-1])
    return found


def without_decorations(source: bytes) -> bytes:
    """Blank the macros around declarations, such as `API int CALL f(void) NOEXCEPT`. Bodies stay as they are."""
    buffer, code = bytearray(source), _code_only(source)
    start = body_depth = 0
    for match in re.finditer(rb"[{};]", code):
        if body_depth:
            body_depth += (match[0] == b"{") - (match[0] == b"}")
        else:
            start = match.start() - len(code[start : match.start()].lstrip())
            head = bytearray(code[start : match.start()])
            if _HAS_MACRO.fullmatch(head.rstrip()) and match[0] == b"}":
                _blank(buffer, start, match.start())
            elif _HAS_MACRO.search(head) and len(head) - head.count(b" ") < _LONGEST_HEAD:
                for first, last in _decorations(head):
                    _blank(buffer, start + first, start + last)
            body_depth = int(match[0] == b"{" and not _CONTAINER.search(head[-_LONGEST_HEAD:]))
        start = match.end()
    return bytes(buffer)
