"""What each exact rule reports, and what it leaves alone. In a case, `«old»«new»` is the change."""

import re

import pytest

from docchecker_lint.check import check_files
from docchecker_lint.evidence.change import Change
from docchecker_lint.judging import rulings
from docchecker_lint.languages import language_for
from docchecker_lint.source.file import SourceFile
from docchecker_lint.source.versions import FileVersions


def findings(path, source, is_new=False):
    old, new = (re.sub("«(.*?)»«(.*?)»", rf"\{side}", source, flags=re.DOTALL).encode() for side in (1, 2))
    report = check_files([FileVersions(path, b"" if is_new else old, new)], model=None)
    assert (report.checked, report.skipped) == (1, [])
    return [(f.rule, f.words.text[f.words.column - 1 : f.words.end_column - 1]) for f in report.findings]


def python(signature, doc, body="return go(a)", after=""):
    return "a.py", f'def f{signature}:\n    """Go.\n\n    {doc}\n    """\n    {body}\n{after}'


def java(doc, method):
    return "A.java", f"class A {{\n/**\n * {doc}\n */\n{method}\n}}"


def php(doc, method):
    return "a.php", f"<?php class A {{\n/**\n * {doc}\n */\n{method}\n}}"


def javascript(doc, function, path="a.js"):
    return path, f"/**\n * {doc}\n */\n{function}"


def go(doc, function):
    return "a.go", f"package a\n\n// {doc}\n{function}"


GUARD = "«if a:\n        raise ValueError(a)»"

