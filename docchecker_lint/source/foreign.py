"""Generated and vendored files, whose docs are not this project's to mend."""

import re

GENERATED, VENDORED = "linguist-generated", "linguist-vendored"

_VENDOR_FOLDERS = frozenset({"node_modules", "third_party", "third-party", "_vendor"})
_HEADER_BYTES = 8192
_HEADER = rb"""(?s)(?:\s+|<\?php|(?://|#)[^\r\n]*|/\*.*?\*/|r?"{3}.*?"{3}|r?'{3}.*?'{3}|=begin.*?=end)*+"""
_SAYS_GENERATED = (
    rb"DO NOT EDIT\b|@generated\b|<auto-?generated\b"
    rb"|(?is:generated\b.{0,200}\bdo not (?:edit|modify)\b|\bdo not (?:edit|modify)\b.{0,200}generated\b)"
)


def is_vendored(path: str, attributes: dict[str, bool]) -> bool:
    """`path` is relative to the top of the repository. Further down, `vendor` may well be the project's own word."""
    return attributes.get(VENDORED, path.startswith("vendor/") or not _VENDOR_FOLDERS.isdisjoint(path.split("/")))


def has_generated_header(data: bytes) -> bool:
    """Whether the comments that open a file say so."""
    start = data[:_HEADER_BYTES].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff")  # ASCII in any Unicode encoding
    if b"DO NOT" not in start and b"generated" not in start.lower():
        return False
    header = re.match(_HEADER, start)
    return bool(header and re.search(_SAYS_GENERATED, header[0]))
