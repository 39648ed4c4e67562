"""Writes a class's name as fully as the doc wrote the one that it replaces."""

import re

from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.source.text import decode

QUALIFIER = r"\\?(?:\w+(?:\.|::|\\))+|\\"


def qualified(subject: Subject, old_qualifier: str, name: str) -> str:
    """The old qualifier is kept only where the file shows that it holds the new class too."""
    path = old_qualifier.strip("\\.:")
    if not old_qualifier or not name.isidentifier():
        return name
    source, root = decode(subject.function.file.source), "\\" * old_qualifier.startswith("\\")
    separator = old_qualifier[len(old_qualifier.rstrip("\\.:")) :]
    spellings = re.findall(rf"(?<![\w.:])((?:\w++{re.escape(separator)})+){name}\b(?![\\.:]\w)", source)
    if old_qualifier.lstrip("\\") in spellings:
        return old_qualifier + name
    if spellings:
        return root + str(max(spellings, key=len)) + name
    is_home = path and re.search(
        rf"\b(?:namespace|package|module|from) {re.escape(path)}(?:[;\n]| import .*{name})", source
    )
    is_global = subject.language.exception_parents.get(name) or re.search(rf"(?:\buse |\\){name}\b", source)
    if is_global:
        return root + name
    is_public_namespace = separator == "." and path[:1].isupper()  # such as a bundle's, which its sources never spell
    was_spelled = isinstance(subject, Change) and old_qualifier in "".join(subject.old.fingerprint)
    return old_qualifier + name if is_home or (is_public_namespace and not was_spelled) else name
