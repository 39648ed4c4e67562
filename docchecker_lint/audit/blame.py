"""Finds the commit that made a claim stale."""

from collections.abc import Collection

from docchecker_lint.audit.ages import shared_claims
from docchecker_lint.audit.past import Past, has_code_of
from docchecker_lint.evidence.change import Change
from docchecker_lint.judging import rulings, verdicts
from docchecker_lint.model import judge
from docchecker_lint.reporting import Blame, cause_of
from docchecker_lint.rules.rule import Objection
from docchecker_lint.source.file import Function


class Inquiry:
    """Into one objection to the change since the version in which its claim was written."""

    def __init__(
        self, past: Past, change: Change, rule: str, objection: Objection, model: str | None, thorough: bool
    ) -> None:
        self._past = past
        self._change = change
        self._objection = objection
        self._model = model if rule == judge.RULE_NAME else None
        self._thorough = thorough

    def blame(self, written_in: int) -> Blame | None:
        """None unless one commit, judged on its own, did it.

        Years of edits line up unrelated names and values by chance, and that shows in no single commit.
        """
        past = self._past
        (version,) = past.earliest([self._objection], self._stands_in, written_in).values()
        commit, _, parents = past.history[version]
        after = past.counterpart(self._change.function, version) if version else self._change.function
        for parent in parents:
            before = after and past.counterpart(after, parent)
            if before and after and (found := self._raised_again(before, after)):
                return Blame(commit, cause_of(*found))
        return None

    def _stands_in(self, version: int, objections: Collection[Objection]) -> set[Objection]:
        change, source = self._change, self._past.source(version)
        if has_code_of(source, change.function):
            return set(objections)
        then = None if has_code_of(source, change.older) else self._past.counterpart(change.function, version)
        return set(objections) if then and self._raised_again(change.older, then) else set()

    def _raised_again(self, before: Function, after: Function) -> tuple[Change, Objection] | None:
        """The objection to the same fault in another change of the function."""
        objection, doc = self._objection, self._change.doc
        if after.doc is None or before.code.fingerprint == after.code.fingerprint:
            return None
        claims = shared_claims(after.doc, after.doc.claims, doc, [objection.claim])
        change = Change(before, after, after.doc, claims)
        for _, other in verdicts(change, self._model, self._thorough) if self._model else rulings(change):
            if other.is_omission == objection.is_omission and (self._model or other.topic == objection.topic):
                return change, other
        return None
