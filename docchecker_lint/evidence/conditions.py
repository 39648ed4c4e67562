"""What a function tests before it acts."""

import re
from collections.abc import Iterator
from itertools import takewhile

from docchecker_lint.evidence import values
from docchecker_lint.evidence.change import Change
from docchecker_lint.source.code import Code, Token

_OPENERS = ("if", "unless", "assert")
_CLOSERS = ("{", ":", "return", "throw", "raise")
_LONGEST_CONDITION = 7  # tokens
_BOUNDS = ({"<", "<="}, {">", ">="})
_WIDENED = (("==", "<="), ("==", ">="), ("===", "<="), ("===", ">="))
_SIGNS = {
    "<": r"<|&lt;|less\s+than",
    ">": r">|&gt;|greater\s+than",
    "<=": r"<=|&lt;=|less\s+than\s+or\s+equal\s+to",
    ">=": r">=|&gt;=|greater\s+than\s+or\s+equal\s+to",
    **dict.fromkeys(("==", "==="), r"===?|is|equals"),
    **dict.fromkeys(("!=", "!=="), r"!==?|is\s+not"),
}
_OF_ZERO = {"<": "negative", ">": "positive"}
_REFUSES_NULL = re.compile(
    r"(?:equireNonNull|[nN]otNull|ThrowIfNull) \( (\w+)"
    r"|if (?:\( )?(\w+) (?:===?|is) (?:null|None) (?:[{:)] )*(?:throw|raise)"
)


def no_longer_tested(change: Change) -> Iterator[Token]:
    """The names in deleted conditions that left the function altogether."""
    for edit in change.edits:
        removed = change.old.tokens[edit.old]
        for start in (index + 1 for index, token in enumerate(removed) if token.text in _OPENERS):
            tested = takewhile(lambda token: token.text not in _CLOSERS, removed[start : start + _LONGEST_CONDITION])
            yield from (token for token in tested if token.text in change.gone_names)


def changed_comparisons(change: Change) -> Iterator[tuple[str, str, str, Token]]:
    """The three old tokens of each, and its new sign. Beside other edits, an opposite may have swapped branches."""
    old = change.old.tokens
    starts = {edit.old.start for edit in change.edits}
    for edit in change.edits:
        before, now = old[edit.old], change.new.tokens[edit.new]
        if len(before) != 1 or len(now) != 1 or edit.old.stop == len(old):
            continue
        signs = before[0].text, now[0].text
        is_turned = len(change.edits) == 1 and _SIGNS.keys() >= set(signs) and _SIGNS[signs[0]] != _SIGNS[signs[1]]
        is_offset = edit.old.stop + 1 in starts  # as in `<= n - 1`
        if (set(signs) in _BOUNDS and not is_offset) or (is_turned and signs not in _WIDENED):
            yield old[edit.old.start - 1].text, signs[0], old[edit.old.stop].text, now[0]


def in_words(left: str, sign: str, right: str) -> str:
    """A pattern for the ways in which prose states a comparison. Its one group is the sign."""
    is_null = values.literal(right) == values.NULL
    bound = "(?:0|zero)" if right == "0" else "(?:null|None|nil)" if is_null else re.escape(right)
    spelled = [rf"(?:{_SIGNS[sign]})(?=\s*[`+]*(?:\{{@code )?{bound}\b)"]
    if right == "0" and sign in _OF_ZERO:
        spelled.append(rf"{_OF_ZERO[sign]}\b")
    return rf"\b(?:{re.escape(left)}|it)[`}}+]*\s*(?:is\s+)?({'|'.join(spelled)})"


def negated_result(change: Change) -> tuple[Token, list[Token]] | None:
    """The `not` that is all of a change and opens what is returned, with the tokens that it negates."""
    if len(change.edits) != 1:
        return None
    tokens, edit = change.new.tokens, change.edits[0]
    added = tokens[edit.new]
    if edit.old.start != edit.old.stop or [token.text for token in added] not in (["!"], ["not"]):
        return None
    site = next((site for site in change.new.returns if site.span.start == added[0].span.start), None)
    return (added[0], [token for token in tokens[edit.new.stop :] if token.span.end <= site.span.end]) if site else None


def refused_nulls(code: Code) -> set[str]:
    """The names that it will not have null."""
    return {match[1] or match[2] for match in _REFUSES_NULL.finditer(" ".join(code.fingerprint))}
