"""Keeps a doc's columns and its wrapping width when words change their length."""

import re

from docchecker_lint.comments.claim import About, Claim, TypeStyle
from docchecker_lint.comments.scanner import Doc
from docchecker_lint.fix.repair import Edit, applied, line_end, line_start

_USUAL_WIDTHS = (79, 80, 88, 100, 120)
_GAP = re.compile(r"(\S*)( +)(?=\S)")
_UNBREAKABLE = re.compile(r"``.*?``|`.*?`|\{.*?\}|<.*?>|\".*?\"|[@\\]\w+ \w")
_MOST_LINES_MOVED = 50


def realigned(doc: Doc, edit: Edit) -> list[Edit]:
    """The edit, and the padding that keeps the next column under those of the other entries."""
    text, growth = doc.text, len(edit.text) - (edit.end - edit.start)
    entries = [claim for claim in doc.claims if claim.about not in (About.PROSE, About.EXAMPLE)]
    gap = _GAP.match(text, edit.end)
    if gap is None or not any(c.whole.start <= edit.start < c.description.start for c in entries):
        return [edit]
    own = line_start(text, edit.start)
    column = gap.end() - own
    others = (text[(start := line_start(text, c.whole.start)) : line_end(text, start)] for c in entries)
    padded = [line for line in others if re.fullmatch(r". \S", line[column - 2 : column + 1])]
    if len(padded) < 2 or not any(line[column - 2] == " " for line in padded):
        return [edit]
    return [edit, Edit(*gap.span(2), " " * max(1, len(gap[2]) - growth))]


def _claim_at(doc: Doc, index: int) -> Claim | None:
    claims = (claim for claim in doc.claims if claim.about is not About.EXAMPLE)
    return next((claim for claim in claims if claim.description.start <= index < claim.description.end), None)


def _break(doc: Doc, start: int, room: int) -> list[Edit]:
    """Moves what overflows a line of wrapped text down. A line that never was wrapped stays whole."""
    text, end = doc.text, line_end(doc.text, start)
    line = text[start:end].rstrip()
    joined = _UNBREAKABLE.sub(lambda match: "x" * len(match[0]), line)
    spaces = [match.start() for match in re.finditer(r"(?<=\S) (?=[\w(])(?!\d+[.)])", joined) if match.start() <= room]
    claim = _claim_at(doc, start + spaces[-1]) if spaces else None
    if claim is None or doc.written[start + len(line) : end].strip():
        return []
    space, margin = start + spaces[-1], len(line) - len(line.lstrip())
    below = re.compile(r"\n[ \t]*(?=[\w(`{])").match(text, end)
    if below and (following := _claim_at(doc, below.end())):
        is_same_paragraph = following.about is claim.about is About.PROSE and len(below[0]) - 1 == margin
        if following == claim or is_same_paragraph:
            return [Edit(space, end), Edit(below.end(), below.end(), doc.written[space + 1 : end].strip() + " ")]
    if claim.whole.start < start:
        return [Edit(space, space + 1, "\n" + doc.written[start : start + margin])]
    return []


def _widths(doc: Doc, column: int) -> list[int]:
    return [len(line.expandtabs(4)) for line in (" " * column + doc.written).split("\n")]


def width_of(doc: Doc, column: int) -> int | None:
    """The least of the usual widths that holds a doc whose first line starts at `column`."""
    return next((width for width in _USUAL_WIDTHS if width >= max(_widths(doc, column))), None)


def rewrapped(old: Doc, written: str, style: TypeStyle, column: int) -> str:
    new, limit = Doc(written, 0, style), width_of(old, column)
    for _ in range(_MOST_LINES_MOVED if limit else 0):
        lines = zip(re.finditer(r"(?m)^.*", new.written), _widths(new, column), strict=True)
        long = ((line, width - limit) for line, width in lines if limit and width > limit)
        edits = next(filter(None, (_break(new, line.start(), len(line[0]) - excess) for line, excess in long)), None)
        if edits is None:
            break
        new = Doc(applied(new.written, edits), 0, style)
    return new.written
