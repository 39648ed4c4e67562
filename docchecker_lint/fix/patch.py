"""A change to a file, as `git apply` takes it."""

import os
import re
from difflib import diff_bytes, unified_diff

_NEEDS_QUOTES = re.compile(rb'[^ -~]|["\\]')


def _name(side: str, path: str) -> bytes:
    name = os.fsencode(f"{side}/{path}")
    escaped = _NEEDS_QUOTES.sub(lambda match: b"\\%03o" % ord(match[0]), name)
    return name if escaped == name and b" " not in name else b'"%s"' % escaped


def patch(path: str, old: bytes, new: bytes) -> bytes:
    names = _name("a", path), _name("b", path)
    old_lines, new_lines = (re.findall(rb"[^\n]*\n|[^\n]+", data) for data in (old, new))  # git ends no line at a CR
    lines = diff_bytes(unified_diff, old_lines, new_lines, *names)
    ended = (line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines)
    return b"diff --git %s %s\n" % names + b"".join(ended)
