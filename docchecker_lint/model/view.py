"""The code as the encoder sees it: changed lines with both versions merged, and what became of each stem."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.opposites import OPPOSED_STEMS
from docchecker_lint.evidence.stems import parts_of, stem, stems_of
from docchecker_lint.languages.signature import Span
from docchecker_lint.model.features import CONDITIONS
from docchecker_lint.model.marks import Mark
from docchecker_lint.source.code import Code, Kind, Token

CHANGED = Mark.REMOVED | Mark.ADDED
_UNINFORMATIVE = frozenset(["(", ")", "{", "}", ",", ".", ":", "::", "->", "self", "this"])
_ENDS_CONDITION = frozenset(["{", ":", ";", "return", "raise", "throw", "then", "end"])
_CONDITION_TOKENS = 14
_CONTEXT_WORDS = 6
_LONGEST_LINE = 28
_LONGEST_STRING = 8


class Word(NamedTuple):
    text: str
    marks: int


class Line(NamedTuple):
    words: list[Word]
    stems: frozenset[str]
    changed_stems: frozenset[str]
    marks: int  # of all its words together
    span: Span  # of its change, in the older version if it only lost words


class CodeView(NamedTuple):
    name: list[Word]
    lines: list[Line]
    stem_marks: dict[str, int]


def _stems(tokens: Iterable[Token]) -> Counter[str]:
    return Counter(stem for token in tokens for stem in stems_of(token.text))


def _condition_stems(code: Code) -> frozenset[str]:
    """Roughly: the few tokens after each word that opens a condition."""
    texts = code.fingerprint
    opened = (texts[i + 1 : i + _CONDITION_TOKENS] for i, text in enumerate(texts) if text in CONDITIONS)
    tested = (takewhile(lambda text: text not in _ENDS_CONDITION, tokens) for tokens in opened)
    return frozenset(one for tokens in tested for text in tokens for one in stems_of(text))


def _site_stems(code: Code) -> dict[int, frozenset[str]]:
    signature = code.signature
    return {
        Mark.LEFT_SIGNATURE: stems_of(" ".join(f"{p.name} {p.type} {p.default}" for p in signature.parameters)),
        Mark.LEFT_RETURN_TYPE: stems_of(signature.return_type),
        Mark.LEFT_RETURNS: stems_of(" ".join(site.text for site in code.returns)),
        Mark.LEFT_RAISES: stems_of(" ".join(site.text for site in code.raises + code.declared_raises)),
        Mark.LEFT_CONDITIONS: _condition_stems(code),
        Mark.LEFT_STRINGS: frozenset(_stems(token for token in code.tokens if token.kind is Kind.STRING)),
        Mark.LEFT_CALLS: frozenset(one for name in code.calls for one in stems_of(name)),
    }


def _parameter_stems(change: Change) -> Iterator[tuple[int, frozenset[str]]]:
    for name, before in change.parameters.old.items():
        now = change.parameters.now(name)
        if now is None:
            yield Mark.OF_REMOVED_PARAMETER, stems_of(f"{name} {before.type}")
            continue
        yield Mark.OF_RENAMED_PARAMETER, stems_of(name) - stems_of(now.name)
        if before.type and now.type and before.type.split() != now.type.split():
            yield Mark.OF_RETYPED_PARAMETER, stems_of(name)
        if before.default and before.default != now.default:
            yield Mark.OF_NEW_DEFAULT, stems_of(f"{name} {before.default}") - stems_of(now.default)


def _stem_groups(subject: Subject) -> Iterator[tuple[int, Iterable[str]]]:
    now, named, sites_now = _stems(subject.new.tokens), stems_of(subject.function.name), _site_stems(subject.new)
    yield from ((Mark.IN_CODE, now), (Mark.IN_FUNCTION_NAME, named))
    yield Mark.STEM_IN_SIGNATURE, sites_now[Mark.LEFT_SIGNATURE] | sites_now[Mark.LEFT_RETURN_TYPE]
    if not isinstance(subject, Change):
        return
    before, sites_before = _stems(subject.old.tokens), _site_stems(subject.old)
    vanished, appeared = before.keys() - now.keys(), now.keys() - before.keys()
    yield from ((mark, stems - sites_now[mark]) for mark, stems in sites_before.items())
    yield from ((Mark.VANISHED, vanished), (Mark.APPEARED, appeared))
    yield from ((Mark.RARER, before - now), (Mark.COMMONER, now - before))
    yield Mark.LEFT_FUNCTION_NAME, stems_of(subject.older.name) - named
    yield Mark.OPPOSED, {other for one in appeared for other in OPPOSED_STEMS.get(one, ())}
    yield Mark.JOINED_CONDITIONS, sites_now[Mark.LEFT_CONDITIONS] - sites_before[Mark.LEFT_CONDITIONS]
    yield from _parameter_stems(subject)
    if vanished & stems_of(subject.doc.text):  # reading the helpers is slow
        yield Mark.STEM_IN_HELPER, vanished & {one for word in subject.helper_words for one in stems_of(word)}


def _stem_marks(subject: Subject) -> dict[str, int]:
    marks: dict[str, int] = {}
    for mark, stems in _stem_groups(subject):
        for one in stems:
            marks[one] = marks.get(one, 0) | mark
    return marks


def _token_marks(code: Code, source: bytes) -> list[int]:
    marks, end = [], 0
    returned = iter(sorted(site.span for site in code.returns))
    current = next(returned, None)
    for token in code.tokens:
        while current and current.end <= token.span.start:
            current = next(returned, None)
        mark = Mark.CODE | Mark.IN_STRING * (token.kind is Kind.STRING)
        mark |= Mark.IN_SIGNATURE * (code.body is None or token.span.start < code.body.start)
        mark |= Mark.IN_RETURN * bool(current and current.start <= token.span.start)
        marks.append(mark | Mark.STARTS_LINE * (not end or source.find(b"\n", end, token.span.start) >= 0))
        end = token.span.end
    return marks


def _merged(subject: Subject) -> Iterator[tuple[Token, int]]:
    new = list(zip(subject.new.tokens, _token_marks(subject.new, subject.function.file.source), strict=True))
    done = 0
    if isinstance(subject, Change):
        old = list(zip(subject.old.tokens, _token_marks(subject.old, subject.older.file.source), strict=True))
        for edit in subject.edits:
            yield from new[done : edit.new.start]
            yield from ((token, marks | Mark.REMOVED) for token, marks in old[edit.old])
            yield from ((token, marks | Mark.ADDED) for token, marks in new[edit.new])
            done = edit.new.stop
    yield from new[done:]


def _line(tokens: list[tuple[Token, int]], stem_marks: dict[str, int]) -> Line | None:
    words = [
        Word(part, marks & ~Mark.STARTS_LINE | stem_marks.get(stem(part), 0) & (Mark.VANISHED | Mark.APPEARED))
        for token, marks in tokens
        if token.text not in _UNINFORMATIVE
        for part in parts_of(token.text)[:_LONGEST_STRING] or (token.text[:3],)
    ]
    if not words:
        return None
    changed = [index for index, word in enumerate(words) if word.marks & CHANGED]
    stems = frozenset(stem(word.text) for word in words) - {""}
    changed_stems = frozenset(stem(words[index].text) for index in changed) - {""}
    if changed:
        words = words[max(0, changed[0] - _CONTEXT_WORDS) : changed[-1] + _CONTEXT_WORDS]
    words = [words[0]._replace(marks=words[0].marks | Mark.STARTS_LINE), *words[1:_LONGEST_LINE]]
    together = 0
    for _, marks in tokens:
        together |= marks
    side = Mark.ADDED if together & Mark.ADDED else together & Mark.REMOVED
    spans = [token.span for token, marks in tokens if marks & side == side]
    return Line(words, stems, changed_stems, together, Span(spans[0].start, spans[-1].end))


def view_of(subject: Subject) -> CodeView:
    stem_marks = _stem_marks(subject)
    grouped: list[list[tuple[Token, int]]] = []
    for token, marks in _merged(subject):
        if marks & Mark.STARTS_LINE or not grouped:
            grouped.append([])
        grouped[-1].append((token, marks))
    is_change = isinstance(subject, Change)
    if is_change:
        grouped = [tokens for tokens in grouped if any(marks & CHANGED for _, marks in tokens)]
    lines = [line for tokens in grouped if (line := _line(tokens, stem_marks))]
    for one in {one for line in lines for one in line.stems} if is_change else ():
        stem_marks[one] = stem_marks.get(one, 0) | Mark.ON_CHANGED_LINE
    name = [Word(part, Mark.CODE | Mark.IN_FUNCTION_NAME) for part in parts_of(subject.function.name)]
    return CodeView(name if is_change else [], lines, stem_marks)
