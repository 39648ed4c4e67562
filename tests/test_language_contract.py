"""What holds in every language, seen through the one checking path."""

import codecs

import pytest

from docchecker_lint.check import check_files
from docchecker_lint.finding import Report
from docchecker_lint.source.versions import FileVersions
from tests.language_samples import SAMPLES

RENAMED = {"parameters": ("price", "levy"), "documented": ("price", "taxRate")}
OTHER_RENAMED = {"parameters": ("weight", "region"), "documented": ("weight", "zoneCode")}
NOTHING_CHECKED = Report(0, [], [])


def check(path, old, new):
    return check_files([FileVersions(path, old.encode(), new.encode())], model=None)


def marked(report):
    """Each finding's rule, and the words that it underlines."""
    return [(f.rule, f.words.text[f.words.column - 1 : f.words.end_column - 1]) for f in report.findings]


def position(source, word):
    return next((number, line.index(word) + 1) for number, line in enumerate(source.split("\n"), 1) if word in line)


@pytest.fixture(params=SAMPLES, ids=lambda sample: sample.path)
def sample(request):
    return request.param


@pytest.fixture
def change(sample):
    """Checks a file against the one that holds the sound function alone."""
    return lambda *functions: check(sample.path, sample.file(sample.function()), sample.file(*functions))


def test_a_sound_new_file_is_checked_and_clean(sample):
    assert check(sample.path, "", sample.file(sample.function(), sample.other())) == Report(2, [], [])


def test_a_renamed_parameter_is_one_finding_on_its_name(sample, change):
    function = sample.function(**RENAMED)
    report = change(function)
    assert marked(report) == [("stale-parameter", "taxRate")]
    (finding,) = report.findings
    assert (finding.words.line, finding.words.column) == position(sample.file(function), "taxRate")
    assert finding.cause.excerpt.line == position(sample.file(function), "levy")[0]
    assert finding.function.endswith("total")


def test_a_removed_parameter(sample, change):
    report = change(sample.function(parameters=("price",), documented=("price", "taxRate")))
    assert marked(report) == [("stale-parameter", "taxRate")]
    assert "removed" in report.findings[0].message


def test_a_parameter_added_to_a_complete_list(sample, change):
    report = change(sample.function(parameters=("price", "taxRate", "tip"), documented=("price", "taxRate")))
    assert [finding.rule for finding in report.findings] == ["missing-parameter"]
    assert "tip" in report.findings[0].message


def test_a_doc_that_kept_up_is_clean(sample, change):
    assert change(sample.function(parameters=("price", "levy"))) == Report(1, [], [])


def test_layout_alone_is_no_change(sample, change):
    assert change(sample.function().replace(", ", ",\n        ").replace(" + ", "+")) == NOTHING_CHECKED


def test_an_inner_comment_alone_is_no_change(sample, change):
    comment = sample.comment.format("Rounded by the caller.")
    assert change(sample.function().replace("    return", f"    {comment}\n    return")) == NOTHING_CHECKED


def test_reordered_functions_are_no_change(sample):
    first, second = sample.function(), sample.other()
    assert check(sample.path, sample.file(first, second), sample.file(second, first)) == NOTHING_CHECKED


def test_a_renamed_function_keeps_its_older_version(sample, change):
    report = change(sample.function(**RENAMED).replace("total", "amountDue"))
    assert marked(report) == [("stale-parameter", "taxRate")]
    assert "levy" in report.findings[0].message


def test_a_function_moved_within_its_file_keeps_its_older_version(sample):
    old, new = sample.file(sample.function(), sample.other()), sample.file(sample.other(), sample.function(**RENAMED))
    report = check(sample.path, old, new)
    assert report.checked == 1
    assert ["levy" in finding.message for finding in report.findings] == [True]


def test_a_function_moved_to_another_file_keeps_its_older_version(sample):
    left = FileVersions(sample.path, sample.file(sample.function()).encode(), b"")
    arrived = FileVersions(f"lib/{sample.path}", b"", sample.file(sample.function(**RENAMED)).encode())
    report = check_files([arrived, left], model=None)
    assert [(finding.path, "levy" in finding.message) for finding in report.findings] == [(arrived.path, True)]


def test_overloads_are_told_apart(sample):
    longer = ("price", "taxRate", "tip")
    old = sample.file(sample.function(), sample.function(parameters=longer))
    new = sample.file(sample.function(parameters=longer, body="0"), sample.function(**RENAMED))
    report = check(sample.path, old, new)
    assert report.checked == 2
    assert ["levy" in finding.message for finding in report.findings] == [True]


