"""Exact fixes for the encoder's findings. It only marks words, but the change may show what became of them."""

from collections.abc import Iterator

from docchecker_lint.comments.claim import About, Piece
from docchecker_lint.evidence import types
from docchecker_lint.evidence.change import Change
from docchecker_lint.fix.certainty import is_surely_renamed
from docchecker_lint.fix.repair import Edit, Step
from docchecker_lint.fix.successors import renamed_names, renamed_words
from docchecker_lint.fix.type_spelling import retyped
from docchecker_lint.model.features import own_types
from docchecker_lint.rules.rule import Objection

_LEAST_TO_DROP_AN_ENTRY = 0.65


def _touch(edits: list[Edit], words: Piece) -> bool:
    return any(edit.start < words.end and words.start < edit.end for edit in edits)


def _is_no_longer_declared(change: Change, name: str) -> bool:
    """As a key of a parameter's type is, which no rule follows."""
    in_body = {token.text for token in change.old.body_tokens}
    was_declared = name in change.old.words - in_body or any(name in p.type for p in change.old.signature.parameters)
    return was_declared and not change.function.file.uses(name)


def _renamings(change: Change, declared: tuple[str, str]) -> Iterator[list[Edit]]:
    """Each is made all through the doc. Whole names come before the words that spell a part of one."""
    yield [edit for claim in change.claims for edit in renamed_names(change, claim)]
    names = [(name, p.name) for name, p in change.parameters.successors.items() if is_surely_renamed(change, name)]
    for old, new in [*names, (change.older.name, change.function.name), declared]:
        yield [edit for claim in change.claims for edit in renamed_words(change, claim.description, old, new)]


def steps_for_a_doubt(change: Change, objection: Objection) -> list[Step]:
    claim, words = objection.claim, objection.words
    old, new = own_types(change, claim)
    if edits := next((each for each in _renamings(change, (old, new)) if _touch(each, words)), None):
        return [*edits]
    if claim.about is About.PARAMETER and claim.names == (words,):
        is_sure = objection.confidence >= _LEAST_TO_DROP_AN_ENTRY
        return [claim] if is_sure and _is_no_longer_declared(change, words.text) else []
    is_retyped = old and new and not types.agree(types.alternatives(old), types.alternatives(new))
    if is_retyped and claim.type and _touch([Edit.of(claim.type, "")], words):
        return [retyped(change, claim, claim.type, new)]
    return []
