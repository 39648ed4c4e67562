"""The new doc for each inconsistent function. Both `recommended_docstring` and the page's diff come from here."""

from contextlib import suppress
from typing import NamedTuple

from docchecker_lint.fix.generator.generation import Generation
from docchecker_lint.fix.proposal import Rewrite, propose
from docchecker_lint.fix.repair import LeftAloneError, NoFixError, Step
from docchecker_lint.fix.steps import Verdict
from docchecker_lint.fix.verification import fixed_bytes
from docchecker_lint.review.wording import plain_doc
from docchecker_lint.rules.rule import Objection
from docchecker_lint.source.file import Function, SourceFile


class Repair(NamedTuple):
    fixed: str | None  # the whole doc with its markers, as `--fix` would leave it; empty if nothing of it is left
    recommended: str | None  # without its markers, and with every finding answered


def _fixed(file: SourceFile, placed: dict[int, Rewrite]) -> dict[int, str]:
    if not placed:
        return {}
    try:
        fixed = SourceFile(file.path, fixed_bytes(file.source, file, placed), file.language).functions
    except LeftAloneError:
        return {}
    return {place: doc.written if each.written and (doc := fixed[place].doc) else "" for place, each in placed.items()}


def _best_effort(rewrite: Rewrite, generation: Generation) -> str | None:
    """The verified fixes, less the claims that are still stale; a generated summary at the least."""
    function, found = rewrite.function, rewrite.verdicts

    def steps(topic: list[Verdict], removed: list[Objection]) -> list[Step]:
        with suppress(NoFixError):
            return generation.accepted_steps(found, topic, removed)
        return list(generation.drafter(found, topic).last_resort(topic))

    proposal = propose(function, found, steps)
    if proposal and proposal.written and len(proposal.by_topic) == len(rewrite.findings):
        return plain_doc(function, proposal.written)
    with suppress(NoFixError):
        return generation.drafter(found, [found[0]]).summary(found[0][0])
    return None


def repairs(file: SourceFile, rewrites: list[Rewrite], generation: Generation | None) -> dict[Function, Repair]:
    places = {function: place for place, function in enumerate(file.functions)}
    placed = {places[rewrite.function]: rewrite for rewrite in rewrites}
    fixed, found = _fixed(file, {place: each for place, each in placed.items() if each.settled}), {}
    for place, rewrite in placed.items():
        if place in fixed and rewrite.settled == rewrite.findings:
            recommended: str | None = plain_doc(rewrite.function, fixed[place])
        else:
            recommended = _best_effort(rewrite, generation) if generation else None
        found[rewrite.function] = Repair(fixed.get(place), recommended)
    return found
