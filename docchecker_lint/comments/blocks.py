"""Groups the lines of a doc into blocks (paragraphs, entries, examples) and hands each to its dialect."""

import re
from collections.abc import Callable, Iterator

from docchecker_lint.comments import sections, tags
from docchecker_lint.comments.claim import About, Claim, Piece, TypeStyle
from docchecker_lint.comments.prose import sentences

_UNDERLINE = re.compile(r"[-=~^]{3,}")
_FENCES = {"```": "```", "~~~": "~~~", "@code": "endcode", "\\code": "endcode", "<pre>": "</pre>", "<code>": "</code>"}
_FENCE = re.compile(r"```|~~~(?!~)|[@\\]code\b|(?:<\w+>)?<pre\b|<code>$")
_DIRECTIVE = re.compile(r"\.\. +(?:([\w-]+)::)?")
_BULLET = re.compile(r"[*+-] |\d+[.)] |<li>|<p>")
_LOOKS_LIKE_CODE = re.compile(r"[;{}]$|\)$|=>| = |^end$|^\$ ")
_LISTS = (About.PARAMETER, About.OPTION, About.TYPE_PARAMETER)


class _Line:
    __slots__ = ("indent", "start", "text")

    def __init__(self, text: str, start: int, indent: int) -> None:
        self.text, self.start, self.indent = text, start, indent


def _lines(text: str) -> list[_Line]:
    lines, end = [], -1
    for written in text.split("\n"):
        end += len(written) + 1
        words = written.lstrip()
        margin = written[: len(written) - len(written.lstrip(" \t"))]
        lines.append(_Line(words.rstrip(), end - len(words), len(margin.expandtabs())))
    # The first line starts at its marker, not at the margin, so it takes the indentation of the rest.
    lines[0].indent = min((line.indent for line in lines[1:] if line.text), default=0)
    return lines


def _looks_like_code(text: str) -> bool:
    return bool(_LOOKS_LIKE_CODE.search(text)) and not _BULLET.match(text)


