"""Blanks comment markers, keeping every other character where it is."""

import re

_DOCSTRING = re.compile(r"""([A-Za-z]{0,2}("{3}|'{3}|["']))(.*)\2""", re.DOTALL)
# A line may open with `*stressed*` or `**bold**` words and no margin of stars.
_BLOCK_MARKERS = re.compile(r"\A/\*+[!-]?|(?<!\*)\*++/\Z|^[ \t]*\*++(?!/|\w+\*(?!/))(?!(?<=\*\*)\w)", re.MULTILINE)
_LINE_MARKERS = re.compile(r"^[ \t]*(?:/{2,}!?|#+|=begin\b|=end\b)", re.MULTILINE)


def spaces(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", match[0])


def without_markers(comment: str) -> str:
    if docstring := _DOCSTRING.fullmatch(comment):
        return " " * len(docstring[1]) + docstring[3] + " " * len(docstring[2])
    return (_BLOCK_MARKERS if comment.startswith("/*") else _LINE_MARKERS).sub(spaces, comment)
