"""Turns a snippet into a file that parses, and positions in that file back into the snippet's own.

A snippet may be a whole file, an indented part of one, or methods with no class around them.
"""

import re
from typing import NamedTuple

from docchecker_lint.comments.markers import spaces
from docchecker_lint.errors import UnreadableSourceError
from docchecker_lint.finding import Excerpt, Finding, Fix
from docchecker_lint.languages import language_for
from docchecker_lint.languages.base import Language
from docchecker_lint.languages.frame import FRAME_NAME, Frame
from docchecker_lint.source.file import SourceFile
from docchecker_lint.source.text import decode, encode, normalise
from docchecker_lint.source.versions import MAX_FILE_BYTES


class Fragment(NamedTuple):
    """`FileVersions(file.path, b"", file.source)` is ready to be checked."""

    text: str  # the snippet, decoded
    frame: Frame
    file: SourceFile  # the snippet within its frame

    def line(self, framed_line: int) -> int:
        return max(1, framed_line - self.frame.head.count("\n"))

    def unframed(self, text: str) -> str:
        """A qualified name, or a message that holds one, less the frame's own class."""
        return text.replace(f"{FRAME_NAME}.", "")

    def finding(self, finding: Finding, older: "Fragment | None" = None) -> Finding:
        """With the snippet's own names and lines. Removed code is placed in `older`."""
        cause, fix = finding.cause, finding.fix and self.fix(finding.fix)
        if cause:
            cause = cause._replace(excerpt=(older if cause.removed and older else self)._excerpt(cause.excerpt))
        function, words = self.unframed(finding.function), self._excerpt(finding.words)
        return finding._replace(function=function, words=words, cause=cause, fix=fix)

    def fix(self, fix: Fix) -> Fix:
        return fix._replace(hunks=tuple(hunk._replace(line=self.line(hunk.line)) for hunk in fix.hunks))

    def reason(self, reason: str) -> str:
        """The reason for a skip, with the snippet's own names and lines."""
        last = len(self.text.rstrip().split("\n"))

        def own_line(number: re.Match[str]) -> str:
            return str(min(last, self.line(int(number[0]))))

        return re.sub(r"\blines? \d+(-\d+)?", lambda place: re.sub(r"\d+", own_line, place[0]), self.unframed(reason))

    def _excerpt(self, excerpt: Excerpt) -> Excerpt:
        return excerpt._replace(line=self.line(excerpt.line))


def _framed(text: str, frame: Frame, path: str, language: Language) -> Fragment:
    inner = re.sub(frame.blanked, spaces, text) if frame.blanked else text
    try:
        data = encode(frame.head + inner + ("" if inner.endswith("\n") else "\n") + frame.tail)
    except UnicodeError as error:
        raise UnreadableSourceError(f"is not valid Unicode ({error})") from error
    return Fragment(text, frame, SourceFile(path, data, language))


def _is_whole(file: SourceFile) -> bool:
    language = file.language
    return bool(file.functions) and not language.parser.parse(language.parseable(file.source)).root_node.has_error


def _fit(fragment: Fragment) -> tuple[int, int, bool]:
    """For a snippet that has errors in every frame. Only docs count, as `if (a) {}` passes for a method in a class."""
    file = fragment.file
    documented = [function for function in file.functions if function.doc_span]
    is_code = bool(file.functions or file.unparsed)  # with no opening tag, a grammar may take it all for text
    return sum(not function.is_broken for function in documented), len(documented), is_code


def _language(path: str) -> Language:
    if language := language_for(path):
        return language
    raise UnreadableSourceError("has a suffix of no known language")


def snippet_text(code: str | bytes, path: str) -> str:
    """With LF line ends. Bytes are decoded as a file is."""
    if len(code) > MAX_FILE_BYTES:
        raise UnreadableSourceError(f"is larger than {MAX_FILE_BYTES // 2**20} MiB")
    if isinstance(code, bytes):
        return decode(normalise(code, _language(path)))
    return re.sub(r"\r\n?", "\n", code.removeprefix("\ufeff"))


def read_fragment(code: str | bytes, path: str) -> Fragment:
    """`path` gives the language; `languages.names.snippet_path` makes one."""
    language, text = _language(path), snippet_text(code, path)
    tried = []
    for frame in language.frames:
        tried.append(_framed(text, frame, path, language))
        if len(language.frames) == 1 or _is_whole(tried[-1].file):
            return tried[-1]
    return max(tried, key=_fit)