QUIET = {
    "wrong before the change": python("(a«»«, _b»)", ":param gone: Not there."),
    "reordered parameters": python("(«a, b»«b, a»)", ":param a: A.\n    :param b: B."),
    "a list that was never complete": python("(a, b«»«, c»)", ":param a: A."),
    "an added **kwargs": python("(a«»«, **options»)", ":param a: A."),
    "still taken through **kwargs": python("(a, «b, »«»**kw)", ":param b: B.", "return go(a, «b=b, »«»**kw)"),
    "gathered into a rest parameter": javascript("@param a A.\n * @param b B.", "function f(«a, b»«...args») {}"),
    "a test turned round with its constant": java(
        "Lenient unless {@code STRICT}.", "boolean f() { return mode «!= STRICT»«== LEGACY»; }"
    ),
    "an entry of an overload": ("a.rb", "# @overload f(a)\n#   @param a [Integer] A.\ndef f(«a»«*all»)\n  go\nend"),
    "a new entry with a slip in it": python("(a«»«, b»)", "Args:\n        a (int): A.«»«\n        b (int). B.»"),
    "a copied type behind a new alias": python("(a: «Id»«Key»)", ":param Id a: A.", after="«»«Key = Id»"),
    "a first hint that takes all the documented types": php(
        "@param string|Closure $a A.", "function f(«»«callable »$a) {}"
    ),
    "a value returned through a pointer": (
        "a.c",
        "/* The size is returned in n. */\n«int»«void» f(int *n) { *n = 1;« return 0;»«» }",
    ),
    "work handed to a namesake elsewhere": php("Uses list_all().", "function f() { return «list_all»«Other::f»(); }"),
    "a string narrowed to its literals": python('(a: «str»«Literal["r", "w"]»)', ":param str a: A."),
    "an inherited doc": java("{@inheritDoc}\n * @param a A.", "void f(int a«»«, int b») {}"),
    "a name that is plain English": python("(a«, order»«»)", "Keeps things in order."),
    "a versionchanged note": python("(a«, old_flag»«»)", ".. versionchanged:: 2.0\n       Ignores ``old_flag``."),
    "a callee moved into a helper": python(
        "(a)", "Uses `to_cents`.", "return «to_cents»«_h»(a)", "«»«def _h(a):\n    return to_cents(a)»"
    ),
    "a callee that may be behind a new call": python(
        "(a)", "Uses `to_cents`.", "«x = 1 + to_cents(a)»«money.settle(a, 2)»"
    ),
    "an equivalent library call": java(
        "If {@code s.isEmpty()}, skips.", "boolean f(String s) { return s.«isEmpty»«none»(); }"
    ),
    "a built-in type spelled anew": php("@param Boolean $a A.", "function f($a) { return («Boolean»«bool») $a; }"),
    "a constructor that became a class": (
        "a.js",
        "«/** Makes a `Pool`. */\nfunction Pool(a) { this.a = a; }»"
        "«class Pool {\n/** Makes a `Pool`. */\nconstructor(a) { this.a = a; } }»",
    ),
    "a C summary that opens with a verb": ("a.c", "/* get a flag */\nint «get»«get_impl»(int a) { return a; }"),
    "an added type hint": python("(a«»«: Sequence[int]»)", ":param list a: A."),
    "an alias": python("(a: «str»«PathName»)", ":param str a: A."),
    "an alias for a union": python("(a: «str | Iterable[Hashable]»«Dims»)", ":type a: str or Iterable"),
    "a type guard": javascript(
        "@return {boolean} Yes.", "function f(a): «boolean»«a is string» { return !a; }", "a.ts"
    ),
    "a generator": javascript("@returns Items.", "function«»«*» f()«: Items»«» { return «go()»«»; }", "a.ts"),
    "void passed on from a call": php("@return void", "function f() { «»«return »B::go(); }"),
    "a dropped shortcut": java("@return it, or null", "B f(B a) { «if (a == null) return null;»«» return a; }"),
    "a raise moved into a helper": python(
        "(a)", ":raises ValueError: Bad.", GUARD + "«_h(a)»", "«»«def _h(a):\n    raise ValueError(a)»"
    ),
    "a raise moved to another file": python("(a)", ":raises ValueError: Bad.", GUARD + "«checks.positive(a)»"),
    "a raise moved behind a bare call": (
        "a.rb",
        "# @raise [ArgumentError] if bad\ndef f(a)\n  «raise ArgumentError if a»«Check.positive a»\nend",
    ),
    "a built-in subclass": python(
        "(a)", ":raises OSError: Bad.", "if a:\n        raise «OSError»«FileNotFoundError»(a)"
    ),
    "a subclass in the file": python(
        "(a)", ":raises AppError: Bad.", "if a:\n        raise «AppError»«Late»(a)", "class Late(AppError): pass"
    ),
    "a possible subclass from elsewhere": python(
        "(a)", ":raises ValueError: Bad.", "if a:\n        raise «ValueError»«BadPrice»(a)"
    ),
    "raised by the runtime": python(
        "(a, k)", ":raises KeyError: Bad.", "«if k not in a:\n        raise KeyError(k)\n    »«»return a[k]"
    ),
    "an unchecked throws clause": java(
        "@throws IllegalStateException Bad.", "void f() «throws IllegalStateException»«» { go(); }"
    ),
    "a panic that is only spoken of": (
        "a.rs",
        '/// Gives the cause of a panic.\nfn f(a: B) -> C { a.get()«.expect("x")»«» }',
    ),
    "a literal turned into a constant": python("(a=«10»«LIMIT»)", ":param a: Defaults to 10.", after="LIMIT = 10"),
    "a constant from elsewhere": python("(a=«10»«config.LIMIT»)", ":param a: Defaults to 10."),
    "a default moved into the body": python(
        "(a=«10»«None»)", ":param a: Defaults to 10.", "return go(a«»« or self.limit»)"
    ),
    "a number spelled anew": python("(a=«1000»«1_000»)", ":param a: Defaults to 1000."),
    "null that asks for the defaults": (
        "A.cs",
        'class A {\n/// <param name="a">If null, the defaults are used.</param>\nvoid F(B a« = null»«») {} }',
    ),
    "a renamed parameter that is English too": go("F sends the given subject.", "func F(«subject»«subj» string) {}"),
    "a one-letter word of another language": python("(a, «y»«tax»)", "Suma el precio y el impuesto.", "pass"),
    "a namesake in another class": java(
        "@see List#hashCode()", "int «hashCode»«hashOf»(B a) { return 1; }\nint g() { return hashCode(); }"
    ),
    "a class that gave way to its interface": java("Tags the {@link Repo}.", "void f(«Repo»«IRepo» a) {}\nRepo b;"),
    "a class that gave way to a type parameter": java(
        "Writes the {@link Message}.", "void f(«Message»«T» a) {}\nMessage b;"
    ),
    "a class whose hint went": javascript("Gets a `ClientRect`.", "function f()«: ClientRect»«» { return a; }", "a.ts"),
    "a module under a shorter name": python(
        "(a)", "Wraps ndimage.blur.", "return «ndimage»«ndi».blur(a)", "«»«from scipy import ndimage as ndi»"
    ),
    "an option that is handed on": javascript(
        "@param o O.\n * @param o.wait Wait.", "function f(o) { «use(o.wait);»«» start(o); }"
    ),
    "a new way to return nothing": php(
        "@return string", "function f() { «»«if ($this->off) { return; } »return go(); }"
    ),
    "a pair behind an alias": (
        "a.cpp",
        "// Returns a pair of iterators.\n«std::pair<It, It>»«ItPair» f() { return go(); }",
    ),
    "a wider throws clause": java("@throws Exception Bad.", "void f() throws «Exception»«Throwable» { go(); }"),
    "caught and raised again": python(
        "(a)", ":raises OSError: Bad.", "«go(a)»«try:\n        go(a)\n    except OSError as e:\n        raise e»"
    ),
    "a string in another case": python("(a)", "Runs SP_RENAME.", 'return go("«SP_RENAME»«sp_rename» x")'),
    "a doc that names both opposites": ("a.rb", "# The first key, or the last.\ndef f = @keys.«first»«last»"),
    "code brought into line with its doc": python("(a)", "In descending order.", "return sorted(a«»«, reverse=True»)"),
    "an order turned round twice": python(
        "(a)", "In ascending order.", "return sorted(a, key=lambda x: «x»«-x, reverse=True»)"
    ),
    "a comparer brought into line": javascript("Ascending.", "function f(x) { x.sort((a, b) => «b - a»«a - b»); }"),
    "a negation that the doc had all along": java("True if it is not empty.", "boolean f() { return «»«!»isEmpty(); }"),
    "a test turned round with its branches": java(
        "Skips a if it is null.", "void f(B a) { if (a «== null) return;»«!= null)» go(a); }"
    ),
    "a test that takes in more": python("(a)", "Stops if a is 0.", "if a «==»«<=» 0:\n        stop()"),
    "a quality kept by other means": python("(a)", "Compares, ignoring case.", "return a.«lower»«casefold»() == b"),
    "a quality that a new call may keep": python("(a)", "Gives a sorted list.", "return «sorted»«ranked»(a)"),
    "a quality kept in a field of the function's name": php(
        "Adds DISTINCT.", "function distinct() { $this->«parts['distinct']»«distinct» = true; }"
    ),
    "a result narrowed to a subclass": java(
        "Builds a {@link Policy}.", "«Policy»«RetryPolicy» f() { return a; }\nPolicy b;"
    ),
    "a type taken from a value": javascript("@param {Maker} a A.", "function f(a: «Maker»«typeof Promise») {}", "a.ts"),
    "a null that is another thing's": java(
        "Sets the style. Skips null rows.", "void f(B style) { b = «style»«requireNonNull(style)»; }"
    ),
    "a kind of result with an entry of its own": (
        "a.rb",
        "# @return [Boolean] whether it fits\n# @return [nil] if unknown\ndef f\n  «»«return true if a\n  »go\nend",
    ),
    "a copy made by a slice": python("(a)", "Gives a copy.", "return a«.copy()»«[:]»"),
    "a None that goes unsaid": python(
        "(a)", "Its key, or None if it has none.", "if a:\n        return a.key«\n    return None»«»"
    ),
    "a lookup that is spelled out": python("(a)", "Or None if absent.", "return «d.get(a)»«d[a] if a in d else None»"),
    "a bound in other words": java("Runs while i < n.", "void f(int i) { while (i «<»«<=» n«»« - 1») go(); }"),
    "an order that is spelled out": python("(a)", "In ascending order.", "return sorted(a«»«, reverse=False»)"),
    "a condition that a new call may test": java(
        "Skips if read only.", "void f() { «if (readOnly) return;»«guard();» go(); }"
    ),
    "a null that was refused before": java(
        "@param a Checked for null.", "void f(B a) { «if (a == null) throw new E();»«requireNonNull(a);» }"
    ),
    "a warning about one use": php("Starts.\n * @deprecated", "function f($a) { «if ($a) { deprecate(); }»«» go(); }"),
}

