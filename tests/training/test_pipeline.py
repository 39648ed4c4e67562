"""From a git history to linting with the model that it trained."""

import json
import shutil
import socket
import sys

import pytest
import torch

from docchecker_lint import toolbox
from docchecker_lint.model.encoding import as_arrays
from docchecker_lint.model.runtime import Encoder
from docchecker_lint.model.summary import paired
from docchecker_lint.train import loop
from docchecker_lint.train.example import read_examples
from docchecker_lint.train.labels import label_key
from docchecker_lint.train.preparation import mined_cases
from docchecker_lint.train.recipe import read_recipe
from tests.conftest import run, succeed
from tests.training.conftest import THINGS, module, project

RECIPE = """
backbone = '{backbone}'
checkpoint_every = 10
queue_size = 16

[data]
repositories = "repositories.tsv"
labels = "labels.tsv"
everyday_share = 1
validation_share = 1

[[stages]]
name = "pre-training"
steps = 4
batch_size = 6
mix = {{ summary = 1 }}
contrastive = 1
generation = 1

[[stages]]
name = "fine-tuning"
steps = 60
batch_size = 8
head_learning_rate = 0.01
mix = {{ labelled = 2, weak = 2, mutation = 1, post_hoc = 1 }}
"""


def docchecker(*arguments):
    assert toolbox.main([*map(str, arguments)]) == 0


@pytest.fixture(scope="module")
def workshop(tmp_path_factory, backbones):
    folder = tmp_path_factory.mktemp("workshop")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        table = "repository\tsplit\tcommit\n"
        for split in ("train", "validation"):
            commit = project(folder / "clones" / f"shop+{split}").git("rev-parse", "HEAD")
            table += f"shop/{split}\t{split}\t{commit}\n"
        (folder / "repositories.tsv").write_text(table)
        docchecker("mine", "--list", "repositories.tsv", "--out", "examples")
        labels = "function\tlabel\tkind\tstale\n"
        for example in read_examples(folder / "examples"):
            if example.old_doc != example.new_doc:
                start = example.old_doc.index("first")
                labels += (
                    f"{label_key(example.new_blob, example.new_line, False)}\tstale\tbehaviour\t{start}-{start + 5}\n"
                )
        (folder / "labels.tsv").write_text(labels)
        (folder / "tiny.toml").write_text(RECIPE.format(backbone=backbones["bert"]))
        docchecker("train", "tiny.toml", "--out", "run")
        docchecker("export", "run", "--out", "model")
    return folder


@pytest.fixture
def in_workshop(workshop, monkeypatch):
    monkeypatch.chdir(workshop)
    return workshop


def test_mining_keeps_each_change_with_both_docs(workshop):
    examples = [example for example in read_examples(workshop / "examples") if example.repo == "shop/train"]
    assert len(examples) == 2 * len(THINGS)
    edited = next(e for e in examples if e.function == "pick_seat" and e.old_doc != e.new_doc)
    assert ("first seat" in edited.old_doc, "random seat" in edited.new_doc, "random_of" in edited.new_code) == (
        True,
    ) * 3
    assert '"""' not in edited.new_code


def test_mining_clones_a_url_and_notices_a_later_repair(repo, tmp_path):
    for version in (module(), module(code="random"), module("random", "random")):
        repo.commit({"seat.py": version["seat.py"]})
    (repo.root / "seat.py").write_text("def a(size):\n    'Wait for timeout.'\n    wait(timeout)\n")
    repo.commit({})
    repo.commit({"seat.py": "def a(size):\n    'Wait for timeout.'\n    wait(delay)\n"})
    repo.commit({"seat.py": "def a(size):\n    'Wait for delay.'\n    wait(delay)\n"})
    docchecker("mine", repo.root.as_uri(), "--clones", tmp_path / "clones", "--out", tmp_path / "out")
    assert [example.later_doc for example in read_examples(tmp_path / "out")][-1] == "'Wait for delay.'"


