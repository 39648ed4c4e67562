"""Two states of a repository, and the source files in which they differ."""

import os
from collections.abc import Collection

from docchecker_lint.languages import is_source
from docchecker_lint.source import git
from docchecker_lint.source.contents import Contents
from docchecker_lint.source.git import EVERYWHERE, INDEX, WORKING_TREE, Change, Repository
from docchecker_lint.source.unstaged_moves import pair_unstaged_moves


class Comparison:
    """`parents` are the base and then each commit being merged in; `target` is a commit, INDEX or WORKING_TREE."""

    def __init__(
        self, repository: Repository, contents: Contents, *, staged: bool, from_ref: str | None, to_ref: str | None
    ) -> None:
        self.repository = repository
        self._contents = contents
        self._whole_diffs: dict[str, dict[str, Change]] = {}
        if from_ref is not None:
            base = git.merge_base(repository, from_ref, "HEAD" if to_ref is None else to_ref)
            base_name = f"the merge base of {from_ref} ({base[:7]})"
        elif repository.head:
            base, base_name = repository.head, "HEAD"
        else:
            base, base_name = repository.empty_tree, "an empty repository"
        if to_ref is not None:
            self.target, target_name = git.resolve_commit(repository, to_ref), to_ref
            self.parents: tuple[str, ...] = (base,)
        else:
            self.target, target_name = (INDEX, "the index") if staged else (WORKING_TREE, "the working tree")
            self.parents = (base, *repository.merge_heads)
        # The commits whose history leads up to the target.
        self.tips = (
            (self.target,) if to_ref is not None else (*filter(None, [repository.head]), *repository.merge_heads)
        )
        merge_name = " and MERGE_HEAD" if len(self.parents) > 1 else ""
        self.description = f"{base_name}{merge_name} with {target_name}"

    def changes(self, paths: Collection[str]) -> dict[str, list[Change | None]]:
        """For each source file within `paths`, its change from each parent; None where it equals that parent's."""
        diffs = [self._diff_within(parent, paths) for parent in self.parents]
        changed = {path for diff in diffs for path in diff if is_within(path, paths)}
        return {path: [diff.get(path) for diff in diffs] for path in changed}

    def files(self, state: str, paths: Collection[str]) -> dict[str, str]:
        """Where the content of each tracked file within `paths` lies, in a parent or in the target."""
        listing = git.diff(self.repository, self.repository.empty_tree, state, paths)
        return {change.path: change.new for change in listing if change.new and is_within(change.path, paths)}

    def _diff_within(self, parent: str, paths: Collection[str]) -> dict[str, Change]:
        if "." not in paths:
            # A narrow diff saves a scan of the whole tree, but cannot tell a new file from a renamed one.
            narrow = self._diff(parent, paths)
            if not any(change.status == "A" for change in narrow.values()):
                return narrow
        if parent not in self._whole_diffs:
            self._whole_diffs[parent] = self._diff(parent, EVERYWHERE)
        return self._whole_diffs[parent]

    def _diff(self, parent: str, paths: Collection[str]) -> dict[str, Change]:
        changes = [change for change in git.diff(self.repository, parent, self.target, paths) if is_source(change.path)]
        kept = [change for change in changes if change.status != "D"]
        if self.target == WORKING_TREE and not {change.path for change in kept}.issuperset(paths):
            deleted = [change for change in changes if change.status == "D"]
            changes = kept + pair_unstaged_moves(deleted, self._untracked(paths), self._contents)
        return {change.path: change for change in changes if change.old or change.new or change.status == "U"}

    def _untracked(self, paths: Collection[str]) -> list[Change]:
        return [
            Change(path, "A", None, WORKING_TREE)
            for path in git.untracked_files(self.repository, paths)
            if is_source(path) and not os.path.islink(os.path.join(self.repository.root, path))
        ]


def is_within(path: str, paths: Collection[str]) -> bool:
    """Whether `path`, or a folder above it, is among `paths`."""
    if "." in paths:
        return True
    while path and path not in paths:
        path = path.rpartition("/")[0]
    return bool(path)
