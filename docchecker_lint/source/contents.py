"""Reads one version of a file, from git or from the disk, up to the limit on size."""

import os

from docchecker_lint.errors import UnreadableSourceError
from docchecker_lint.source.git import WORKING_TREE, BlobReader
from docchecker_lint.source.versions import MAX_FILE_BYTES

_LFS_POINTER = b"version https://git-lfs.github.com/spec/"


class Contents:
    def __init__(self, root: str) -> None:
        self._root = root
        self._blobs = BlobReader()

    def read(self, path: str, version: str | None) -> bytes:
        """The bytes of one side of a `Change`."""
        if version is None:
            return b""
        content = self._read_file(path) if version == WORKING_TREE else self._blobs.read(version, MAX_FILE_BYTES)
        if content is None:
            raise UnreadableSourceError(f"larger than {MAX_FILE_BYTES // 2**20} MiB")
        if content.startswith(_LFS_POINTER):
            raise UnreadableSourceError("stored in Git LFS")
        return content

    def close(self) -> None:
        self._blobs.close()

    def _read_file(self, path: str) -> bytes | None:
        location = os.path.join(self._root, path)
        if not os.path.isfile(location):  # opening a named pipe would block
            raise UnreadableSourceError("not a regular file")
        if os.path.getsize(location) > MAX_FILE_BYTES:
            return None
        with open(location, "rb") as file:
            return file.read()
