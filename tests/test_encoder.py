"""The shipped encoder, as users meet it."""

import json
import os
import shutil
import sys

import pytest

from docchecker_lint.check import check_files
from docchecker_lint.judging import subjects_of
from docchecker_lint.model import SHIPPED_MODEL, judge, runtime
from docchecker_lint.source.changes import compare_versions
from docchecker_lint.source.versions import FileVersions
from tests.conftest import SOUND, run
from tests.test_explanations import example

COMMAND = [sys.executable, "-m", "docchecker_lint"]
BEFORE = """\
package store

// Save writes the record to the bucket, unless the timeout passes first.
func Save(bucket *Bucket, record Record, timeout Duration) error {
\treturn bucket.Put(record, timeout)
}
"""
AFTER = BEFORE.replace(", timeout Duration", "").replace("record, timeout", "record")


@pytest.fixture
def stale(repo):
    repo.commit({"store.go": BEFORE})
    repo.write({"store.go": AFTER})
    return repo


def imported(*arguments):
    lines = run(sys.executable, "-X", "importtime", *COMMAND[1:], *arguments).stderr.splitlines()
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in lines}


def test_it_finds_what_the_rules_leave_open_and_points_at_the_words(stale):
    assert run(*COMMAND, "--no-model").returncode == 0
    (finding,) = json.loads(run(*COMMAND, "--format", "json").stdout)["findings"]
    assert (finding["rule"], finding["line"], finding["cause"]["removed"]) == ("stale-claim", 3, True)
    assert "timeout" in finding["text"]


def questions(after):
    (pair,) = compare_versions(FileVersions("store.go", BEFORE.encode(), after.encode())).pairs
    (change,) = subjects_of(*pair, pair.function.doc)
    return judge.open_questions(change, [], every=True)


@pytest.mark.parametrize(
    ("after", "from_pytorch"),
    [
        (AFTER, 2.418),
        (BEFORE.replace("Put(record, timeout)", "Put(record, 2*timeout)"), -3.823),
        (BEFORE.replace("bucket *Bucket", "table *Table").replace("bucket.Put", "table.Put"), 1.853),
    ],
)
def test_the_shipped_file_gives_the_scores_of_the_network_that_it_was_exported_from(after, from_pytorch):
    """This also fails if the evidence changes under weights that were trained on the old."""
    (question,) = questions(after)
    assert runtime.load(SHIPPED_MODEL).answer(question).score == pytest.approx(from_pytorch, abs=0.15)


def test_a_new_function_with_a_fitting_summary_does_not_load_the_runtime(repo):
    repo.commit({"notes.txt": ""})
    repo.write({"store.go": BEFORE.replace("the timeout", "`DefaultTimeout`")})
    assert imported().isdisjoint({"onnxruntime", "numpy"})


def test_checking_never_imports_torch(stale):
    modules = imported()
    assert "onnxruntime" in modules
    assert modules.isdisjoint({"torch", "transformers", "huggingface_hub"})


def test_a_change_that_touches_no_claim_does_not_load_the_runtime(repo):
    repo.commit({"shop.py": SOUND})
    repo.write({"shop.py": SOUND.replace("    return", "    audit()\n    return")})
    modules = imported()
    assert "tree_sitter" in modules
    assert modules.isdisjoint({"onnxruntime", "numpy"})


def test_a_run_leaves_no_telemetry_behind(stale, tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    # Nothing else, since onnxruntime also holds its telemetry back when it sees variables such as CI.
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home)}
    assert "stale-claim" in run(*COMMAND, env=environment).stdout
    assert list(home.rglob("*")) == []
    assert stale.git("status", "--porcelain", "--ignored") == "M store.go"


def flip_a_byte(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("encoder.onnx", flip_a_byte),
        ("encoder.onnx", lambda path: path.write_text("version https://git-lfs.github.com/spec/v1\n")),
        ("tokenizer.json", lambda path: path.unlink()),
        ("settings.json", lambda path: path.write_text("[]")),
        (
            "settings.json",
            lambda path: path.write_text(path.read_text().replace('"threshold": ', '"threshold": "x", "a": ')),
        ),
    ],
)
def test_a_damaged_model_is_one_line_and_status_2(stale, tmp_path, name, damage):
    damage(shutil.copytree(SHIPPED_MODEL, tmp_path / "model") / name)
    done = run(*COMMAND, "--model", tmp_path / "model")
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    assert "is damaged" in line
    assert "reinstall" in line


def test_a_missing_runtime_is_one_line_and_status_2(stale, tmp_path):
    (tmp_path / "onnxruntime.py").write_text("raise ImportError('no such library')")
    done = run(*COMMAND, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert done.returncode == 2
    assert done.stderr.count("\n") == 1
    assert "--no-model" in done.stderr


def test_the_weights_stay_small():
    assert sum(entry.stat().st_size for entry in os.scandir(SHIPPED_MODEL)) <= 25_000_000


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Union[str, Style]", "StyleType"),
        ("Union[str, Text]", "TextType"),
        ("Union[str, Style]", "str | Style"),
        ("Optional[str]", "str | None"),
    ],
)
def test_a_union_that_was_given_a_name_or_respelled_is_left_alone(repo, old, new):
    head = "from styles import Style, StyleType, Text, TextType\n"
    doc = f'    """Draw.\n\n    Args:\n        style ({old}): Its style.\n    """\n'
    repo.commit({"draw.py": f"{head}def draw(style: {old}):\n{doc}"})
    repo.write({"draw.py": f"{head}def draw(style: {new}):\n{doc}"})
    assert run(*COMMAND).returncode == 0


def test_a_one_letter_word_of_another_language_is_no_name(repo):
    source = 'def total(a, {0}):\n    """Suma el precio y el impuesto."""\n    return a + {0}\n'
    repo.commit({"total.py": source.format("y")})
    repo.write({"total.py": source.format("tax")})
    assert run(*COMMAND).returncode == 0


def test_it_finds_the_example_that_explains_it():
    (finding,) = check_files([example(judge.RULE_NAME)], model=SHIPPED_MODEL).findings
    assert finding.rule == judge.RULE_NAME
