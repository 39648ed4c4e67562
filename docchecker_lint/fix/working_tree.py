"""Brings rewritten docs to the files on the disk, which need not be the versions that were checked."""

import os
from collections.abc import Callable

from docchecker_lint.errors import UnreadableSourceError
from docchecker_lint.finding import Finding, Report
from docchecker_lint.fix.patch import patch
from docchecker_lint.fix.proposal import Rewrite
from docchecker_lint.fix.repair import LeftAloneError
from docchecker_lint.fix.verification import fixed_bytes
from docchecker_lint.fix.writing import CHANGED, replace_file
from docchecker_lint.source.file import Function, SourceFile
from docchecker_lint.source.selection import Selection

Deliver = Callable[[str, bytes, bytes], None]  # takes a file's real location, its bytes and its new bytes
_DIFFERS = "the function in the working tree is not the one checked"


def _place(function: Function, file: SourceFile) -> int | None:
    """Among identical twins, it is the one of the same rank."""

    def twins(within: SourceFile) -> list[Function]:
        named = within.functions_by_name.get(function.name, [])
        return [other for other in named if (other.scope, other.written) == (function.scope, function.written)]

    checked, present = twins(function.file), twins(file)
    if len(present) != len(checked) or (twin := present[checked.index(function)]).is_broken:
        return None
    return file.functions.index(twin)


def _fix_file(selection: Selection, rewrites: list[Rewrite], deliver: Deliver) -> list[Rewrite]:
    """Returns the rewrites that were delivered."""
    checked = rewrites[0].function.file
    location = os.path.realpath(checked.path)
    if not selection.may_write(location):
        raise LeftAloneError("a link leads out of the repository")
    data = selection.read_from_disk(location)
    file = SourceFile(checked.path, data, checked.language, like=checked)
    if selection.checks_working_tree and file.source != checked.source:
        raise LeftAloneError(CHANGED)
    placed = {place: rewrite for rewrite in rewrites if (place := _place(rewrite.function, file)) is not None}
    if placed:
        deliver(location, data, fixed_bytes(data, file, placed))
    return list(placed.values())


def _fix_files(selection: Selection, report: Report, rewrites: list[Rewrite], deliver: Deliver) -> Report:
    by_path: dict[str, list[Rewrite]] = {}
    for rewrite in (rewrite for rewrite in rewrites if rewrite.settled):
        by_path.setdefault(rewrite.function.file.path, []).append(rewrite)
    delivered: set[Finding] = set()
    obstacles = {}
    for path, in_file in sorted(by_path.items()):
        try:
            delivered.update(finding for done in _fix_file(selection, in_file, deliver) for finding in done.settled)
        except (LeftAloneError, UnreadableSourceError) as reason:
            obstacles[path] = str(reason)
        except OSError as error:
            obstacles[path] = error.strerror or str(error)

    def with_outcome(finding: Finding) -> Finding:
        if finding.fix is None or finding.fix.obstacle:
            return finding
        if finding in delivered:
            return finding._replace(fix=finding.fix._replace(is_applied=deliver is replace_file))
        return finding._replace(fix=finding.fix._replace(obstacle=obstacles.get(finding.path, _DIFFERS)))

    return report._replace(findings=[with_outcome(finding) for finding in report.findings])


def write_fixes(selection: Selection, report: Report, rewrites: list[Rewrite]) -> Report:
    return _fix_files(selection, report, rewrites, replace_file)


def patch_of_fixes(selection: Selection, report: Report, rewrites: list[Rewrite]) -> tuple[Report, bytes]:
    patches = []

    def collect(location: str, old: bytes, new: bytes) -> None:
        patches.append(patch(os.path.relpath(location, selection.root).replace(os.sep, "/"), old, new))

    return _fix_files(selection, report, rewrites, collect), b"".join(patches)
