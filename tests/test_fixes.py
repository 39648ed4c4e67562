"""What each fix writes, and what is left alone. In a case, `«old»«new»` is the change and `⟦old⟧⟦new⟧` the fix."""

import re

import pytest

from docchecker_lint import judging
from docchecker_lint.check import check_files
from docchecker_lint.comments.claim import Piece
from docchecker_lint.fix.verification import fixed_bytes
from docchecker_lint.rules.rule import Objection
from docchecker_lint.source.versions import FileVersions
from tests.test_rules import go, java, javascript, php, python


def fixed(path, old, new):
    rewrites = []
    report = check_files([FileVersions(path, old, new)], model=None, rewrites=rewrites)
    rewrites = [each for each in rewrites if each.settled]
    if not rewrites:
        return report, new
    file = rewrites[0].function.file
    return report, fixed_bytes(new, file, {file.functions.index(each.function): each for each in rewrites})


def version(source, code, doc):
    source = re.sub("«(.*?)»«(.*?)»", rf"\{code}", source, flags=re.DOTALL)
    return re.sub("⟦(.*?)⟧⟦(.*?)⟧", rf"\{doc}", source, flags=re.DOTALL).encode()


RENAME, REMOVAL = "(a, «rows»«row_list»)", "(a«, b»«»)"
GUARD = "if a:\n        raise «ValueError»«TypeError»(a)"

LEFT_ALONE = {
    "a missing parameter": python("(a«»«, b»)", ":param a: A."),
    "another parameter in the same place": java("@param line the line", "void f(«Line line»«int code») {}"),
    "a flag turned around": python("(«keep_all=True»«drop_all=False»)", ":param keep_all: Keeps them."),
    "one that became several": python("(«item»«items»)", ":param item: One.", "return «item.size»«sum(items)»"),
    "a callee that is another": python("(a)", "Asks `wants_write`.", "return «wants_write»«is_empty»(a)"),
    "one that became a key": python("(a, «b, c»«options»)", ":param b: B.", "return go(«b»«options.b»)"),
    "a removed parameter in prose": python(REMOVAL, "Skips `b` lines.\n\n    :param b: B."),
    "a removed parameter in an example": python(REMOVAL, ":param b: B.\n\n    >>> f(1, b=2)"),
    "prose that runs on from a field": python(REMOVAL, ":param b: B.\n    Call it once."),
    "a description of the old type": php("@return bool True if so.", "function f(): «bool»«int» { return g(); }"),
    "a default that is explained": python("(a=«True»«False»)", ":param a: If True (default), waits."),
    "a default that closes the comment": javascript("@param [a='x'] A.", "function f(a = «'x'»«'*/'») {}"),
    "a default that closes the docstring": python("(a=«'x'»«'\"\"\"'»)", ":param a: Defaults to 'x'."),
    "a default with an escape": python("(a=«'x'»«'\\n'»)", ":param a: Defaults to 'x'."),
    "a default that joins two lines": ("a.cpp", "/// @param a Defaults to 3\nvoid f(char a = «3»«'\\u0041'») {}"),
    "an unlike name that is only passed on": python(
        "(«options»«pattern»)", ":param options: All.", "go(«options»«pattern»)"
    ),
    "one that became a plural": python("(«path»«paths»)", ":param path: One.", "go(«path»«paths»)"),
    "an unlike method in the same place": go("F asks ReadHeader.", "func F() { c.«ReadHeader»«Flush»() }"),
    "a flag that asks something else": java(
        "@param hasOwnPage whether it has its own page", "void f(boolean «hasOwnPage»«hasReadme») {}"
    ),
    "a sentence that the next refers to": python(REMOVAL, "`b` is the limit. Rows over this are cut."),
    "the opposite callee": python("(a)", "Calls `find_first`.", "return «find_first»«find_last»(a)"),
    "a sentence that the next builds on": python(REMOVAL, "If `b` is set, waits. Otherwise it fails."),
    "a description of what the name's last word was": python(
        "(«test_type»«test_spec»)", ":param test_type: The test type.", "a = «test_type.upper()»«test_spec.kind»"
    ),
    "a class that is a type parameter now": java(
        "Takes a {@link rx.Opening}.", "«»«<TOpening> »void f(List<«Opening»«TOpening»> all) {}"
    ),
    "a sentence that goes on to another parameter": python(REMOVAL, "Go. `b` is the limit, and `a` the key."),
    "a result of several parts": (
        "a.rs",
        "/// Go. Returns the row, or `None` at the end.\nfn f() -> «Option<Row>»«Row» { go() }",
    ),
    "a property that has a parameter's name": go(
        'F resets it. Save the "token" property.', "func F(«token»«accessToken» string) { go(«token»«accessToken») }"
    ),
    "a type that is now not the object itself": (
        "a.ts",
        "/** @return {Socket} self */\nfunction f(): «Socket»«boolean» { return «this»«true»; }",
    ),
    "another's member of the same name": go(
        "F implements http.RoundTripper with h.RoundTripper.", "func F() { h.«RoundTripper»«Transport».Go() }"
    ),
    "a factory of what was passed": java(
        "@param handler what runs it", "void f(«Handler handler»«HandlerFactory handlerFactory») {}"
    ),
    "a reference to a parameter that is a local now": (
        "a.cs",
        'class A {\n/// <summary>Closes <paramref name="pipe"/>.</summary>\n/// <param name="pipe">It.</param>\n'
        "void F(«Pipe pipe»«») { «»«var pipe = _pipe; »pipe.Close(); }\n}",
    ),
    "a docstring that is the whole body": ("a.py", 'def f(«b»«»):\n    """:param b: B."""\n'),
}

