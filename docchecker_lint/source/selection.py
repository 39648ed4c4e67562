"""Turns what the command line asks for into the file versions to check."""

import os
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

from docchecker_lint.config import settings_for
from docchecker_lint.errors import CannotCheckError, UnreadableSourceError
from docchecker_lint.finding import Skip
from docchecker_lint.languages import is_source
from docchecker_lint.plurals import count
from docchecker_lint.source.comparison import Comparison, is_within
from docchecker_lint.source.contents import Contents
from docchecker_lint.source.foreign import GENERATED, VENDORED, has_generated_header, is_vendored
from docchecker_lint.source.git import EVERYWHERE, WORKING_TREE, Change, attributes, find_repository
from docchecker_lint.source.versions import FileVersions

if TYPE_CHECKING:
    from docchecker_lint.source.history import History

_MOST_NAMED = 3  # files left out for one reason; any more are only counted


class Request(NamedTuple):
    paths: Sequence[str] = ()
    staged: bool = False
    from_ref: str | None = None
    to_ref: str | None = None
    audit_all: bool = False


class Selection:
    """Reads the files one at a time. `skipped` and `description` are complete once `files()` is exhausted.

    Inside, a path is relative to the top of the repository, or absolute if it lies outside.
    """

    def __init__(self, request: Request) -> None:
        self.skipped: list[Skip] = []
        self._audit_all = request.audit_all
        self._audited: list[str] = []
        self._history_note = ""
        repository = find_repository()
        if repository is None and (not request.paths or request.staged or request.from_ref is not None):
            raise CannotCheckError("not in a git working tree; go to one, or name only the files or folders to audit")
        self.root = repository.root if repository else os.getcwd()
        self._contents = Contents(self.root)
        self._comparison = repository and Comparison(
            repository, self._contents, staged=request.staged, from_ref=request.from_ref, to_ref=request.to_ref
        )
        self._inside: set[str] = set() if request.paths else set(EVERYWHERE)
        self._outside: set[str] = set()
        self._behind_links: set[str] = set()  # outside, but named through a link that is inside
        for path in request.paths:
            self._add_path(path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._contents.close()

    @property
    def description(self) -> str:
        """What was compared, as the start of a sentence."""
        audit = f"{count(len(self._audited), 'file')} whole{self._history_note}"
        if self._audit_all or not self._comparison or not self._inside:
            return f"Audited {audit}"
        return f"Compared {self._comparison.description}" + (f" and audited {audit}" if self._audited else "")

    @property
    def checks_working_tree(self) -> bool:
        return not self._comparison or self._comparison.target == WORKING_TREE

    def may_write(self, location: str) -> bool:
        """Whether a real location is within the repository, or within what was named outside it in its own right."""
        return any(_lies_in(location, folder) for folder in (self.root, *self._outside - self._behind_links))

    def read_from_disk(self, location: str) -> bytes:
        return self._contents.read(location, WORKING_TREE)

    def files(self) -> Iterator[FileVersions]:
        """The files to report on."""
        changes, whole = self._plan_inside(self._comparison) if self._comparison and self._inside else ({}, {})
        whole |= {path: WORKING_TREE for named in self._outside for path in _source_files_under(named)}
        paths = sorted(changes.keys() | whole.keys())
        marked = self._attributes(paths)
        left_out: dict[str, list[str]] = {}
        for path in paths:
            own = marked.get(path, {})
            try:
                if not (why := self._why_left_out(path, own)):
                    versions = self._audit(path, whole[path]) if path in whole else self._compare(path, changes[path])
                    if versions and GENERATED not in own and has_generated_header(versions.new):
                        why = "generated"
                    elif versions:
                        self._audited += [path] if versions.is_audited else []
                        yield versions
                if why:
                    left_out.setdefault(why, []).append(path)
            except UnreadableSourceError as reason:
                self._skip(path, str(reason))
            except OSError as error:
                raise _unreadable(self._shown(path), error) from None
        for why, group in left_out.items():
            if len(group) > _MOST_NAMED:
                self._skip(".", f"{count(len(group), 'file')} that are {why}")
            else:
                self.skipped += [Skip(self._shown(path), why) for path in group]

    def histories(self) -> "dict[str, History]":
        """Of the audited files that have one, by the path shown. To be called once `files()` is exhausted."""
        from docchecker_lint.source.history import read_histories

        inside = [path for path in self._audited if not os.path.isabs(path)]
        found = read_histories(self._comparison, inside) if self._comparison and inside else {}
        if self._comparison and found:
            self._history_note = (
                f", with {'the history of a shallow clone' if self._comparison.repository.shallow else 'history'}"
            )
        return {self._shown(path): history for path, history in found.items()}

    def elsewhere(self) -> Iterator[FileVersions]:
        """The changed files of the same comparison that lie outside the named paths."""
        if self._audit_all or not self._comparison or not self._inside:
            return
        for path, changes in sorted(self._comparison.changes(EVERYWHERE).items()):
            try:
                if not is_within(path, self._inside) and (versions := self._compare(path, changes)):
                    yield versions
            except (OSError, UnreadableSourceError):  # nobody asked for this file, so it must not stop the run
                continue

    def _attributes(self, paths: list[str]) -> dict[str, dict[str, bool]]:
        inside = [path for path in paths if not os.path.isabs(path)]
        return (
            attributes(self._comparison.repository, inside, (GENERATED, VENDORED))
            if self._comparison and inside
            else {}
        )

    def _why_left_out(self, path: str, marked: dict[str, bool]) -> str | None:
        location = self._location(path)
        if settings_for(location).excludes(location):
            return "excluded by the settings"
        if marked.get(GENERATED):
            return "generated"
        return "vendored" if not os.path.isabs(path) and is_vendored(path, marked) else None

    def _add_path(self, named: str) -> None:
        location = os.path.realpath(named)
        if os.path.isfile(location) and not is_source(location):
            self._skip(location, "not a supported file type")
        elif not named or not self._comparison or not _lies_in(location, self.root):
            if not os.path.exists(named):
                raise _missing(named)
            self._outside.add(location)
            if _passes_through(os.path.abspath(named), self.root):
                self._behind_links.add(location)
        elif location != self.root and os.path.exists(os.path.join(location, ".git")):
            self._skip(location, "a repository of its own; run the check inside it")
        else:
            self._inside.add(os.path.relpath(location, self.root).replace(os.sep, "/"))

    def _plan_inside(self, comparison: Comparison) -> tuple[dict[str, list[Change | None]], dict[str, str]]:
        """The files to compare, and the files to audit with where the content of each lies."""
        self._require_named_paths(comparison)
        changes = {} if self._audit_all else comparison.changes(self._inside)
        whole = self._checked_out_files(comparison) if self._audit_all else {}
        unchanged = {path for path in self._inside - changes.keys() if is_source(path)}
        on_disk = {path for path in unchanged if os.path.isfile(self._location(path))}
        whole |= dict.fromkeys(on_disk, WORKING_TREE)
        stored = unchanged - on_disk if comparison.target == WORKING_TREE else unchanged
        if stored:
            whole |= {path: at for path, at in comparison.files(comparison.target, stored).items() if path in stored}
        return changes, whole

    def _require_named_paths(self, comparison: Comparison) -> None:
        """A path that is not on the disk must at least be in one of the states compared."""
        absent = {path for path in self._inside if not os.path.exists(self._location(path))}
        if absent:
            known = [
                file for state in (*comparison.parents, comparison.target) for file in comparison.files(state, absent)
            ]
            for path in sorted(absent.difference(known)):
                if not any(is_within(file, (path,)) for file in known):
                    raise _missing(self._shown(path))

    def _checked_out_files(self, comparison: Comparison) -> dict[str, str]:
        tracked = {path: at for path, at in comparison.files(WORKING_TREE, self._inside).items() if is_source(path)}
        present = {path: at for path, at in tracked.items() if at == WORKING_TREE}
        if absent := len(tracked) - len(present):  # a partial clone would have to download each
            self._skip(".", f"{count(absent, 'file')} outside the sparse checkout")
        return present

    def _compare(self, path: str, changes: list[Change | None]) -> FileVersions | None:
        """The versions of a file that differs from every parent, or of a named one that differs from none."""
        listed = [change for change in changes if change]
        if any(change.status == "U" for change in listed):
            raise UnreadableSourceError("has an unresolved conflict")
        if None in changes and path not in self._inside:
            return None
        new = self._contents.read(path, listed[0].new)
        olds = [self._contents.read(path, change.old) for change in listed]
        differing = sum(not _only_touched(change, old, new) for change, old in zip(listed, olds, strict=True))
        if differing == len(changes):
            return FileVersions(self._shown(path), olds[0], new, tuple(filter(None, olds[1:])))
        return self._audit(path, listed[0].new) if not differing and path in self._inside else None

    def _audit(self, path: str, version: str | None) -> FileVersions:
        return FileVersions(self._shown(path), b"", self._contents.read(path, version), is_audited=True)

    def _skip(self, path: str, reason: str) -> None:
        self.skipped.append(Skip(self._shown(path), reason))

    def _location(self, path: str) -> str:
        return os.path.join(self.root, path)

    def _shown(self, path: str) -> str:
        return os.path.relpath(self._location(path)).replace(os.sep, "/")


def _lies_in(location: str, folder: str) -> bool:
    return os.path.join(location, "").startswith(os.path.join(folder, ""))


def _passes_through(path: str, folder: str) -> bool:
    parent = os.path.dirname(path)
    return parent != path and (_lies_in(os.path.realpath(parent), folder) or _passes_through(parent, folder))


def _only_touched(change: Change, old: bytes, new: bytes) -> bool:
    """Whether git listed the file for its timestamp alone. A checkout may have turned its line ends to CRLF."""
    return change.status == "M" and change.new == WORKING_TREE and old in (new, new.replace(b"\r\n", b"\n"))


def _source_files_under(location: str) -> Iterator[str]:
    """With no ignore rules to go by, this passes over hidden folders and installed packages."""
    if not os.path.isdir(location):
        yield location
        return
    try:
        entries = list(os.scandir(location))
    except OSError as error:
        raise _unreadable(location, error) from None
    for entry in entries:
        if entry.is_file(follow_symlinks=False) and is_source(entry.name):
            yield entry.path
        elif entry.is_dir(follow_symlinks=False) and not _is_foreign(entry):
            yield from _source_files_under(entry.path)


def _is_foreign(folder: os.DirEntry[str]) -> bool:
    is_virtual_environment = os.path.exists(os.path.join(folder, "pyvenv.cfg"))
    return folder.name.startswith(".") or folder.name == "node_modules" or is_virtual_environment


def _missing(path: str) -> CannotCheckError:
    return CannotCheckError(f"no such file or folder: '{path}'; check the spelling and the current folder")


def _unreadable(path: str, error: OSError) -> CannotCheckError:
    return CannotCheckError(f"cannot read '{path}' ({error.strerror}); check its permissions, or name other paths")
