"""A project's settings. A file is governed by the nearest settings above it, within its repository."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase
from typing import NamedTuple

from docchecker_lint.errors import CannotCheckError

OWN_FILE, PYPROJECT = ".docchecker-lint.toml", "pyproject.toml"

_by_folder: "dict[str, Settings] | None" = None  # None outside `settings_files`


class Settings(NamedTuple):
    folder: str = ""
    exclude: tuple[str, ...] = ()
    silenced: frozenset[str] = frozenset()  # rules
    min_confidence: float = 0

    def excludes(self, path: str) -> bool:
        names = os.path.relpath(path, self.folder).split(os.sep) if self.exclude else []
        return any(_matches(_segments(pattern), names) for pattern in self.exclude)


@contextmanager
def settings_files() -> Iterator[None]:
    """Puts them in force. Outside, the defaults hold: a snippet's name says nothing of the folders around it."""
    global _by_folder
    outer, _by_folder = _by_folder, {}
    try:
        yield
    finally:
        _by_folder = outer


def settings_for(path: str) -> Settings:
    return settings_in(os.path.dirname(path))


def settings_in(folder: str) -> Settings:
    if _by_folder is None:
        return Settings()
    if folder not in _by_folder and folder != (absolute := os.path.abspath(folder)):
        _by_folder[folder] = settings_in(absolute)
    elif folder not in _by_folder:
        parent = os.path.dirname(folder)
        is_top = parent == folder or os.path.exists(os.path.join(folder, ".git"))
        _by_folder[folder] = _written_in(folder) or (Settings() if is_top else settings_in(parent))
    return _by_folder[folder]


def _written_in(folder: str) -> Settings | None:
    for name in (OWN_FILE, PYPROJECT):
        location = os.path.join(folder, name)
        if not os.path.isfile(location):
            continue
        try:
            with open(location, "rb") as file:
                data = file.read()
        except OSError as error:
            raise CannotCheckError(f"cannot read '{location}' ({error.strerror}); check its permissions") from None
        if name == OWN_FILE or b"docchecker" in data.replace(b"\0", b""):  # UTF-16 gets its error too
            from docchecker_lint.config_file import parse_settings

            return parse_settings(location, data)
    return None


def _segments(pattern: str) -> list[str]:
    """As in .gitignore, a pattern with no slash before its end matches at any depth."""
    segments = [segment for segment in pattern.split("/") if segment not in ("", ".")]
    return segments if "/" in pattern.rstrip("/") else ["**", *segments]


def _matches(segments: Sequence[str], names: Sequence[str]) -> bool:
    """Whether a pattern matches a path or a folder above it."""
    if not segments:
        return True
    if segments[0] == "**":
        return any(_matches(segments[1:], names[start:]) for start in range(len(names)))
    return bool(names) and fnmatchcase(names[0], segments[0]) and _matches(segments[1:], names[1:])
