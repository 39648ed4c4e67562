"""The rules' own text: in --explain, in the reference, and as examples that hold. Run it to rewrite the reference."""

import re

import pytest

from docchecker_lint.check import check_files
from docchecker_lint.cli import main
from docchecker_lint.judging import rulings, subjects_of
from docchecker_lint.model import judge
from docchecker_lint.rule_names import RULE_NAMES
from docchecker_lint.rules import RULES
from docchecker_lint.rules.explanations import explanations, reference
from docchecker_lint.source.changes import compare_versions
from docchecker_lint.source.versions import FileVersions
from tests.conftest import PROJECT

PAGE = PROJECT / "docs" / "rules.md"


def current_page():
    introduction, mark, _ = PAGE.read_text("utf-8").partition("-->\n\n")
    return introduction + mark + reference()


def example(rule):
    path, diff = re.search(r"in `(\S+)`:\n\n```diff\n(.*)```", explanations()[rule], re.DOTALL).groups()
    old, new = ("".join(line[1:] for line in diff.splitlines(True) if line[0] != other) for other in "+-")
    return FileVersions(path, old.encode(), new.encode())


def test_the_names_are_those_of_the_rules_in_their_order():
    assert (*(rule.name for rule in RULES), judge.RULE_NAME) == RULE_NAMES == tuple(explanations())


def test_the_reference_is_current():
    assert PAGE.read_text("utf-8") == current_page(), "run `python -m tests.test_explanations`"


@pytest.mark.parametrize("rule", [rule.name for rule in RULES])
def test_an_example_is_flagged_by_its_rule_and_was_sound_before(rule):
    versions = example(rule)
    assert [finding.rule for finding in check_files([versions], model=None).findings] == [rule]
    before = check_files([FileVersions(versions.path, b"", versions.old)], model=None)
    assert (before.checked, before.findings) == (1, [])


def test_the_encoders_example_is_left_to_the_encoder():
    ((older, function),) = compare_versions(example(judge.RULE_NAME)).pairs
    (change,) = subjects_of(older, function, function.doc)
    assert not list(rulings(change))
    assert [question.claim for question in judge.open_questions(change, [])] == function.doc.claims


@pytest.mark.parametrize("rule", RULE_NAMES)
def test_explain_needs_no_repository(rule, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["--explain", rule]) == 0
    output = capsys.readouterr().out
    assert output.startswith(f"{rule}\n\n{explanations()[rule][:40]}")
    assert ("\n    +" in output, "```" in output) == (True, False)


def test_explain_alone_lists_the_rules(capsys):
    assert main(["--explain"]) == 0
    assert tuple(re.findall(r"(?m)^\S+", capsys.readouterr().out)) == RULE_NAMES


def test_explain_suggests_a_rule(capsys):
    assert main(["--explain", "stale-param"]) == 2
    assert "did you mean 'stale-parameter'?" in capsys.readouterr().err


if __name__ == "__main__":
    PAGE.write_text(current_page(), "utf-8")
