"""The versions that files went through, read with a few git processes however many files there are."""

from collections.abc import Collection
from itertools import count
from typing import NamedTuple

from docchecker_lint.finding import UNCOMMITTED, Commit
from docchecker_lint.languages import is_source
from docchecker_lint.source import git
from docchecker_lint.source.comparison import Comparison
from docchecker_lint.source.git import EVERYWHERE, WORKING_TREE, Edit, Repository, Stored


class Version(NamedTuple):
    commit: Commit  # the first that held this content under this name
    blob: str | None  # None for the content that is audited
    parents: tuple[int, ...]  # the versions that it was made from, by their places in the history


History = list[Version]  # the content that is audited comes first, and every version before its parents


def read_histories(comparison: Comparison, paths: Collection[str]) -> dict[str, History]:
    """Files that no commit holds are left out."""
    newest = _newest(comparison, paths)
    edits = _origins(comparison.repository, comparison.tips, {file for files in newest.values() for file in files})
    ranks = dict(zip(edits, count()))
    return {path: _history(files, edits, ranks) for path, files in newest.items()}


def _newest(comparison: Comparison, paths: Collection[str]) -> dict[str, list[Stored]]:
    """Each file as the newest commits hold it, which may be under another name."""
    newest: dict[str, list[Stored]] = {}
    for tip in comparison.tips:
        for path, blob in comparison.files(tip, set(paths)).items():
            newest.setdefault(path, []).append(Stored(path, blob))
    if comparison.tips and comparison.target == WORKING_TREE and (unknown := set(paths) - newest.keys()):
        names = {blob: path for path, blob in comparison.files(comparison.parents[0], EVERYWHERE).items()}
        for path, (change, *_) in comparison.changes(unknown).items():
            if change and change.old:
                newest[path] = [Stored(names[change.old], change.old)]
    return newest


def _origins(repository: Repository, tips: Collection[str], files: set[Stored]) -> dict[Stored, Edit]:
    """The first edit to yield each version, newest first. Taking the first passes over what was later reverted."""
    origins: dict[Stored, Edit] = {}
    followed: set[str] = set()
    paths = {file.path for file in files}
    while paths:  # one round for each rename that a file has been through
        if unread := {file.path for file in files if file not in origins}:
            oldest_first: dict[Stored, Edit] = {}
            for edit in reversed([edit for edit in git.edits(repository, tips, unread) if is_source(edit.result.path)]):
                oldest_first.setdefault(edit.result, edit)
            origins |= {file: edit for file, edit in reversed(oldest_first.items()) if file not in origins}
        followed |= paths
        added = {file: edit.commit for file, edit in origins.items() if file.path in paths and not edit.sources}
        found = git.renames({commit.id for commit in added.values()})
        renames = [edit for edit in found if added.get(edit.result) == edit.commit]
        origins |= {edit.result: edit for edit in renames}
        tips = {f"{edit.commit.id}^" for edit in renames}
        files = {source for edit in renames for source in edit.sources}
        paths = {file.path for file in files} - followed
    return origins


def _history(newest: list[Stored], edits: dict[Stored, Edit], ranks: dict[Stored, int]) -> History:
    def sources(file: Stored) -> list[Stored]:
        return [source for source in edits[file].sources if ranks.get(source, -1) > ranks[file]]

    pending, reached = [file for file in newest if file in edits], set()
    while pending:
        if (file := pending.pop()) not in reached:
            reached.add(file)
            pending += sources(file)
    places = dict(zip(sorted(reached, key=ranks.__getitem__), count(1)))
    audited = Version(UNCOMMITTED, None, tuple(places[file] for file in newest if file in places))
    return [audited, *(Version(edits[f].commit, f.blob, tuple(places[s] for s in sources(f))) for f in places)]
