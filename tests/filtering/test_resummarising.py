"""Re-summarising, with the real language model."""

import ast

from docchecker_lint import toolbox
from tests.filtering.samples import load, pairs, save


def test_only_inconsistent_pairs_get_a_new_summary(tmp_path):
    old = "Paints the fence green."
    code = f'def read_settings(path):\n    """{old}"""\n    return json.load(open(path))'
    rows = [{"code": code, "docstring": old, "docstring_tokens": old.split()}, pairs(2)[1]]
    source, target = save(tmp_path / "in.jsonl", rows), tmp_path / "out.jsonl"
    command = ["filter", str(source), str(target), "--language=python"]
    assert toolbox.main([*command, "--mode=score"]) == 0
    scores = [row["docchecker_score"] for row in load(target)]

    assert toolbox.main([*command, "--mode=resummarise", f"--threshold={max(scores)}"]) == 0
    for row, score, result in zip(rows, scores, load(target), strict=True):
        assert (result["docstring"] != row["docstring"]) == (score == max(scores))
        assert result["docchecker_old_summary"] == (row["docstring"] if score == max(scores) else None)

    save(source, rows[:1])
    assert toolbox.main([*command, "--mode=resummarise", "--threshold=0"]) == 0
    [result] = load(target)
    assert "fence" not in result["docstring"]
    assert ast.get_docstring(ast.parse(result["code"]).body[0]) == result["docstring"]
    assert "".join(result["docstring_tokens"]) == result["docstring"].replace(" ", "")