FIXED = {
    "a rename in fields and prose": python(
        RENAME,
        "Sorts the rows, if ⟦rows⟧⟦row_list⟧ is set; see `⟦rows⟧⟦row_list⟧`.\n\n"
        "    :param ⟦rows⟧⟦row_list⟧: The rows.\n    :type ⟦rows⟧⟦row_list⟧: list\n\n"
        "    >>> f(rows, ⟦rows⟧⟦row_list⟧=rows)",
    ),
    "an unlike name that is worked on as before": python(
        "(«prices»«amounts»)", ":param ⟦prices⟧⟦amounts⟧: All.", "return «prices»«amounts»[0]"
    ),
    "dotted options": javascript(
        "@param {Object} ⟦opts⟧⟦options⟧ All.\n * @param {number} [⟦opts⟧⟦options⟧.size] One.",
        "function f(«opts»«options») {}",
    ),
    "aligned columns": java(
        "@param ⟦n     ⟧⟦number⟧ N.\n * @param offset O.", "void f(int «n»«number», int offset) {}"
    ),
    "wrapped text": go(
        "⟦Get⟧⟦GetEverything⟧ fetches all of the things that the server has, and then some⟦ more of⟧⟦⟧\n"
        "// ⟦⟧⟦more of ⟧them.",
        "func «Get»«GetEverything»() int { return one(two, three) }",
    ),
    "a name that has its entry already": python(
        RENAME, "⟦:param rows: Old.\n    ⟧⟦⟧:param row_list: New.\n    :param a: A."
    ),
    "an entry and its type": python(REMOVAL, ":param a: A.⟦\n    :param b: B,\n        and more.\n    :type b: int⟧⟦⟧"),
    "a Google section": python("(«a, b»«»)", "⟦Args:\n        a: A.\n        b: B.\n\n    ⟧⟦⟧Returns:\n        It."),
    "the first of spaced entries": python("(«b, »«»a)", "Args:\n⟦        b: B.\n\n⟧⟦⟧        a: A."),
    "a NumPy section": python(
        "(«b»«»)", "More.⟦\n\n    Parameters\n    ----------\n    b : int\n        B.\n\n        .. versionadded:: 2⟧⟦⟧"
    ),
    "one of several names": python("(a, «b, »«»c)", "Parameters\n    ----------\n    a, ⟦b, ⟧⟦⟧c : int\n        All."),
    "the first of several names": ("a.c", "/** @param ⟦x,⟧⟦⟧y Where. */\nvoid f(«int x, »«»int y) {}"),
    "a docstring of one line": ("a.py", 'def f(«b»«»):\n    """Go.⟦\n\n    :param b: B.\n    ⟧⟦⟧"""\n    go()\n'),
    "an entry beside the closer": ("a.js", "/** Go.⟦\n * @param b B.⟧⟦⟧ */\nfunction f(«b»«») {}"),
    "an entry beside the opener": ("a.js", "/** ⟦@param b B.\n * ⟧⟦⟧@param a A. */\nfunction f(«b, »«»a) {}"),
    "a whole comment": ("a.js", "go();\n⟦/**\n * @param b B.\n */\n⟧⟦⟧function f(«b»«») {}"),
    "a result and its type": python("(a)", "More.⟦\n\n    :return: It.\n    :rtype: int⟧⟦⟧", "«return »«»go(a)"),
    "a closing sentence": go("F saves it.⟦ Returns the size.⟧⟦⟧", "func F() «int »«»{ «return »«»save() }"),
    "a panic": ("a.rs", "/// Go.⟦\n///\n/// # Panics\n///\n/// If odd.⟧⟦⟧\nfn f(a: u8) { «panic!();»«» }"),
    "a sentence that stands in for an entry": python(REMOVAL, "`a` is the key.⟦ `b` is the limit.⟧⟦⟧"),
    "a sentence on a keyword argument": python(REMOVAL, "More.⟦ The `b` keyword argument caps a; it may be 0.⟧⟦⟧"),
    "a line of a list in prose": (
        "a.rs",
        "/// Go.\n///\n/// `dir` - where to look⟦\n/// `index` - whether to list it⟧⟦⟧\n"
        "fn f(dir: u8«, index: bool»«») { go(dir) }",
    ),
    "an entry whose last line is not indented": python(
        REMOVAL, "**Parameters:**\n\n    * **a** - A.⟦\n    * **b** - What is used\n    to sign it all.⟧⟦⟧"
    ),
    "a word of the name in its entry": python(
        "(«value»«data»_range)", ":param ⟦value⟧⟦data⟧_range: The ⟦value⟧⟦data⟧ range.", "go(«value»«data»_range)"
    ),
    "a word that became its opposite": java(
        "@param end⟦In⟧⟦Ex⟧clusive the end (⟦in⟧⟦ex⟧clusive)",
        "void f(int end«In»«Ex»clusive) { go(end«In»«Ex»clusive); }",
    ),
    "a plain value that is passed on as before": php(
        "@param string $⟦paths⟧⟦uris⟧", "function f($«paths»«uris») { go($«paths»«uris»); }"
    ),
    "an exception that gave way to several": java(
        "Saves it.⟦\n * @throws VisitError if it fails⟧⟦⟧", "void f() throws «VisitError»«KeyError, SignError» {}"
    ),
    "a type that a default makes nullable": php(
        "@param ⟦mixed⟧⟦string|int|null⟧ $a A.", "function f(«mixed»«string|int» $a = null) {}"
    ),
    "a sentence on a result that is gone": go(
        "F saves it.⟦ Returns the size.⟧⟦⟧ Call once.", "func F() «int »«»{ «return »«»save() }"
    ),
    "a sentence on a panic": ("a.rs", "/// Go.⟦ Panics if `a` is odd.⟧⟦⟧\nfn f(a: u8) { «panic!();»«» }"),
    "the package of a class": go(
        "F reads the ⟦core⟧⟦plumbing⟧.Object.", "func F(o «core»«plumbing».Object) { o.Read() }"
    ),
    "a class in a cross-reference": java(
        "Adds a ⟦CellMaker⟧⟦CellReader⟧.\n * @see #cut(⟦CellMaker⟧⟦CellReader⟧)", "void f(Cell«Maker»«Reader» a) {}"
    ),
    "a name within its successor": javascript(
        "@param {string} ⟦path⟧⟦filepath⟧ The base path.",
        "function f(«path»«filepath») { go(«path»«filepath», «1»«2»); }",
    ),
    "a default that is gone": javascript("@param [size⟦=1⟧⟦⟧] How many.", "function f(size« = 1»«») { go(size); }"),
    "the entry that held a removed pattern's keys": javascript(
        "@param a A.⟦\n * @param {Object} options All.\n * @param options.size One.⟧⟦⟧",
        "function f(a«, { size }»«») {}",
    ),
    "an entry that says nothing": java("@param ⟦line⟧⟦code⟧", "void f(«Line line»«int code») {}"),
    "an entry that spells the new name": java("@param ⟦value⟧⟦mode⟧ the mode", "void f(«int value»«Mode mode») {}"),
    "a new entry of a list of types": php(
        "@param int $a⟦⟧⟦\n * @param Cart|null $b⟧", "function f(int $a«»«, ?Cart $b») {}"
    ),
    "a class that a description links to": java(
        "@param c a {@link ⟦UserClient⟧⟦WebClient⟧}", "void f(«User»«Web»Client c) {}"
    ),
    "the type of a returned literal": php("@return ⟦void⟧⟦$this⟧", "function f() { go(); «»«return $this; »}"),
    "no result, as the file says it": php(
        "@return ⟦int The size.⟧⟦void⟧", "function f() { «return »«»go(); }\n/**\n * @return void\n */\nfunction g() {}"
    ),
    "a function's name in later sentences": go(
        "⟦Load⟧⟦Read⟧ gets it. ⟦Load⟧⟦Read⟧ is slow, so call ⟦Load⟧⟦Read⟧ once.",
        "func «Load»«Read»() int { return one(two, three) }",
    ),
    "an exception": python("(a)", "Raises:\n        ⟦ValueError⟧⟦TypeError⟧: If set.", GUARD),
    "an article": java("Throws ⟦a FooException⟧⟦an OddException⟧.", "void f() { throw new «Foo»«Odd»Exception(); }"),
    "an optional type": python("(a: «int»«Optional[str]» = None)", "Args:\n        a (⟦int⟧⟦str⟧, optional): A."),
    "a type in a role": python("(a: «int»«str»)", ":type a: :class:`⟦int⟧⟦str⟧`"),
    "a nullable type": php("@param ⟦int⟧⟦string|null⟧ $a A.", "function f(«int»«?string» $a) {}"),
    "a lost alternative": php("@return int[]⟦|null⟧⟦⟧ All.", "function f(): «?»«»array { return g(); }"),
    "a qualified type": (
        "a.php",
        "<?php\nuse «Old\\Cart»«Shop\\Basket»;\n/** @param \\⟦Old\\Cart⟧⟦Shop\\Basket⟧ $a */\n"
        "function f(«Cart»«Basket» $a) {}",
    ),
    "a default in the doc's quotes": python('(a=«"x"»«"y"»)', ":param a: Defaults to '⟦x⟧⟦y⟧'."),
    "a literal": java("Waits ⟦1,000⟧⟦2,500⟧ ms.", "void f() { sleep(«1000L»«2_500L»); }"),
}