class BlockReader:
    def __init__(self, text: str, style: TypeStyle) -> None:
        self._doc = Piece(text, 0)
        self._style = style
        self._lines = _lines(text)
        self._next = 0
        self._leave_section()

    def _leave_section(self) -> None:
        self._section, self._title, self._is_numpy = About.PROSE, "", False
        self._lists_several = False
        self._section_indent: int | None = None  # set where the section ends with its indentation

    def claims(self) -> Iterator[Claim]:
        while self._next < len(self._lines):
            line = self._lines[self._next]
            if not line.text or _UNDERLINE.fullmatch(line.text):
                self._next += 1
            elif not self._enter_section(line):
                if self._section_indent is not None and line.indent <= self._section_indent:
                    self._leave_section()
                yield from self._block(line)

    def _text(self, index: int) -> str:
        return self._lines[index].text if 0 <= index < len(self._lines) else ""

    def _heading(self, index: int) -> tuple[About, str, int] | None:
        below = self._text(index + 1)
        return sections.heading(self._text(index), bool(below and _UNDERLINE.fullmatch(below)))

    def _enter_section(self, line: _Line) -> bool:
        heading = self._heading(self._next)
        is_entry = self._section in _LISTS and ":" in line.text and not line.text.lstrip("*")[:1].isupper()
        if heading is None or is_entry:
            return False
        self._section, self._title, rest = heading
        self._is_numpy = self._text(self._next + 1).startswith("---")
        self._section_indent, self._lists_several = None, False
        if line.text[rest:].strip():
            self._lines[self._next] = _Line(*Piece(line.text, line.start).cut(rest), line.indent + 1)
            self._section_indent = line.indent
            return True
        self._next += 1
        following = next((later for later in self._lines[self._next : self._next + 3] if later.text), None)
        if following and following.indent > line.indent and not self._is_numpy:
            self._section_indent = line.indent
        return True

    def _take(self, end: int) -> Piece:
        first, last, self._next = self._lines[self._next], self._lines[end - 1], end
        return self._doc.cut(first.start, last.start + len(last.text))

    def _indented_end(self, indent: int, start: int) -> int:
        """The line after the last one that is indented further, blank lines between them included."""
        end = start
        for index in range(start, len(self._lines)):
            if (line := self._lines[index]).text:
                if line.indent <= indent:
                    break
                end = index + 1
        return end

    def _opens_block(self, index: int) -> bool:
        text = self._text(index)
        if not text:
            return True
        is_marked = not text[0].isalpha() and (
            tags.opens_entry(text) or _FENCE.match(text) or _DIRECTIVE.match(text) or text.startswith(">>>")
        )
        return bool(is_marked) or self._heading(index) is not None

    def _paragraph_end(self, *openers: Callable[[str], object]) -> int:
        """The next line that opens a block, or that one of the given tests accepts."""
        end = self._next + 1
        while not self._opens_block(end) and not any(opens(self._text(end)) for opens in openers):
            end += 1
        return end

    def _opens_listed_entry(self, text: str) -> bool:
        return self._section in _LISTS and sections.opens_entry(text, self._is_numpy)

    def _line_before(self) -> _Line | None:
        """The last line with text, across one blank line at most."""
        for index in (self._next - 1, self._next - 2):
            if self._text(index):
                return self._lines[index]
        return None

    def _is_tomdoc_entry(self, line: _Line) -> bool:
        if self._style is not TypeStyle.BRACKETS or not sections.opens_tomdoc_entry(line.text):
            return False
        before = self._line_before()  # a list that is indented or announced is of values, not parameters
        return before is not None and line.indent == self._lines[0].indent and not before.text.endswith(":")

    def _entry_end(self, indent: int) -> int:
        """An entry runs to the end of its indented lines, but history and examples within it stand alone."""
        limit = self._indented_end(indent, self._next + 1)
        inner = (
            i for i in range(self._next + 1, limit) if _DIRECTIVE.match(self._text(i)) or _FENCE.match(self._text(i))
        )
        return next(inner, limit)

    def _block(self, line: _Line) -> Iterator[Claim]:
        text = line.text
        if (before := self._line_before()) and before.text.endswith("::") and line.indent > before.indent:
            yield self._code_block(before)
        elif fence := _FENCE.match(text):
            yield self._fenced(fence)
        elif directive := _DIRECTIVE.match(text):
            whole = self._take(self._indented_end(line.indent, self._next + 1))
            if directive[1] in ("note", "warning", "important", "caution"):
                yield from sentences(whole.cut(directive.end()))
            else:
                yield Claim(About.EXAMPLE if "code" in (directive[1] or "") else About.ASIDE, whole, whole)
        elif tags.opens_entry(text):
            yield from self._tagged(line)
        elif text.startswith(">>>") or self._section in (About.EXAMPLE, About.ASIDE):
            whole = self._take(self._paragraph_end())
            yield Claim(About.ASIDE if self._section is About.ASIDE else About.EXAMPLE, whole, whole)
        elif self._opens_listed_entry(text):
            yield sections.read_parameter(self._take(self._entry_end(line.indent)), self._section, self._is_numpy)
        elif self._section in (About.RETURN, About.EXCEPTION):
            yield from self._outcome(line)
        elif self._is_tomdoc_entry(line):
            yield sections.read_parameter(self._take(self._entry_end(line.indent)), About.PARAMETER, is_numpy=False)
        else:
            yield from self._paragraph(line)

    def _code_block(self, introduction: _Line) -> Claim:
        whole = self._take(self._indented_end(introduction.indent, self._next))
        return Claim(About.EXAMPLE, whole, whole)

    def _fenced(self, fence: re.Match[str]) -> Claim:
        closer = _FENCES.get(fence[0], "</pre>")
        later = (i for i in range(self._next + 1, len(self._lines)) if closer in self._text(i))
        last = self._next if closer in fence.string[fence.end() :] else next(later, len(self._lines) - 1)
        whole = self._take(last + 1)
        return Claim(About.EXAMPLE, whole, whole)

    def _tagged(self, line: _Line) -> Iterator[Claim]:
        self._leave_section()
        start = self._next
        end = self._paragraph_end()
        if re.match(r"[@\\](?:example|usage)", line.text) and self._style is not TypeStyle.BRACKETS:
            later = (i for i in range(start + 1, len(self._lines)) if tags.opens_entry(self._text(i)))
            end = next(later, len(self._lines))
        elif line.text.startswith(("@example", "@overload", "@!")):
            end = max(end, self._indented_end(line.indent, start + 1))
        elif not self._text(end) and self._text(end + 1) and not self._opens_block(end + 1):
            limit = self._entry_end(line.indent)
            end = max(end, next((i for i in range(end, limit) if tags.opens_entry(self._text(i))), limit))
        claim = tags.read_entry(self._take(end), self._style)
        yield from sentences(claim.description) if claim.about is About.PROSE else [claim]

    def _has_further_entry(self) -> bool:
        following = self._next if self._text(self._next) else self._next + 1
        return not self._opens_block(following)

    def _outcome(self, line: _Line) -> Iterator[Claim]:
        """An entry under a heading such as Returns, Raises or Panics."""
        has_entries = self._is_numpy or (self._section is About.EXCEPTION and self._section_indent is not None)
        end = self._entry_end(line.indent) if has_entries else self._paragraph_end(_BULLET.match)
        whole = self._take(end)
        if self._section is About.RETURN:
            claim = sections.read_return(whole, self._is_numpy)
            self._lists_several = self._lists_several or (self._is_numpy and self._has_further_entry())
            yield claim._replace(type=None) if self._lists_several else claim  # each types only a part of a tuple
        elif self._title.startswith(("panic", "error")):
            yield Claim(About.EXCEPTION, whole, whole, (Piece(self._title.rstrip("s"), whole.start),))
        else:
            yield sections.read_exception(whole)

    def _paragraph(self, line: _Line) -> Iterator[Claim]:
        before = self._line_before()
        if before and line.indent > before.indent and _looks_like_code(line.text):
            yield self._code_block(before)
        else:
            yield from sentences(self._take(self._paragraph_end(_BULLET.match, self._opens_listed_entry)))
