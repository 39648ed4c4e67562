"""One claim, its evidence and the lines of code that bear on it: what the encoder is asked about."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.evidence import values
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.mentions import Certainty, Mention, mentions
from docchecker_lint.evidence.shapes import SHAPE_OF_STEM, shapes_of
from docchecker_lint.evidence.stems import parts_of, stem, stems_of
from docchecker_lint.model import features
from docchecker_lint.model.marks import Mark
from docchecker_lint.model.view import CodeView, Line, Word, view_of

_CLAIM_WORD = re.compile(r"-?\d[\w.]*\w|\w+|[<>=!]=|[-<>=\[]")
_MARKUP = re.compile(r"</?\w+(?: (?:name|cref|langword)=)?|(?<=[\"/\w])>|\{@\w+|:\w+:(?=`)|\b\w++://\S+|(?<=\w)-|\s-\s")
_ARTICLES = frozenset(["the", "a", "an", "this", "its", "each", "any", "all", "new"])
_LONGEST_CLAIM = 40  # words
_LONGEST_CODE = 72
_LONGEST_SPELLING = 4
_LOST = Mark.GONE_NAME | Mark.GONE_PARAMETER | Mark.GONE_LITERAL | Mark.GONE_MEMBER | Mark.SPELLS_GONE_NAME
_LOST |= (
    Mark.VANISHED | Mark.LEFT_FUNCTION_NAME | Mark.OPPOSED | Mark.LOST_SHAPE | Mark.LEFT_OWN_TYPE | Mark.OF_NEW_DEFAULT
)
_MOVED = Mark.LEFT_SIGNATURE | Mark.LEFT_RETURN_TYPE | Mark.LEFT_RETURNS | Mark.LEFT_RAISES | Mark.APPEARED


class Question(NamedTuple):
    claim: Claim
    pieces: list[Piece]  # where each word of the claim stands in the doc
    claim_words: list[Word]
    code_words: list[Word]
    features: list[float]
    line: Line | None  # the one that bears on the claim most
    is_summary: bool = False  # it asks whether the claim is about this function at all


def _name_marks(subject: Subject, name: str, mention: Mention | None) -> int:
    marks = Mark.PARAMETER * any(parameter.name == name for parameter in subject.new.signature.parameters)
    certainty = mention.certainty if mention else Certainty.PLAIN
    marks |= Mark.SET_AS_CODE * (certainty in (Certainty.MARKED, Certainty.HINTED))
    if isinstance(subject, Change):
        old = subject.old
        member = mention.qualifier if mention else "", name
        marks |= Mark.GONE_PARAMETER * (name in subject.parameters.gone)
        marks |= Mark.GONE_MEMBER * (member in old.members and member not in subject.new.members)
        if name not in old.words or name in subject.new.words or not stems_of(name) or subject.is_respelled(name):
            return marks
        marks |= Mark.REPLACED * (name in subject.replacements) | Mark.IN_HELPER * (name in subject.helper_words)
        marks |= Mark.GONE_CALLEE * (name in old.calls) | Mark.GONE_LOCAL * (name in old.locals)
    elif certainty is Certainty.PLAIN or name in subject.new.words or values.literal(name):
        return marks
    return marks | Mark.GONE_NAME | Mark.GONE_FROM_FILE * (not subject.function.file.uses(name))


def _spelling_gone_names(change: Change, parts: list[str]) -> set[int]:
    stems = [*map(stem, parts)]
    runs = (
        range(start, start + size) for size in range(1, _LONGEST_SPELLING + 1) for start in range(len(stems) - size + 1)
    )
    return {index for run in runs if tuple(stems[run.start : run.stop]) in change.gone_spellings for index in run}


def _type_marks(before: str, now: str) -> dict[str, int]:
    """For each stem, what the declared type of the claim's own parameter or result tells of it."""
    marks = dict.fromkeys(stems_of(now), Mark.IN_OWN_TYPE)
    if before and now and before != now:
        marks |= dict.fromkeys(stems_of(before) - stems_of(now), Mark.LEFT_OWN_TYPE)
        lost = shapes_of(before) - shapes_of(now)
        marks |= {one: marks.get(one, 0) | Mark.LOST_SHAPE for one, shape in SHAPE_OF_STEM.items() if shape in lost}
    return marks


def _place_marks(subject: Subject, claim: Claim, piece: Piece, previous: str) -> int:
    """How a word stands in its sentence, which tells a name from plain English."""
    return (
        Mark.CAPITALISED * (bool(previous) and piece.text[0].isupper())
        | Mark.OPENS_DOC * (not previous and claim is subject.doc.claims[0])
        | Mark.AFTER_ARTICLE * (previous.lower() in _ARTICLES)
        | Mark.IN_STATED_TYPE * claim.is_in_type(piece)
    )


