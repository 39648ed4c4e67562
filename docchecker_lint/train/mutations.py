"""Small edits of real functions that do, or do not, make a claim of their doc false."""

import random
import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.evidence import values
from docchecker_lint.evidence.mentions import Certainty, mentions
from docchecker_lint.evidence.opposites import OPPOSITES
from docchecker_lint.evidence.stems import parts_of, stems_of
from docchecker_lint.languages.base import parts, span
from docchecker_lint.languages.signature import Span
from docchecker_lint.model.features import RAISES, RETURNS
from docchecker_lint.source.code import Kind, Token
from docchecker_lint.source.file import Function
from docchecker_lint.source.text import encode

_FLIPPED = {"==": "!=", "===": "!==", "<": ">=", ">": "<="}
_FLIPPED |= {flipped: operator for operator, flipped in _FLIPPED.items()}
_OTHER_RESULTS = {
    values.NULL: ('""', "0", "false"),
    "-1": ("0", "-2"),
    "0": ("-1", "1"),
    values.EMPTY_STRING: ("null",),
}
_OTHER_RESULTS |= {values.EMPTY_LIST: ("null",), values.EMPTY_MAP: ("null",)}
_ORDER = re.compile(r"(?i)\b(?:ascending|increasing|alphabetical(?:ly)?|sorted)\b")
_LOCAL_NAMES = ("current", "entry", "tmp", "res", "out", "item", "found", "obj", "val", "target")


class Mutation(NamedTuple):
    kind: str
    edits: list[tuple[Span, str]]
    stale: list[Piece]  # the words that it makes false; none for a harmless one

    def applied_to(self, source: bytes) -> bytes:
        for where, text in sorted(self.edits, reverse=True):
            source = source[: where.start] + encode(text) + source[where.end :]
        return source


def _within(function: Function, node: Node) -> list[Token]:
    return [token for token in function.code.tokens if node.start_byte <= token.span.start < node.end_byte]


def _guards(function: Function) -> Iterator[tuple[Node, Node]]:
    """Each `if` with no `else` at the top of the body, and its condition."""
    statements = parts(function.file.language.body(function.node))
    for statement in [inner for outer in statements for inner in (outer, *parts(outer))]:
        condition = statement.child_by_field_name("condition")
        if condition and statement.type.startswith("if") and not statement.child_by_field_name("alternative"):
            yield statement, condition


def _stated_condition(function: Function, guard: Node, condition: Node, claims: list[Claim]) -> list[Piece]:
    """The `if ...` clauses that name both what a guard tests and what it then does."""
    code = function.code
    raised = [site.text for site in code.raises if guard.start_byte <= site.span.start < guard.end_byte]
    returned = {values.literal(s.text) for s in code.returns if guard.start_byte <= s.span.start < guard.end_byte}
    tested = stems_of(" ".join(token.text for token in _within(function, condition) if token.kind is Kind.NAME))
    clauses = []
    for claim in claims:
        text = claim.whole.text
        clause = re.search(r"(?i)\b(?:if|when)\b[^.;]+", text)
        tells_raise = RAISES.search(text) and any(name.lower() in text.lower() for name in raised)
        tells_return = RETURNS.search(text) and any(value in returned for _, value in values.stated_values(claim.whole))
        if clause and tested & stems_of(clause[0]) and (tells_raise or tells_return):
            clauses.append(claim.whole.cut(*clause.span()))
    return clauses


def _of_guards(function: Function, claims: list[Claim]) -> Iterator[Mutation]:
    for guard, condition in _guards(function):
        if not (stale := _stated_condition(function, guard, condition, claims)):
            continue
        tokens = _within(function, condition)
        for operator in [token for token in tokens if token.text in _FLIPPED][:1]:
            yield Mutation("flipped condition", [(operator.span, _FLIPPED[operator.text])], stale)
        if not any(token.text in ("null", "nil", "None") for token in tokens):  # the runtime may fail the same way
            yield Mutation("dropped guard", [(span(guard), "")], stale)
        names = [token.text for token in tokens if token.text in {p.name for p in function.code.signature.parameters}]
        if names and any(guard.start_byte <= site.span.start < guard.end_byte for site in function.code.raises):
            call = f"validate{names[0].title()}({names[0]});"
            yield Mutation("extracted helper", [(span(guard), call)], [])


def _of_results(function: Function, claims: list[Claim], chance: random.Random) -> Iterator[Mutation]:
    stated = [
        found for claim in claims if RETURNS.search(claim.whole.text) for found in values.stated_values(claim.whole)
    ]
    for value in sorted({value for _, value in stated} & _OTHER_RESULTS.keys()):
        other = chance.choice(_OTHER_RESULTS[value])
        edits = [(site.span, other) for site in function.code.returns if values.literal(site.text) == value]
        if edits:
            yield Mutation("another result", edits, [piece for piece, found in stated if found == value])


def _of_words(function: Function, claims: list[Claim], chance: random.Random) -> Iterator[Mutation]:
    code = function.code
    words = [m.word for claim in claims for m in mentions(claim.description) if m.certainty is Certainty.PLAIN]
    said, written = {word.text.lower() for word in words}, {part for word in code.words for part in parts_of(word)}
    parameters = {parameter.name for parameter in code.signature.parameters}
    calls = [token for token in code.body_tokens if token.text in code.calls]
    for word in sorted(said & OPPOSITES.keys()):
        opposite, pattern = chance.choice(OPPOSITES[word]), re.compile(word, re.IGNORECASE)
        uses = [token for token in calls if word in parts_of(token.text)]
        if uses and opposite not in said | written and word not in parameters:
            edits = [(t.span, pattern.sub(opposite if word in t.text else opposite.title(), t.text)) for t in uses]
            yield Mutation("opposite or unit", edits, [piece for piece in words if piece.text.lower() == word])
    ordered = [claim.whole.cut(*match.span()) for claim in claims if (match := _ORDER.search(claim.whole.text))]
    for call in (
        [token for token in calls if "sort" in token.text.lower()][:1] if ordered and "reverse" not in written else []
    ):
        yield Mutation(
            "flipped order", [(call.span, chance.choice((f"reverse_{call.text}", f"{call.text}_descending")))], ordered
        )
    for name in sorted(code.locals & said)[:1]:
        other = chance.choice([local for local in _LOCAL_NAMES if local not in code.words] or ["renamed"])
        yield Mutation("renamed local", [(t.span, other) for t in code.body_tokens if t.text == name], [])


def mutations_of(function: Function, chance: random.Random) -> list[Mutation]:
    claims = [claim for claim in function.doc.claims if claim.about is not About.EXAMPLE] if function.doc else []
    return [*_of_guards(function, claims), *_of_results(function, claims, chance), *_of_words(function, claims, chance)]
