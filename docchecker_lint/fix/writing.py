"""Replaces a file at one stroke, or not at all."""

import os
import stat
import tempfile
from contextlib import suppress

from docchecker_lint.fix.repair import LeftAloneError

CHANGED = "the file changed after it was read"


def replace_file(location: str, old: bytes, new: bytes) -> None:
    status = os.stat(location)
    # A rename would get past the file's own permissions, and so would the superuser.
    if not os.access(location, os.W_OK) or not status.st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
        raise LeftAloneError("the file is read-only")
    descriptor, temporary = tempfile.mkstemp(".tmp", ".docchecker-", os.path.dirname(location))
    try:
        with open(descriptor, "wb") as file:
            file.write(new)
            file.flush()
            os.fsync(descriptor)
        if hasattr(os, "chown"):
            with suppress(PermissionError):
                os.chown(temporary, status.st_uid, status.st_gid)
        os.chmod(temporary, stat.S_IMODE(status.st_mode))
        with open(location, "rb") as current:
            if current.read() != old:
                raise LeftAloneError(CHANGED)
        os.replace(temporary, location)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(temporary)
