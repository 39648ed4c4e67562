"""Whether a change turned a sort or a traversal round."""

import re
from typing import NamedTuple

from docchecker_lint.evidence import values
from docchecker_lint.evidence.change import Change
from docchecker_lint.source.code import Code, Token

_REVERSES = re.compile(r"(?i)^(?:rev|rsort)$|reverse|descending|\bdesc\b")
_SIGNS = frozenset(["-", "<", ">", "<=", ">="])
# A comparer's two parameters, and then which of them its body takes first.
_COMPARER = re.compile(
    r"[(|] (\w+) , (\w+) (?:\w+ )?[)|] (?:=> |-> |bool )?(?:\{ )?(?:return )?"
    r"(?:\w+ \[ )?(\1|\2) (?:\] )?(?:\. \w+ )*?(-|<=>|<|>|\. (?:cmp|compareTo|CompareTo|localeCompare) \()"
)


class Turn(NamedTuple):
    falls_now: bool
    token: Token
    is_removed: bool


def _reversal(code: Code) -> Token | None:
    """A word of the body that turns an order round, unless it is set to false."""
    tokens = code.body_tokens
    for index, token in enumerate(tokens):
        if _REVERSES.search(token.text) and all(t.text.lower() != values.FALSE for t in tokens[index + 2 : index + 3]):
            return token
    return None


def _comparer_falls(code: Code) -> bool | None:
    found = _COMPARER.findall(" ".join(token.text for token in code.body_tokens))
    return (found[0][2] == found[0][1]) != (found[0][3] == ">") if len(found) == 1 else None


def turn(change: Change) -> Turn | None:
    """None too where two turns may cancel out."""
    old, new = change.old, change.new
    before, now = _reversal(old), _reversal(new)
    fell, falls = _comparer_falls(old), _comparer_falls(new)
    added = change.added_tokens
    if not before and not now:
        return Turn(bool(falls), added[0], False) if {fell, falls} == {True, False} and added else None
    token = None if before and now else before or now
    edited = {each.text for each in added + change.removed_tokens}
    if not token or fell != falls or change.new_calls - {token.text} or edited & _SIGNS:
        return None
    return Turn(token is now, token, token is before)
