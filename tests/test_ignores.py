"""The comment that silences one function, in every language."""

import re

import pytest

from docchecker_lint.check import check_files
from docchecker_lint.languages import language_for
from docchecker_lint.source.file import SourceFile
from docchecker_lint.source.versions import FileVersions
from tests.command import report, reported
from tests.conftest import STALE
from tests.language_samples import SAMPLES

IGNORE = "docchecker: ignore[stale-parameter]"


def before_line(pattern, function, line):
    return re.sub(rf"(?m)^(?=.*{pattern})", line + "\n", function, count=1)


PLACES = {
    "on top": lambda function, comment: f"{comment}\n{function}",
    "above the signature": lambda function, comment: before_line(r"total\(", function, comment),
    "after the signature": lambda function, comment: re.sub(r"total\(.*", rf"\g<0> {comment}", function),
    "below the signature": lambda function, comment: re.sub(r"total\(.*", rf"\g<0>\n    {comment}", function),
    "in the body": lambda function, comment: before_line("return", function, f"    {comment}"),
    "in the doc": lambda function, comment: re.sub(r"pay\.(</summary>)?", rf"\g<0> {comment.lstrip('/# ')}", function),
}


def parsed(path, source):
    return SourceFile(path, source.encode(), language_for(path))


def findings(path, old, new):
    return check_files([FileVersions(path, old.encode(), new.encode())], model=None).findings


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.path)
def test_it_silences_its_rule_in_its_function_and_is_no_claim(sample, place):
    stale = sample.function(parameters=("price", "rate"), documented=("price", "taxRate"))
    other = sample.other(("weight", "zone"), documented=("weight", "zoneCode"))
    old = sample.file(sample.other(), sample.function())

    def flagged(comment):
        marked = PLACES[place](stale, sample.comment.format(comment))
        files = [parsed(sample.path, sample.file(function)) for function in (stale, marked)]
        plain, with_comment = ([claim.wording for claim in file.functions[0].doc.claims] for file in files)
        assert with_comment == plain
        return [
            finding.function.rpartition(".")[2] for finding in findings(sample.path, old, sample.file(other, marked))
        ]

    assert flagged(f"{IGNORE} as `taxRate` is the public name") == flagged("docchecker: ignore") == ["postage"]
    assert flagged("docchecker: ignore[stale-type, stale-name]") == ["postage", "total"]


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.c", f"// {IGNORE}\nint f(int a) {{ return a; }}"),
        ("a.c", f"/** {IGNORE} */\nint f(int a) {{ return a; }}"),
        ("a.c", f"// Helpers\n\n// {IGNORE}\nint f(int a) {{ return a; }}"),
        ("a.c", f"// Helpers\n// {IGNORE}\n\nint f(int a) {{ return a; }}"),
        ("a.py", f'class A:\n    """A thing. {IGNORE}"""\n    def __init__(self, a): pass'),
    ],
)
def test_it_makes_no_doc(path, source):
    assert [function.doc_span for function in parsed(path, source).functions] == [None]


@pytest.mark.parametrize("line", [f'print("# {IGNORE}")', f"# see `{IGNORE}`", "# docchecker: ignored"])
def test_a_string_or_a_mention_silences_nothing(line):
    assert len(findings("a.py", "", STALE.replace("    return", f"    {line}\n    return"))) == 1


def test_it_is_for_the_innermost_documented_function():
    inner = "".join(f"    {line}" for line in f"# {IGNORE}\n{STALE}".replace("total", "inner").splitlines(True))
    source = STALE.replace("    return", f"{inner}    return")
    assert [finding.function for finding in findings("a.py", "", source)] == ["total"]


def test_a_constructor_that_its_class_documents():
    source = 'class A:{}\n    """A thing.\n\n    :param b: B.\n    """\n    def __init__(self, a):{}\n        pass\n'
    comments = [("", ""), (f"  # {IGNORE}", ""), ("", f"  # {IGNORE}")]
    assert [len(findings("a.py", "", source.format(*each))) for each in comments] == [1, 0, 0]


def test_a_mistyped_rule_is_pointed_out():
    (finding,) = findings("a.py", "", f"# docchecker: ignore[stale-param]\n{STALE}")
    assert finding.message.endswith("names no rule 'stale-param'; did you mean 'stale-parameter'?)")


@pytest.mark.parametrize("line", range(2, 6))
def test_a_fix_keeps_it_and_leaves_what_it_silences(repo, line):
    doc = [
        "/**",
        " * Opens it.",
        " * @param tries Defaults to 3.",
        " * @param host Where to.",
        " * @param port A port.",
    ]
    doc.insert(line, " * docchecker: ignore[stale-value]")
    source = "\n".join(doc) + "\n */\nfunction open({}) {{ return dial(tries, port); }}\n"
    repo.commit({"a.js": source.format("tries = 3, host, port")})
    repo.write({"a.js": source.format("tries = 5, port")})
    report("--fix")
    assert (repo.root / "a.js").read_text() == source.format("tries = 5, port").replace(
        " * @param host Where to.\n", ""
    )
    assert reported("rule") == reported("rule", "--all") == []


def test_a_fix_that_would_take_it_along_is_withheld():
    entry = "        tax: The share to add on top.\n"
    old = STALE.replace("rate)", "tax)").replace(entry, f"{entry}            docchecker: ignore[stale-type]\n")
    (finding,) = findings("a.py", old, old.replace(", tax)", ")").replace(" * (1 + tax)", ""))
    assert (finding.rule, finding.fix) == ("stale-parameter", None)
