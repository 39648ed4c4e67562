"""Rewrites that follow from the change itself: what it did to a name is done to the words that spell the name."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple

from docchecker_lint.comments.claim import Piece
from docchecker_lint.evidence import values
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.opposites import OPPOSITES
from docchecker_lint.evidence.stems import parts_of, stem, stems_of
from docchecker_lint.fix.generator.wording import edited
from docchecker_lint.fix.renaming import OPENING_MARKUP, starts_with_a_vowel
from docchecker_lint.fix.repair import Edit
from docchecker_lint.fix.respelling import respelled
from docchecker_lint.source.code import WORD, Kind, Token

_MOST_NAMES_OF_AN_EDIT = 30


class _Swap(NamedTuple):
    old: str
    new: str


def _aligned(old: list[str], new: list[str]) -> Iterator[_Swap]:
    for tag, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag == "replace" and j - i == m - k:
            yield from map(_Swap, old[i:j], new[k:m])
        elif tag == "replace":
            yield from (_Swap(a, b) for a in old[i:j] for b in get_close_matches(a, new[k:m], 1, 0.5) or new[k:m][:1])


def _may_be_named(token: Token) -> bool:
    is_a_word = token.kind is not Kind.KEYWORD and re.fullmatch(r'"?\w\w+"?|\d', token.text)
    return bool(is_a_word or values.literal(token.text)) and bool(stems_of(token.text))


def _type_names(declared: str) -> list[str]:
    return ["array"] * ("[]" in declared) + [
        name for name in WORD.findall(declared) if stem(name.lower()) and name != "final"
    ]


def _swaps(change: Change) -> Iterator[_Swap]:
    """Those of the signature come first."""
    yield from _aligned(*(_type_names(code.signature.return_type) for code in (change.old, change.new)))
    for name, before in change.parameters.old.items():
        if (now := change.parameters.now(name)) and now.name:
            yield _Swap(name, now.name)
            yield from _aligned(_type_names(before.type), _type_names(now.type))
    yield _Swap(change.older.name, change.function.name)
    for edit in change.edits:
        old, new = (
            [token.text.strip('"') for token in tokens if _may_be_named(token)][:_MOST_NAMES_OF_AN_EDIT]
            for tokens in (change.old.tokens[edit.old], change.new.tokens[edit.new])
        )
        yield from (swap for swap in _aligned(old, new) if swap.old not in change.new.words or values.literal(swap.old))
    appeared = {part for name in change.new.words - change.old.words for part in parts_of(name)}
    yield from (_Swap(other, part) for part in sorted(appeared) for other in OPPOSITES.get(part, ()))


def _ways(passage: Piece, swap: _Swap) -> Iterator[list[Edit]]:
    """The name as it is, spelled out, and just the parts of it that changed."""
    places = re.finditer(rf"(?<!\w){re.escape(swap.old)}(?=s?(?!\w))", passage.text)
    yield [Edit.of(passage.cut(*match.span()), swap.new) for match in places]
    old, new = parts_of(swap.old), parts_of(swap.new)
    if not old or not new:
        return
    yield respelled(passage, old, new)
    for tag, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag != "equal" and i < j and any(map(stem, old[i:j])):
            yield respelled(passage, old[i:j], new[k:m])
            yield respelled(passage, old[j - 1 : j], new[k:m][-1:])
        elif tag == "insert":
            yield (
                respelled(passage, old[i : i + 1], new[k : m + 1])
                if i < len(old)
                else respelled(passage, old[-1:], new[k - 1 : m])
            )
    if old[-1] != new[-1]:
        yield respelled(passage, old[-1:], new[-1:])  # the last part says what kind of thing it is


def _with_articles(text: str, old: str) -> str:
    def agreed(match: re.Match[str]) -> str:
        return match[0] if match[0] in old else f"{match[1]}{'n' * starts_with_a_vowel(match[3])}{match[2]}{match[3]}"

    return re.sub(rf"\b([Aa])n?( (?:{OPENING_MARKUP})*)(\w+)", agreed, text)


def _touches(edits: list[Edit], stale: Sequence[Piece]) -> bool:
    return any(edit.start < piece.end and piece.start < edit.end for edit in edits for piece in stale)


def _edits(subject: Subject, passage: Piece, stale: Sequence[Piece]) -> Iterator[list[Edit]]:
    if isinstance(subject, Change):
        swaps = [swap for swap in dict.fromkeys(_swaps(subject)) if swap.old != swap.new]
    else:
        names = sorted(subject.new.names)
        swaps = [_Swap(piece.text, name) for piece in stale for name in get_close_matches(piece.text, names, 2)]
    ways = [edits for swap in swaps for edits in _ways(passage, swap) if edits]
    gone = subject.gone_names if isinstance(subject, Change) else set()
    others = [edit for swap in swaps if swap.old in gone for edit in next(filter(None, _ways(passage, swap)), [])]
    for edits in ways:
        if _touches(edits, stale):
            yield edits + [e for e in others if not any(e.start < own.end and own.start < e.end for own in edits)]
            yield edits


def substitutions(subject: Subject, passage: Piece, stale: Sequence[Piece]) -> list[str]:
    """The more direct first."""
    old = edited(passage, [])
    return [*dict.fromkeys(_with_articles(edited(passage, edits), old) for edits in _edits(subject, passage, stale))]
