"""What every rule is, and what it answers with."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from docchecker_lint.comments.claim import Claim, Piece
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.languages.signature import Span

RESULT = "the result"  # the topic of what a function returns
_LONGEST_QUOTE = 50


class Pointer(NamedTuple):
    """The code that contradicts a claim."""

    span: Span
    label: str
    is_removed: bool = False  # the span lies in the older version


class Objection(NamedTuple):
    claim: Claim
    words: Piece
    message: str
    pointer: Pointer | None
    topic: str  # of the objections to one function on one topic, only the first is reported
    replacement: str | None = None  # what the words should be, where that is certain; empty if the claim should go
    confidence: float = 0.97
    is_omission: bool = False  # the claim is true, and only marks where another is missing


class Rule(NamedTuple):
    name: str
    against_change: Callable[[Change], Iterator[Objection]]
    against_code: Callable[[Subject], Iterator[Objection]] | None = None  # for claims with no older code


def quoted(code: str) -> str:
    code = " ".join(code.split())
    return f"`{code}`" if len(code) <= _LONGEST_QUOTE else f"`{code[:_LONGEST_QUOTE]}...`"


def at_name(subject: Subject, label: str) -> Pointer:
    token = subject.new.names.get(subject.function.name.rstrip("?!="))
    return Pointer(token.span if token else subject.new.span, label)
