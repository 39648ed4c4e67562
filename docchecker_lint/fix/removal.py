"""Cuts entries out of a doc, with the headings and blank lines that only they needed."""

import re

from docchecker_lint.comments import sections, tags
from docchecker_lint.comments.claim import Claim, Piece
from docchecker_lint.comments.scanner import Doc
from docchecker_lint.fix.repair import Edit, NoFixError, line_end, line_start

_UNDERLINE = re.compile(r"\n[ \t]*[-=~^]{3,}[ \t]*(?=\n|\Z)")
_RUNS_ON = re.compile(
    r"[a-z,][ \t]*\n[ \t]*[a-z]+ [a-z]+ [a-z][^:\n]*\.[ \t]*$", re.MULTILINE
)  # an unindented last line
_FURTHER_TAG = re.compile(r"\s[@\\](?:param|returns?|throws)\s")


def _next_text(text: str, index: int) -> int:
    return len(text) - len(text[index:].lstrip())


def _indent(text: str, index: int) -> int:
    start = line_start(text, index)
    return len(text[start : _next_text(text, start)].expandtabs())


def _opens_section(text: str, index: int) -> bool:
    end = line_end(text, index)
    return sections.heading(text[index:end].strip(), bool(_UNDERLINE.match(text, end))) is not None


def extent(doc: Doc, claim: Claim) -> Edit:
    """An entry with the notes and examples that are indented below it."""
    text, (start, end) = doc.text, (claim.whole.start, claim.whole.end)
    indent = _indent(text, start)
    runs_on = claim.whole.text.startswith(":") and "\n" in claim.whole.text and _indent(text, end) <= indent
    if _FURTHER_TAG.search(claim.whole.text) or (runs_on and line_start(text, start)):
        raise NoFixError  # it holds words that may belong to something else
    entries = {other.whole.start for other in doc.claims if other.names or other.about is claim.about}
    while (following := _next_text(text, end)) < len(text) and "\n" in text[end:following]:
        is_own = _indent(text, following) > indent + 1 and not tags.opens_entry(text[following:])
        is_own = is_own or bool(_RUNS_ON.match(text, end - 1))
        if not is_own or following in entries or not line_start(text, start):
            break
        end = len(text[: line_end(text, following)].rstrip())
    return Edit(start, end)


def _joined(text: str, cuts: list[Edit]) -> list[Edit]:
    runs: list[Edit] = []
    for cut in sorted(cuts):
        if runs and not text[runs[-1].end : cut.start].strip():
            runs[-1] = Edit(runs[-1].start, max(runs[-1].end, cut.end))
        else:
            runs.append(cut)
    return runs


def _heading_above(text: str, index: int) -> int | None:
    """Where a heading starts, if nothing stands between it and an index."""
    end = len(text[:index].rstrip())
    start = line_start(text, end)
    is_underlined = bool(start and _UNDERLINE.match(text, start - 1))
    if is_underlined:
        start, end = line_start(text, start - 1), start - 1
    line = text[start:end].strip()
    heading = sections.heading(line, is_underlined)
    return _next_text(text, start) if heading and not line[heading[2] :].strip() else None


def _with_emptied_heading(doc: Doc, cut: Edit) -> Edit:
    text = doc.text
    heading, following = _heading_above(text, cut.start), _next_text(text, cut.end)
    if heading is None:
        return cut
    if following < len(text) and not _opens_section(text, following) and not tags.opens_entry(text[following:]):
        about = next((claim.about for claim in doc.claims if claim.whole.end > cut.start), None)
        is_entry = any(claim.whole.start == following and claim.about is about for claim in doc.claims)
        is_outdented = _indent(text, following) < _indent(text, cut.start)
        is_set_apart = text.count("\n", cut.end, following) > 1 and _indent(text, following) <= _indent(text, heading)
        if is_entry or not (is_outdented or is_set_apart):
            return cut
    elif tags.opens_entry(text[following:]) and tags.opens_entry(text[cut.start :]):
        return cut  # the heading is over a list of tags
    return Edit(heading, cut.end)


def _with_gap(text: str, cut: Edit) -> Edit:
    """Of the gaps on either side, the wider stays, since it parts what is left."""
    previous, following = len(text[: cut.start].rstrip()), _next_text(text, cut.end)
    above, below = text.count("\n", previous, cut.start), text.count("\n", cut.end, following)
    if not previous:
        return Edit(cut.start, following)
    is_first_of_section = _heading_above(text, cut.start) is not None
    if following == len(text) or (below >= above and not is_first_of_section):
        return Edit(previous, cut.end)
    if above and below:
        return Edit(line_start(text, cut.start), line_start(text, following))
    return Edit(cut.start, following)


def without_entries(doc: Doc, claims: list[Claim]) -> list[Edit]:
    entries = _joined(doc.text, [extent(doc, claim) for claim in claims])
    cuts = _joined(doc.text, [_with_emptied_heading(doc, entry) for entry in entries])
    return [_with_gap(doc.text, cut) for cut in cuts]


def without_names(doc: Doc, claim: Claim, gone: list[Piece]) -> list[Edit]:
    """For an entry of several names, of which some stay."""
    spans = []
    for name in claim.names:
        marks = re.search(r"(?:\w+(?:\.|::)|:\w+:|[`+*$~\\])*$", doc.text[claim.whole.start : name.start])
        closing = re.match(r"[`+]*", doc.text[name.end :])
        assert marks
        assert closing
        tag = 0 if marks.start() or not tags.opens_entry(claim.whole.text) else len(marks[0])
        spans.append(Edit(name.start - len(marks[0]) + tag, name.end + closing.end()))
    first_kept = next(index for index, name in enumerate(claim.names) if name not in gone)
    later = (index for index, name in enumerate(claim.names) if name in gone and index > first_kept)
    leading = [Edit(spans[0].start, spans[first_kept].start)] if first_kept else []
    return leading + [Edit(spans[index - 1].end, spans[index].end) for index in later]
