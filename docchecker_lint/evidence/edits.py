"""The stretches of tokens in which two versions of a function differ."""

from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from docchecker_lint.source.code import Token

_LARGEST_TOKEN_DIFF = 90_000  # tokens before times tokens after; past this, a stretch counts as replaced whole
_LARGEST_LINE_DIFF = 4_000_000


class Edit(NamedTuple):
    old: slice
    new: slice


def _differences(old: list[object], new: list[object], limit: int) -> list[tuple[int, int, int, int]]:
    shortest = min(len(old), len(new))
    head = next((i for i in range(shortest) if old[i] != new[i]), shortest)
    tail = next((i for i in range(shortest - head) if old[-1 - i] != new[-1 - i]), shortest - head)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(old) * len(new) > limit:
        return [(head, head + len(old), head, head + len(new))]
    opcodes = SequenceMatcher(None, old, new, autojunk=len(new) > 400).get_opcodes()
    return [(head + a, head + b, head + c, head + d) for tag, a, b, c, d in opcodes if tag != "equal"]


def _line_starts(tokens: list[Token], source: bytes) -> list[int]:
    """The index of the first token of each line, and last the number of tokens."""
    breaks = (i for i, (a, b) in enumerate(pairwise(tokens), 1) if source.find(b"\n", a.span.end, b.span.start) >= 0)
    return [0, *breaks, len(tokens)]


def edits_between(old: list[Token], old_source: bytes, new: list[Token], new_source: bytes) -> list[Edit]:
    """Lines first and tokens within them, which is quicker than tokens alone and aligns as a reader would."""
    old_texts: list[object] = [token.text for token in old]
    new_texts: list[object] = [token.text for token in new]
    old_starts, new_starts = _line_starts(old, old_source), _line_starts(new, new_source)
    old_lines: list[object] = [tuple(old_texts[a:b]) for a, b in pairwise(old_starts)]
    new_lines: list[object] = [tuple(new_texts[a:b]) for a, b in pairwise(new_starts)]
    edits = []
    for a, b, c, d in _differences(old_lines, new_lines, _LARGEST_LINE_DIFF):
        left, right = old_starts[a], new_starts[c]
        inner = _differences(old_texts[left : old_starts[b]], new_texts[right : new_starts[d]], _LARGEST_TOKEN_DIFF)
        edits += [Edit(slice(left + e, left + f), slice(right + g, right + h)) for e, f, g, h in inner]
    return edits
