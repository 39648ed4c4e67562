"""One run's use of the generator: it is loaded when a finding first needs it, and the detector has the last word."""

from collections.abc import Iterator
from copy import copy
from typing import TYPE_CHECKING

from docchecker_lint.comments.claim import About
from docchecker_lint.comments.scanner import Doc
from docchecker_lint.errors import CannotCheckError
from docchecker_lint.evidence.change import Change
from docchecker_lint.fix import generator
from docchecker_lint.fix.generator.drafting import Drafter
from docchecker_lint.fix.proposal import Proposal, propose
from docchecker_lint.fix.repair import NoFixError, Step
from docchecker_lint.fix.rewriting import rewritten
from docchecker_lint.fix.steps import Verdict
from docchecker_lint.judging import subjects_of, verdicts
from docchecker_lint.rules.rule import Objection
from docchecker_lint.source.file import Function

if TYPE_CHECKING:
    from docchecker_lint.fix.generator.model import Generator

_MOST_PASSES = 3


def with_doc(function: Function, written: str) -> Function:
    """For judging a doc that is not in the file yet."""
    assert function.doc
    assert function.doc_span
    revised = copy(function)
    revised.doc = Doc(written, function.doc_span.start, function.file.language.type_style, function.doc.defers)
    return revised


class Generation:
    def __init__(self, name: str | None, model: str | None, *, thorough: bool = False, unsafe: bool = False) -> None:
        self._name = name
        self._model = model
        self._thorough = thorough
        self._unsafe = unsafe
        self.obstacle: str | None = None  # why the generator cannot be had
        self.wanting = 0  # the findings that needed it then
        self._wanted: set[str] = set()

    def _generator(self, topic: str) -> "Generator":
        if self.obstacle is None:
            try:
                return generator.load(self._name)
            except CannotCheckError as error:
                self.obstacle = str(error)
        self._wanted.add(topic)
        raise NoFixError

    def _judged(self, older: Function | None, function: Function, *, is_strict: bool = False) -> Iterator[Verdict]:
        """Strictly, a sentence is held against the change however much of it is new."""
        subjects = subjects_of(older, function, function.doc) if function.doc else []
        if is_strict and older and subjects and not isinstance(newest := subjects[-1], Change):
            subjects.append(Change(older, function, newest.doc, [c for c in newest.claims if c.about is About.PROSE]))
        return ((each, *verdict) for each in subjects for verdict in verdicts(each, self._model, self._thorough))

    def _proposal(self, older: Function | None, function: Function, found: list[Verdict]) -> Proposal | None:
        def accepted_steps(topic: list[Verdict], removed: list[Objection]) -> list[Step]:
            subject, _, answered = topic[0]
            steps = Drafter(lambda: self._generator(answered.topic), found).steps_for(topic, removed)
            others = {objection.topic for _, _, objection in found} - {answered.topic}
            for _, _, objection in self._judged(older, with_doc(function, rewritten(function, steps)), is_strict=True):
                is_of_new_words = objection.claim.wording not in subject.doc.wording and objection.topic not in others
                if is_of_new_words or objection.topic == answered.topic:
                    raise NoFixError
            return steps

        def safe_steps(topic: list[Verdict], removed: list[Objection]) -> list[Step]:
            if not isinstance(topic[0][0], Change):
                raise NoFixError
            return accepted_steps(topic, removed)

        every = propose(function, found, accepted_steps)
        post_hoc = {objection.topic for subject, _, objection in found if not isinstance(subject, Change)}
        if self._unsafe or every is None or not every.generated & post_hoc:
            return every
        assert function.doc
        safe = propose(function, found, safe_steps) or Proposal(function.doc.written, {})
        return every._replace(written=safe.written, withheld=frozenset(every.by_topic.keys() - safe.by_topic.keys()))

    def propose(self, older: Function | None, function: Function, found: list[Verdict]) -> Proposal | None:
        """One fix can make way for another. It is made at once, so that a second run changes nothing."""
        self._wanted.clear()
        proposal = self._proposal(older, function, found)
        self.wanting += len(self._wanted)
        if proposal is None or self.obstacle or proposal.by_topic.keys() <= proposal.withheld:
            return proposal
        for _ in range(_MOST_PASSES):
            revised = with_doc(function, proposal.written)
            further = self._proposal(older, revised, list(self._judged(older, revised)))
            if further is None or further.written == proposal.written:
                return proposal
            proposal = proposal._replace(written=further.written)
        return propose(function, found)
