"""Hides the uses of C and C++ macros that a grammar cannot read, keeping every offset."""

import re

from docchecker_lint.languages.preprocessor import COMMENT, REST_OF_DIRECTIVE, blank, code_only

_ARGUMENTS = rb"\((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))*+\)"
_MACRO = rb"\b(?:_*[A-Z][A-Z0-9]*_[A-Z0-9_]*|[A-Z][A-Z0-9]{2,}|__[a-z_]+)\b"
_MACRO_USE = rb"%s(?:%s)?" % (_MACRO, _ARGUMENTS)
_FUNCTION_NAME = rb"(?:operator\W+?|~?[\w:]+)\s*+\("
_QUALIFIERS = rb"static|extern|inline|const|constexpr|virtual|friend|typedef|struct|enum|union|class|typename|explicit"
_START = rb"\A\s*+(?:(?:public|protected|private)\s*+:\s*+)?"
_NUMERIC_ARGUMENTS = rb"\([\d, ]++\)"  # these cannot be the parameters of a function named in capitals
_LINE_BREAK = rb"[ \t]*+\n\s*+"

# In each pattern, the group `macro` decorates the head of a declaration. They are tried in this order.
_BEFORE_CLASS_NAME = rb"\b(?:class|struct)\s+(?P<macro>%s)\s++(?=\w+\s*+(?:final\b|:|\Z))(?!final)" % _MACRO_USE
_AFTER_CLASS_NAME = rb"\b(?:class|struct)\s+(?!%s)\w++\s++(?P<macro>%s)\s*+(?::|\Z)" % (_MACRO, _MACRO)
_ON_ITS_OWN_LINE = rb"%s(?P<macro>%s(?:%s(?=%s\S)|(?=%s(?!%s)[\w\[])))" % (
    (_START, _MACRO, _ARGUMENTS, _LINE_BREAK, _LINE_BREAK, _FUNCTION_NAME)
)
_BEFORE_DESTRUCTOR = rb"%s(?P<macro>%s)\s++~" % (_START, _MACRO)
_AFTER_RETURN_TYPE = rb"(?:\b(?!(?:%s)\b)\w++[\s*&]++|\w>[ *&]++)(?P<macro>%s(?:%s)?)\s++(?=%s)" % (
    (_QUALIFIERS, _MACRO, _NUMERIC_ARGUMENTS, _FUNCTION_NAME)
)
_BEFORE_RETURN_TYPE = rb"\A[^(]*?(?P<macro>%s)\s++(?=[\w:]++(?:<[^()]*>)?[\s*&]++~?\w[^(]*+\()" % _MACRO_USE
_PARAMETERS = rb"(?:operator\W{1,3}?|\w\s*+)%s(?:\s|const|noexcept|override|final)*+" % _ARGUMENTS
_AFTER_PARAMETERS = rb"%s(?P<macro>%s(?:\s*+%s)?)(?!\s*+(?:\(|\*|%s))" % (
    (_PARAMETERS, _MACRO, _ARGUMENTS, _FUNCTION_NAME)
)
_DECORATIONS = [
    re.compile(pattern)
    for pattern in (
        _BEFORE_CLASS_NAME,
        _AFTER_CLASS_NAME,
        _ON_ITS_OWN_LINE,
        _BEFORE_DESTRUCTOR,
        _AFTER_RETURN_TYPE,
        _BEFORE_RETURN_TYPE,
        _AFTER_PARAMETERS,
    )
]
_HAS_MACRO = re.compile(_MACRO)
_ONLY_MACROS = re.compile(rb"(?:%s\s*+)++" % _MACRO_USE)
_OPENS_CONTAINER = re.compile(rb"\b(?:namespace|class|struct|union)\b[^()=]*+\Z|\bextern\s*+\Z")
_DEFINITION = re.compile(rb"(?m)^[ \t]*+#[ \t]*+define\b" + REST_OF_DIRECTIVE)
_LONGEST_HEAD = 2000
_MOST_DECORATIONS = 8


def without_comments_in_definitions(source: bytes) -> bytes:
    """To the grammar a comment ends a `#define`, and the rest of it would be read as code."""

    def spaces(comment: re.Match[bytes]) -> bytes:
        return b" " * len(comment[0])

    return _DEFINITION.sub(lambda definition: re.sub(COMMENT, spaces, definition[0]), source)


def _decorations(head: bytes) -> list[tuple[int, int]]:
    remaining = bytearray(head)
    found = []
    for pattern in _DECORATIONS:
        for _ in range(_MOST_DECORATIONS):
            match = pattern.search(remaining)
            if match is None:
                break
            found.append(match.span("macro"))
            blank(remaining, *found[-1])
    return found


def _macros_in(head: bytes, is_last_in_block: bool) -> list[tuple[int, int]]:
    if len(head.rstrip()) > _LONGEST_HEAD or not _HAS_MACRO.search(head):
        return []
    if is_last_in_block and _ONLY_MACROS.fullmatch(head):
        return [(0, len(head.rstrip()))]
    return _decorations(head.rstrip())


def without_decorations(source: bytes) -> bytes:
    """Blank the macros around declarations, such as `API int CALL f(void) NOEXCEPT`. Bodies stay as they are."""
    buffer, code = bytearray(source), code_only(source)
    statement_start = body_depth = 0
    for match in re.finditer(rb"[{};]|\Z", code):
        delimiter = match[0]
        if body_depth:
            body_depth += (delimiter == b"{") - (delimiter == b"}")
        else:
            head = code[statement_start : match.start()].lstrip()
            head_start, plain_head = match.start() - len(head), bytearray(head)
            for start, end in _macros_in(head, is_last_in_block=delimiter in (b"}", b"")):
                blank(buffer, head_start + start, head_start + end)
                blank(plain_head, start, end)
            if delimiter == b"{" and not _OPENS_CONTAINER.search(plain_head[-_LONGEST_HEAD:]):
                body_depth = 1
        statement_start = match.end()
    return bytes(buffer)