def test_one_of_two_identical_functions_keeps_its_older_version(sample):
    sound = sample.function()
    report = check(sample.path, sample.file(sound, sound), sample.file(sound, sample.function(**RENAMED)))
    assert ["levy" in finding.message for finding in report.findings] == [True]


def test_a_plain_comment_is_a_doc(sample):
    template = sample.template.replace('    """{summary}\n\n    Args:\n{entries}\n    """\n', "")
    code = template[template.rfind("\n", 0, template.index("{name}")) + 1 :]
    plain = sample._replace(template=sample.comment.format("Adds taxRate to the price.\n") + code)
    report = check(sample.path, plain.file(plain.function()), plain.file(plain.function(**RENAMED)))
    assert marked(report) == [("stale-name", "taxRate")]


def assert_skipped_and_the_rest_checked(sample, broken):
    old = sample.file(sample.function(), sample.other())
    report = check(sample.path, old, sample.file(broken, sample.other(**OTHER_RENAMED)))
    assert marked(report) == [("stale-parameter", "zoneCode")]
    assert ["total" in skip.reason and "does not parse" in skip.reason for skip in report.skipped] == [True]


def test_a_body_that_does_not_parse_is_a_named_skip(sample):
    assert_skipped_and_the_rest_checked(sample, sample.function(body="1 + 2)"))


def test_a_conflict_is_a_named_skip(sample):
    conflict = "<<<<<<< HEAD\n    return 1;\n=======\n    return 2;\n>>>>>>> topic\n    return"
    assert_skipped_and_the_rest_checked(sample, sample.function().replace("    return", conflict))


@pytest.mark.parametrize("head", ["def total(price, taxRate)", "def total(price, taxRate:", "def total(price,, tax):"])
def test_a_broken_python_def_is_a_named_skip(head):
    python = SAMPLES[0]
    assert_skipped_and_the_rest_checked(python, python.function().replace("def total(price, taxRate):", head))


def test_an_older_version_that_did_not_parse_is_no_evidence(sample):
    old = sample.file(sample.function(body="1 + 2)"))
    new = sample.file(sample.function(parameters=("price", "taxRate", "tip"), documented=("price", "taxRate")))
    assert check(sample.path, old, new) == Report(1, [], [])


WAYS_TO_SAVE = {
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "mixed line ends": lambda text: text.replace("\n", "\r\n", 4).encode(),
    "tabs": lambda text: text.replace("    ", "\t").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "latin-1": lambda text: text.replace("amount", "amount à régler").encode("latin-1"),
    "utf-16 le": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16 be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
}


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
def test_how_a_file_is_saved_changes_nothing(sample, way):
    save, old, new = WAYS_TO_SAVE[way], sample.file(sample.function()), sample.file(sample.function(**RENAMED))
    report = check_files([FileVersions(sample.path, save(old), save(new))], model=None)
    assert (marked(report), report.skipped) == ([("stale-parameter", "taxRate")], [])
    assert report.findings[0].words.line == position(new, "taxRate")[0]


@pytest.mark.parametrize("way", sorted(WAYS_TO_SAVE.keys() - {"latin-1"}))
def test_saving_a_file_another_way_is_no_change(sample, way):
    source = sample.file(sample.function())
    versions = FileVersions(sample.path, source.encode(), WAYS_TO_SAVE[way](source))
    assert check_files([versions], model=None) == NOTHING_CHECKED


@pytest.mark.parametrize(("before", "after"), [("налог", "пошлина"), ("税率", "料金")])
def test_names_in_other_scripts(sample, before, after):
    old = sample.file(sample.function(parameters=("price", before)))
    new = sample.file(sample.function(parameters=("price", after), documented=("price", before)))
    report = check(sample.path, old, new)
    assert marked(report) == [("stale-parameter", before)]
    assert (report.findings[0].words.line, report.findings[0].words.column) == position(new, before)


TAG = "/** @param taxRate The share. */\n"
XML = '/// <param name="taxRate">The share.</param>\n'
YARD = "# @param taxRate [Float] The share.\n"
PHPDOC = "/** @param float $taxRate The share. */\n"
RUSTDOC = "/// # Arguments\n/// * `taxRate` - The share.\n"
SPHINX = '""":param taxRate: The share."""'