def _claim_words(subject: Subject, claim: Claim, view: CodeView) -> list[tuple[Piece, Word]]:
    whole = claim.whole
    mentioned = {mention.word.start: mention for mention in mentions(whole)}
    gone = subject.gone_literals if isinstance(subject, Change) else set()
    stated = (
        {i for p, value in values.stated_values(whole) if value in gone for i in range(p.start, p.end)} if gone else ()
    )
    words: list[tuple[Piece, Word]] = []
    typed = _type_marks(*features.own_types(subject, claim))
    for match in _CLAIM_WORD.finditer(_MARKUP.sub(lambda markup: " " * len(markup[0]), whole.text)):
        piece = whole.cut(*match.span())
        parts = parts_of(piece.text)
        marks = _name_marks(subject, piece.text, mentioned.get(piece.start))
        marks |= Mark.GONE_LITERAL * (piece.start in stated) | Mark.SHAPED * (len(parts) > 1)
        marks |= _place_marks(subject, claim, piece, words[-1][0].text if words else "")
        for part in ("-", *parts) if piece.text.startswith("-") else parts or (piece.text,):
            words.append((piece, Word(part, marks | view.stem_marks.get(stem(part), 0) | typed.get(stem(part), 0))))
    if isinstance(subject, Change) and subject.gone_spellings:
        for index in _spelling_gone_names(subject, [word.text for _, word in words]):
            piece, word = words[index]
            words[index] = piece, Word(word.text, word.marks | Mark.SPELLS_GONE_NAME)
    return words


def _window(words: list[tuple[Piece, Word]]) -> list[tuple[Piece, Word]]:
    """A long claim keeps its opening and the stretch around its most telling word."""
    found = (i for marks in (_LOST, _MOVED) for i, (_, word) in enumerate(words) if word.marks & marks)
    start = min(next(found, 0) - _LONGEST_CLAIM // 2, len(words) - _LONGEST_CLAIM)
    return words[:_LONGEST_CLAIM] if start <= 0 else words[:4] + words[start + 4 : start + _LONGEST_CLAIM]


def choose_code(view: CodeView, claim_words: list[Word]) -> tuple[list[Word], Line | None]:
    """As many lines as fit, chosen for what they share with the claim and kept in their order."""
    stems = {stem(word.text) for word in claim_words} - {""}
    outcome = Mark.IN_RETURN * ("return" in stems)

    def relevance(index: int) -> float:
        line = view.lines[index]
        shared = 2 * len(line.changed_stems & stems) + len(line.stems & stems)
        return shared + bool(line.marks & Mark.REMOVED) + bool(line.marks & (Mark.IN_SIGNATURE | outcome)) * 1.5

    ranked = sorted(range(len(view.lines)), key=relevance, reverse=True)
    room, chosen = _LONGEST_CODE - len(view.name), []
    for index in ranked[:_LONGEST_CODE]:
        if len(view.lines[index].words) <= room:
            room -= len(view.lines[index].words)
            chosen.append(index)
    words = view.name + [word for index in sorted(chosen) for word in view.lines[index].words]
    marked = [Word(text, marks | Mark.IN_CLAIM) if stem(text) in stems else Word(text, marks) for text, marks in words]
    return marked, view.lines[ranked[0]] if ranked else None


def _is_worth_asking(subject: Subject, claim: Claim, words: list[Word], entry: list[float]) -> bool:
    """Loading the encoder takes longer than all else, so it is kept for claims that some evidence bears on."""
    marks = reduce(or_, (word.marks for word in words if stem(word.text) != "return"), 0)
    if not isinstance(subject, Change):
        return bool(marks & Mark.GONE_FROM_FILE)
    text = claim.whole.text
    return bool(
        marks & (_LOST | _MOVED)
        or any(entry[:-1])
        or (marks & Mark.ON_CHANGED_LINE and features.condition_changed(subject))
        or ((claim.about is About.RETURN or features.RETURNS.search(text)) and features.result_changed(subject))
        or (features.RAISES.search(text) and features.raising_changed(subject))
    )


def questions_about(
    subject: Subject, claims: Iterable[Claim], objected: Collection[Claim] = (), every: bool = False
) -> Iterator[Question]:
    """One for each claim that the change may have touched or, with no change, that names something unknown."""
    view, shared = None, None
    for claim in (claim for claim in claims if claim.about is not About.EXAMPLE):
        view = view or view_of(subject)
        if not (located := _window(_claim_words(subject, claim, view))):
            continue
        pieces, words = [piece for piece, _ in located], [word for _, word in located]
        entry = features.of_entry(subject, claim)
        if every or _is_worth_asking(subject, claim, words, entry):
            shared = shared or features.of_subject(subject)
            code, line = choose_code(view, words)
            typed = features.of_type(*features.own_types(subject, claim), claim)
            numbers = [*shared, *entry, *typed, *features.of_claim(subject, claim), claim in objected]
            yield Question(claim, pieces, words, code, numbers, line)
