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
