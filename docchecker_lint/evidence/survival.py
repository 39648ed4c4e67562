"""Tells the claims that were written for the old code from those written with the change."""

import re

from docchecker_lint.comments.claim import About, Claim
from docchecker_lint.comments.scanner import Doc

_LEAST_SHARED_WORDS = 0.7


def words_of(claim: Claim) -> list[str]:
    return re.findall(r"\w+", claim.whole.text.lower())


def entry_key(claim: Claim) -> tuple[object, ...] | None:
    """What an entry is for, however it is worded. Prose has no such key."""
    if claim.about in (About.PROSE, About.EXAMPLE):
        return None
    return claim.about, *(name.text for name in claim.names)


def split_by_age(doc: Doc, old_doc: Doc | None) -> tuple[list[Claim], list[Claim]]:
    """The claims that survived, whole or lightly edited, and the new ones."""
    if old_doc is None:
        return [], doc.claims
    if old_doc.wording == doc.wording:
        return doc.claims, []
    keys = {entry_key(claim) for claim in old_doc.claims} - {None}
    wordings = {claim.wording for claim in old_doc.claims}
    kept = {claim.wording for claim in doc.claims}
    edited = [set(words_of(claim)) for claim in old_doc.claims if claim.wording not in kept]

    def survived(claim: Claim) -> bool:
        if claim.wording in wordings or entry_key(claim) in keys:
            return True
        own = set(words_of(claim))
        return entry_key(claim) is None and any(
            len(own & old) >= _LEAST_SHARED_WORDS * len(own | old) for old in edited
        )

    ages = [(claim, survived(claim)) for claim in doc.claims]
    return [claim for claim, is_old in ages if is_old], [claim for claim, is_old in ages if not is_old]
