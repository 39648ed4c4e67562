import datetime
import gzip
import json
import os
import signal
import subprocess
import sys
from itertools import repeat

import pyarrow
import pyarrow.parquet
import pytest

from docchecker_lint import toolbox
from docchecker_lint.datasets import json_lines, parquet
from docchecker_lint.datasets.batches import batches_of
from docchecker_lint.datasets.cores import scored_on_cores
from docchecker_lint.datasets.rows import Row
from docchecker_lint.datasets.scoring import Scorer
from tests.conftest import run
from tests.filtering.samples import FILTER, as_bytes, in_a_process, load, pairs, save

SCORE, FLAG = "docchecker_score", "docchecker_inconsistent"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def filtered(source, target, *options):
    return toolbox.main(["filter", str(source), str(target), "--jobs=1", *options])


def scored(source, target, *options):
    assert filtered(source, target, "--mode=score", *options) == 0
    return pyarrow.parquet.read_table(target).to_pylist() if target.suffix == ".parquet" else load(target)


def test_score_keeps_every_row_and_drop_keeps_those_below_the_threshold(tmp_path, capsys):
    rows = pairs(12)
    source = save(tmp_path / "in.jsonl", rows)
    scores = [row[SCORE] for row in scored(source, tmp_path / "all.jsonl")]
    threshold = max(scores)
    assert 0 <= min(scores) < threshold <= 1
    marked = scored(source, tmp_path / "all.jsonl", f"--threshold={threshold}")
    assert marked == [row | {SCORE: score, FLAG: score == threshold} for row, score in zip(rows, scores, strict=True)]

    assert filtered(source, "kept.jsonl", f"--threshold={threshold}") == 0
    kept = [row for row, score in zip(rows, scores, strict=True) if score < threshold]
    assert (tmp_path / "kept.jsonl").read_bytes() == as_bytes(kept)
    assert f"12 rows: {len(kept)} consistent, {12 - len(kept)} inconsistent and dropped" in capsys.readouterr().out
    assert sorted(os.listdir()) == ["all.jsonl", "in.jsonl", "kept.jsonl"]


def test_a_docstring_in_the_code_does_not_sway_the_score(tmp_path):
    row = pairs(1)[0]
    documented = row | {"code": row["code"].replace(":\n", f':\n    """{row["docstring"]}"""\n')}
    bare, holding = scored(save(tmp_path / "in.jsonl", [row, documented]), tmp_path / "out.jsonl")
    assert bare[SCORE] == holding[SCORE]


def test_an_accent_scores_the_same_however_it_is_encoded(tmp_path):
    rows = [{"code": f"def {word}(): pass", "docstring": f"Find a {word}."} for word in ("caf\xe9", "cafe\u0301")]
    composed, decomposed = scored(save(tmp_path / "in.jsonl", rows), tmp_path / "out.jsonl")
    assert composed[SCORE] == decomposed[SCORE]


def test_rows_pass_through_every_format_unchanged(tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "GROUP_ROWS", 2)
    rows = [row | {"tags": ["late"] * (row["id"] == 4), "stars": row["id"] // 4 / 2 or None} for row in pairs(5)]
    source = save(tmp_path / "in.jsonl", rows)
    expected = scored(source, tmp_path / "expected.jsonl")
    for name in ("a.jsonl.gz", "b.parquet", "c.parquet", "d.jsonl"):
        assert scored(source, tmp_path / name) == expected
        source = tmp_path / name


def test_parquet_keeps_its_types_even_with_no_row_left(tmp_path):
    table = pyarrow.Table.from_pylist([row | {"day": datetime.date(2020, 1, 2), "hash": b"\xff"} for row in pairs(2)])
    table = table.append_column("stars", pyarrow.array([1, None], pyarrow.int8()))
    pyarrow.parquet.write_table(table, "in.parquet")
    scored("in.parquet", tmp_path / "out.parquet")
    assert pyarrow.parquet.read_table("out.parquet").drop_columns([SCORE, FLAG]) == table
    assert filtered("in.parquet", "none.parquet", "--threshold=0") == 0
    assert pyarrow.parquet.read_table("none.parquet") == table.slice(0, 0)
    assert scored("in.parquet", tmp_path / "out.jsonl")[0].items() >= {"day": "2020-01-02", "hash": "/w=="}.items()


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\n \n"),
        bytes.rstrip,
    ],
)
def test_how_a_file_was_saved_makes_no_difference(tmp_path, resave):
    clean = save(tmp_path / "clean.jsonl", pairs(2))
    (tmp_path / "in.jsonl").write_bytes(resave(clean.read_bytes()))
    assert scored("in.jsonl", tmp_path / "a.jsonl") == scored(clean, tmp_path / "b.jsonl")