REPORTED = {
    "stale-behaviour": [
        (
            java("Plain if the style is {@code null}.", "void f(B style) { b = «style»«requireNonNull(style)»; }"),
            "null",
        ),
        (python("(a)", "Newest first.", "return sorted(a«, reverse=True»«»)"), "Newest first"),
        (javascript("In ascending order.", "function f(x) { x.sort((a, b) => «a - b»«b - a»); }"), "ascending"),
        (
            go("F sorts ascending.", "func F() { Slice(x, func(i, j int) bool { return x[i].n «<»«>» x[j].n }) }"),
            "ascending",
        ),
        (("a.rs", "/// Descending.\nfn f() { x.sort_by(|a, b| «b.cmp(a)»«a.cmp(b)») }"), "Descending"),
        (java("True if it is empty.", "boolean f() { return «»«!»queue.isEmpty(); }"), "True if it is empty"),
        (java("Fails if n is negative.", "void f(int n) { if (n «<»«>» 0) fail(); }"), "negative"),
        (java("Skips a if it is null.", "void f(B a) { if (a «==»«!=» null) return; go(a); }"), "is"),
        (
            java("Compares, ignoring case.", "boolean f(B a) { return b.«equalsIgnoreCase»«equals»(a); }"),
            "ignoring case",
        ),
        (java("It is thread-safe.", "«synchronized »«»void f() { n++; }"), "thread-safe"),
        (python("(a)", "Its value, or None if there is none.", "return d«.get(a)»«[a]»"), "None if"),
        (python("(a)", "Makes a deep copy.", "return copy.«deepcopy»«copy»(a)"), "deep copy"),
        (python("(a)", "Rounds down.", "return «floor»«ceil»(a)"), "Rounds down"),
        (python("(a)", "In ascending order.", "return sorted(a«»«, reverse=True»)"), "ascending"),
        (python("(a)", "In descending order.", "return sorted(a«, reverse=True»«»)"), "descending"),
        (java("Gives the minimum.", "int f(int a) { return Math.«min»«max»(a, b); }"), "minimum"),
        (java("Skips if read only.", "void f() { «if (readOnly) return;»«» go(); }"), "if read only"),
        (java("Fails if n is less than 0.", "void f(int n) { if (n «<»«<=» 0) fail(); }"), "less than"),
        (java("@param a The style, or null.", "void f(B a) { b = «a»«requireNonNull(a)»; }"), "null"),
        (java("Does nothing.", "void f() { «»«flush();» }"), "Does nothing"),
        (("a.rb", "# Always returns true.\ndef f\n  «true»«ready?(a)»\nend"), "Always returns"),
        (java("Reads.\n * @deprecated Use g.", "«@Deprecated»«» void f() { go(); }"), "@deprecated"),
        (java("This method is private for now.", "«private»«public» void f() { go(); }"), "private"),
        (
            java("The default implementation is slow.", "«void f() { go(); }»«abstract void f();»"),
            "default implementation",
        ),
        (("a.rs", "/// Reads.\n///\n/// # Safety\n///\n/// Lock first.\n«unsafe »«»fn f() { go() }"), "Safety"),
    ],
    "stale-parameter": [
        (java("@param sk The key.\n * @param n N.", "abstract void f(«Key sk, int n»«int n, Key secret»);"), "sk"),
        (
            javascript("@param o O.\n * @param o.wait Wait.", "function f(o) { «use(o.wait);»«» start(o.host); }"),
            "wait",
        ),
        (python("(«a»«b»)", "Doubles `a`.\n\n    :param a: A.", "return «a»«b» * 2"), "a"),
        (javascript("@param o O.\n * @param flag F.", "function f({ k }«, flag»«») { go(k); }"), "flag"),
        (javascript("@param o.key K.", "function f({ «key»«id» }) { go(«key»«id»); }"), "key"),
        (javascript("@param o O.\n * @param o.key K.", "function f(o) { go(o.«key»«ident»); }"), "key"),
        (java("@param <T> T.", "<«T»«E»> void f(«T»«E» a) {}"), "T"),
    ],
    "missing-parameter": [(python("(a«»«, b»)", ":param a: A."), "a")],
    "stale-name": [
        (go("F drains it. If drain is true, it waits.", "func F(«drain bool»«») {}"), "drain"),
        (go("F copies a into sink.", "func F(a B, «sink»«buf» C) {}"), "sink"),
        (java("Gets the given version.", "void f(«int version»«») {}"), "version"),
        (("a.rb", "# Counts.\n#\n# @example\n#   client.token\ndef «token»«app_key» = 1"), "token"),
        (php("initialize", "function «initialize»«start»() {}"), "initialize"),
        (go("F runs within a RWTx.", "func F(a *«RWTx»«Tx») { db.RWTx() }"), "RWTx"),
        (go("F decodes a core.Object.", "func F(a «core»«plumbing».Object) {}"), "core"),
        (java("Reads a {@link Channel}.", "void f(«Channel»«byte[]» a) {}"), "Channel"),
        (go("F may give ErrClosed.", "func F() error { «if a { return ErrClosed };»«» return nil }"), "ErrClosed"),
        (("a.cpp", "/**\n  Pads.\n  *spec* tells how.\n*/\nvoid f(int «spec»«specs») {}"), "spec"),
        (("a.c", "«/** @defgroup io IO */\n»«»/* Set to_host. */\nvoid f(int a«, int to_host»«») {}"), "to_host"),
        (go("Run does it within a RWTx.", "func Run(t *«RWTx»«Tx») {}"), "RWTx"),
        (go("Has reports whether n is set.", "func Has(«n»«key» int) bool { return m[«n»«key»] }"), "n"),
        (("a.c", "/* Frees NODE. */\nvoid f(void *«node»«item») { free(«node»«item»); }"), "NODE"),
        (python("(a)", "Rounds with `to_cents`.", "return «to_cents(a)»«a»"), "to_cents"),
    ],
    "stale-type": [
        (("a.rb", "# @return [Boolean] whether it loaded\ndef f\n  go\n  «true»«self»\nend"), "Boolean"),
        (
            php("@return array|false", "function f($a) { if ($a) { return «false»«null»; } return go(); }"),
            "array|false",
        ),
        (javascript("@param {Reply} a A.", "function f(a: «Reply»«Answer») {}", "a.ts"), "Reply"),
        (python("(a: «Optional[int]»«Optional[float]»)", "Args:\n        a (int, optional): A."), "int, optional"),
        (php("@param string $a A.", "function f(«»«Name »$a) {}"), "string"),
        (php("@param string|Name $a A.", "function f(«»«Name »$a) {}"), "string|Name"),
        (python("(a: «int»«str»)", ":param int a: A."), "int"),
        (python("(a: «int»«float»)", ":param int a: A."), "int"),
        (php("@return string|null", "function f(): «?»«»string { return go(); }"), "string|null"),
        (php("@param string $a A.", "function f(«string»«Name» $a) {}"), "string"),
        (javascript("@returns {string} It.", "function f() { return «'1'»«1»; }"), "string"),
        (java("@return true if done", "«boolean»«Status» f() { return go(); }"), "true"),
    ],
    "stale-return": [
        (python("(a)", "Returns (name, port).", "return a.name, a.port«»«, a.user»"), "(name, port)"),
        (go("F returns the conn, or false.", "func F() «(Conn, bool)»«Conn» { return c«, ok»«» }"), "false"),
        (("a.rs", "/// Returns a future that ends with it.\n«async »«»fn f() -> u8 { go() }"), "future"),
        (("a.c", "/* Drops it. The count is returned. */\n«int»«void» f() { «return »«»go(); }"), "is returned"),
        (python("(a)", ":returns: It.", "«return »«»go(a)"), ":returns: It."),
        (go("Save returns an error if full.", "func Save() «error»«bool» { return go2() }"), "error"),
        (("a.rs", "/// Returns `None` if unset.\nfn f() -> «Option<u8>»«u8» { go() }"), "None"),
        (java("@return always null", "B f() { return «null»«new B()»; }"), "null"),
    ],
    "stale-exception": [
        (java("@throws Exception Bad.", "void f() throws «Exception»«IOException» { go(); }"), "Exception"),
        (
            python(
                "(a)",
                ":raises OSError: Bad.",
                "«go(a)»«try:\n        go(a)\n    except OSError:\n        raise KeyError(a)»",
            ),
            "OSError",
        ),
        (python("(a)", ":raises ValueError: Bad.", GUARD + "«pass»\n    return a"), "ValueError"),
        (java("@throws IOException Bad.", "void f() «throws IOException»«» { go(); }"), "IOException"),
        (go("Get panics if empty.", 'func Get() «int»«error» { «panic("x")»«return errEmpty» }'), "panics"),
    ],
    "stale-value": [
        (python("(a)", "Sends XGROUP DELGROUP.", 'return go("XGROUP «DELGROUP»«DESTROY»")'), "DELGROUP"),
        (python("(a)", "Needs 2 bytes.", "return a[:«2»«4»]"), "2"),
        (python("(a=«True»«False»)", ":param a: A (default: ``True``)."), "True"),
        (python("(a=«10»«LIMIT»)", ":param a: Defaults to 10.", after="LIMIT = 20"), "10"),
        (java("Tries 30 times.", "void f() { retry(«30»«45»); }"), "30"),
    ],
}