def test_the_trained_model_lints(workshop, repo):
    command = [sys.executable, "-m", "docchecker_lint", "--model", workshop / "model", "--format", "json"]
    repo.commit(module(extra=", rows"))
    repo.write({"seat.py": module(code="random", extra=", rows")["seat.py"], "lamp.py": module()["lamp.py"]})
    findings = json.loads(run(*command).stdout)["findings"]
    assert [(f["path"], f["line"], f["column"], f["rule"]) for f in findings] == [("seat.py", 2, 19, "stale-claim")]


def test_evaluate_reports_what_the_encoder_adds(in_workshop, capsys):
    docchecker("evaluate", "tiny.toml", "--model", "model", "--curve", "curve.tsv")
    figures = json.loads(capsys.readouterr().out)["with the old code"]
    assert figures["recall"] == {"cases": len(THINGS), "rules": 0, "with the encoder": 100}
    assert figures["noise"]["with the encoder"] == 0
    assert (in_workshop / "curve.tsv").read_text().endswith("1.0000\t1.0000\n")


def test_pytorch_and_onnx_give_the_same_scores(in_workshop):
    recipe = read_recipe(in_workshop / "tiny.toml")
    objectives, _ = loop.trained(recipe, in_workshop / "run")
    encoder = Encoder("model")
    samples = [sample for case in mined_cases(recipe.data, "validation") for sample in case.samples]
    for sample in [s if s.features else paired(s.claim_words, s.code_words) for s in samples]:
        arrays = as_arrays([objectives.words.encode(sample.claim_words, sample.code_words)], [sample.features])
        expected, _ = objectives.network.eval()(*map(torch.from_numpy, arrays.values()))
        assert encoder.answer(sample).score == pytest.approx(expected.item(), abs=0.1)


def test_an_interrupted_run_resumes_to_the_same_weights(in_workshop, monkeypatch):
    def interrupt(trainer, stage, step, losses):
        if step == 25:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(loop.Trainer, "_log", interrupt)
        assert toolbox.main(["train", "tiny.toml", "--out", "resumed"]) == 130
    assert loop.read_checkpoint(in_workshop / "resumed")["step"] == 20
    docchecker("train", "tiny.toml", "--out", "resumed")
    whole, resumed = (loop.read_checkpoint(in_workshop / name)["weights"] for name in ("run", "resumed"))
    assert all(torch.allclose(whole[name], resumed[name], atol=1e-5) for name in whole)


def test_a_run_is_not_resumed_under_another_recipe(in_workshop, capsys):
    shutil.copytree("run", "copied")
    (in_workshop / "other.toml").write_text((in_workshop / "tiny.toml").read_text().replace("steps = 4", "steps = 5"))
    assert toolbox.main(["train", "other.toml", "--out", "copied"]) == 2
    assert "trained by another recipe" in capsys.readouterr().err


def test_two_processes_train_together(in_workshop, monkeypatch):
    monkeypatch.setenv("ACCELERATE_USE_CPU", "true")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    launcher = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1"]
    succeed(*launcher, f"--master-port={port}", "-m", "docchecker_lint.toolbox", "train", "tiny.toml", "--out", "two")
    alone, together = (loop.read_checkpoint(in_workshop / name) for name in ("run", "two"))
    assert together["step"] == 60
    name = "network.pointing_head.weight"
    assert not torch.equal(alone["weights"][name], together["weights"][name])  # it also learnt from the other's batches


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (("steps = 4", "step = 4"), "no setting `step`; did you mean `steps`?"),
        (("steps = 4", "steps = 'many'"), "steps must be of type int, not 'many'"),
        (("summary = 1", "summaries = 1"), "must be one of labelled, weak"),
        (("steps = 4", ""), "missing 1 required positional argument: 'steps'"),
        (("[data]", "[data"), "is not valid TOML"),
    ],
)
def test_a_faulty_recipe_is_one_line_that_names_the_fault(tmp_path, capsys, edit, message):
    (tmp_path / "recipe.toml").write_text(RECIPE.format(backbone="any").replace(*edit))
    assert toolbox.main(["train", str(tmp_path / "recipe.toml"), "--out", str(tmp_path / "run")]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
