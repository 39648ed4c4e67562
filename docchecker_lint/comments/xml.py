"""XML docs, as C# writes them."""

import re
from collections.abc import Iterator

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.comments.markers import spaces
from docchecker_lint.comments.prose import sentences
from docchecker_lint.comments.tags import class_names

_ELEMENTS = {
    "summary": About.PROSE,
    "remarks": About.PROSE,
    "value": About.PROSE,
    "param": About.PARAMETER,
    "typeparam": About.TYPE_PARAMETER,
    "returns": About.RETURN,
    "exception": About.EXCEPTION,
    "example": About.EXAMPLE,
    "seealso": About.EXAMPLE,
}
_OPENING = re.compile(rf"""<({"|".join(_ELEMENTS)})\b(?:\s+(?:name|cref)\s*=\s*["'](?:T:|@)?([^"'<>]*)["'])?[^<>]*>""")
_LAYOUT = re.compile(r"</?(?:para|list|item|description|term|br|p|b|i)\b[^<>]*>|<code\b[^<>]*>[^<\n]*\n[^<]*</code>")


def read_elements(text: str) -> Iterator[Claim]:
    doc = Piece(_LAYOUT.sub(spaces, text), 0)
    openings = list(_OPENING.finditer(doc.text))
    for opening, limit in zip(openings, [*(later.start() for later in openings[1:]), len(text)], strict=False):
        closing = doc.text.find(f"</{opening[1]}>", opening.end(), limit)
        content = doc.cut(opening.end(), limit if closing < 0 else closing)
        whole = doc.cut(opening.start(), limit if closing < 0 else closing + len(opening[1]) + 3)
        about = _ELEMENTS[opening[1]]
        if about is About.PROSE:
            yield from sentences(content)
        else:
            named = doc.cut(*opening.span(2)) if opening[2] and about is not About.EXAMPLE else None
            yield Claim(about, whole, content, class_names(named)[:1])
