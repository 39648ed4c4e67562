"""Fits a line of source to the screen, and finds the screen columns of its marked words."""

import unicodedata
from typing import NamedTuple

from docchecker_lint.finding import Excerpt
from docchecker_lint.output.escaping import printable

_ELLIPSIS = "..."


class FittedLine(NamedTuple):
    before: str
    marked: str
    after: str


def fit(excerpt: Excerpt, room: int, encoding: str) -> FittedLine:
    """The line in at most `room` columns. The marked words come first, then their context on both sides."""
    text, start, end = excerpt.text.rstrip(), excerpt.column - 1, excerpt.end_column - 1
    reach = 2 * room  # more than can be shown, so that a minified line costs no more than a short one
    before, marked, after = (
        ["    " if character == "\t" else printable(character, encoding) for character in part]
        for part in (text[max(0, start - reach) : start], text[start:end][:reach], text[end : end + reach])
    )
    marked = _shorten(marked, room - sum(min(width("".join(side)), len(_ELLIPSIS)) for side in (before, after)))
    room -= width("".join(marked))
    before = _shorten(before[::-1], max(room // 2, room - width("".join(after))))[::-1]
    after = _shorten(after, room - width("".join(before)))
    return FittedLine("".join(before), "".join(marked), "".join(after))


def width(text: str) -> int:
    """The columns that printable text takes on a terminal."""
    return len(text) if text.isascii() else sum(map(_character_width, text))


def _character_width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1


def _shorten(cells: list[str], room: int) -> list[str]:
    if width("".join(cells)) <= room:
        return cells
    kept = []
    for cell in cells:
        room -= width(cell)
        if room < len(_ELLIPSIS):
            break
        kept.append(cell)
    return [*kept, _ELLIPSIS]