# In each, `NAME` stands for the parameter that is renamed.
FORMS = {
    # Declarations with no body
    "prototype.h": TAG + "int total(int NAME);",
    "pure_virtual.hpp": "class A { public:\n" + TAG + "virtual int total(int NAME) const = 0; };",
    "function_pointer.c": "struct ops {\n" + TAG + "int (*total)(int NAME); };",
    "typedef.c": TAG + "typedef int (*total)(int NAME);",
    "macro.h": TAG + "#define TOTAL(NAME) /* rounded */ \\\n    ((NAME) + 1)",
    "interface.java": "interface A {\n" + TAG + "int total(int NAME); }",
    "abstract.java": "abstract class A {\n" + TAG + "abstract int total(int NAME); }",
    "interface.cs": "interface IA {\n" + XML + "int Total(int NAME); }",
    "delegate.cs": XML + "delegate int Total(int NAME);",
    "interface.ts": "interface A {\n" + TAG + "total(NAME: number): number; }",
    "property.ts": "interface A {\n" + TAG + "total: (NAME: number) => number; }",
    "abstract.ts": "abstract class A {\n" + TAG + "abstract total(NAME: number): number; }",
    "ambient.d.ts": TAG + "export declare function total(NAME: number): number;",
    "interface.php": "<?php interface A {\n" + PHPDOC + "function total(float $NAME); }",
    "trait.rs": "trait A {\n" + RUSTDOC + "fn total(&self, NAME: u32) -> u32; }",
    "interface.go": "package a\ntype A interface {\n// Parameters:\n//   - taxRate: The share.\nTotal(NAME int) int\n}",
    "stub.pyi": f"def total(NAME):\n    {SPHINX}\n    ...",
    # Constructors documented on their class
    "class.py": f"class A:\n    {SPHINX}\n    def __init__(self, NAME):\n        self.a = NAME",
    "class.rb": YARD + "class A\n  def initialize(NAME)\n    @a = NAME\n  end\nend",
    "class.js": TAG + "export class A { constructor(NAME) { this.a = NAME; } }",
    "record.java": TAG + "record A(int NAME) {}",
    "primary.cs": XML + "class A(int NAME) {}",
    # Decorators, attributes and directives
    "decorator.py": f"@cache\n@route('/')\nasync def total(NAME):\n    {SPHINX}\n    return NAME",
    "annotation.java": "class A {\n" + TAG + '@Override\n@Named("a")\nint total(int NAME) { return 1; } }',
    "annotation_first.java": "class A {\n@Override\n" + TAG + "int total(int NAME) { return 1; } }",
    "decorator.ts": "class A {\n" + TAG + "@Input()\n@memo\ntotal(NAME: number) { return 1; } }",
    "attribute.rs": RUSTDOC + '#[inline]\n#[cfg(feature = "a")]\nfn total(NAME: u32) {}',
    "tight.cs": "class A {\n///<summary>Adds.</summary>\n" + XML + "int Total(int NAME) => 1; }",
    "attribute.cs": "class A {\n" + XML + "[Pure]\nint Total(int NAME) => 1; }",
    "directive.cs": "class A {\n" + XML + "#if NET\n[Pure]\n#endif\n#pragma warning disable\nint F(int NAME) => 1; }",
    "conditional.cs": "class A {\n" + XML + "int F(int NAME) => a ? 0\n#if NET\n: 1;\n#else\n: 2;\n#endif\n}",
    "attribute.php": "<?php\n" + PHPDOC + "#[Pure]\nfunction total(float $NAME) {}",
    "sorbet.rb": YARD + "sig { returns(Float) }\ndef total(NAME)\n  1\nend",
    "template.cpp": TAG + "template <typename T>\n[[nodiscard]] T total(T NAME) { return 1; }",
    "tool_note.js": TAG + "// eslint-disable-next-line\nfunction total(NAME) {}",
    # Macros
    "decorated.h": TAG + "SHOP_API int SHOP_CALL total(int NAME) SHOP_NOTHROW;",
    "unused.c": TAG + "int total(const char *NAME ATTRIBUTE_UNUSED) { return 1; }",
    "two_heads.c": TAG + "#ifdef A\nint total(int NAME) {\n#else\nint total(long NAME) {\n#endif\nreturn 1; }",
    "namespace.hpp": "SHOP_BEGIN\nclass SHOP_API A {\n" + TAG + "int total(int NAME);\n};\nSHOP_END",
    "format.c": TAG + "static void PRINTF_LIKE(1, 2)\ntotal(int NAME) {}",
    "final.hpp": "class Shop SHOP_FINAL { public:\n" + TAG + "Shop(int NAME = 1) : a(1) {}\nSHOP_API ~Shop(); };",
    "operator.hpp": "struct A {\n" + TAG + "int &operator[](int NAME) SHOP_BOUND { return a; } };",
    "grouped.h": "/** @param taxRate The share.\n\\defgroup total Totals */\nint total(int NAME);",
    "in_macro.rs": "cfg_net! {\n" + RUSTDOC + "pub fn total(NAME: u32) {}\n}",
    "around_macro.rs": RUSTDOC + "fn total(NAME: u32) {\n    quote! {\n        fn #a() {}\n    }\n}",
    # Other ways to define a function
    "singleton.rb": "class A\n  class << self\n" + YARD + "def total(NAME)\n1\nend\nend\nend",
    "private.rb": "class A\n" + YARD + "private def total(NAME)\n1\nend\nend",
    "arrow.js": TAG + "export const total = async (NAME) => 1;",
    "prototype.js": TAG + "A.prototype.total = function (NAME) {};",
    "exports.js": TAG + "module.exports = exports.total = function (NAME) {};",
    "property.js": "const a = {\n" + TAG + "total: function (NAME) {}, b: 1 };",
    "wrapped.js": TAG + "const total = memoize(function (NAME) {}, 100);",
    "cast.ts": TAG + "const total = ((NAME: number) => 1) as Total;",
    "within_a_closure.js": "(function () {\n" + TAG + "function total(NAME) {}\n})();",
    "nested.js": "function outer() {\n" + TAG + "const total = (NAME) => 1;\n}",
    "nested.py": f"def outer():\n    def total(NAME):\n        {SPHINX}\n        return NAME",
}


