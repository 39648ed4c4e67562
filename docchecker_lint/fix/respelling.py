"""Does to the words that spell a name what the change did to the name."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from docchecker_lint.comments.claim import Piece
from docchecker_lint.evidence.stems import parts_of
from docchecker_lint.fix.repair import Edit

_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")

Parts = tuple[str, ...]


def changed_parts(old: str, new: str) -> tuple[Parts, Parts] | None:
    """The one stretch in which two names differ, if they share the rest."""
    before, now = parts_of(old), parts_of(new)
    stretches = SequenceMatcher(None, before, now, autojunk=False).get_opcodes()
    changes = [(before[i:j], now[k:m]) for tag, i, j, k, m in stretches if tag != "equal"]
    return changes[0] if len(changes) == 1 < len(stretches) and all(changes[0]) else None


def _cased_like(old: str, parts: Sequence[str], context: str) -> str:
    """`context` is the whole word that the old text is, or is a part of."""
    if len(old.split()) > 1 or (old == context and len(parts_of(old)) == 1):
        text = " ".join(parts)
        if old.isupper():
            return text.upper()
        return text.title() if old.istitle() and " " in old else text.capitalize() if old[0].isupper() else text
    if "_" in context or old.isupper():
        return "_".join(parts).upper() if old.isupper() else "_".join(parts)
    joined = "".join(map(str.capitalize, parts))
    return joined if old[0].isupper() else joined[:1].lower() + joined[1:]


def _plural(word: str) -> str:
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + "es" if word.endswith(("ss", "x", "ch", "sh")) else word + "s" * (not word.endswith("s"))


def respelled(passage: Piece, old: Sequence[str], new: Sequence[str]) -> list[Edit]:
    """Wherever the old parts stand in a row, as words or within a name."""
    found, edits = list(_PART.finditer(passage.text)), []
    for start in range(len(found) - len(old) + 1):
        run = found[start : start + len(old)]
        words = [match[0].lower() for match in run]
        text = passage.text[run[0].start() : run[-1].end()]
        if words[:-1] == [*old[:-1]] and words[-1] in (old[-1], _plural(old[-1])) and re.fullmatch(r"[\w\s-]+", text):
            context = next(m[0] for m in re.finditer(r"\w+", passage.text) if m.end() > run[0].start())
            parts = [*new[:-1], _plural(new[-1])] if new and words[-1] != old[-1] else new
            edits.append(Edit.of(passage.cut(run[0].start(), run[-1].end()), _cased_like(text, parts, context)))
    return edits
