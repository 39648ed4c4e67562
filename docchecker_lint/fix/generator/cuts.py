"""Ways to take a mention out of a sentence, and leave a sentence."""

import re
from collections.abc import Iterator, Sequence

from docchecker_lint.comments.claim import Piece
from docchecker_lint.fix.generator.wording import edited
from docchecker_lint.fix.repair import Edit

_OPENER = re.compile(
    r",?\s+(?:(?:that|which) (?:is|are) \w+ (?:by|in|to)|with respect to|according to|(?:based|depending) on"
    r"|(?:\w+ed|given|taken) (?:by|in|to|from|with|on)|up to|with|using|if|when|for|from|in|by|via|at|on)\s"
)
_FILLER = r"(?:(?:the|an?|given|specified|provided|passed|supplied|optional)\s+)*"
_OPENING = r"""(?:[`|+*'"\[]+|[@\\][apc] |[@$]|\{@code |<(?:code|c|tt)>|<(?:paramref name|see cref)=")?"""
_CLOSING = r"""(?:[`|+*'"\]}]+|</\w+>|" ?/>)?"""
_NAMED_THING = re.compile(rf"{_FILLER}(?:[a-z]+\s+)?{_OPENING}")
_TO_THE_END = re.compile(
    rf"{_CLOSING}(?:\s+(?:parameter|argument|flag|option))?(?=\.?\s*(?:</\w+>)?\Z|[,;]\s+[a-z]+ [a-z])"
)
_NEEDS_MORE = re.compile(r"(?i)(?:\b(?:be|is|are|was|try|not|only|and|or)|\w{3}(?:ed|ing))\Z|\A\W*(?:\w+\W+)?\w*\Z")
_ITEM = rf"{_OPENING}\w+{_CLOSING}"


def _phrases(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Such as "using the given `client`", where it ends a clause. The longest comes first."""
    if rest := _TO_THE_END.match(text, end):
        for opener in _OPENER.finditer(text, 0, start):
            if _NAMED_THING.fullmatch(text, opener.end(), start) and not _NEEDS_MORE.search(text[: opener.start()]):
                yield opener.start(), rest.end()


def _items(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """One of "`a`, `b`, `c`", or the last of "the `a` and the `b`"."""
    if listed := re.search(rf"\w{_CLOSING}(,\s+{_ITEM})?(,\s+)({_OPENING})\Z", text[:start]):
        more = re.compile(rf"{_CLOSING}(?=,\s+{_ITEM}[,)])").match(text, end)
        last = re.compile(rf"{_CLOSING}(?=[)|]|\.?\Z)").match(text, end) if listed[1] else None
        if rest := more or last:
            yield listed.start(2), rest.end() if listed[3] else end
    elif (paired := re.search(rf"\s+and\s+{_FILLER}{_OPENING}\Z", text[:start])) and "," not in text[:start]:
        yield from ((paired.start(), rest.end()) for rest in [_TO_THE_END.match(text, end)] if rest)


def cuts(passage: Piece, stale: Sequence[Piece]) -> list[str]:
    text, start, end = passage.text, stale[0].start - passage.start, stale[-1].end - passage.start
    spans = [*_items(text, start, end), *_phrases(text, start, end)]
    return [edited(passage, [Edit(passage.start + first, passage.start + last)]) for first, last in spans[:1]]
