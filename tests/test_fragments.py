"""Snippets become files that parse."""

import pytest

from docchecker_lint.errors import CannotCheckError, UnreadableSourceError
from docchecker_lint.languages import SUFFIXES, language_for
from docchecker_lint.languages.names import TITLES, snippet_path
from docchecker_lint.source.fragments import read_fragment

DOC = "/** Adds. */\n"
SNIPPETS = [
    ("python", '    def add(self, a):\n        """Adds."""\n        return a\n', {"add": 1}),
    ("python", '\t@cache\n\tdef add(self, a):\n\t\t"""Adds."""\n\t\treturn a', {"add": 2}),
    ("python", '@cache\n    def add(self, a):\n        """Adds."""\n        return a', {"add": 2}),
    ("python", 'def add(a):\n        """Adds."""\n\n    def sub(a):\n        """Takes."""\n', {"add": 1, "sub": 4}),
    ("python", '    def add(a):\n        """Adds."""\n\ndef sub(a):\n    """Takes."""\n', {"add": 1, "sub": 4}),
    ("java", DOC + "@Override public int add(int a) { return a; }", {"add": 2}),
    ("java", DOC + "public Sum(int a) { this.a = a; }\n" + DOC + "int add() { return a; }", {"Sum": 2, "add": 4}),
    ("java", "package shop;\nclass Sum {\n" + DOC + "int add(int a) { return a; }\n}", {"Sum.add": 4}),
    ("c#", "/// Adds.\npublic override int Add(int a) => a;", {"Add": 2}),
    ("c#", "/// Adds.\npublic Sum(int a) : base(a) { }", {"Sum": 2}),
    ("c#", "/// Adds.\npublic Sum(int a) { }", {"Sum": 2}),
    ("c++", DOC + "virtual int add(int a) const = 0;", {"add": 2}),
    ("c++", "public:\n" + DOC + "explicit Sum(int a) : a_(a) {}", {"Sum": 3}),
    ("c", "  " + DOC + "  int add(int a) { return a; }", {"add": 2}),
    ("golang", "// Add adds.\nfunc (s *Sum) Add(a int) int { return a }", {"Sum.Add": 2}),
    ("go", "package sum\n// Add adds.\nfunc Add(a int) int { return a }", {"Add": 3}),
    ("go", "\t// Add adds.\n\tAdd(a int) int", {"Add": 2}),
    ("javascript", DOC + "async add(a) { if (a) { return a; } }", {"add": 2}),
    ("javascript", DOC + "add(a)\n{\n  return a;\n}", {"add": 2}),
    ("javascript", DOC + "add: function (a) { return a; },", {"add": 2}),
    ("javascript", DOC + "function (a) { return a; }", {"function": 2}),
    ("javascript", DOC + "function add(a) { return a; }", {"add": 2}),
    ("typescript", DOC + "private add(a: number): number { return a; }", {"add": 2}),
    ("tsx", DOC + "render() { return <b>Sum</b>; }", {"render": 2}),
    ("php", DOC + "function add($a) { return $a; }", {"add": 2}),
    ("php", DOC + "public static function add($a) { return $a; }", {"add": 2}),
    ("php", "<?php\n" + DOC + "function add($a) { return $a; }", {"add": 3}),
    ("php", "<?php\n" + DOC + "private function add($a) { return $a; }\n?>\n", {"add": 3}),
    ("php", "namespace Shop;\nclass Sum {\n" + DOC + "function add($a) { return '<?php'; }\n}", {"Sum.add": 4}),
    ("ruby", "  # Adds.\n  def add(a)\n    a\n  end", {"add": 2}),
    ("rust", "    /// Adds.\n    pub fn add(&self, a: u8) -> u8 { a }", {"add": 2}),
]


@pytest.mark.parametrize(("language", "code", "lines"), SNIPPETS)
def test_functions_are_found_with_their_docs_names_and_lines(language, code, lines):
    fragment = read_fragment(code, snippet_path(language))
    functions = fragment.file.functions
    assert {fragment.unframed(each.qualified_name): fragment.line(each.line) for each in functions} == lines
    assert all(each.doc and not each.is_broken for each in functions)
    assert not fragment.file.unparsed


def test_an_error_elsewhere_does_not_turn_statements_into_methods():
    code = DOC + "function add(a) { return a; }\nif (a) { b(); }\nwhile (c) { d(); }\nlet = = 1;\n"
    assert [each.name for each in read_fragment(code, "a.js").file.functions] == ["add"]


@pytest.mark.parametrize("convert", [str, lambda text: text.encode("latin-1")])
def test_a_declared_encoding_is_applied_once(convert):
    fragment = read_fragment(convert('# coding: latin-1\ndef add(a):\n    """Café."""\n'), "a.py")
    assert fragment.file.functions[0].doc.wording == "Café."


@pytest.mark.parametrize(
    ("code", "reason"),
    [("a\0", "NUL"), ("\ud800", "Unicode"), (" " * 5_000_000, "4 MiB")],
    ids=["binary", "surrogate", "large"],
)
def test_what_is_not_source_is_refused(code, reason):
    with pytest.raises(UnreadableSourceError, match=reason):
        read_fragment(code, "a.py")


@pytest.mark.parametrize(
    ("name", "language"),
    [("golang", "go"), ("C#", "csharp"), ("c_sharp", "csharp"), ("c++", "cpp"), (" Python", "python"), (".rs", "rust")],
)
def test_language_names(name, language):
    assert language_for(snippet_path(name)).name == language


def test_every_language_has_a_title_that_names_it():
    assert set(TITLES) == set(SUFFIXES.values())
    assert all(snippet_path(title) == snippet_path(name) for name, title in TITLES.items())


def test_an_unknown_language_lists_the_known_ones():
    with pytest.raises(CannotCheckError, match=r"'cobol'.*python, java"):
        snippet_path("cobol")
