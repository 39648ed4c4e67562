"""Every call to git.

Only plumbing commands run: they ignore the user's settings for diffs and colour, and never refresh the index.
Paths go in and come out relative to the top of the working tree.
"""

import os
import subprocess
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import IO, NamedTuple, cast

from docchecker_lint.errors import CannotCheckError
from docchecker_lint.finding import Commit

# Where content can lie, besides a commit or a blob, which go by their ids.
INDEX = "index"
WORKING_TREE = "working tree"

EVERYWHERE = (".",)

_EMPTY_TREES = {
    "sha1": "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
    "sha256": "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321",
}
_MAX_PATHSPECS = 100  # git tries every pathspec on every file, so a long list is slower than none
_DEEPEN = "this clone is shallow: run `git fetch --unshallow` (in GitHub Actions, check out with fetch-depth: 0)"


class Repository(NamedTuple):
    root: str
    head: str | None  # None before the first commit
    empty_tree: str
    merge_heads: tuple[str, ...]
    shallow: bool


class Change(NamedTuple):
    path: str  # the new name, unless the file was deleted
    status: str  # git's letter: Added, Deleted, Modified, Renamed, Type or mode changed, Unmerged
    old: str | None  # a blob id; None where there is no regular file
    new: str | None  # the same, or WORKING_TREE for a file to read from the disk


class Stored(NamedTuple):
    """A file as some commit holds it."""

    path: str
    blob: str


class Edit(NamedTuple):
    commit: Commit
    result: Stored
    sources: tuple[Stored, ...]  # the file in each parent that has it


def find_repository() -> Repository | None:
    """The repository whose working tree holds the current folder."""
    facts = ("--is-inside-work-tree", "--show-cdup", "--show-object-format", "--is-shallow-repository")
    status, output, errors = _run("rev-parse", *facts, "--git-path", "MERGE_HEAD", "--verify", "--quiet", "HEAD")
    if "not a git repository" in errors or output.startswith("false"):
        return None
    if status > 1:
        raise _failure("rev-parse", errors)
    _, way_up, object_format, shallow, rest = output.removesuffix("\n").split("\n", 4)
    if object_format not in _EMPTY_TREES:  # rev-parse echoes an option that it does not know
        raise CannotCheckError("this git is too old; install git 2.30 or later")
    merge_file, head = rest.rsplit("\n", 1) if status == 0 else (rest, None)
    merge_heads = _read_merge_heads(merge_file)
    return Repository(os.path.abspath(way_up), head, _EMPTY_TREES[object_format], merge_heads, shallow == "true")


def resolve_commit(repository: Repository, ref: str) -> str:
    status, output, _ = _run("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")
    if status or output.startswith("^"):
        remedy = _DEEPEN if repository.shallow else "check the spelling, or run `git fetch`"
        raise CannotCheckError(f"git knows no commit '{ref}'; {remedy}")
    return output.strip()


def merge_base(repository: Repository, from_ref: str, to_ref: str) -> str:
    commits = resolve_commit(repository, from_ref), resolve_commit(repository, to_ref)
    status, output, errors = _run("merge-base", *commits)
    if status == 1:
        remedy = _DEEPEN if repository.shallow else "name a ref from the same history"
        raise CannotCheckError(f"'{from_ref}' and '{to_ref}' have no commit in common; {remedy}")
    if status:
        raise _failure("merge-base", errors)
    return output.strip()


def diff(repository: Repository, base: str, target: str, paths: Collection[str]) -> list[Change]:
    """How `target` (a commit, INDEX or WORKING_TREE) differs from `base`, at least within `paths`.

    A file in the working tree is listed as modified even if only its timestamp is.
    """
    command, *sides = {
        WORKING_TREE: ("diff-index", base),
        INDEX: ("diff-index", "--cached", base),
    }.get(target, ("diff-tree", "-r", base, target))
    # The limit on renames is git's default, spelled out because diff.renameLimit reaches plumbing too.
    options = ("--raw", "-z", "--no-abbrev", "--find-renames", "-l1000", "--ignore-submodules=all")
    fields = iter(_fields(command, *options, *sides, "--", *_pathspecs(repository, paths)))
    changes = [_parse_change(header, fields) for header in fields]
    return [_prefer_disk(repository, change) for change in changes] if target == WORKING_TREE else changes


def untracked_files(repository: Repository, paths: Collection[str]) -> list[str]:
    """The files that git neither tracks nor ignores, at least within `paths`."""
    options = ("-z", "--others", "--exclude-standard", "--full-name")
    return _fields("ls-files", *options, "--", *_pathspecs(repository, paths))


def attributes(repository: Repository, paths: Collection[str], names: Iterable[str]) -> dict[str, dict[str, bool]]:
    """For each path, those of the named attributes that are turned on or off."""
    way_up = os.path.relpath(repository.root)
    by_spelling = {f"{way_up}/{path}": path for path in paths}
    fields = iter(_fields("check-attr", "-z", "--stdin", *names, feed="".join(f"{path}\0" for path in by_spelling)))
    found: dict[str, dict[str, bool]] = {}
    for spelling, name, value in zip(fields, fields, fields, strict=True):
        if value != "unspecified":
            found.setdefault(by_spelling[spelling], {})[name] = value not in ("unset", "false")
    return found


def edits(repository: Repository, tips: Iterable[str], paths: Collection[str]) -> Iterator[Edit]:
    """What led up to `tips`, at least within `paths`, children before parents. A rename shows as a new file."""
    within = ("--", *_pathspecs(repository, paths))
    commits = _output("rev-list", "--topo-order", "--stdin", *within, feed=_lines(tips))
    # With -c, a merge lists only the files that it took from no parent as they were.
    return _edits(commits, "--root", "-c", "--no-renames", *within)


