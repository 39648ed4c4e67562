"""A doc comment and its claims."""

import re
from functools import cached_property

from docchecker_lint.comments import xml
from docchecker_lint.comments.blocks import BlockReader
from docchecker_lint.comments.claim import About, Claim, Piece, TypeStyle
from docchecker_lint.comments.markers import without_markers
from docchecker_lint.languages.signature import Span

_DEFERS = re.compile(
    r"(?i)inheritdoc|[@\\](?:copydoc|copydetails|overload|!macro|!method)\b|<include\b|\(see [\w#.:]+\)"
)


class Doc:
    def __init__(self, written: str, offset: int, style: TypeStyle) -> None:
        self.written = written
        self._offset = offset
        self._style = style

    @cached_property
    def text(self) -> str:
        return without_markers(self.written)

    @cached_property
    def wording(self) -> str:
        return " ".join(self.text.split())

    @cached_property
    def claims(self) -> list[Claim]:
        found = xml.read_elements(self.text) if xml.is_xml(self.text) else BlockReader(self.text, self._style).claims()
        return [claim for claim in found if claim.about is not About.ASIDE]

    @property
    def defers(self) -> bool:
        """Whether part of the doc stands elsewhere, or it describes another signature than the code's."""
        return _DEFERS.search(self.text) is not None

    def span(self, piece: Piece) -> Span:
        def offset(index: int) -> int:
            return self._offset + len(self.written[:index].encode("utf-8", "surrogateescape"))

        return Span(offset(piece.start), offset(piece.end))