QUIET_WHEN_NEW = [
    go("Parse sets of flags.", "func ParseSets() {}"),
    php("@param FileLoader $a A.", "function f(LoaderInterface $a) {}"),
    php("@template TModel of Model\n * @param TModel $a A.", "function f(ModelBase $a) {}"),
    python("(a)", "@warning: It is slow."),
    javascript("@param {Error} The error to emit", "function f(error) { emit(error); }"),
    python("(size)", "Args:\n        int (size): How far.", "return size"),
    python("(a)", ":param uuid: Which.", "def trace(uuid): pass\n    return trace"),
    php("@return int", "function f() { log('no'); throw new Unsupported(); }"),
    javascript("Goes.\n * @template T", "function f(a) { return a; }"),
    python("(a, **options)", ":param b: B."),
    python("(a=None)", ":param a: Defaults to 10."),
    python('(a: Optional["Console"])', ":param list a: A."),
    python('(a="\\n")', ':param a: Defaults to "\\\\n".'),
    python("(a: None | (Callable[[bytes], int]))", ":param collections.abc.Callable a: A."),
    php("@param callable(A, B): int $a A.", "function f(callable $a) {}"),
    ("a.rs", "/// # Returns\n///\n/// Nothing.\n///\n/// Call it once.\nfn f() { go(); }"),
    go("NewPool is what makePool wraps.", "func makePool() { NewPool() }"),
]

