"""The fixes for one function's doc: each on its own, to show, and all together, to write."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from typing import NamedTuple

from docchecker_lint.finding import Finding, Fix, Hunk
from docchecker_lint.fix.repair import NoFixError, Step, covers
from docchecker_lint.fix.rewriting import rewritten, surroundings
from docchecker_lint.fix.steps import Verdict, steps_for
from docchecker_lint.rules.rule import Objection
from docchecker_lint.source.file import Function
from docchecker_lint.source.ignores import keeps_ignores
from docchecker_lint.source.text import line_number

_WITHHELD = "it may well be wrong; --unsafe-fixes writes it"

Fallback = Callable[[list[Verdict], list[Objection]], list[Step]]  # stands in where `steps_for` has no answer


class Proposal(NamedTuple):
    written: str  # the doc with every fix made; empty if it goes altogether
    by_topic: dict[str, str]  # the doc with just that topic's fix
    generated: frozenset[str] = frozenset()  # topics
    withheld: frozenset[str] = frozenset()  # topics whose fix is shown, but is no part of `written`


class Rewrite(NamedTuple):
    """A function that has findings, and its doc as their fixes leave it."""

    older: Function | None
    function: Function
    written: str
    findings: list[Finding]  # one for each topic of the verdicts, in their order
    verdicts: Sequence[Verdict] = ()

    @property
    def settled(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.fix and not finding.fix.obstacle]

    def taking(self, proposal: Proposal | None) -> "Rewrite":
        assert self.function.doc
        if proposal is None or not keeps_ignores(self.function.doc.written, proposal.written):
            return self
        findings = []
        for topic, finding in zip(dict.fromkeys(v[2].topic for v in self.verdicts), self.findings, strict=True):
            fix = shown(self.function, proposal.by_topic[topic]) if topic in proposal.by_topic else None
            obstacle = _WITHHELD if topic in proposal.withheld else None
            findings.append(finding._replace(fix=fix and Fix(fix.hunks, False, obstacle, topic in proposal.generated)))
        return self._replace(written=proposal.written, findings=findings)


def _no_fallback(topic: list[Verdict], removed: list[Objection]) -> list[Step]:
    raise NoFixError


class _Answer(NamedTuple):
    steps: list[Step]
    written: str
    is_generated: bool

    def settles(self, topic: list[Verdict]) -> bool:
        """The fix for one topic may rewrite or remove all the words of another."""
        return all(not each.is_omission and any(covers(step, each.words) for step in self.steps) for *_, each in topic)


def _answers(
    function: Function, topics: dict[str, list[Verdict]], removed: list[Objection], fallback: Fallback
) -> dict[str, _Answer]:
    found: dict[str, _Answer] = {}
    for source in (steps_for, fallback):
        for name, topic in [item for item in topics.items() if item[0] not in found]:
            if source is fallback and (shared := next((each for each in found.values() if each.settles(topic)), None)):
                found[name] = shared
                continue
            with suppress(NoFixError):
                steps = source(topic, removed)
                found[name] = _Answer(steps, rewritten(function, steps), source is fallback)
    return found


def propose(function: Function, verdicts: Sequence[Verdict], fallback: Fallback = _no_fallback) -> Proposal | None:
    topics: dict[str, list[Verdict]] = {}
    for verdict in verdicts:
        topics.setdefault(verdict[2].topic, []).append(verdict)
    removed = [objection for _, _, objection in verdicts if objection.replacement == ""]
    while True:
        answers = _answers(function, topics, removed, fallback)
        by_topic = {topic: answers[topic].written for topic in topics if topic in answers}
        if all(objection.topic in by_topic for objection in removed):
            break
        removed = [objection for objection in removed if objection.topic in by_topic]  # the others counted on it
        topics = {topic: topics[topic] for topic in by_topic}
    steps = [step for topic in by_topic for step in answers[topic].steps]
    generated = frozenset(topic for topic in by_topic if answers[topic].is_generated)
    with suppress(NoFixError):
        return Proposal(rewritten(function, steps), by_topic, generated) if steps else None
    return None


def shown(function: Function, written: str) -> Fix:
    """A rewritten doc as the lines of the file that it changes."""
    doc, span = function.doc, function.doc_span
    assert doc is not None
    assert span is not None
    before, after = surroundings(function)
    old, new = ((before + text + after).split("\n") if text else [] for text in (doc.written, written))
    first = line_number(function.file.source, span.start)
    changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return Fix(
        tuple(Hunk(first + i, tuple(old[i:j]), tuple(new[k:m])) for tag, i, j, k, m in changes if tag != "equal")
    )
