"""Reads the CodeXGLUE summarisation and Just-In-Time data sets in their original formats."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docchecker_lint.errors import CannotCheckError
from docchecker_lint.source.file import Function
from docchecker_lint.source.text import encode
from docchecker_lint.train import cases, targets
from docchecker_lint.train.example import open_text
from docchecker_lint.train.labels import Label
from docchecker_lint.train.mining import parse
from docchecker_lint.train.sample import Case, Source

# How a bare function and its doc make a file that parses.
_FILES = {
    "go": ("f.go", "package p\n// {doc}\n{code}\n"),
    "java": ("F.java", "class F {{\n/** {doc} */\n{code}\n}}\n"),
    "javascript": ("f.js", "/** {doc} */\n{code}\n"),
    "php": ("f.php", "<?php class F {{\n/** {doc} */\n{code}\n}}\n"),
    "python": ("f.py", "# {doc}\n{code}\n"),
    "ruby": ("f.rb", "# {doc}\n{code}\n"),
}
_LEADING_ANNOTATIONS = re.compile(r"\A(?:\s*@\w+(?:\([^()]*\))?)+")


def _rows(path: Path, *keys: str) -> Iterator[dict[str, Any]]:
    """From JSON Lines, or from one JSON array as the Just-In-Time files are."""
    with open_text(path, "rt") as file:
        try:
            rows = json.load(file) if path.suffix == ".json" else [json.loads(line) for line in file if line.strip()]
        except ValueError as error:
            raise CannotCheckError(f"{path} is not JSON Lines, or a JSON array in a .json file: {error}") from error
    for number, row in enumerate(rows, 1):
        if missing := [key for key in keys if key not in row]:
            raise CannotCheckError(f"row {number} of {path} has no `{missing[0]}`; is it from this data set?")
        yield row


def function_from(language: str, doc: str, code: str) -> Function | None:
    name, layout = _FILES.get(language, ("", ""))
    file = parse(name, encode(layout.format(doc=" ".join(doc.replace("*/", "").split()), code=code.strip())))
    return next((function for function in file.functions if function.doc), None) if file else None


def codexglue_cases(path: Path) -> Iterator[Case]:
    for number, row in enumerate(_rows(path, "language", "code_tokens", "docstring_tokens")):
        code = row.get("code") or " ".join(row["code_tokens"])
        if function := function_from(row["language"], " ".join(row["docstring_tokens"]), code):
            yield Case(f"{path.name}:{number}", row["language"], "train", "untouched", cases.summary_samples(function))


def without_leaks(code: str) -> str:
    """In the original files, layout and leading annotations differ between the labels."""
    lines = (line.strip() for line in _LEADING_ANNOTATIONS.sub("", code).splitlines())
    return "\n".join(filter(None, lines))


def just_in_time_case(name: str, row: dict[str, Any]) -> Case:
    """A row whose code does not parse gives a case with no samples."""
    doc, verdict = row["old_comment_raw"], "stale" if row["label"] else "fine"
    old, new = (without_leaks(row[key]) for key in ("old_code_raw", "new_code_raw"))
    case = Case(name, "java", "train", verdict, [], row.get("comment_type", ""), texts=(old, new, doc))
    older, function = function_from("java", doc, old), function_from("java", doc, new)
    if not (older and older.doc and function):
        return case
    written = older.doc.written
    dropped = targets.dropped_words(written, f"/** {row.get('new_comment_raw', doc)} */")
    label = Label(verdict, "", (tuple(dropped) or ((0, len(written)),)) if row["label"] else ())
    change, alone = cases.under_old_doc(older, function)
    (questions, objections), (alone_questions, alone_objections) = (cases.ask(s, every=True) for s in (change, alone))
    case.rules_object = any(not objection.is_omission for objection in objections)  # a row holds one entry, not a list
    case.post_hoc_rules_object = bool(alone_objections)
    case.samples += cases.labelled_samples(questions, Source.LABELLED, label, ())
    case.samples += cases.labelled_samples(alone_questions, Source.POST_HOC, label, ())
    return case


def just_in_time_cases(path: Path) -> Iterator[Case]:
    for number, row in enumerate(_rows(path, "label", "old_comment_raw", "old_code_raw", "new_code_raw")):
        yield just_in_time_case(f"{path.name}:{number}", row)