REPORTED_WHEN_NEW = [
    (go("Pool returns a pool.", "func NewPool() {}"), ("stale-name", "Pool")),
    (go("openAll returns a pool.", "func dial() {}"), ("stale-name", "openAll")),
    (php("@param MultiContext $a A.", "function f(MultiExec $a) {}"), ("stale-type", "MultiContext")),
    (java("@param <I> I.", "<T> void f(T a) { go(a); }"), ("stale-parameter", "I")),
    (php("@return bool", "function f($a) { $this->add($a, 1); }"), ("stale-return", "@return bool")),
    (python("(a)", ":param b: B."), ("stale-parameter", "b")),
    (python("(a: str)", ":param int a: A."), ("stale-type", "int")),
    (python("(a=5)", ":param a: Defaults to 10."), ("stale-value", "10")),
    (java("@return it", "void f() { go(); }"), ("stale-return", "@return it")),
    (go("NewPool makes one.", "func makePool() {}"), ("stale-name", "NewPool")),
]


@pytest.mark.parametrize("case", QUIET.values(), ids=QUIET)
def test_a_change_that_falsifies_nothing_is_left_alone(case):
    assert findings(*case) == []


@pytest.mark.parametrize(("rule", "case", "words"), [(rule, *row) for rule, rows in REPORTED.items() for row in rows])
def test_one_finding_marks_the_stale_words(rule, case, words):
    assert findings(*case) == [(rule, words)]


