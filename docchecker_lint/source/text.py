"""Brings a file, however it was saved, to the one form that the rest of the package reads."""

import codecs
import re
from bisect import bisect_right
from functools import lru_cache

from docchecker_lint.errors import UnreadableSourceError
from docchecker_lint.finding import Excerpt
from docchecker_lint.languages.base import Language
from docchecker_lint.languages.signature import Span


def decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def codec_of(data: bytes, language: Language) -> str:
    """One that reads a byte-order mark as a character, so that writing the text back restores it."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16-le" if data.startswith(codecs.BOM_UTF16_LE) else "utf-16-be"
    return language.encoding(data).removesuffix("-sig")


def normalise(data: bytes, language: Language) -> bytes:
    """UTF-8 with no byte-order mark and LF line ends. Bytes of an undeclared legacy encoding pass through."""
    try:
        text = data.decode(codec_of(data, language), "surrogateescape")
        source = encode(text.removeprefix("\ufeff"))
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise UnreadableSourceError(f"cannot be decoded ({error}); declare its encoding or save it as UTF-8") from error
    if b"\0" in source:
        raise UnreadableSourceError("holds NUL bytes, so it is binary or UTF-16 with no byte-order mark")
    source = source.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return source if source.endswith(b"\n") else source + b"\n"


@lru_cache(maxsize=4)
def _line_starts(source: bytes) -> list[int]:
    return [0, *(match.end() for match in re.finditer(rb"\n", source))]


@lru_cache(maxsize=4)
def _line_text(source: bytes, number: int) -> str:
    """Cached so that the findings on one minified line share a single copy of it."""
    start, end = _line_starts(source)[number - 1 : number + 1]
    return decode(source[start : end - 1])


def line_number(source: bytes, offset: int) -> int:
    return bisect_right(_line_starts(source), offset)


def excerpt(source: bytes, span: Span) -> Excerpt:
    """The first line of a span."""
    number = line_number(source, span.start)
    line, (line_start, next_line) = _line_text(source, number), _line_starts(source)[number - 1 : number + 1]
    before = span.start - line_start if line.isascii() else len(decode(source[line_start : span.start]))
    width = len(decode(source[span.start : min(span.end, next_line)]).rstrip())
    return Excerpt(number, before + 1, before + 1 + max(width, 1), line)
