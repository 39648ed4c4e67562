"""Mutations, public data sets and the teacher: the sources of samples beside labels."""

import gzip
import json
import random

import pytest

from docchecker_lint.comments.claim import Piece
from docchecker_lint.errors import CannotCheckError
from docchecker_lint.model import surprise
from docchecker_lint.train import cases, targets
from docchecker_lint.train.mining import parse
from docchecker_lint.train.mutations import mutations_of
from docchecker_lint.train.public_data import codexglue_cases, just_in_time_cases
from docchecker_lint.train.recipe import Teacher
from docchecker_lint.train.sample import Case, Source
from docchecker_lint.train.teaching import taught_samples

SOURCE = b'''\
def oldest(rows, limit):
    """Return the result sorted, after a wait of some hours.

    Returns None if the rows are exhausted. Raises ValueError if limit is negative.
    """
    if limit < 0:
        raise ValueError(limit)
    if rows.exhausted:
        return None
    result = sorted(wait_hours(rows))
    return result
'''


@pytest.mark.parametrize(
    ("kind", "code", "stale"),
    [
        ("flipped condition", "if limit >= 0:", ["if limit is negative"]),
        ("dropped guard", "\n    \n    result =", ["if the rows are exhausted"]),
        ("flipped order", "reverse_sorted(", ["sorted"]),
        ("opposite or unit", "wait_days(", ["hours"]),
        ("another result", "return 0", ["None"]),
        ("extracted helper", "validateLimit(limit)", []),
        ("renamed local", "return tmp", []),
    ],
)
def test_a_mutation_edits_the_code_and_knows_which_words_it_falsifies(kind, code, stale):
    function = parse("a.py", SOURCE).functions[0]
    drawn = (mutation for seed in range(40) for mutation in mutations_of(function, random.Random(seed)))
    mutation = next(m for m in drawn if m.kind == kind and code.encode() in m.applied_to(SOURCE))
    assert [piece.text for piece in mutation.stale] == stale


def test_codexglue_rows_become_summaries(tmp_path):
    rows = [
        {"language": "go", "code": "func Size(a []int) int { return len(a) }"},
        {"language": "python", "code": 'def size(a):\n    """Count the items of a."""\n    return len(a)'},
    ]
    words = {"code_tokens": [], "docstring_tokens": ["Count", "the", "items", "of", "a", "."]}
    (tmp_path / "train.jsonl.gz").write_bytes(gzip.compress("\n".join(json.dumps(r | words) for r in rows).encode()))
    for case in (found := list(codexglue_cases(tmp_path / "train.jsonl.gz"))):
        (sample,) = case.samples
        assert [word.text for word in sample.claim_words] == ["count", "the", "items", "of", "a"]
        assert "items" not in [word.text for word in sample.code_words]
    assert len(found) == 2


def test_just_in_time_rows_give_the_same_samples_whatever_their_layout_leaks(tmp_path):
    row = {"label": 1, "old_comment_raw": "Gets the first row.", "new_comment_raw": "Gets the last row."}
    old, new = "Row get() {\n  return first();\n}", "Row get() {\n  return last();\n}"
    rows = [row | {"old_code_raw": old, "new_code_raw": code} for code in (new, f"    @Override\n{new}\n\n")]
    (tmp_path / "train.json").write_text(json.dumps(rows))
    plain, leaky = just_in_time_cases(tmp_path / "train.json")
    assert [s.code_words for s in plain.samples] == [s.code_words for s in leaky.samples]
    assert [(s.source, s.word_targets) for s in plain.samples] == [
        (source, (0, 0, 1, 0)) for source in (Source.LABELLED, Source.POST_HOC)
    ]


def test_a_file_from_another_data_set_is_refused(tmp_path):
    (tmp_path / "rows.jsonl").write_text('{"text": "hello"}\n')
    with pytest.raises(CannotCheckError, match=r"row 1 .* has no `label`"):
        list(just_in_time_cases(tmp_path / "rows.jsonl"))


OLD = 'def pick(rows):\n    """Return the largest row."""\n    return largest(rows)\n'
CODES = "def pick(rows):\n    return largest(rows)", "def pick(rows):\n    return smallest(rows)"


def test_the_language_model_is_most_surprised_by_the_stale_word():
    claim = Piece("Return the largest row.", 0)
    found = max(surprise.load().surprises(*CODES, [claim]), key=lambda word: word.drop)
    assert claim.text[found.start : found.end] == "largest"
    assert found.drop > 2


def test_the_teachers_surprise_becomes_word_targets_and_is_not_computed_twice(tmp_path, monkeypatch):
    older, function = (parse("a.py", s.encode()).functions[0] for s in (OLD, OLD.replace("largest(", "smallest(")))
    questions, _ = cases.ask(cases.under_old_doc(older, function)[0])
    case = Case("a", "python", "train", "untouched", [targets.weak(questions[0], [], [])])
    case.texts = (*CODES, older.doc.text)
    (taught,) = taught_samples([case], Teacher(functions=1), tmp_path / "readings.jsonl")
    assert taught.claim_words[taught.word_targets.index(taught.target)].text == "largest"
    monkeypatch.delattr(surprise, "load")
    assert taught_samples([case], Teacher(functions=1), tmp_path / "readings.jsonl")[0].target == taught.target
