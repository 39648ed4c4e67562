"""A doc comment and its claims."""

import re
from functools import cached_property

from docchecker_lint.comments.claim import About, Claim, Piece, TypeStyle
from docchecker_lint.comments.markers import without_markers
from docchecker_lint.languages.signature import Span

_DEFERS = re.compile(r"inheritdoc|[@\\](?:copydoc|copydetails|overload|!macro|!method)\b|<include\b|\(see [\w#.:]+\)")
_XML = re.compile(r"<(?:summary|remarks|returns|inheritdoc|param name|typeparam name|exception cref)\b")


class Doc:
    def __init__(self, written: str, offset: int, style: TypeStyle, is_indirect: bool = False) -> None:
        self.written = written
        self._offset = offset
        self._style = style
        self._is_indirect = is_indirect

    @cached_property
    def text(self) -> str:
        return without_markers(self.written)

    @cached_property
    def wording(self) -> str:
        return " ".join(self.text.split())

    @cached_property
    def _parts(self) -> list[Claim]:
        # Imported late, since most commits change no documented function and need none of their patterns.
        from docchecker_lint.comments.blocks import BlockReader
        from docchecker_lint.comments.xml import read_elements

        return [*(read_elements(self.text) if _XML.search(self.text) else BlockReader(self.text, self._style).claims())]

    @cached_property
    def claims(self) -> list[Claim]:
        return [claim for claim in self._parts if claim.about is not About.ASIDE]

    @property
    def asides(self) -> list[Claim]:
        return [claim for claim in self._parts if claim.about is About.ASIDE]

    @cached_property
    def defers(self) -> bool:
        """Whether part of the doc stands elsewhere, or it describes another signature than the code's."""
        return self._is_indirect or _DEFERS.search(self.text.lower()) is not None

    def span(self, piece: Piece) -> Span:
        def offset(index: int) -> int:
            return self._offset + len(self.written[:index].encode("utf-8", "surrogateescape"))

        return Span(offset(piece.start), offset(piece.end))
