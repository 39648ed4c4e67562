"""Finds the prose that stands in for the entry of a parameter that was removed, and so goes with it."""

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


def _is_of_it_alone(change: Change, claim: Claim, name: Piece) -> bool:
    """True of "`limit` is the most to take" and of "If `limit` is 0, ..."."""
    whole, text = claim.whole, change.doc.text
    opens_on_it = _LEAD.fullmatch(text, whole.start, name.start) and _SAYS_WHAT_IT_IS.match(text, name.end)
    is_one_sentence = whole.text.endswith(".") and not re.search(r"\.\s+\S|\n\s*\n|(?i:\botherwise\b)", whole.text)
    goes_on_to_another = any(
        re.search(rf"{_OPENS_A_CLAUSE}{re.escape(p)}\b", whole.text) for p in change.parameters.new
    )
    return bool(opens_on_it) and is_one_sentence and not goes_on_to_another and not is_built_on(change.doc, claim)


def prose_entry(change: Change, claim: Claim, name: Piece) -> Claim | None:
    kind = change.parameters
    if claim.about is not About.PROSE or name.text not in kind.gone or name.text in kind.successors:
        return None
    if kind.added and name.text in change.new.words:
        return None  # it may be a key of a new parameter, and its description still wanted
    is_alone = claim != change.doc.claims[0] and name.text not in change.new.words
    return _list_item(change, claim, name) or (claim if is_alone and _is_of_it_alone(change, claim, name) else None)
