"""The input of a check: two versions of a file."""

from typing import NamedTuple

MAX_FILE_BYTES = 4 * 1024 * 1024


class FileVersions(NamedTuple):
    path: str  # as shown to the user: relative to the current folder, with forward slashes
    old: bytes  # empty for a new file, and for one that is audited whole
    new: bytes  # empty for a deleted file
    merged: tuple[bytes, ...] = ()  # the file in each commit being merged in; their functions are not this change
    is_audited: bool = False
