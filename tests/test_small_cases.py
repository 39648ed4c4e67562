"""Small cases, most after faults that users reported against other doc linters, under the default settings."""

import json
from pathlib import Path

import pytest

from docchecker_lint.check import check_files
from docchecker_lint.model import SHIPPED_MODEL
from docchecker_lint.source.versions import FileVersions

CASES = [*map(json.loads, (Path(__file__).parent / "data" / "small_cases.jsonl").read_text("utf-8").splitlines())]
# No name, type, exception or literal gives these away, so no rule is bound to find them.
BEHAVIOUR_ONLY = {"py-orders-sort", "py-orders-cond", "py-orders-purpose"}


def cases(is_fine):
    chosen = [case for case in CASES if (case["label"] == "fine") == is_fine and case["id"] not in BEHAVIOUR_ONLY]
    return pytest.mark.parametrize("case", chosen, ids=[case["id"] for case in chosen])


def check(case, model):
    return check_files([FileVersions(case["path"], case["before"].encode(), case["after"].encode())], model=model)


@cases(is_fine=True)
def test_a_sound_doc_is_left_alone(case):
    report = check(case, SHIPPED_MODEL)
    assert (report.findings, report.skipped) == ([], []), case["why"]


@cases(is_fine=False)
def test_the_rules_find_what_a_name_type_exception_or_literal_gives_away(case):
    functions = {finding.function.rpartition(".")[2] for finding in check(case, None).findings}
    assert functions == {case["function"]}, case["why"]
