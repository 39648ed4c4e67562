"""Finds the code that each claim was written for.

Parsing every version would take minutes, so the versions in which a doc was edited are found by searching their text,
and only those are parsed.
"""

import string
from collections.abc import Collection, Iterator
from typing import NamedTuple

from docchecker_lint.audit.past import Past, has_code_of
from docchecker_lint.comments.claim import Claim
from docchecker_lint.comments.scanner import Doc
from docchecker_lint.evidence.change import Change
from docchecker_lint.source.file import Function
from docchecker_lint.source.text import encode

_LAYOUT = (string.whitespace + string.punctuation).encode()
_LOWER_CASE = bytes(range(256)).lower()


class _Probe(NamedTuple):
    letters: bytes
    copies: int = 1


def _letters(source: bytes) -> bytes:
    """The same however a doc is marked, wrapped, punctuated or capitalised."""
    return source.translate(_LOWER_CASE, _LAYOUT)


def _letters_of(doc: Doc, claim: Claim) -> bytes:
    return _letters(encode(doc.text[claim.whole.start : claim.whole.end]))


def shared_claims(doc: Doc, claims: list[Claim], other: Doc, others: list[Claim]) -> list[Claim]:
    """Those of a doc's claims that are among some claims of another version of it."""
    made = {_letters_of(other, claim) for claim in others}
    return [claim for claim in claims if _letters_of(doc, claim) in made]


def _probes(doc: Doc, file_letters: bytes) -> set[_Probe]:
    """A claim that other docs repeat cannot be dated by its text, and takes the oldest date of this doc that fits."""
    whole = _letters(encode(doc.text))
    claims = (_letters_of(doc, claim) for claim in doc.claims)
    own = {_Probe(letters) for letters in claims if file_letters.count(letters) == 1}
    return own | {_Probe(whole), _Probe(whole, file_letters.count(whole))}


def changes_since_written(past: Past, functions: list[Function]) -> Iterator[tuple[int, Change]]:
    """For each version in which some of a function's claims were written, the change from there to now."""

    def present_in(version: int, sought: Collection[_Probe]) -> set[_Probe]:
        text = _letters(past.source(version))
        return {p for p in sought if (p.letters in text if p.copies == 1 else text.count(p.letters) >= p.copies)}

    file_letters = _letters(past.file.source)
    docs = {function: function.doc for function in functions if function.doc and function.doc.claims}
    probes = {function: _probes(doc, file_letters) for function, doc in docs.items()}
    written_in = past.earliest({probe for own in probes.values() for probe in own}, present_in)
    edited: dict[int, list[Function]] = {}
    for function, own in probes.items():
        for version in {written_in[probe] for probe in own}:
            edited.setdefault(version, []).append(function)
    undated = {function: doc.claims for function, doc in docs.items()}
    for version in sorted(edited, reverse=True):
        source = past.source(version)
        for function in edited[version]:
            if not undated[function] or has_code_of(source, function):
                continue
            older = past.counterpart(function, version)
            if older is None or older.doc is None:
                continue
            if claims := shared_claims(docs[function], undated[function], older.doc, older.doc.claims):
                undated[function] = [claim for claim in undated[function] if claim not in claims]
                if older.code.fingerprint != function.code.fingerprint:
                    yield version, Change(older, function, docs[function], claims)
