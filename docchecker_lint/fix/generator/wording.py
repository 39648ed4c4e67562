"""A claim as one line of text for the generator, and the way back from its answer to edits of the doc."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from docchecker_lint.comments.claim import Claim, Piece
from docchecker_lint.fix.repair import Edit, applied

_LONGEST_PASSAGE = 28  # words
_LEAD = 10


def one_line(text: str) -> str:
    return " ".join(text.split())


def plain(text: str) -> str:
    """Less case and punctuation."""
    return " ".join(re.findall(r"\w+", text.lower()))


def spaced_words(piece: Piece) -> list[Piece]:
    return [piece.cut(*match.span()) for match in re.finditer(r"\S+", piece.text)]


def passage_of(claim: Claim, stale: Sequence[Piece]) -> Piece:
    """The claim or, if that is long, the part of it around the first stale words."""
    whole, words = claim.whole, spaced_words(claim.whole)
    marked = next((index for index, word in enumerate(words) if word.end > min(p.start for p in stale)), 0)
    first = max(0, min(marked - _LEAD, len(words) - _LONGEST_PASSAGE))
    kept = words[first : first + _LONGEST_PASSAGE]
    return whole.cut(kept[0].start - whole.start, kept[-1].end - whole.start)


def edited(piece: Piece, edits: Sequence[Edit]) -> str:
    """A piece on one line, after those edits of the doc that lie within it."""
    inside = (edit for edit in edits if piece.start <= edit.start and edit.end <= piece.end)
    return one_line(applied(piece.text, [Edit(a - piece.start, b - piece.start, text) for a, b, text in inside]))


def edits_to(piece: Piece, text: str) -> list[Edit]:
    """The fewest whole words that turn a piece into a text, so that its line breaks stay where they are."""
    old, new, edits = spaced_words(piece), text.split(), []
    for tag, i, j, k, m in SequenceMatcher(None, [word.text for word in old], new, autojunk=False).get_opcodes():
        words = " ".join(new[k:m])
        if tag == "replace" and j - i == m - k:
            edits += [Edit.of(*pair) for pair in zip(old[i:j], new[k:m], strict=True)]
        elif tag == "replace":
            edits.append(Edit(old[i].start, old[j - 1].end, words))
        elif tag == "insert":
            at = old[i - 1].end if i else old[0].start
            edits.append(Edit(at, at, f" {words}" if i else f"{words} "))
        elif tag == "delete" and j < len(old) and (not i or old[j].start == old[j - 1].end + 1):
            edits.append(Edit(old[i].start, old[j].start))
        elif tag == "delete":
            edits.append(Edit(old[i - 1].end if i else old[0].start, old[j - 1].end))
    return edits
