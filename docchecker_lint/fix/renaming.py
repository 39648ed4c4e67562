"""Carries a new name to the places that no rule could be sure of, and leaves English words alone."""

import re
from collections.abc import Iterator

from docchecker_lint.comments.claim import About, Piece
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.mentions import Certainty, mentions
from docchecker_lint.evidence.stems import parts_of
from docchecker_lint.fix.qualification import QUALIFIER, qualified
from docchecker_lint.fix.repair import Edit

_DETERMINER = re.compile(
    r"(?i)\b(?:the|an?|this|that|these|those|each|every|any|all|no|its|their|given|specified|provided|new)\s+$"
)
_CONDITION = re.compile(r"(?i)\b(?:if|when|unless|whether)\s+$")
_LEADS_TO_A_NAME = re.compile(
    r"(?i)(?:\b(?:if|when|unless|whether|in|into|of|from|by|with|below|above|than|at|for|on|and|or)\s+|[(\[+<>=]\s*)$"
)
_PREDICATE = re.compile(r"\s+(?:is|was|has|equals|[=!<>]=?)\s")
_THIRD_PERSON = re.compile(r"\s+(?:is|will|may|can|must|should|also|[a-z]+s)\b")
_USED_AS_CODE = re.compile(r"\.[a-z_]\w|\[|=|->")
OPENING_MARKUP = r"""[`+'"\[{~]|@\w+\s|<\w+>|<see cref=|:\w+:"""
_ARTICLE = re.compile(rf"\b([Aa]n?)\s+(?:{OPENING_MARKUP})*$")
_VOWEL_SOUND = re.compile(r"(?i:[aeio]|un(?!i)|u[pt][a-h])|[FHLMNRSX](?:[A-Z]|$)")
_QUALIFIED = re.compile(rf"(?<![\w.])(?:{QUALIFIER})$")
_CONTEXT = 40  # characters
_LONGEST_QUALIFIER = 200


def _before(subject: Subject, word: Piece) -> str:
    return subject.doc.text[max(0, word.start - _CONTEXT) : word.start]


def is_english(subject: Subject, word: Piece) -> bool:
    """Whether a plain word may be a noun, as in "the rows" or "the first rows", or a verb."""
    before = _before(subject, word)
    return any(map(_DETERMINER.search, (before, re.sub(r"\w+\s+$", "", before)))) or not _LEADS_TO_A_NAME.search(before)


def _names_the_parameter(subject: Subject, word: Piece) -> bool:
    """True of `if rows is empty` and `rows[0]`, but not of `the rows`."""
    text, before = subject.doc.text, _before(subject, word)
    if _USED_AS_CODE.match(text, word.end):
        return True
    is_tested = _CONDITION.search(before) and _PREDICATE.match(text, word.end)
    return bool(is_tested) and not _DETERMINER.search(before)


def further_mentions(subject: Subject, name: str) -> Iterator[Piece]:
    """Where the doc means a parameter, beyond its entry and its plainly marked mentions."""
    keyword = re.compile(rf"\b{re.escape(subject.function.name)}\((?:[^()]*,)?\s*({re.escape(name)})(?:=(?!=)|: )")
    reference = re.compile(rf'<paramref name\s*=\s*"({re.escape(name)})"')  # it is one even if a local took the name
    for claim in subject.doc.claims:
        uses = (use for pattern in (keyword, reference) for use in pattern.finditer(claim.whole.text))
        yield from (claim.whole.cut(*use.span(1)) for use in uses)
        for word, certainty, qualifier in mentions(claim.description) if claim.about is not About.EXAMPLE else ():
            is_plain_use = word.text == name and certainty is Certainty.PLAIN and not qualifier
            if is_plain_use and _names_the_parameter(subject, word):
                yield word


def further_uses_of_its_name(change: Change) -> Iterator[Piece]:
    """Where docs open with the function's name, later sentences do too, and a capital sets it off within one."""
    name = change.older.name
    if (
        not change.language.names_are_bare_in_prose
        or name in change.function.file.functions_by_name
        or name in change.new.words
    ):
        return
    for claim in change.doc.claims:
        for word, _, qualifier in mentions(claim.description) if claim.about is About.PROSE else ():
            opens = word.start == claim.whole.start
            is_a_name = _THIRD_PERSON.match(change.doc.text, word.end) if opens else name[0].isupper()
            if word.text == name and not qualifier and is_a_name and not _DETERMINER.search(_before(change, word)):
                yield word


def uses_in_examples(subject: Subject, name: str) -> Iterator[Piece]:
    """Of a class that the whole file has stopped using, as in `@see #add(CellProducer)`."""
    if name[0].isupper() and len(parts_of(name)) > 1 and not subject.function.file.uses(name):
        for claim in subject.doc.claims:
            places = re.finditer(rf"(?<![\w/.:\\]){re.escape(name)}\b", claim.whole.text)
            yield from (claim.whole.cut(*place.span()) for place in places if claim.about is About.EXAMPLE)


def starts_with_a_vowel(word: str) -> bool:
    return _VOWEL_SOUND.match(word) is not None


def renamed(subject: Subject, words: Piece, name: str) -> Iterator[Edit]:
    """The new name, and the `a` or `an` that goes with it."""
    yield Edit.of(words, name)
    before = _before(subject, words)
    article, needs_an = _ARTICLE.search(before), starts_with_a_vowel(name)
    if article and needs_an != article[1].endswith("n"):
        start = words.start - len(before) + article.start()
        if not any(entry.start == start for claim in subject.doc.claims for entry in claim.names):
            yield Edit(start, start + len(article[1]), article[1][0] + "n" * needs_an)


def renamed_class(subject: Subject, words: Piece, name: str) -> Iterator[Edit]:
    before = _QUALIFIED.search(subject.doc.text[max(0, words.start - _LONGEST_QUALIFIER) : words.start])
    qualifier = before[0] if before else ""
    whole = Piece(qualifier + words.text, words.start - len(qualifier))
    return renamed(subject, whole, qualified(subject, qualifier, name))
