"""The repositories to mine: a list with pinned commits, or folders and URLs named one by one."""

import csv
import re
from pathlib import Path
from typing import NamedTuple

from docchecker_lint.train.history import History, folder_name


class Repository(NamedTuple):
    name: str
    location: str  # a folder or a URL
    commit: str = "HEAD"
    split: str = "train"

    def history(self, clones: Path) -> History:
        folder = Path(self.location)
        return History(folder) if folder.is_dir() else History.cloned(self.location, clones / folder_name(self.name))


def read_list(path: Path) -> list[Repository]:
    """Tab-separated, with the columns `repository` (OWNER/NAME on GitHub), `commit` and `split`."""
    with path.open(encoding="utf-8-sig", newline="") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t"))
    return [
        Repository(row["repository"], f"https://github.com/{row['repository']}.git", row["commit"], row["split"])
        for row in rows
    ]


def from_location(location: str) -> Repository:
    if Path(location).is_dir():
        return Repository(Path(location).resolve().name.replace("+", "/"), location)
    return Repository("/".join(re.split("[/:]", location.rstrip("/").removesuffix(".git"))[-2:]), location)
