"""A function's code and doc as a caller reads them."""

import re
from textwrap import dedent

from docchecker_lint.comments.markers import without_markers
from docchecker_lint.fix.rewriting import surroundings
from docchecker_lint.source.file import Function
from docchecker_lint.source.snippet import code_text
from docchecker_lint.source.text import decode


def plain_code(function: Function) -> str:
    """Without its doc, or other code that stands before it on its line."""
    source, start = function.file.source, function.outer.start_byte
    margin = decode(source[source.rfind(b"\n", 0, start) + 1 : start])
    return code_text(function)[len(margin) if margin.strip() else 0 :]


def plain_doc(function: Function, written: str) -> str:
    """A doc that stands, or would stand, on a function, less its markers and its indentation."""
    margin = re.sub(r"\S", " ", surroundings(function)[0])
    lines = (margin + without_markers(written)).split("\n")
    return dedent("\n".join(line.rstrip() for line in lines)).strip()