def renames(commits: Iterable[str]) -> Iterator[Edit]:
    return _edits(_lines(commits), "--find-renames", "-l5000", "--diff-filter=R")


def _edits(commits: str, *options: str) -> Iterator[Edit]:
    form = ("-r", "--raw", "-z", "--no-abbrev", "--encoding=UTF-8", "--format=%H %as %s")
    fields = iter(_fields("diff-tree", "--stdin", *form, *options, feed=commits))
    for field in filter(None, (field.lstrip("\n") for field in fields)):
        if not field.startswith(":"):
            commit = Commit(*field.split(" ", 2))
            continue
        *sides, status = field.lstrip(":").split()
        *olds, new = map(_content, sides[: len(sides) // 2], sides[len(sides) // 2 :])
        old_path = next(fields)
        path = next(fields) if status.startswith("R") else old_path
        if new:
            yield Edit(commit, Stored(path, new), tuple(Stored(old_path, old) for old in olds if old))


def _lines(items: Iterable[str]) -> str:
    return "".join(f"{item}\n" for item in items)


class BlobReader:
    """Reads any number of blobs, one at a time, through one process that starts at first need."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def read(self, blob: str, limit: int) -> bytes | None:
        """The blob's content, or None if it is longer than `limit`."""
        if self._process is None:
            # Nothing reads its standard error, where a partial clone's fetches would fill a pipe.
            self._process = _start("cat-file", "--batch", stdin=subprocess.PIPE, stderr=subprocess.DEVNULL)
        requests, replies = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        with suppress(BrokenPipeError):  # git has ended, as it does on a failed fetch, so there will be no reply
            os.write(requests.fileno(), f"{blob}\n".encode())
        header = replies.readline().split()
        if len(header) == 3:
            size = int(header[2])
            if size > limit:
                self.close()  # the only way to decline the content
                return None
            content = replies.read(size)
            if replies.read(1) == b"\n":
                return content
        raise CannotCheckError(f"git cannot read object {blob}; run `git fsck`, or go online if this clone is partial")

    def close(self) -> None:
        if self._process is not None:
            with self._process:  # closes the pipes, which ends git, and waits for it
                self._process = None


def _read_merge_heads(merge_file: str) -> tuple[str, ...]:
    # rev-parse would name only the first head of an octopus merge.
    try:
        with open(merge_file, encoding="ascii") as file:
            return tuple(file.read().split())
    except FileNotFoundError:  # `git merge` runs its pre-merge-commit hook before it writes that file
        return tuple(name.removeprefix("GITHEAD_") for name in os.environ if name.startswith("GITHEAD_"))


def _parse_change(header: str, fields: Iterator[str]) -> Change:
    old_mode, new_mode, old_id, new_id, status = header.removeprefix(":").split()
    if status.startswith("R"):
        status = "R"
        next(fields)  # the old name
    elif status == "M" and old_mode != new_mode:
        status = "T"
    return Change(next(fields), status, _content(old_mode, old_id), _content(new_mode, new_id))


def _prefer_disk(repository: Repository, change: Change) -> Change:
    # The search for renames hashes new files without storing them, so their ids may name no object.
    if change.new and change.status in ("A", "R") and os.path.exists(os.path.join(repository.root, change.path)):
        return change._replace(new=WORKING_TREE)
    return change


def _content(mode: str, object_id: str) -> str | None:
    if not mode.startswith("100"):  # absent, a symbolic link or a submodule
        return None
    return object_id if object_id.strip("0") else WORKING_TREE


def _pathspecs(repository: Repository, paths: Collection[str]) -> list[str]:
    # Git runs in the current folder, as a relative GIT_DIR or GIT_WORK_TREE requires.
    way_up = os.path.relpath(repository.root)
    return [f"{way_up}/{path}" for path in (paths if len(paths) <= _MAX_PATHSPECS else EVERYWHERE)]


def _fields(command: str, *arguments: str, feed: str = "") -> list[str]:
    return _output(command, *arguments, feed=feed).split("\0")[:-1]


def _output(command: str, *arguments: str, feed: str = "") -> str:
    status, output, errors = _run(command, *arguments, feed=feed)
    if status:
        raise _failure(command, errors)
    return output


def _failure(command: str, errors: str) -> CannotCheckError:
    return CannotCheckError(f"`git {command}` failed; mend what it reports and run again: {' '.join(errors.split())}")


def _run(*arguments: str, feed: str = "") -> tuple[int, str, str]:
    with _start(*arguments, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        output, errors = process.communicate(os.fsencode(feed))
    return process.returncode, os.fsdecode(output), os.fsdecode(errors)


def _start(*arguments: str, stdin: int, stderr: int) -> subprocess.Popen[bytes]:
    command = ["git", "--literal-pathspecs", "--no-optional-locks", *arguments]
    try:
        return subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE, stderr=stderr, env=_environment())
    except OSError as error:
        raise CannotCheckError(f"cannot run git ({error.strerror}); install it and put it on PATH") from None


def _environment() -> dict[str, str]:
    environment = {name: value for name, value in os.environ.items() if not name.endswith("_PATHSPECS")}
    environment["LC_ALL"] = "C"  # find_repository reads a message
    # A hook in a linked worktree gets GIT_DIR alone, which makes git take any subfolder for the top.
    git_dir = environment.get("GIT_DIR")
    if git_dir and "GIT_WORK_TREE" not in environment and os.path.isfile(os.path.join(git_dir, "gitdir")):
        del environment["GIT_DIR"]
    return environment