@pytest.mark.parametrize("path", FORMS)
def test_the_doc_is_found_on_every_form_of_definition(path):
    old, new = (FORMS[path].replace("NAME", name) for name in ("taxRate", "levy"))
    report = check(path, old, new)
    assert (marked(report), report.skipped) == ([("stale-parameter", "taxRate")], [])
    assert "levy" in report.findings[0].message


NOT_DOCS = {
    "licence.c": "/* Copyright the taxRate authors. */\nint total(int NAME);",
    "far_above.go": "package a\n// About taxRate.\n\nfunc total(NAME int) {}",
    "trailing.c": "int a; // Holds taxRate.\nint total(int NAME);",
    "trailing_doc.h": "int a;\n///< Holds taxRate.\nint total(int NAME);",
    "callback.js": "/** @callback Fee\n@param taxRate The share. */\nfunction total(NAME) {}",
    "computed_value.js": "/** Each taxRate, doubled. */\nconst all = rates.map((NAME) => 2);",
    "of_a_constant.h": "/** The usual taxRate. */\n#define RATE 1\nint total(int NAME);",
}


@pytest.mark.parametrize("path", NOT_DOCS)
def test_a_comment_on_something_else_is_no_doc(path):
    old, new = (NOT_DOCS[path].replace("NAME", name) for name in ("taxRate", "levy"))
    assert check(path, old, new) == NOTHING_CHECKED


def test_a_wrapper_may_take_other_parameters_than_the_function_within():
    assert check("a.js", "", TAG + "const total = curry(function (state) {});") == Report(1, [], [])


def test_a_name_in_capitals_is_not_taken_for_the_macro_after_it():
    source = "/** @param URL The page. */\nvoid load(const char *URL ATTRIBUTE_UNUSED) {}"
    assert check("a.c", "", source) == Report(1, [], [])


def test_a_file_nested_too_deeply_is_a_named_skip():
    report = check("a.js", "", "/** Nests. */ function f() {" * 300 + "}" * 300)
    assert ["nested more than" in skip.reason for skip in report.skipped] == [True]


@pytest.mark.parametrize(
    "summary",
    [
        "Berechnet die Summe, die der Kunde zahlen muss, also den Preis plus Steuer.",
        "Calcule la somme que le client doit payer, par article.",
        "Вычисляет сумму, которую платит покупатель.",
        "顧客が支払うpriceの合計を計算します。",
        "يحسب المبلغ الذي يدفعه العميل.",
    ],
)
def test_docs_in_other_human_languages(sample, summary):
    def findings(**changed):
        old = sample.function(summary=summary, body="die(la(par(also(1))))")  # callees that are words of the doc
        return marked(check(sample.path, sample.file(old), sample.file(sample.function(summary=summary, **changed))))

    assert findings() == []
    assert findings(**RENAMED) == [("stale-parameter", "taxRate")]
