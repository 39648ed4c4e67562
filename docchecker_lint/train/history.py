"""A repository's history, through GitPython."""

import re
from pathlib import Path
from typing import NamedTuple

import git

from docchecker_lint.errors import CannotCheckError
from docchecker_lint.languages import is_source

_RAW_ENTRY = re.compile(r"\x01(\w+)|:100\d+ 100\d+ (\w+) (\w+) M\0([^\0]+)")


class Revision(NamedTuple):
    commit: str
    path: str
    old_blob: str
    new_blob: str


def folder_name(repo: str) -> str:
    return repo.replace("/", "+")


class History:
    def __init__(self, folder: Path) -> None:
        # A mirror may keep its git directory one level down.
        home = folder / "repo" if (folder / "repo" / "objects").is_dir() else folder
        if not ((home / "objects").is_dir() or (home / ".git").exists()):
            raise CannotCheckError(f"{folder} is not a git repository; clone it there, or pass its URL")
        self._git = git.Git(home)

    @classmethod
    def cloned(cls, url: str, folder: Path) -> "History":
        if not folder.exists():
            try:
                git.Repo.clone_from(url, folder, bare=True)
            except git.GitCommandError as error:
                raise CannotCheckError(f"could not clone {url}: {' '.join(error.stderr.split())}") from error
        return cls(folder)

    def revisions(self, tip: str, most_commits: int) -> list[Revision]:
        """Each edit of a source file, oldest first."""
        options = ["--no-merges", "--raw", "-z", "--no-abbrev", "--no-renames", "--no-color", "--format=%x01%H"]
        try:
            log = self._git.log(*options, f"--max-count={most_commits}", "--end-of-options", tip, "--")
        except git.GitCommandError as error:
            raise CannotCheckError(f"{self._git.working_dir} has no commit {tip}; fetch its history") from error
        found, commit = [], ""
        for match in _RAW_ENTRY.finditer(log):
            commit = match[1] or commit
            if match[4] and is_source(match[4]):
                found.append(Revision(commit, match[4], match[2], match[3]))
        return found[::-1]

    def blob(self, name: str) -> bytes:
        """Empty where a partial clone lacks it."""
        try:
            return self._git.get_object_data(name)[3]
        except ValueError:
            return b""
