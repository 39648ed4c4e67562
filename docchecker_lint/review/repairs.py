"""The new doc for each inconsistent function. Both `recommended_docstring` and the page's diff come from here."""

from typing import NamedTuple

from docchecker_lint.finding import Finding
from docchecker_lint.fix.proposal import Rewrite
from docchecker_lint.fix.repair import LeftAloneError
from docchecker_lint.fix.verification import fixed_bytes
from docchecker_lint.source.file import Function, SourceFile


class Repair(NamedTuple):
    written: str  # the whole doc with its markers; empty if nothing of it is left
    is_complete: bool  # it settles every finding


def _exactly_fixed(file: SourceFile, rewrites: list[Rewrite]) -> dict[Function, str]:
    """The docs as `--fix` would leave them."""
    if not rewrites:
        return {}
    places = {function: place for place, function in enumerate(rewrites[0].function.file.functions)}
    placed = {places[rewrite.function]: rewrite for rewrite in rewrites}
    try:
        fixed = SourceFile(file.path, fixed_bytes(file.source, file, placed), file.language).functions
    except LeftAloneError:
        return {}
    return {
        file.functions[place]: doc.written if rewrite.written and (doc := fixed[place].doc) else ""
        for place, rewrite in placed.items()
    }


def repairs(file: SourceFile, stale: dict[Function, list[Finding]], rewrites: list[Rewrite]) -> dict[Function, Repair]:
    """A function for which nothing can be written is left out."""
    exact = _exactly_fixed(file, rewrites)
    return {
        function: Repair(exact[function], all(finding.fix for finding in findings))
        for function, findings in stale.items()
        if function in exact
    }
