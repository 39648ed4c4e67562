"""Shapes a review for the template. All that it returns is plain text, which the template escapes."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from docchecker_lint.finding import Excerpt, Fix
from docchecker_lint.output.escaping import printable
from docchecker_lint.review.result import FunctionReview, Review, Verdict

_LONGEST_LINE = 600  # a minified line is shown once for each function on it
_WORDS = re.compile(r"\w+|\W")


class Run(NamedTuple):
    text: str
    is_marked: bool


class Line(NamedTuple):
    label: str  # its number, or its sign in a diff
    runs: list[Run]
    kind: str = ""


def _runs(text: str, marks: Iterable[range]) -> list[Run]:
    marked = {index for mark in marks for index in mark}
    start = max(0, min(marked, default=0) - _LONGEST_LINE // 2) if len(text) > _LONGEST_LINE else 0
    end = min(len(text), start + _LONGEST_LINE)
    runs = [
        Run(printable("".join(text[index] for index in indexes).replace("\t", "    ")), is_marked)
        for is_marked, indexes in groupby(range(start, end), marked.__contains__)
    ]
    return [Run("…", False)] * (start > 0) + runs + [Run("…", False)] * (end < len(text))


def _columns(excerpt: Excerpt) -> range:
    return range(excerpt.column - 1, excerpt.end_column - 1)


def listing(lines: list[str], function: FunctionReview) -> Iterator[Line]:
    """The doc and the first line of the definition, with the stale words marked."""
    for number in sorted({function.line, *function.doc_lines}):
        marks = [_columns(finding.words) for finding in function.findings if finding.words.line == number]
        yield Line(str(number), _runs(lines[number - 1], marks))


def quotation(excerpt: Excerpt) -> list[Line]:
    return [Line(str(excerpt.line), _runs(excerpt.text, [_columns(excerpt)]))]


def _shared_start(ours: list[str], theirs: list[str]) -> list[str]:
    return [word for word, _ in takewhile(lambda pair: pair[0] == pair[1], zip(ours, theirs, strict=False))]


def _differing(line: str, other: str) -> range:
    """What lies between the words with which both lines start and end."""
    ours, theirs = _WORDS.findall(line), _WORDS.findall(other)
    head = _shared_start(ours, theirs)
    tail = _shared_start(ours[len(head) :][::-1], theirs[len(head) :][::-1])
    return range(len("".join(head)), len(line) - len("".join(tail)))


def diff(fix: Fix) -> Iterator[Line]:
    for hunk in fix.hunks:
        is_line_for_line = len(hunk.removed) == len(hunk.added)
        for sign, kind, lines, others in (
            ("-", "removed", hunk.removed, hunk.added),
            ("+", "added", hunk.added, hunk.removed),
        ):
            for index, line in enumerate(lines):
                marks = [_differing(line, others[index])] if is_line_for_line else []
                yield Line(f"{hunk.line + index} {sign}" if kind == "removed" else sign, _runs(line, marks), kind)


def message(text: str) -> list[Run]:
    """With the words between backticks marked as code."""
    return [Run(part, index % 2 == 1) for index, part in enumerate(re.split(r"`([^`]+)`", printable(text)))]


def tally(review: Review) -> list[tuple[Verdict, int]]:
    counts = Counter(function.verdict for function in review.functions)
    return [(verdict, counts[verdict]) for verdict in Verdict if counts[verdict]]


def by_urgency(review: Review) -> list[FunctionReview]:
    return sorted(review.functions, key=lambda function: list(Verdict).index(function.verdict))
