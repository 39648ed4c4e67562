"""Functions as text on their own, outside their files."""

from docchecker_lint.source.file import Function
from docchecker_lint.source.text import decode


def code_text(function: Function) -> str:
    """The function without its docstring."""
    source, outer, doc = function.file.source, function.outer, function.doc_span
    start = source.rfind(b"\n", 0, outer.start_byte) + 1
    if doc and outer.start_byte < doc.start < outer.end_byte:
        return decode(source[start : doc.start].rstrip() + source[doc.end : outer.end_byte])
    return decode(source[start : function.code.end])
