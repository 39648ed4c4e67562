"""Makes text from source files and paths safe to print."""

import unicodedata

_JOINERS = "\u200c\u200d"  # invisible, but part of Persian and Indic spelling and of emoji


def printable(text: str, encoding: str = "utf-8") -> str:
    """`text` with an escape for each character that could steer a terminal, or that `encoding` lacks."""
    if not text.isprintable():
        text = "".join(map(_escape, text))
    return text.encode(encoding, "backslashreplace").decode(encoding)


def _escape(character: str) -> str:
    if character.isprintable() or character in _JOINERS or unicodedata.category(character) == "Zs":
        return character
    if "\udc80" <= character <= "\udcff":  # stands for a byte that did not decode
        return f"\\x{ord(character) - 0xDC00:02x}"
    return character.encode("unicode_escape").decode()
