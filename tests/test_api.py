"""The Python API. Verdicts that the encoder could sway are taken from the rules alone."""

import doctest
import json
import random
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import docchecker_lint
from docchecker_lint import CannotCheckError, NotCheckedWarning, Verdict, check_change, check_code, inference
from tests.conftest import PROJECT, SOUND, STALE, succeed
from tests.language_samples import SAMPLES

DOC = "Add up the prices.\n\nArgs:\n    prices: What each item costs.\n    tax: The share to add on top."
REMOVED = SOUND.replace(", tax)", ")").replace(" * (1 + tax)", "")
BROKEN = 'def lost(a):\n    """Give a back."""\n    return a + * )\n'
every_language = pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.path)


def verdicts(review):
    return [(function.qualified_name, function.verdict) for function in review.functions]


def test_the_papers_call(tmp_path):
    results = inference(raw_code=REMOVED + "def bare(): pass", language="python", output_file_path=tmp_path / "o.json")
    stale, bare = results
    assert stale | {"recommended_docstring": None} == {
        "function_name": "total",
        "code": "def total(prices):\n    return sum(prices)",
        "docstring": DOC,
        "predict": "Inconsistent!",
        "recommended_docstring": None,
    }
    assert stale["recommended_docstring"] != DOC
    assert bare == dict.fromkeys(stale) | {"function_name": "bare", "code": "def bare(): pass"}
    assert json.loads((tmp_path / "o.json").read_text()) == results


def test_the_whole_repaired_doc_is_recommended():
    (function,) = check_change(SOUND, REMOVED, "python", model=None).functions
    assert function.recommended_docstring == "Add up the prices.\n\nArgs:\n    prices: What each item costs."


def test_a_doc_with_nothing_left_is_recommended_empty():
    before = "/** @param a One. */\nvoid f(int a) { g(); }"
    (function,) = check_change(before, before.replace("int a", ""), "java", model=None).functions
    assert (function.recommended_docstring, function.fix.hunks) == ("", ((1, ("/** @param a One. */",), ()),))


def test_a_consistent_doc_is_recommended_unchanged():
    (result,) = check_code(SOUND, "python", model=None).predictions()
    assert (result["predict"], result["docstring"], result["recommended_docstring"]) == ("Consistent!", DOC, DOC)


@pytest.mark.parametrize(
    "data",
    [REMOVED.encode("utf-8-sig"), REMOVED.encode("utf-16"), REMOVED.replace("\n", "\r\n").encode()],
    ids=["bom", "utf-16", "crlf"],
)
def test_a_file_gives_its_language_however_it_was_saved(tmp_path, data):
    (tmp_path / "shop.py").write_bytes(data)
    assert inference(tmp_path / "shop.py") == inference(raw_code=REMOVED, language="python")


def test_a_file_with_another_suffix_needs_a_language(tmp_path):
    (path := tmp_path / "shop.txt").write_text(REMOVED)
    with pytest.raises(CannotCheckError, match="pass `language`"):
        inference(path)
    assert inference(str(path), language="python")[0]["predict"] == "Inconsistent!"


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({}, ValueError, "either"),
        ({"input_file_path": "a.py", "raw_code": ""}, ValueError, "either"),
        ({"raw_code": SOUND}, ValueError, "needs a language"),
        ({"raw_code": SOUND, "language": "cobol"}, CannotCheckError, "unknown language"),
        ({"raw_code": "\0", "language": "c"}, CannotCheckError, "the code holds NUL"),
        ({"input_file_path": "absent.py"}, FileNotFoundError, "absent.py"),
    ],
)
def test_mistakes_are_named(arguments, error, message):
    with pytest.raises(error, match=message):
        inference(**arguments)


@every_language
@pytest.mark.parametrize("indent", ["", "    ", "\t"])
def test_a_bare_snippet_is_repaired_at_its_own_positions(sample, indent):
    before = textwrap.indent(sample.function(), indent)
    after = textwrap.indent(sample.function(parameters=("price", "levy"), documented=("price", "taxRate")), indent)
    (function,) = check_change(before, after, Path(sample.path).suffix, model=None).functions
    (finding,), lines = function.findings, after.split("\n")
    assert (function.name, function.verdict, function.is_compared) == ("total", Verdict.INCONSISTENT, True)
    assert finding.function == function.qualified_name
    assert function.qualified_name in ("total", "Shop.total")
    assert "total(" in lines[function.line - 1]
    assert lines[finding.words.line - 1][finding.words.column - 1 : finding.words.end_column - 1].endswith("taxRate")
    assert lines[finding.cause.excerpt.line - 1] == finding.cause.excerpt.text
    assert finding.fix == function.fix
    assert [(lines[hunk.line - 1],) for hunk in function.fix.hunks] == [hunk.removed for hunk in function.fix.hunks]
    assert function.docstring.startswith(("Works out", "<summary>Works out"))
    assert function.recommended_docstring == function.docstring.replace("taxRate", "levy")


def test_removed_code_is_placed_in_the_earlier_text_whatever_its_frame():
    doc = "/**\n * Adds.\n * @param int $a One.\n * @param int $b Two.\n */\n"
    before = f"<?php\nclass A {{\n{doc}public function add($a, $b) {{ return $a; }}\n}}"
    (finding,) = check_change(before, doc + "public function add($a) { return $a; }", "php", model=None).findings
    assert (finding.function, finding.words.line) == ("add", 4)
    assert (finding.cause.removed, finding.cause.excerpt.line) == (True, 8)


