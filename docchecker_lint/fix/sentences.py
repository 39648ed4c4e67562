"""Finds the prose that stands in for the entry of a parameter, a result or an exception, and so goes with it."""

import re

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.comments.scanner import Doc
from docchecker_lint.evidence.change import Change
from docchecker_lint.fix.repair import line_start

_LEAD = re.compile(
    r"(?i)\W*(?:(?:if|when|the|an?|optional|provided|given|passed|keyword|argument|parameter|param|flag|option)\s+\W*)*"
)
_SAYS_WHAT_IT_IS = re.compile(
    r"\W*?(?: (?:keyword|boolean|optional))?(?: (?:argument|parameter|param|arg|flag|option))?"
    r"(?::| -+| (?:is|are|must|should|may|can|will|has|[a-z]+s|[=!]=))\s"
)
_BUILDS_ON_IT = re.compile(
    r"(?i)[^\S\n]*\n?[^\S\n]*(?:- )?(?:otherwise|else|it|its|this|that|these|they|if (?:not|so|it|this|true|false)"
    r"|in (?:this|that)|however|but|for example|e\.g|(?:\w+\s+){1,4}this)\b"
)
_IF = re.compile(r"(?i)\W*(?:if|when)\b")
_TEST = re.compile(r"\W*?(?:,\s|=\w)")
_OUTCOME_FIRST = re.compile(
    r"(?i)\W*(?:(?:it|this(?:\s+(?:method|function))?)\s+)?(?:will\s+)?(?:return|panic|raise|throw)s?\b"
)
_OUTCOME_LAST = re.compile(r"(?is)if\b[^,]*,?[^,]*\b(?:is|be)\s+(?:thrown|raised)\.")
_SEPARATOR = r"[`'+*]*(?::| +[-\u2013\u2014]+)\s"
_BULLET = r"[ \t]*(?:[-*] +)?[`'+*:]*"
_ENDS_THE_ITEM = re.compile(rf"\s*(?:\n\s*\n|\Z|\n{_BULLET}\w+{_SEPARATOR})")
_OPENS_A_CLAUSE = r"(?:;|,? and|, while|, but)\s+(?:the\s+)?\W*"


def _list_item(change: Change, claim: Claim, name: Piece) -> Claim | None:
    """A line such as "`limit` - the most to take", among others of its kind."""
    text = change.doc.text
    start = line_start(text, name.start)
    if not re.fullmatch(_BULLET, text[start : name.start]) or not re.compile(_SEPARATOR).match(text, name.end):
        return None
    end = _ENDS_THE_ITEM.search(text, name.end)
    assert end
    item = Piece(text, 0).cut(start, end.start())
    if item.start == change.doc.claims[0].whole.start:
        return None
    return claim._replace(whole=item) if item.end <= claim.whole.end or end[0].strip() else None


def is_built_on(doc: Doc, claim: Claim) -> bool:
    """Whether the text around a sentence would not stand without it."""
    return bool(_BUILDS_ON_IT.match(doc.text, claim.whole.end)) or doc.text[: claim.whole.start].rstrip().endswith(":")


def _stands_alone(doc: Doc, claim: Claim) -> bool:
    text = claim.whole.text
    is_one_sentence = text.endswith(".") and not re.search(r"\.\s+\S|\n\s*\n|(?i:\botherwise\b)", text)
    return claim.about is About.PROSE and claim != doc.claims[0] and is_one_sentence and not is_built_on(doc, claim)


def _is_of_it_alone(change: Change, claim: Claim, name: Piece) -> bool:
    """True of "`limit` is the most to take" and of "If `limit` is 0, ..."."""
    whole, text = claim.whole, change.doc.text
    lead = _LEAD.fullmatch(text, whole.start, name.start)
    opens_on_it = lead and (
        _SAYS_WHAT_IT_IS.match(text, name.end) or (_IF.match(lead[0]) and _TEST.match(text, name.end))
    )
    others = (rf"{_OPENS_A_CLAUSE}{re.escape(other)}\b" for other in change.parameters.new)
    return bool(opens_on_it) and not any(re.search(other, whole.text) for other in others)


def is_of_the_outcome_alone(change: Change, claim: Claim, words: Piece) -> bool:
    """True of "Panics if it is empty." and "Returns `None` to abort.", but not of "Returns the row, or `None`."."""
    text = claim.whole.text
    opening = _OUTCOME_FIRST.match(text)
    is_first = opening and len(text[opening.end() : words.start - claim.whole.start].split()) < 2
    is_of_more = re.search(r";|\b(?:and|but)\s+(?:it\s+)?\w+s\b|,\s+(?:or|and)\b|\bor\s+\W", text)
    return bool(is_first or _OUTCOME_LAST.fullmatch(text)) and not is_of_more and _stands_alone(change.doc, claim)


def prose_entry(change: Change, claim: Claim, name: Piece) -> Claim | None:
    kind = change.parameters
    if claim.about is not About.PROSE or name.text not in kind.gone or name.text in kind.successors:
        return None
    if kind.added and name.text in change.new.words:
        return None  # it may be a key of a new parameter, and its description still wanted
    is_alone = name.text not in change.new.words and _stands_alone(change.doc, claim)
    return _list_item(change, claim, name) or (claim if is_alone and _is_of_it_alone(change, claim, name) else None)