def test_bad_rows_are_reported_by_number_and_kept_aside(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(json_lines, "LONGEST_LINE", 200)
    bad = {
        b'{"code": "f()", "docstring": ': "is not JSON",
        b"[1]": "is not a JSON object",
        b'{"code": "f()"}': "has no doc",
        b'{"code": " ", "docstring": "Go."}': "has an empty `code`",
        b'{"code": [1], "docstring": "Go."}': "has neither text nor a list of tokens in `code`",
        b'{"code": "f()", "docstring": "{"}': "has a doc with no words",
        b'{"code": "f()", "docstring": "Caf\xe9"}': "is not UTF-8",
        b"x" * 201: "is over 200 characters",
    }
    good = b'{"code": "f()", "docstring": "Half a \\ud83d pair."}\n'
    (tmp_path / "in.jsonl").write_bytes(good + b"\n" + b"\n".join(bad) + b"\n" + good)
    assert [row["docstring"] for row in scored("in.jsonl", tmp_path / "out.jsonl")] == ["Half a \ud83d pair."] * 2
    said = capsys.readouterr()
    assert "8 bad and kept aside in " in said.out
    aside = load(tmp_path / "out.jsonl.bad-rows")
    for number, (kept, (line, reason)) in enumerate(zip(aside, bad.items(), strict=True), 3):
        assert (kept["row"], kept["text"].encode("utf-8", "surrogateescape")) == (number, line)
        assert kept["reason"].startswith(reason)
        assert f"row {number} {reason}" in said.err

    scored(save(tmp_path / "in.jsonl", pairs(1)), tmp_path / "out.jsonl")
    assert not (tmp_path / "out.jsonl.bad-rows").exists()


@pytest.mark.parametrize(
    ("arguments", "content", "message"),
    [
        ("in.jsonl.gz out.jsonl", gzip.compress(as_bytes(pairs(40)))[:-4], "not a whole gzip file"),
        ("in.jsonl.gz out.jsonl", as_bytes(pairs(1)), "not a whole gzip file"),
        ("in.parquet out.parquet", b"PAR1", "cannot be read as Parquet"),
        ("in.jsonl out.parquet", as_bytes([*pairs(1), pairs(1)[0] | {"id": "a"}]), "do not fit Parquet's columns"),
        ("in.jsonl out.jsonl", as_bytes(pairs(2)).decode().encode("utf-16"), "row 1 is not UTF-8"),
        ("in.jsonl out.jsonl", json.dumps(pairs(2)).encode(), "no row of 'in.jsonl' could be used"),
        ("in.jsonl out.jsonl --mode=resummarize", b'{"code": "f()", "docstring": "Go."}', "pass --language"),
        ("in.jsonl out.jsonl --language=cobol", b"", "unknown language"),
        ("in.jsonl out.jsonl --threshold=70", b"", "from 0 to 1"),
        ("in.jsonl out.jsonl --jobs=0", b"", "at least 1"),
        ("in.jsonl out.jsonl --model=.", as_bytes(pairs(1)), "is damaged"),
        ("in.jsonl out.csv", b"", "cannot tell the format"),
        ("in.jsonl ./in.jsonl", b"", "is the input"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failure_names_its_cause_and_leaves_the_earlier_output(tmp_path, capsys, arguments, content, message):
    source, target, *options = arguments.split()
    (tmp_path / target).write_text("earlier")
    (tmp_path / source).write_bytes(content)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert filtered(source, target, *options) == 2
    assert message in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_several_processes_give_the_same_bytes(tmp_path):
    source = save(tmp_path / "in.jsonl.gz", pairs(70))
    assert filtered(source, "out.jsonl.gz", "--mode=score") == 0
    alone = (tmp_path / "out.jsonl.gz").read_bytes()
    assert in_a_process(source, "out.jsonl.gz", "--mode=score", "--jobs=2").returncode == 0
    assert (tmp_path / "out.jsonl.gz").read_bytes() == alone


@pytest.mark.parametrize("jobs", [1, 2])
def test_only_a_few_rows_are_read_ahead(jobs):
    rows = repeat(Row(1, 0, {}, fault="is empty"), 100_000)
    results = scored_on_cores(batches_of(rows, None, needs_language=False), Scorer(0.5, False, None), jobs)
    next(results)
    results.close()
    assert len(list(rows)) > 99_000


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_nothing(ending):
    command = [*FILTER, "/dev/stdin", "out.jsonl", "--jobs=1"]
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it ignored
    ) as process:
        process.stdin.write(b"[]\n" * 100)
        process.stdin.flush()
        assert process.stderr.readline().startswith(b"row 1 ")
        process.send_signal(ending)
        assert process.wait() == 128 + ending
    assert os.listdir() == []


@pytest.mark.parametrize(
    ("arguments", "extra"),
    [
        ("out.jsonl", None),
        ("out.parquet", "parquet"),
        ("out.jsonl --ray=local", "ray"),
        ("out.jsonl --mode=resummarise", "fix"),
    ],
)
def test_json_lines_needs_no_extra_and_the_rest_names_its_own(tmp_path, arguments, extra):
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['pyarrow', 'ray', 'torch', 'transformers', 'git']));"
        "from docchecker_lint.toolbox import main; sys.exit(main())"
    )
    done = run(sys.executable, "-c", script, "filter", save(tmp_path / "in.jsonl", pairs(1)), *arguments.split())
    assert done.returncode == (2 if extra else 0), done.stderr
    assert (f"`{extra}` extra" if extra else "1 row: ") in done.stderr + done.stdout
