"""The text and JSON forms of a report."""

import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docchecker_lint.finding import Cause, Excerpt, Finding, Fix, Hunk, Report, Skip
from docchecker_lint.output import json as json_output
from docchecker_lint.output import text as text_output
from docchecker_lint.output.source_line import fit, width

COMPARED = "Compared HEAD with the index"


def excerpt(line, text, marked):
    column = text.index(marked) + 1
    return Excerpt(line, column, column + len(marked), text)


WORDS = excerpt(12, "    tax: The share.", "tax")
CAUSE = Cause(excerpt(7, "def total(rate):", "rate"), "now `rate`", removed=False)
FINDING = Finding("src/a.py", "Shop.total", "stale-parameter", "`tax` was renamed", 0.99, WORDS, CAUSE)


def render(*findings, skipped=(), output=text_output, encoding="utf-8"):
    stream = io.TextIOWrapper(io.BytesIO(), encoding, newline="")
    output.write(Report(3, list(findings), list(skipped)), COMPARED, stream)
    stream.seek(0)
    return stream.read()


def quoted(text, marked, **options):
    """The source line and its underline, without the margin."""
    lines = render(FINDING._replace(words=excerpt(1, text, marked), cause=None), **options).splitlines()
    return lines[2][4:], lines[3][4:].partition(" in the doc")[0]


def test_a_finding_shows_the_code_and_the_doc_in_the_order_of_the_file():
    assert render(FINDING, skipped=[Skip("big.c", "larger than 4 MiB")]).splitlines() == [
        "src/a.py:12:5: stale-parameter: `tax` was renamed",
        "   |",
        " 7 | def total(rate):",
        "   |           ---- now `rate`",
        "   :",
        "12 |     tax: The share.",
        "   |     ^^^ in the doc of `Shop.total`",
        "",
        "big.c: skipped: larger than 4 MiB",
        "1 finding. Compared HEAD with the index: 3 documented functions checked, 1 skipped.",
    ]


def test_a_removed_line_is_set_apart():
    cause = Cause(excerpt(9, "    raise KeyError", "KeyError"), "no longer raised", removed=True)
    assert render(FINDING._replace(cause=cause)).splitlines()[2:7] == [
        "12 |     tax: The share.",
        "   |     ^^^ in the doc of `Shop.total`",
        "   = before this change:",
        " 9 -     raise KeyError",
        "   |           -------- no longer raised",
    ]


@pytest.mark.parametrize(
    ("outcome", "title", "counts"),
    [
        ({}, "fix:", "1 fixable with --fix"),
        ({"is_applied": True}, "fixed:", "1 fixed, 1 left"),
        ({"obstacle": "the file is read-only"}, "not fixed (the file is read-only):", "none fixed"),
    ],
)
def test_a_fix_is_shown_and_counted(outcome, title, counts):
    fix = Fix((Hunk(12, (WORDS.text,), ("    rate: The share.",)),), **outcome)
    lines = render(FINDING._replace(fix=fix), FINDING).splitlines()
    assert lines[7:10] == [f"   = {title}", "12 -     tax: The share.", "   +     rate: The share."]
    assert lines[-1].startswith(f"2 findings, {counts}. Compared")


def test_a_clean_run_is_one_line():
    assert render() == "No findings. Compared HEAD with the index: 3 documented functions checked, nothing skipped.\n"


@pytest.mark.parametrize(
    ("text", "shown", "indent"),
    [
        ("\t*\ttax", "    *    tax", 9),
        ("税率 tax", "税率 tax", 5),
        ("e\u0301 tax", "e\u0301 tax", 2),
        ("\x1b[2J tax", "\\x1b[2J tax", 8),
        ("\u202e tax", "\\u202e tax", 7),
        ("caf\udce9 tax\r", "caf\\xe9 tax", 8),
    ],
)
def test_the_underline_lies_under_the_words(text, shown, indent):
    assert quoted(text, "tax") == (shown, " " * indent + "^^^")


def test_an_encoding_that_lacks_the_characters():
    assert quoted("é税 tax", "tax", encoding="latin-1") == ("é\\u7a0e tax", " " * 8 + "^^^")


def test_a_long_line_is_cut_around_the_words():
    line, underline = quoted("a" * 100_000 + " tax " + "b" * 100_000, "tax")
    assert (line[:4], line[-4:], len(line)) == ("...a", "b...", 126)
    assert line.index("tax") == underline.index("^^^")


@given(st.text("a税\t\x1b", max_size=80), st.integers(1, 90), st.integers(0, 90))
def test_any_line_fits(text, column, length):
    assert width("".join(fit(Excerpt(1, column, column + length, text), 30, "utf-8"))) <= 30


@pytest.mark.parametrize("output", [text_output, json_output])
def test_no_field_can_steer_the_terminal(output):
    hostile = "\x1b]0;title\x07\x9b\x7f\r\x08\u202e\u2066\u2028\udcff\ud800x"
    words = excerpt(1, hostile, "x")
    fix = Fix((Hunk(1, (hostile,), (hostile,)),), obstacle=hostile)
    finding = Finding(hostile, hostile, "rule", hostile, 1.0, words, Cause(words, hostile, removed=True), fix)
    assert render(finding, skipped=[Skip(hostile, hostile)], output=output).replace("\n", "").isprintable()


def test_json():
    cause = {"line": 7, "column": 11, "end_column": 15, "text": "rate", "label": "now `rate`", "removed": False}
    assert json.loads(render(FINDING, skipped=[Skip("big.c", "too large")], output=json_output)) == {
        "version": 1,
        "compared": COMPARED,
        "checked": 3,
        "skipped": [{"path": "big.c", "reason": "too large"}],
        "findings": [
            {
                "path": "src/a.py",
                "line": 12,
                "column": 5,
                "end_column": 8,
                "text": "tax",
                "function": "Shop.total",
                "rule": "stale-parameter",
                "message": "`tax` was renamed",
                "confidence": 0.99,
                "cause": cause,
                "fix": None,
                "commit": None,
            }
        ],
    }