@pytest.mark.parametrize("case", QUIET_WHEN_NEW)
def test_a_new_function_with_a_sound_doc_is_left_alone(case):
    assert findings(*case, is_new=True) == []


@pytest.mark.parametrize(("case", "expected"), REPORTED_WHEN_NEW)
def test_a_new_function_gets_the_rules_that_need_no_older_version(case, expected):
    assert findings(*case, is_new=True) == [expected]


def test_a_claim_that_survived_an_edit_of_its_doc_is_still_checked():
    case = python("(a«, limit_to»«»)", "«»«Quickly. »Stops at `limit_to` rows of the «table»«sheet» that it is given.")
    assert findings(*case) == [("stale-name", "limit_to")]


def test_a_doc_that_was_updated_with_the_code_is_left_alone():
    assert findings(*python("(«a»«b»)", "«»«Takes `b` where it took `a`.\n\n    »:param «a»«b»: It.", "pass")) == []


@pytest.mark.parametrize("case", [case for rows in REPORTED.values() for case, _ in rows])
def test_code_that_did_not_change_falsifies_nothing(case):
    path, source = case
    file = SourceFile(path, re.sub("«(.*?)»«.*?»", r"\1", source, flags=re.DOTALL).encode(), language_for(path))
    function = next(function for function in file.functions if function.doc)
    assert not list(rulings(Change(function, function, function.doc, function.doc.claims)))


def test_a_promise_may_run_over_two_lines():
    case = java("Compares, ignoring\n * case.", "boolean f(B a) { return b.«equalsIgnoreCase»«equals»(a); }")
    assert findings(*case) == [("stale-behaviour", "ignoring")]
