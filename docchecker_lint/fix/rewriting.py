"""Takes the steps of a repair, and refuses a result that would not be one well-formed comment."""

import re

from docchecker_lint.comments.claim import Claim
from docchecker_lint.fix.layout import realigned, rewrapped
from docchecker_lint.fix.removal import without_entries
from docchecker_lint.fix.repair import Edit, Lines, NoFixError, Step, applied
from docchecker_lint.languages.signature import Span
from docchecker_lint.source.file import Function
from docchecker_lint.source.text import decode

# Each ends a comment, opens a nested one or joins the next line to it, in some language.
_HAZARDS = [re.compile(rf"(?={hazard})") for hazard in (r"\*/", r"/\*", r"\?>", r"\?\?/", r"\\[ \t]*(?:\n|\Z)", r"\\u")]
_DOCSTRING = re.compile(r"""(?P<prefix>[A-Za-z]*)(?P<quotes>"{3}|'{3}|["'])(?P<body>.*)(?P=quotes)""", re.DOTALL)


def surroundings(function: Function) -> tuple[str, str]:
    """What shares the doc's first and last lines with it."""
    source, doc = function.file.source, function.doc_span
    assert doc is not None
    before = source[source.rfind(b"\n", 0, doc.start) + 1 : doc.start]
    return decode(before), decode(source[doc.end : source.index(b"\n", doc.end)])


def replaced_span(function: Function, written: str) -> Span:
    """A doc that goes altogether takes its lines with it."""
    doc = function.doc_span
    assert doc is not None
    before, after = surroundings(function)
    return doc if written else Span(doc.start - len(before), doc.end + len(after) + 1)


def _require_removable(function: Function, is_docstring: bool) -> None:
    is_whole_body = is_docstring and not any(token.span.start < token.span.end for token in function.code.body_tokens)
    if is_whole_body or "".join(surroundings(function)).strip(" \t"):
        raise NoFixError


def _closed_docstring(old: re.Match[str], written: str, edits: list[Edit]) -> str:
    quotes = old["quotes"]
    body = written[old.start("body") : -len(quotes)]
    is_escaped = "r" not in old["prefix"].lower() and any("\\" in edit.text for edit in edits)
    if is_escaped or quotes in body or body.endswith((quotes[0], "\\")) or "f" in old["prefix"].lower():
        raise NoFixError
    is_one_line_now = "\n" not in body.rstrip() and "\n" in old["body"].rstrip()
    if is_one_line_now and not body.rstrip().endswith((quotes[0], "\\")):
        return old["prefix"] + quotes + body.rstrip() + quotes
    return written


def rewritten(function: Function, steps: list[Step]) -> str:
    """The doc after the steps; empty if nothing of it is left."""
    doc = function.doc
    assert doc is not None
    edits = [step for step in dict.fromkeys(steps) if isinstance(step, Edit)]
    if not all((re.sub(r"[\n\t]", "", e.text) if isinstance(e, Lines) else e.text).isprintable() for e in edits):
        raise NoFixError
    cuts = without_entries(doc, [step for step in steps if isinstance(step, Claim)])
    edits = cuts + [each for edit in edits for each in ([edit] if isinstance(edit, Lines) else realigned(doc, edit))]
    docstring = _DOCSTRING.fullmatch(doc.written)
    if not re.search(r"\w", applied(doc.text, edits)):
        _require_removable(function, docstring is not None)
        return ""
    column = len(surroundings(function)[0].expandtabs(4))
    written = rewrapped(doc, applied(doc.written, edits), function.file.language.type_style, column)
    if docstring:
        written = _closed_docstring(docstring, written, edits)
    elif any(len(hazard.findall(written)) > len(hazard.findall(doc.written)) for hazard in _HAZARDS):
        raise NoFixError
    if written == doc.written:
        raise NoFixError
    return written
