"""Audits one file."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from docchecker_lint.audit.ages import changes_since_written
from docchecker_lint.audit.blame import Inquiry
from docchecker_lint.audit.excuses import is_excused
from docchecker_lint.audit.past import Past
from docchecker_lint.evidence.change import Subject
from docchecker_lint.finding import Report
from docchecker_lint.judging import subjects_of, verdicts
from docchecker_lint.reporting import Blame, findings_of
from docchecker_lint.rule_names import RULE_NAMES
from docchecker_lint.rules.rule import Objection
from docchecker_lint.source.changes import Pair, compare_versions
from docchecker_lint.source.contents import Contents
from docchecker_lint.source.file import Function
from docchecker_lint.source.history import History
from docchecker_lint.source.versions import FileVersions

if TYPE_CHECKING:
    from docchecker_lint.fix.proposal import Rewrite

Blamed = tuple[Subject, str, Objection, Blame]


def _unexcused(subject: Subject, model: str | None, thorough: bool) -> list[tuple[str, Objection]]:
    return [verdict for verdict in verdicts(subject, model, thorough) if not is_excused(subject, *verdict)]


def _gone_stale(
    past: Past, functions: list[Function], model: str | None, thorough: bool
) -> dict[Function, list[Blamed]]:
    found: dict[Function, list[Blamed]] = {}
    for version, change in changes_since_written(past, functions):
        blames: dict[str, Blame | None] = {}
        for rule, objection in _unexcused(change, model, thorough):
            if objection.topic not in blames:
                blames[objection.topic] = Inquiry(past, change, rule, objection, model, thorough).blame(version)
            if blame := blames[objection.topic]:
                found.setdefault(change.function, []).append((change, rule, objection, blame))
    return found


def audit_file(
    file: FileVersions,
    history: History,
    contents: Contents,
    model: str | None,
    thorough: bool,
    rewrites: "list[Rewrite]",
    only: Collection[str] | None = None,
) -> Report:
    """`only` holds the qualified names of the functions to look at."""
    pairs, _, skipped = compare_versions(file)
    functions = [function for _, function in pairs if only is None or function.qualified_name in only]
    has_past = functions and history
    stale = _gone_stale(Past(functions[0].file, history, contents), functions, model, thorough) if has_past else {}
    findings, checked = [], set()
    for function in functions:
        assert function.doc is not None
        blamed = sorted(stale.get(function, []), key=lambda each: RULE_NAMES.index(each[1]))
        found = [(subject, rule, objection) for subject, rule, objection, _ in blamed]
        blames = {objection.topic: blame for _, _, objection, blame in reversed(blamed)}
        settled = {objection.words.start for _, _, objection in found if not objection.is_omission}
        for subject in subjects_of(None, function, function.doc):  # for what was wrong from the start
            checked.add(function.node.start_byte)
            for rule, objection in _unexcused(subject, model, thorough):
                if objection.topic not in blames and objection.words.start not in settled:
                    found.append((subject, rule, objection))
        findings += findings_of(Pair(None, function), found, rewrites, blames)
    return Report(len(checked), findings, skipped)
