"""The function and the summary in a row, under the column names that the public data sets use."""

import inspect
import re
import unicodedata
from typing import NamedTuple

from docchecker_lint.comments.claim import About, TypeStyle
from docchecker_lint.comments.scanner import Doc
from docchecker_lint.datasets import bare_code
from docchecker_lint.datasets.rows import BadRowError, Fields

# In order of preference.
_CODE = ("code", "func_code_string", "function", "original_string", "whole_func_string")
_CODE_TOKENS = ("code_tokens", "func_code_tokens", "function_tokens", "pl_tokens")
_DOC = ("docstring", "func_documentation_string", "docstring_summary")
_DOC_TOKENS = ("docstring_tokens", "func_documentation_tokens", "nl_tokens")
_NAME = ("func_name", "identifier")

_LONGEST_DOC = 2000  # characters in which the first sentence is looked for
# CodeSearchNet leaves the opening of a raw docstring in the doc, and comment markers among its tokens.
_LEFTOVERS = re.compile(r"""\A(?:[ru](?:"{3}|'{3}| (?=[A-Z]))|(?:[/*] )+)""")
_LETTER = re.compile(r"[^\W\d_]")


class Pair(NamedTuple):
    summary: str
    name: str
    code: str
    language: str | None


def _text(fields: Fields, what: str, columns: tuple[str, ...]) -> str:
    present = [column for column in columns if column in fields]
    if not present:
        raise BadRowError(f"has no {what}: none of the columns {', '.join(columns)}")
    for column in present:
        value = fields[column]
        if isinstance(value, list) and all(isinstance(token, str) for token in value):
            value = " ".join(value)
        if not isinstance(value, str | None):
            raise BadRowError(f"has neither text nor a list of tokens in `{column}`")
        if value and not value.isspace():
            return unicodedata.normalize("NFC", value)
    raise BadRowError(f"has an empty `{present[0]}`")


def first_sentence(doc: str) -> str:
    """A doc that is all tags stands for itself."""
    read = Doc(inspect.cleandoc(_LEFTOVERS.sub("", doc.lstrip()[:_LONGEST_DOC])), 0, TypeStyle.NONE)
    prose = (claim.wording for claim in read.claims if claim.about is About.PROSE)
    return next(filter(_LETTER.search, prose), read.wording)


def pair_in(fields: Fields, language: str | None) -> Pair:
    """`language` is for a row that names none."""
    code = bare_code.without_doc(_text(fields, "code", _CODE + _CODE_TOKENS))
    summary = first_sentence(_text(fields, "doc", _DOC + _DOC_TOKENS))
    if not _LETTER.search(summary):
        raise BadRowError("has a doc with no words in it")
    qualified = next((name for column in _NAME if isinstance(name := fields.get(column), str) and name), "")
    name = qualified.rpartition(".")[2] or bare_code.function_name(code)
    own_language = fields.get("language")
    return Pair(summary, name, code, own_language if own_language and isinstance(own_language, str) else language)


def _doc_like(old: object, summary: str) -> str | list[str]:
    return re.findall(r"\w+|[^\w\s]", summary) if isinstance(old, list) else summary


def with_summary(fields: Fields, summary: str) -> Fields:
    """Replaces the doc in every column that holds it, the code's own docstring included."""
    docs = {key: _doc_like(fields[key], summary) for key in _DOC + _DOC_TOKENS if fields.get(key) is not None}
    code = {key: bare_code.with_docstring(fields[key], summary) for key in _CODE if isinstance(fields.get(key), str)}
    return fields | docs | code
