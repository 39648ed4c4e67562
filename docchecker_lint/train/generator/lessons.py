"""Turns what authors wrote into prompts and answers, and leaves out what the prompt could not have told."""

import random
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.comments.prose import sentences
from docchecker_lint.comments.scanner import Doc
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.stems import stems_of
from docchecker_lint.evidence.survival import entry_key, words_of
from docchecker_lint.fix.certainty import is_surely_renamed
from docchecker_lint.fix.entries import description_of, listed_parameters
from docchecker_lint.fix.generator.prompts import Prompt, parameter_prompt, rewrite_prompt, summary_prompt
from docchecker_lint.fix.generator.wording import edited, edits_to, one_line, passage_of, plain
from docchecker_lint.fix.proposal import propose
from docchecker_lint.fix.repair import Edit
from docchecker_lint.judging import objections_to
from docchecker_lint.train.targets import Spans, dropped_words

_LEAST_LIKENESS = 0.45
_MOST_NEW_STEMS = 5
_MOST_UNTOLD_STEMS = 1  # those that the prompt does not have
_REACH = 24  # characters on either side of the stale words
_MOST_MARKED_WORDS = 4
_EXACT_SHARE = 0.12  # of the edits that an exact fix makes anyway, how many to keep
_POST_HOC_SHARE = 0.06
_MOST_CLAIMS = 2
_SUMMARY_WORDS = range(3, 19)
_LONGEST_DESCRIPTION = 18
_NOT_A_SUMMARY = re.compile(r"(?i)[<>@{}|=*\\]|://|--|^\W|\b(?:todo|fixme|deprecated|nodoc|inheritdoc)\b|[:,]$")


class Lesson(NamedTuple):
    prompt: Prompt
    answer: str


def _likeness(one: Claim, other: Claim) -> float:
    is_same_entry = entry_key(one) is not None and entry_key(one) == entry_key(other)
    return SequenceMatcher(None, words_of(one), words_of(other)).ratio() + is_same_entry / 4


def _became(claim: Claim, old: Doc, new: Doc) -> str | None:
    """What its author made of a claim: empty if it went, None if that cannot be told."""
    known = {each.wording for each in old.claims}
    fresh = [each for each in new.claims if each.about is claim.about and each.wording not in known]
    if claim.wording in new.wording:
        return None
    if not fresh:
        return "" if claim != old.claims[0] and claim.about is About.PROSE else None
    best = max(fresh, key=lambda each: _likeness(claim, each))
    return best.wording if _likeness(claim, best) >= _LEAST_LIKENESS else None


def _marked(claim: Claim, answer: str, spans: Spans, lost: frozenset[str]) -> list[Piece]:
    """As the encoder marks them: one short run of the words that went, and of those the code lost if there are any."""
    whole = claim.whole
    dropped = [whole.cut(*span) for span in dropped_words(whole.text, answer)]
    every = [whole.cut(*match.span()) for match in re.finditer(r"\w+", whole.text)]
    quoted = [word for word in every if any(start < word.end and word.start < end for start, end in spans)]
    words = [word for word in dropped if word in quoted] or quoted or dropped
    words = [word for word in words if stems_of(word.text) & lost] or words
    if not words:
        return []
    following = every[every.index(words[0]) :][:_MOST_MARKED_WORDS]
    last = [word for word, expected in zip(words, following, strict=False) if word == expected][-1]
    return [whole.cut(words[0].start - whole.start, last.end - whole.start)]


def _repairs(claim: Claim, answer: str, marked: list[Piece], lost: frozenset[str]) -> list[Edit]:
    """The author's edits, less those that only polish some other part of the claim."""

    def is_repair(edit: Edit) -> bool:
        old = claim.whole.text[edit.start - claim.whole.start : edit.end - claim.whole.start]
        is_near = any(edit.start - _REACH <= piece.end and piece.start <= edit.end + _REACH for piece in marked)
        return plain(old) != plain(edit.text) and (is_near or bool(stems_of(old) & lost))

    return [*filter(is_repair, edits_to(claim.whole, answer))]


def _is_told(prompt: Prompt, old: str, new: str, most_untold: int) -> bool:
    added = stems_of(new) - stems_of(old)
    return len(added) <= _MOST_NEW_STEMS and len(added - stems_of(prompt.text)) <= most_untold and new.isascii()


def rewrite_lessons(change: Change, repaired: Doc, spans: Spans, chance: random.Random) -> Iterator[Lesson]:
    """`change` has the old doc over the new code. `spans` are the stale words, where they are known."""
    verdicts = [(change, *verdict) for verdict in objections_to(change)]
    exact = propose(change.function, verdicts)
    lost = stems_of(" ".join(change.old.fingerprint)) - stems_of(" ".join(change.new.fingerprint))
    claims = [claim for claim in change.claims if claim.about is not About.EXAMPLE]
    stale = [c for c in claims if not spans or any(a < c.whole.end and c.whole.start < b for a, b in spans)]
    for claim in stale[:_MOST_CLAIMS]:
        answer = _became(claim, change.doc, repaired)
        if answer is None or not change.parameters.gone.isdisjoint(name.text for name in claim.names):
            continue
        ruled = [
            objection.words for _, _, objection in verdicts if objection.claim == claim and not objection.is_omission
        ]
        is_exact = bool(ruled and exact and plain(claim.wording) not in plain(exact.written))
        marked = ruled or _marked(claim, answer, spans, lost)
        if not marked or (is_exact and chance.random() > _EXACT_SHARE):
            continue
        passage, edits = passage_of(claim, marked), _repairs(claim, answer, marked, lost)
        is_within = all(passage.start <= edit.start and edit.end <= passage.end for edit in edits)
        if not edits or not is_within or not (answer or stems_of(marked[0].text) & lost):
            continue
        answer, is_post_hoc = edited(passage, edits), chance.random() < _POST_HOC_SHARE
        subject = Subject(change.function, change.doc, change.claims) if is_post_hoc and answer else change
        prompt = rewrite_prompt(subject, passage, marked)
        if _is_told(prompt, passage.text, answer, _MOST_UNTOLD_STEMS if subject is change else 0):
            yield Lesson(prompt, answer)


def parameter_lessons(change: Change, repaired: Doc) -> Iterator[Lesson]:
    before, kind = listed_parameters(change.doc), change.parameters
    replaced = {successor.name: before.get(name) for name, successor in kind.successors.items()}
    for name, entry in listed_parameters(repaired).items():
        first = next(sentences(description_of(entry)), None)
        if name in before or name not in kind.added or name not in kind.new or first is None:
            continue
        former = replaced.get(name)
        if former and is_surely_renamed(change, former.names[0].text):
            continue  # an exact fix answers it
        answer = description_of(entry) if former else first.whole
        if len(answer.text.split()) <= _LONGEST_DESCRIPTION and answer.text.isascii():
            yield Lesson(parameter_prompt(change, kind.new[name], former), one_line(answer.text))


def summary_lesson(code: str, language: str, doc: Doc) -> Lesson | None:
    """For a first sentence that is plain English and shares a word with the code."""
    if not doc.claims or doc.claims[0].about is not About.PROSE or len(code.splitlines()) < 3:
        return None
    answer, prompt = doc.claims[0].wording, summary_prompt(code, language)
    is_plain = answer.isascii() and len(answer.split()) in _SUMMARY_WORDS and not _NOT_A_SUMMARY.search(answer)
    return Lesson(prompt, answer) if is_plain and stems_of(answer) & stems_of(prompt.text) else None