@pytest.mark.parametrize(("path", "source"), LEFT_ALONE.values(), ids=LEFT_ALONE)
def test_left_alone(path, source):
    report, result = fixed(path, version(source, 1, 1), version(source, 2, 1))
    assert {finding.fix for finding in report.findings} == {None}
    assert result == version(source, 2, 1)


@pytest.mark.parametrize(("path", "source"), FIXED.values(), ids=FIXED)
def test_fixed_for_good(path, source):
    old = version(source, 1, 1)
    report, result = fixed(path, old, version(source, 2, 1))
    assert result.decode() == version(source, 2, 2).decode()
    assert all(finding.fix for finding in report.findings)
    assert fixed(path, old, result)[0].findings == []


DOUBTED = {
    "a class": ("Ptr", ("a.rs", "/// Loads a `⟦Ptr⟧⟦Shared⟧`.\nfn f() -> «Ptr»«Shared» { go() }\nfn g(a: Ptr) {}")),
    "the owner of a member": (
        "MathUtils",
        java("Uses {@link ⟦MathUtils⟧⟦FastMath⟧#cosh}.", "void f() { «MathUtils»«FastMath».cosh(1); }\nMathUtils m;"),
    ),
    "a subclass that is raised": (
        "RuntimeException",
        java("@throws ⟦⟧⟦Math⟧RuntimeException if odd", "void f() { throw new «»«Math»RuntimeException(); }"),
    ),
    "a bare parameter": (
        "size",
        go("F cuts at ⟦size⟧⟦maxSize⟧.", "func F(«size»«maxSize» int) { cut(«size»«maxSize») }"),
    ),
    "a word of the function's name": (
        "mouse",
        javascript("Gets the ⟦mouse⟧⟦pointer⟧ position.", "function get«Mouse»«Pointer»Position(e) { return at(e); }"),
    ),
    "a sequence and its elements": (
        "iterable",
        php("@return ⟦iterable⟧⟦Traversable⟧<T>", "function f(): «iterable»«Traversable» { return g(); }"),
    ),
    "a key that is no longer declared": (
        "depth",
        ("a.ts", "/** Go.⟦\n * @param depth How far.⟧⟦⟧\n */\nfunction f(o: { «depth: number; »«»a: 1 }) { go(o); }"),
    ),
    "a call that is quoted": (
        "unpark",
        ("a.rs", "/// Use it, not `handle.⟦unpark⟧⟦notify⟧()`.\nfn f() { handle.«unpark»«notify»() }\nfn unpark() {}"),
    ),
    "an alias": ("ndimage", python("(a)", "Wraps `scipy.ndimage.blur`.", "«ndimage»«ndi».blur(a)\nndimage = 1")),
    "one of several causes": (
        "IllegalArgumentException",
        java(
            "@throws IllegalArgumentException if null or odd",
            "void f() { check(); throw new «IllegalArgument»«Unusable»Exception(); }",
        ),
    ),
}


@pytest.mark.parametrize(("marked", "case"), DOUBTED.values(), ids=DOUBTED)
def test_words_that_the_encoder_marks_are_fixed_only_where_the_change_shows_how(marked, case, monkeypatch):
    def verdicts(subject, *options):
        claim = next(claim for claim in subject.claims if marked in claim.whole.text)
        words = Piece(marked, subject.doc.text.index(marked))
        return [("stale-claim", Objection(claim, words, "", None, marked, None, 0.7))]

    monkeypatch.setattr(judging, "verdicts", verdicts)
    path, source = case
    assert fixed(path, version(source, 1, 1), version(source, 2, 1))[1].decode() == version(source, 2, 2).decode()


def test_with_no_older_version_a_default_is_certain_and_a_name_is_not():
    path, source = python("(a=3)", ":param a: Defaults to ⟦5⟧⟦3⟧.\n    :param b: B.")
    report, result = fixed(path, b"", version(source, 1, 1))
    assert [finding.fix is not None for finding in report.findings] == [True, False]
    assert result == version(source, 1, 2)
