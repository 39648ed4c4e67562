"""What the shipped weights must manage."""

from docchecker_lint import toolbox
from tests.filtering.samples import FUNCTIONS, load, save


def test_unrelated_summaries_score_above_fitting_ones_and_are_dropped(tmp_path):
    fitting = [{"code": code, "docstring": doc} for _, doc, code in FUNCTIONS]
    unrelated = [row | {"docstring": fitting[index - 1]["docstring"]} for index, row in enumerate(fitting)]
    source, target = save(tmp_path / "in.jsonl", fitting + unrelated), tmp_path / "out.jsonl"

    assert toolbox.main(["filter", str(source), str(target), "--mode=score"]) == 0
    scores = [row["docchecker_score"] for row in load(target)]
    assert max(scores[: len(fitting)]) < min(scores[len(fitting) :])

    assert toolbox.main(["filter", str(source), str(target)]) == 0
    assert load(target) == fitting


def test_docs_that_the_encoder_cannot_judge_are_kept(tmp_path):
    docs = ["删除配置。", "Действия перед сохранением объекта", "Verifica se o valor informado existe", "{@inheritDoc}"]
    rows = [{"code": FUNCTIONS[0][2], "docstring": doc} for doc in docs]
    assert toolbox.main(["filter", str(save(tmp_path / "in.jsonl", rows)), str(tmp_path / "out.jsonl")]) == 0
    assert load(tmp_path / "out.jsonl") == rows
