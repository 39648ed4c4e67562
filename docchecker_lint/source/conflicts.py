"""Unresolved merge conflicts, which would otherwise derail a grammar far beyond their own lines."""

import re

from docchecker_lint.languages.signature import Span

_MARKER = re.compile(rb"(?m)^(?:<{7}|\|{7}|={7}|>{7})(?: .*)?$")


def keep_our_side(source: bytes) -> tuple[bytes, list[Span]]:
    """The source with the markers and the other sides blanked, and where the conflicts are."""
    if b"<<<<<<<" not in source:
        return source, []
    buffer, conflicts = bytearray(source), []
    markers: list[re.Match[bytes]] = []
    for marker in _MARKER.finditer(source):
        markers = [marker] if marker[0].startswith(b"<") else markers and [*markers[:2], marker]
        if marker[0].startswith(b">") and len(markers) == 3:
            opening, end_of_ours, closing = markers
            for start, end in (opening.span(), (end_of_ours.start(), closing.end())):
                buffer[start:end] = re.sub(rb".", b" ", source[start:end])
            conflicts.append(Span(opening.start(), closing.end()))
            markers = []
    return bytes(buffer), conflicts
