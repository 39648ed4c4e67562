"""Puts docs that were rewritten in normalised source back among a file's own bytes."""

import re
from difflib import SequenceMatcher

from docchecker_lint.fix.repair import Edit, LeftAloneError, applied
from docchecker_lint.languages.signature import Span
from docchecker_lint.source.file import SourceFile
from docchecker_lint.source.text import codec_of, decode, line_number

_LINE_END = re.compile(r"\r\n?|\n")


def _with_line_ends(old: str, new: str, usual: str) -> str:
    """Each line of the new text ends as the old line that it comes from did."""
    old_lines, new_lines, old_ends = _LINE_END.split(old), new.split("\n"), [*_LINE_END.findall(old), usual]
    ends = []
    for _, i, j, k, m in SequenceMatcher(None, old_lines, new_lines, autojunk=False).get_opcodes():
        ends += [old_ends[min(i + offset, j - 1)] for offset in range(m - k)]
    return "".join(line + end for line, end in zip(new_lines, [*ends[:-1], ""], strict=True))


def spliced(data: bytes, file: SourceFile, docs: dict[Span, str]) -> bytes:
    """`file` was parsed from `data`."""
    codec = codec_of(data, file.language)
    text = data.decode(codec, "surrogateescape")
    starts = [int(text.startswith("\ufeff")), *(end.end() for end in _LINE_END.finditer(text)), len(text)]

    def index(offset: int) -> int:
        line = file.source[file.source.rfind(b"\n", 0, offset) + 1 : offset]
        return starts[line_number(file.source, offset) - 1] + len(decode(line))

    edits = []
    for span, written in docs.items():
        start, end = index(span.start), index(span.end)
        usual = _LINE_END.search(text, end) or _LINE_END.search(text)
        edits.append(Edit(start, end, _with_line_ends(text[start:end], written, usual[0] if usual else "\n")))
    try:
        if text.encode(codec, "surrogateescape") == data:
            return applied(text, edits).encode(codec, "surrogateescape")
    except UnicodeError:
        pass
    raise LeftAloneError("its encoding would not survive")
