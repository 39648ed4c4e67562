"""One run's use of the generator: it is loaded when a finding first needs it, and the detector has the last word."""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import partial
from typing import TYPE_CHECKING

from docchecker_lint.comments.claim import About
from docchecker_lint.comments.scanner import Doc
from docchecker_lint.errors import CannotCheckError
from docchecker_lint.evidence.change import Change
from docchecker_lint.finding import Report
from docchecker_lint.fix import generator
from docchecker_lint.fix.generator.drafting import Drafter
from docchecker_lint.fix.proposal import Proposal, Rewrite, propose, shown
from docchecker_lint.fix.repair import NoFixError, Step
from docchecker_lint.fix.rewriting import rewritten
from docchecker_lint.fix.steps import Verdict
from docchecker_lint.judging import subjects_of, verdicts
from docchecker_lint.model.judge import SUMMARY
from docchecker_lint.plurals import count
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


def _examples(function: Function) -> int:
    return sum(claim.about is About.EXAMPLE for claim in function.doc.claims) if function.doc else 0


def _is_safe(verdict: Verdict) -> bool:
    """Whether generated text for it is right often enough to be written unasked."""
    subject, _, objection = verdict
    return isinstance(subject, Change) and objection.topic != SUMMARY


def _shown_whole(rewrite: Rewrite) -> Rewrite:
    """Text that answers no reported finding is shown with the last fix, so that none is written unseen."""
    last, fix = rewrite.settled[-1], shown(rewrite.function, rewrite.written)._replace(is_generated=True)
    return rewrite._replace(findings=[each._replace(fix=fix) if each is last else each for each in rewrite.findings])


class Generation:
    def __init__(self, name: str | None, model: str | None, *, thorough: bool = False, unsafe: bool = False) -> None:
        self._name = name
        self._model = model
        self._thorough = thorough
        self._unsafe = unsafe
        self._obstacle: str | None = None  # why the generator cannot be had
        self._wanting: set[tuple[Function, str]] = set()

    @property
    def hint(self) -> str | None:
        if self._obstacle is None:
            return None
        wanting = len(self._wanting)
        return f"{count(wanting, 'finding')} need{'s' * (wanting == 1)} the generator; {self._obstacle}"

    def drafter(self, found: Sequence[Verdict], topic: list[Verdict]) -> Drafter:
        def loaded() -> "Generator":
            if self._obstacle is None:
                try:
                    return generator.load(self._name)
                except CannotCheckError as error:
                    self._obstacle = str(error)
            self._wanting.add((topic[0][0].function, topic[0][2].topic))
            raise NoFixError

        return Drafter(loaded, found)

    def _judged(self, older: Function | None, function: Function, *, is_strict: bool = False) -> Iterator[Verdict]:
        """Strictly, a sentence is held against the change however much of it is new."""
        subjects = subjects_of(older, function, function.doc) if function.doc else []
        if is_strict and older and subjects and not isinstance(newest := subjects[-1], Change):
            subjects.append(Change(older, function, newest.doc, [c for c in newest.claims if c.about is About.PROSE]))
        return ((each, *verdict) for each in subjects for verdict in verdicts(each, self._model, self._thorough))

    def accepted_steps(self, found: Sequence[Verdict], topic: list[Verdict], removed: list[Objection]) -> list[Step]:
        subject, _, answered = topic[0]
        steps = self.drafter(found, topic).steps_for(topic, removed)
        revised = with_doc(subject.function, rewritten(subject.function, steps))
        if _examples(revised) != _examples(subject.function):
            raise NoFixError  # the new text would make prose of an example, or an example of prose
        others = {objection.topic for _, _, objection in found} - {answered.topic}
        older = subject.older if isinstance(subject, Change) else None
        for _, _, objection in self._judged(older, revised, is_strict=True):
            is_new = objection.claim.wording not in subject.doc.wording and not objection.is_omission
            if objection.topic == answered.topic or (is_new and objection.topic not in others):
                raise NoFixError
        return steps

    def _proposal(self, function: Function, found: Sequence[Verdict]) -> Proposal | None:
        def safe_steps(topic: list[Verdict], removed: list[Objection]) -> list[Step]:
            if not _is_safe(topic[0]):
                raise NoFixError
            return self.accepted_steps(found, topic, removed)

        every = propose(function, found, partial(self.accepted_steps, found))
        doubtful = {verdict[2].topic for verdict in found if not _is_safe(verdict)}
        if self._unsafe or every is None or not every.generated & doubtful:
            return every
        assert function.doc
        safe = propose(function, found, safe_steps) or Proposal(function.doc.written, {})
        return every._replace(written=safe.written, withheld=frozenset(every.by_topic.keys() - safe.by_topic.keys()))

    def complete(self, rewrite: Rewrite) -> Rewrite:
        """One fix can make way for another. It is made at once, so that a second run changes nothing."""
        completed = rewrite.taking(self._proposal(rewrite.function, rewrite.verdicts))
        for _ in range(_MOST_PASSES):
            if not completed.settled or not completed.written or self._obstacle:
                return completed
            revised = with_doc(rewrite.function, completed.written)
            further = self._proposal(revised, list(self._judged(rewrite.older, revised)))
            if further is None or further.written == completed.written:
                return completed
            completed = completed._replace(written=further.written)
            if further.generated - further.withheld:
                completed = _shown_whole(completed)
        return rewrite

    def completed(self, report: Report, rewrites: list[Rewrite]) -> tuple[Report, list[Rewrite]]:
        """Both with the generated fixes added."""
        completed = [*map(self.complete, rewrites)]
        pairs = zip(rewrites, completed, strict=True)
        now = {old: new for before, after in pairs for old, new in zip(before.findings, after.findings, strict=True)}
        return report._replace(findings=[now.get(finding, finding) for finding in report.findings]), completed
