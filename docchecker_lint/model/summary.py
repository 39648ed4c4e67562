"""A summary beside an outline of some code: the paper's matching task, which asks whether the two belong together."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from docchecker_lint.comments.claim import About, Claim
from docchecker_lint.comments.tongue import is_foreign
from docchecker_lint.evidence.stems import parts_of, parts_of_text, stem, stems_of
from docchecker_lint.model.features import of_summary
from docchecker_lint.model.marks import Mark
from docchecker_lint.model.view import Word
from docchecker_lint.source.file import Function

ODDS_OF_A_STRAY = -4.6  # that a real summary is of other code, as a logarithm; taken to be one in a hundred
_LONGEST_SUMMARY = 32  # words
_LONGEST_OUTLINE = 36
_READ_CHARACTERS = 4000  # the outline is full long before
_SHORTEST_ECHO = 4
_DEFERS = re.compile(r"(?i)inherit\W*doc|\bnon\W+(?:java|php|js)doc|\bsee\b.*\b(?:base|parent|super)\W*class")
_FEWEST_TELLING_WORDS = 3
_SAYS_LITTLE = {"", *stems_of("return get set function method given")}
# The docs of these tell why or when they run, in words of their own.
_NAMED_BY_ROLE = stems_of("constructor construct init initialize main test setup dispose call handle run visit")


class Pairing(NamedTuple):
    claim_words: list[Word]
    code_words: list[Word]
    features: list[float]


def summary_of(function: Function) -> Claim | None:
    """The first sentence of a doc, where there is a body for it to describe."""
    first = function.doc.claims[:1] if function.doc else []
    has_body = function.code.body and not function.code.is_stub and not function.is_documented_on_class
    return first[0] if first and first[0].about is About.PROSE and has_body else None


def summary_words(text: str) -> list[Word]:
    return [Word(part, 0) for part in parts_of_text(text[:_READ_CHARACTERS])[:_LONGEST_SUMMARY]]


def outline(name: str, code: str) -> list[Word]:
    """The function's name, then each other telling word once. It takes text, so code that does not parse will do."""
    named = parts_of(name)
    others = dict.fromkeys(part for part in parts_of_text(code[:_READ_CHARACTERS]) if part not in named and stem(part))
    words = [Word(part, Mark.CODE | Mark.IN_FUNCTION_NAME) for part in named] + [Word(p, Mark.CODE) for p in others]
    return words[:_LONGEST_OUTLINE]


def paired(summary: Sequence[Word], code: Sequence[Word]) -> Pairing:
    """Marks the words that the two share."""
    said, written = ({stem(word.text) for word in words} - {""} for words in (summary, code))
    named = {stem(word.text) for word in code if word.marks & Mark.IN_FUNCTION_NAME} - {""}
    return Pairing(
        [
            Word(text, Mark.IN_CODE * (stem(text) in written) | Mark.IN_FUNCTION_NAME * (stem(text) in named))
            for text, _ in summary
        ],
        [Word(text, marks | Mark.IN_CLAIM * (stem(text) in said)) for text, marks in code],
        of_summary(said, written, named),
    )


def is_worth_asking(summary: Sequence[Word], code: str) -> bool:
    """Whether a summary says enough, and shares no word with the code, so that it may be another's."""
    said, written = {stem(word.text) for word in summary} - _SAYS_LITTLE, {*map(stem, parts_of_text(code))}
    opening = {*map(stem, parts_of_text(code.lstrip().partition("(")[0]))}
    return len(said) >= _FEWEST_TELLING_WORDS and said.isdisjoint(written) and opening.isdisjoint(_NAMED_BY_ROLE)


def is_beyond_judging(summary: str) -> bool:
    return is_foreign(summary) or _DEFERS.search(summary) is not None


def beside(summary: Sequence[Word], name: str, code: str) -> Pairing:
    """The outline gains the summary's words that the code has further on or within a longer word, as in `plotpdf`."""
    words, text = outline(name, code), code.lower()
    written = {stem(word.text) for word in words}
    unmatched = dict.fromkeys(word.text for word in summary if stem(word.text) not in written | _SAYS_LITTLE)
    echoes = [part for part in unmatched if len(stem(part)) >= _SHORTEST_ECHO and stem(part) in text]
    return paired(summary, words + [Word(part, Mark.CODE) for part in echoes])


def mismatch(summary: str, name: str, code: str, model: str) -> float:
    """The chance that a summary describes other code, if half of all summaries did. A half where it cannot tell."""
    from docchecker_lint.model import runtime

    encoder, words = runtime.load(model), summary_words(summary)
    if not encoder.knows(words) or is_beyond_judging(summary):
        return 0.5
    return encoder.settings.summary.confidence(encoder.answer(beside(words, name, code)).score)
