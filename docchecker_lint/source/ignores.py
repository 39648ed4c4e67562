"""The comment `docchecker: ignore[rule]`, which silences one function and is no part of its doc."""

import re
from collections.abc import Iterator
from functools import cached_property

from docchecker_lint.comments.claim import Claim
from docchecker_lint.comments.markers import spaces
from docchecker_lint.comments.scanner import Doc
from docchecker_lint.rule_names import RULE_NAMES
from docchecker_lint.source.text import decode, encode

MARK = "docchecker"
# The rest of the line is for the reason. Prose that quotes the comment is not one.
_IGNORE = r"""(?<![\w`-])docchecker(?:-lint)?:[ \t]*ignore(?![\w-])(?:[ \t]*\[([^]\n]*))?(?:(?!\*/|"{3}|'{3}).)*"""


def ignores_in(source: bytes) -> Iterator[tuple[int, frozenset[str]]]:
    """Where each starts, and the rules that it names."""
    for match in re.finditer(encode(_IGNORE), source) if encode(MARK) in source else ():
        yield match.start(), frozenset(RULE_NAMES if match[1] is None else re.findall(r"[\w-]+", decode(match[1])))


def without_ignores(comment: str) -> str:
    return re.sub(_IGNORE, spaces, comment) if MARK in comment else comment


def only_ignores(comment: str) -> bool:
    return MARK in comment and not re.search(r"\w", without_ignores(comment))


def keeps_ignores(doc: str, rewritten: str) -> bool:
    """Whether a fix leaves them as they were, and still within a doc."""
    if MARK not in doc:
        return True
    before, after = ([match[0].strip() for match in re.finditer(_IGNORE, text)] for text in (doc, rewritten))
    return before == after and not only_ignores(rewritten)


class DocWithIgnores(Doc):
    """They make no claim, but stay in the text, where a fix would otherwise take them for blank space."""

    @cached_property
    def _plain(self) -> Doc:
        return Doc(without_ignores(self.written), self._offset, self._style)

    @cached_property
    def wording(self) -> str:
        return self._plain.wording

    @cached_property
    def claims(self) -> list[Claim]:
        return self._plain.claims