def test_only_what_changed_gets_a_verdict():
    same, edited = SOUND.replace("total", "same"), SOUND.replace("total", "edited")
    review = check_change(SOUND + same + edited, STALE + same + edited.replace("1 +", "1.0 +"), "py", model=None)
    assert verdicts(review) == [("total", "inconsistent"), ("same", "unchanged"), ("edited", "consistent")]
    assert [each["predict"] for each in review.predictions()] == ["Inconsistent!", None, "Consistent!"]


def test_overloads_on_one_line_keep_their_own_findings():
    code = "class A { /** @param a One. */ int f(int a) { return a; } /** @param gone Two. */ int f() { return 1; } }"
    review = check_code(code, "java", model=None)
    assert verdicts(review) == [("A.f", "consistent"), ("A.f", "inconsistent")]
    assert review.functions[1].code == "int f() { return 1; }"


def test_a_constructor_documented_on_its_class_is_listed_once():
    code = 'class A:\n    """An A.\n\n    Args:\n        a: One.\n    """\n    def __init__(self, a): self.a = a'
    assert verdicts(check_code(code, "python", model=None)) == [("A.__init__", "consistent")]


def test_a_doc_that_is_only_partly_repaired_is_not_recommended():
    after = STALE.replace("rate)", "rate, tip)", 1).replace("rate)", "rate) + tip")
    (function,) = check_change(SOUND, after, "python", model=None).functions
    assert function.verdict is Verdict.INCONSISTENT
    assert any(finding.fix is None for finding in function.findings)
    assert function.recommended_docstring is None


@pytest.mark.parametrize(
    ("language", "code", "reason"),
    [
        ("python", BROKEN, "`lost` at line 1 does not parse"),
        ("php", "/** Adds. */\npublic function add($a) { return $a + ; }", "`add` at line 2 does not parse"),
        (
            "java",
            "/** @author Ada */\nint one() { return 1; }",
            "`one` at line 2 has a doc that says nothing of its code",
        ),
        ("python", f'def big():\n    """{"Word. " * 20_000}"""', "`big` at line 1 has a doc comment of more than"),
        ("python", "# docchecker: ignore\n" + REMOVED, "`total` at line 2 has an ignore comment"),
    ],
    ids=["broken", "broken-method", "no-claim", "huge", "ignored"],
)
def test_what_could_not_be_checked_is_never_consistent(language, code, reason):
    with pytest.warns(NotCheckedWarning, match=reason) as warned:
        (result,) = inference(raw_code=code, language=language)
    assert len(warned) == 1
    assert result["docstring"]
    assert (result["predict"], result["recommended_docstring"]) == (None, None)


def test_code_in_which_no_function_can_be_read_is_not_passed_in_silence():
    with pytest.warns(NotCheckedWarning, match="line 1 does not parse"):
        assert inference(raw_code="def (a:", language="python") == []


@every_language
def test_damaged_snippets_give_positions_within_them(sample):
    chance, whole = random.Random(0), sample.function(documented=("price", "gone")) + sample.other()
    for _ in range(15):
        start = chance.randrange(len(whole))
        code = whole[:start] + whole[start + chance.choice([1, 5, 40, 400]) :]
        review, lines = check_change(sample.function(), code, Path(sample.path).suffix, model=None), code.split("\n")
        assert "Frame__" not in repr(review)
        assert all(lines[finding.words.line - 1] == finding.words.text for finding in review.findings)
        assert all(each.name in lines[each.line - 1] for each in review.functions if each.verdict == "consistent")


def test_the_model_is_loaded_once_for_all_calls_and_threads():
    from docchecker_lint.model import runtime

    runtime.load.cache_clear()
    before = 'def pick(items):\n    """Return the first of the items."""\n    first = items[0]\n    return first\n'
    after = before.replace("first = items[0]\n    return first", "return items[-1]")
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: check_change(before, after, "python"), range(3)))
    assert runtime.load.cache_info().misses == 1


def test_importing_the_package_loads_nothing_of_the_api():
    script = "import sys, docchecker_lint; print([name for name in sys.modules if name.startswith('docchecker_lint.')])"
    assert succeed(sys.executable, "-c", script) == "[]"


def test_every_export_resolves():
    assert [getattr(docchecker_lint, name).__name__ for name in docchecker_lint.__all__] == docchecker_lint.__all__
    assert not hasattr(docchecker_lint, "infer")


def test_the_examples_in_the_manual():
    assert doctest.testfile(str(PROJECT / "docs/python.md"), module_relative=False) == (0, 8)


def test_a_summary_of_other_code_is_inconsistent_and_a_fitting_one_is_not():
    source = 'def read_file(path):\n    """{}"""\n    with open(path) as file:\n        return file.read()\n'
    docs = ["Sort the list of users by age.", "Return the text of a file.", "Liefert den gesamten Inhalt zurück."]
    found = [check_code(source.format(doc), "python", generator=None).functions[0].verdict for doc in docs]
    assert found == ["inconsistent", "consistent", "consistent"]
