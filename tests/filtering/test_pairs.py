import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docchecker_lint.datasets.bare_code import function_name, with_docstring, without_doc
from docchecker_lint.datasets.pairs import Pair, first_sentence, pair_in, with_summary

DOCUMENTED = 'def total(prices):\n    """Add up the prices.\n\n    Tax is left out."""\n    return sum(prices)'
BARE = "def total(prices):\n    return sum(prices)"


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("def read_all ( self , path ) : return open ( path )", "read_all"),
        ("@route('/a(b', x=f(1))\n@cached\nasync def show[T](page): pass", "show"),
        ("def self . from_file path\n load ( path ) end", "from_file"),
        ("def empty? items . none? ( ) end", "empty"),
        ("def <=>(other)\n compare(other)\nend", ""),
        ("func ( s * Stack [ T ] ) Grow ( n int ) { }", "Grow"),
        ("// Map (sic) maps.\nfunc Map[T any](xs []T) {}", "Map"),
        ('@ SuppressWarnings ( { "a)" , "b" } ) @ Override public < T > List < T > copyOf ( T a ) { }', "copyOf"),
        ("/** Calls other(). */ public @Size(max = 2) int[] sizes() { return f(); }", "sizes"),
        ("public Builder ( int size ) { }", "Builder"),
        ("public static int <mask> ( int a ) { return f ( a ) ; }", ""),
        ("final public static function & getItems ( $ key ) { }", "getItems"),
        ("#[Route('/a')]\npublic function index() {}", "index"),
        ("export default async function* walk(tree) {}", "walk"),
        ("function ( value ) { return check ( value ) ; }", ""),
        ("async (value) => check(value)", ""),
        ("value => check(value)", ""),
        ("Shop.prototype.total = function (tax) {}", "total"),
        ("const double = x => times(x, 2)", "double"),
        ("onClick : async ( event ) => { }", "onClick"),
        ("static async fetchAll(url = base()) {}", "fetchAll"),
    ],
)
def test_the_functions_own_name_is_found(code, name):
    assert function_name(code) == name


@pytest.mark.parametrize(
    ("code", "bare"),
    [
        (DOCUMENTED, BARE),
        (DOCUMENTED.replace("\n", "\r\n"), BARE.replace("\n", "\r\n")),
        (
            "def f(a={1: ')'}) -> d[1:]:  # why: so\n  r'''Doc \\'''.'''\n  g()",
            "def f(a={1: ')'}) -> d[1:]:  # why: so\n  g()",
        ),
        (
            "@d(x)\nasync def f(\n  a,  # it's (odd\n):\n  'Doc.'\n  g()",
            "@d(x)\nasync def f(\n  a,  # it's (odd\n):\n  g()",
        ),
        ('def f ( a ) : """Doc.""" return a', "def f ( a ) : return a"),
        ("/** Doc. */\nint f() { return 1; }", "int f() { return 1; }"),
        ("# Doc.\n# More.\ndef f\nend", "def f\nend"),
    ],
)
def test_the_doc_is_taken_out_of_the_code(code, bare):
    assert without_doc(code) == bare


@pytest.mark.parametrize(
    "code",
    [
        'def f(a):\n    query = """select 1"""\n    return query',
        'def f(a):\n    ", ".join(a)',
        'def f(a)\n  g key: "value"\nend',
        'int f() { return a ? b : "c"; }',
    ],
)
def test_other_strings_stay(code):
    assert without_doc(code) == with_docstring(code, "New.") == code


@pytest.mark.parametrize(
    ("doc", "sentence"),
    [
        ("Add up prices, e.g. Fees,\n        and tax. Then round.", "Add up prices, e.g. Fees, and tax."),
        ("Add up prices\n\n    Args:\n        tax: The share.", "Add up prices"),
        ("/**\n * Adds up prices\n * @param tax the share\n */", "Adds up prices"),
        ("// Total adds up prices.\n// It rounds.", "Total adds up prices."),
        ('r"""Add up prices. Then round.', "Add up prices."),
        ("/ * Adds up prices . Then rounds .", "Adds up prices ."),
        ("@return int the total", "@return int the total"),
    ],
)
def test_the_summary_is_the_first_sentence(doc, sentence):
    assert first_sentence(doc) == sentence


@pytest.mark.parametrize(
    "fields",
    [
        {"code": DOCUMENTED, "code_tokens": ["x"], "docstring": "Add up. More.", "func_name": "Shop.total"},
        {"func_code_string": DOCUMENTED, "func_documentation_string": "Add up.", "func_name": ""},
        {"code": None, "code_tokens": [BARE], "docstring_tokens": ["Add", "up."]},
    ],
)
def test_each_layout_gives_the_same_pair(fields):
    assert pair_in(fields, "python") == Pair("Add up.", "total", BARE, "python")


def test_a_new_summary_replaces_the_doc_everywhere():
    row = {"id": 1, "code": DOCUMENTED, "original_string": DOCUMENTED, "docstring": "Old", "docstring_tokens": ["Old"]}
    code = 'def total(prices):\n    """Sum them."""\n    return sum(prices)'
    new = {"code": code, "original_string": code, "docstring": "Sum them.", "docstring_tokens": ["Sum", "them", "."]}
    assert with_summary(row, "Sum them.") == row | new


@settings(derandomize=True, deadline=None)
@given(st.text("ab \"'\\#:()é{", min_size=1))
def test_any_summary_makes_a_docstring_that_can_be_taken_out_again(summary):
    code = with_docstring(DOCUMENTED, summary)
    assert ast.get_docstring(ast.parse(code).body[0], clean=False) == summary
    assert without_doc(code) == BARE
