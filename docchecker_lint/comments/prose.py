"""Splits running text into sentences."""

import re
from collections.abc import Iterator

from docchecker_lint.comments.claim import About, Claim, Piece

_NOT_AN_ABBREVIATION = r"(?<!\be\.g.)(?<!\bi\.e.)(?<!\betc.)(?<!\bvs.)(?<!\..)"
_SENTENCE_END = re.compile(rf"[.!?]{_NOT_AN_ABBREVIATION}(?=\s++[^a-z]|[ \t]*+\n\s*\n|  )|[\u3002\uff01\uff1f]")
_HISTORY = re.compile(
    r"(?i)\b(?=[acdfnpruw])"  # the first letters of what follows, which spares trying each at every word
    r"(?:formerly|renamed (?:from|to)|used to (?:be|take|return|raise|throw)|was (?:called|named|removed|renamed)"
    r"|(?:changed|added|removed|new|deprecated) (?:in|since) (?:version|v?\d)|previously (?:called|named|known))"
    r"|\A(?:deprecated|todo|fixme|xxx|hack)\b"
)


def sentences(paragraph: Piece, about: About = About.PROSE, names: tuple[Piece, ...] = ()) -> Iterator[Claim]:
    start = 0
    for end in [*(match.end() for match in _SENTENCE_END.finditer(paragraph.text)), len(paragraph.text)]:
        sentence, start = paragraph.cut(start, end), end
        if re.search(r"\w", sentence.text):
            yield Claim(About.ASIDE if _HISTORY.search(sentence.text) else about, sentence, sentence, names)
