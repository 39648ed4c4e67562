"""Writes a new literal the way that the doc wrote the old one."""

import re

from docchecker_lint.comments.claim import Claim, Piece
from docchecker_lint.evidence import values
from docchecker_lint.evidence.change import Subject
from docchecker_lint.fix.repair import Edit, NoFixError

_CLOSING_MARKUP = r"(?:[`+}*]|</\w+>)*"
# These words go on to say what the old value means, which need not hold for the new one.
_EXPLAINS = re.compile(
    rf"(?i){_CLOSING_MARKUP}(?:(?: \w+)?\s*\(|"
    r"[\s,;:)-]*(?:which|meaning|means|i\.e|for|so|in which|to|is the|the default)\b)"
)
_UNIT = re.compile(rf"{_CLOSING_MARKUP} ?(?!by |if |and |when )[a-zA-Z%]")
_NUMBER = re.compile(r"(-?[\d_.]+(?:e-?\d+)?)[uUlLfFdDmMn]*|(-?0[xXbBoO][\da-fA-F_]+)")
_QUOTES = "\"'"


def _spelled(old: str, new: str) -> str:
    if number := _NUMBER.fullmatch(new):
        digits = number[1] or number[2]
        if "," in old and digits.replace("_", "").isdecimal():
            return f"{int(digits):,}"
        return digits if "_" in old else digits.replace("_", "")
    if new[0] in _QUOTES and old[0] in _QUOTES and old[0] not in new[1:-1]:
        return old[0] + new[1:-1] + old[0]
    if {values.literal(old), values.literal(new)} == {values.TRUE, values.FALSE} and new.isalpha():
        return new.upper() if old.isupper() else new.capitalize() if old.istitle() else new.lower()
    return new


def revalued(subject: Subject, claim: Claim, words: Piece, new: str) -> Edit:
    text = subject.doc.text
    if words != claim.default:
        is_phrase = words.text[0] not in _QUOTES and not re.fullmatch(r"\S+", words.text)
        loses_its_unit = _UNIT.match(text, words.end, claim.whole.end) and not _NUMBER.fullmatch(new)
        is_counted = values.literal(words.text) not in (values.TRUE, values.FALSE) and words.text[0] not in _QUOTES
        is_no_symbol_now = words.text[0] == ":" != new[0]
        if (
            is_no_symbol_now
            or is_phrase
            or (loses_its_unit and is_counted)
            or _EXPLAINS.match(text, words.end, claim.whole.end)
        ):
            raise NoFixError
    if "</" in text and re.search("[<>&]", new):
        raise NoFixError  # it would be read as markup
    return Edit.of(words, _spelled(words.text, new))
