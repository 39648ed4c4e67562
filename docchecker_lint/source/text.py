"""Brings a file, however it was saved, to the one form that the rest of the package reads."""

import codecs

from docchecker_lint.errors import UnreadableSourceError
from docchecker_lint.finding import Excerpt
from docchecker_lint.languages.base import Language
from docchecker_lint.languages.signature import Span


def decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def normalise(data: bytes, language: Language) -> bytes:
    """UTF-8 with no byte-order mark and LF line ends. Bytes of an undeclared legacy encoding pass through."""
    try:
        is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = data.decode("utf-16" if is_wide else language.encoding(data), "surrogateescape")
        source = encode(text.removeprefix("\ufeff"))
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise UnreadableSourceError(f"cannot be decoded ({error}); declare its encoding or save it as UTF-8") from error
    if b"\0" in source:
        raise UnreadableSourceError("holds NUL bytes, so it is binary or UTF-16 with no byte-order mark")
    source = source.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return source if source.endswith(b"\n") else source + b"\n"


def line_number(source: bytes, offset: int) -> int:
    return source.count(b"\n", 0, offset) + 1


def excerpt(source: bytes, span: Span) -> Excerpt:
    """The first line of a span."""
    line_start = source.rfind(b"\n", 0, span.start) + 1
    line_end = source.index(b"\n", span.start)
    column = len(decode(source[line_start : span.start])) + 1
    width = len(decode(source[span.start : min(span.end, line_end)]).rstrip())
    return Excerpt(line_number(source, span.start), column, column + max(width, 1), decode(source[line_start:line_end]))
