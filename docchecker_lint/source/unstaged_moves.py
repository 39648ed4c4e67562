"""Pairs deleted files with untracked ones, which git's own search for renames does not see."""

from collections import Counter, defaultdict

from docchecker_lint.errors import UnreadableSourceError
from docchecker_lint.source.contents import Contents
from docchecker_lint.source.git import Change

_MIN_SIMILARITY = 0.5  # as in git
_MAX_FILES_WITH_LINE = 50  # a commoner line tells no files apart, and would make the search quadratic


def pair_unstaged_moves(deleted: list[Change], untracked: list[Change], contents: Contents) -> list[Change]:
    """Both lists in one, with a rename in place of each pair of similar files."""
    if not deleted or not untracked:
        return deleted + untracked
    sources = {change.path: change for change in deleted}
    targets = {change.path: change for change in untracked}
    # A file that is in both lists was only taken out of the index.
    pairs = [(path, path) for path in sources if path in targets] + _similar_pairs(deleted, untracked, contents)
    renames = []
    for old_path, new_path in pairs:
        if old_path in sources and new_path in targets:
            renames.append(targets.pop(new_path)._replace(status="R", old=sources.pop(old_path).old))
    return [*sources.values(), *targets.values(), *renames]


def _similar_pairs(deleted: list[Change], untracked: list[Change], contents: Contents) -> list[tuple[str, str]]:
    """Old and new paths, the most similar first."""
    owners = defaultdict(list)
    for change in deleted:
        for line in _lines(contents, change.path, change.old):
            owners[line].append(change.path)
    common = {line for line, paths in owners.items() if len(paths) > _MAX_FILES_WITH_LINE}
    sizes = Counter(path for line in owners.keys() - common for path in owners[line])
    ranked = []
    for change in untracked:
        lines = _lines(contents, change.path, change.new) - common
        for old_path, shared in Counter(path for line in lines for path in owners.get(line, ())).items():
            similarity = shared / max(len(lines), sizes[old_path])
            if similarity >= _MIN_SIMILARITY:
                ranked.append((-similarity, old_path, change.path))
    return [(old_path, new_path) for _, old_path, new_path in sorted(ranked)]


def _lines(contents: Contents, path: str, version: str | None) -> set[int]:
    try:
        return {hash(line.strip()) for line in contents.read(path, version).splitlines() if line.strip()}
    except (OSError, UnreadableSourceError):  # reported later, if this is a file to check
        return set()
