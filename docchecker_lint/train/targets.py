"""What each claim of an example should teach."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from docchecker_lint.comments.claim import Piece
from docchecker_lint.model.marks import Mark
from docchecker_lint.model.question import Question
from docchecker_lint.train.sample import Sample, Source

Spans = Sequence[tuple[int, int]]
# About half of the claims that an author rewrote along with the code that they name were really stale.
_REWRITTEN = 0.5


def _overlaps(piece: Piece, spans: Spans) -> bool:
    return any(start < piece.end and piece.start < end for start, end in spans)


def dropped_words(old_doc: str, new_doc: str) -> Spans:
    """Where the words stand that the author's edit took out of a doc."""
    old = [*re.finditer(r"\w+", old_doc)] if old_doc != new_doc else []
    matcher = SequenceMatcher(None, [word[0] for word in old], re.findall(r"\w+", new_doc), autojunk=False)
    return [word.span() for tag, a, b, _, _ in matcher.get_opcodes() if tag != "equal" for word in old[a:b]]


def known(question: Question, source: Source, stale: Spans, dropped: Spans = (), is_stale: bool = False) -> Sample:
    """For a doc whose stale places are known. `is_stale` says that there may be more of them."""
    if not _overlaps(question.claim.whole, stale):
        is_doubtful = is_stale and (_overlaps(question.claim.whole, dropped) or bool(question.features[-1]))
        return Sample.of(question, source, None if is_doubtful else 0, [0] * len(question.pieces))
    quoted = [_overlaps(piece, stale) for piece in question.pieces]
    # A label quotes a phrase; the author's edit often narrows that to the very words.
    narrowed = [
        is_quoted and _overlaps(piece, dropped) for is_quoted, piece in zip(quoted, question.pieces, strict=True)
    ]
    return Sample.of(question, source, 1, narrowed if any(narrowed) else quoted if any(quoted) else ())


def weak(question: Question, objected: Spans, dropped: Spans) -> Sample:
    if _overlaps(question.claim.whole, objected) or not _overlaps(question.claim.whole, dropped):
        return known(question, Source.WEAK, objected)
    words = zip(question.pieces, question.claim_words, strict=True)
    telling = [
        _overlaps(piece, dropped) and bool(word.marks & (Mark.VANISHED | Mark.GONE_NAME)) for piece, word in words
    ]
    return Sample.of(question, Source.WEAK, _REWRITTEN if any(telling) else None, telling)
