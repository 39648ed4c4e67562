"""What becomes of a generator's answer, whatever it is. These are scripted; test_generator.py has real ones."""

import re
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docchecker_lint import judging
from docchecker_lint.check import check_files
from docchecker_lint.comments.claim import Piece
from docchecker_lint.fix import generator
from docchecker_lint.fix.generator import generation
from docchecker_lint.fix.generator.cuts import cuts
from docchecker_lint.fix.generator.generation import Generation
from docchecker_lint.fix.generator.siblings import summary_in_its_file
from docchecker_lint.fix.generator.wording import edited, edits_to
from docchecker_lint.fix.repair import LeftAloneError
from docchecker_lint.fix.verification import fixed_bytes
from docchecker_lint.languages import language_for
from docchecker_lint.model.judge import SUMMARY
from docchecker_lint.rules.rule import Objection
from docchecker_lint.source.file import SourceFile
from docchecker_lint.source.versions import FileVersions
from tests.test_fix_properties import CLOSERS, FORMS, NAMES, every_language, saved, seeded
from tests.test_fixes import version
from tests.test_rules import go, java, javascript, php, python


class Scripted(NamedTuple):
    text: str
    chance: float = 0.9

    def answers(self, prompt, candidates, like=""):
        return [self]

    def summary(self, code, language, example=None):
        return self.text


def fixed(answer, path, old, new, unsafe=False):
    rewrites = []
    report = check_files([FileVersions(path, old, new)], model=None, rewrites=rewrites)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(generator, "load", lambda name: answer if isinstance(answer, Scripted) else Scripted(answer))
        report, rewrites = Generation(None, None, unsafe=unsafe).completed(report, rewrites)
    placed = {each.function.file.functions.index(each.function): each for each in rewrites if each.settled}
    try:
        return report, fixed_bytes(new, rewrites[0].function.file, placed) if placed else new
    except LeftAloneError:
        return report, new


HOW = "How long to wait"
WAIT = "(a«»«, wait=5»)"
EMPTY = java(
    "@return the name of the owner, or ⟦null⟧⟦an empty string⟧ if unknown",
    'String f() { return a ? b() : «null»«""»; }',
)
NOT_NULL = java(
    "@return the name of the owner, or null if unknown", 'String f() { return a ? name() : «null»«"anon"»; }'
)

WRITTEN = {
    "a Sphinx field and its type": (
        HOW,
        python(
            WAIT, ":param a: All of it.\n    :type a: str⟦⟧⟦\n    :param wait: How long to wait.\n    :type wait: int⟧"
        ),
    ),
    "an optional Google entry": (
        HOW,
        python(
            "(a=1«»«, wait: float | None = None»)",
            "Args:\n        a (int, optional): one⟦⟧⟦\n        wait (float, optional): How long to wait⟧",
        ),
    ),
    "a NumPy entry": (
        HOW,
        python(
            WAIT,
            "Parameters\n    ----------\n    a : str\n        All.⟦⟧⟦\n    wait : int\n        How long to wait.⟧",
        ),
    ),
    "the first of spaced entries": (
        HOW,
        python("(«»«wait, »a, b)", "Args:\n⟦⟧⟦        wait: How long to wait.\n\n⟧        a: One.\n\n        b: Two."),
    ),
    "aligned columns": (
        HOW,
        java(
            "@param id     the key\n⟦⟧⟦ * @param wait   how long to wait\n⟧ * @param offset the start",
            "void f(int id, «»«int wait, »int offset) {}",
        ),
    ),
    "after another's options": (
        HOW,
        javascript(
            "@param {Object} [a] - All.\n * @param {number} a.b - One."
            "⟦⟧⟦\n * @param {number} [wait] - How long to wait.⟧",
            "function f(a«»«, wait = 5») {}",
        ),
    ),
    "a type that is not the neighbour's": (
        HOW,
        php(
            "@param string[] $a All of it⟦⟧⟦\n * @param array $wait How long to wait⟧",
            "function f(array $a«»«, array $wait») {}",
        ),
    ),
    "an entry beside the closer": (
        HOW,
        ("a.js", "/** Go.\n * @param a All.⟦⟧⟦\n * @param wait How long to wait.⟧ */\nfunction f(a«»«, wait») {}"),
    ),
    "a long entry": (
        "How long to wait for the other side before the whole attempt is given up for good",
        python(
            WAIT,
            ":param a: All.⟦⟧⟦\n    :param wait: How long to wait for the other side before the whole attempt"
            "\n        is given up for good.⟧",
        ),
    ),
    "an entry that the fix of another made missing": (
        HOW,
        java(
            "⟦⟧⟦@param wait How long to wait\n * ⟧@param a all⟦\n * @param b two⟧⟦⟧",
            "void f(«int a, Line b»«long wait, int a») {}",
        ),
    ),
    "a type that nothing shows": (
        HOW,
        javascript("@param {Object} a All.⟦⟧⟦\n * @param wait How long to wait.⟧", "function f(a«»«, wait») {}"),
    ),
    "a Google type that nothing shows": (
        HOW,
        python("(a«»«, wait»)", "Args:\n        a (int): One.⟦⟧⟦\n        wait: How long to wait.⟧"),
    ),
    "another parameter in the same place": (
        "the status code",
        java("@param ⟦line⟧⟦code⟧ the status ⟦line⟧⟦code⟧", "void f(«Line line»«int code») {}"),
    ),
    "a claim": ("@return the name of the owner, or an empty string if unknown", EMPTY),
    "a clause about a removed parameter": (
        "F sorts the rows.",
        go("F sorts the rows⟦, up to maxCount⟧⟦⟧.", "func F(rows []int«, maxCount int»«») { sort(rows) }"),
    ),
}

REFUSED = {
    "a placeholder": ("TODO", python(WAIT, ":param a: All of it.")),
    "the name alone": ("The wait.", python(WAIT, ":param a: All of it.")),
    "a neighbour's description": ("All of it.", python(WAIT, ":param a: All of it.")),
    "a name that the code lacks": ("Passed to `sleep_for`.", python(WAIT, ":param a: All of it.")),
    "a number that the code lacks": ("Seconds, 30 by default.", python(WAIT, ":param a: All of it.")),
    "a stutter": ("How long to to wait.", python(WAIT, ":param a: All of it.")),
    "an example": (">>> f(a)", python(WAIT, ":param a: All of it.")),
    "a tag of its own": ("@return how long", java("@param a all", "void f(int a«»«, int wait») {}")),
    "a doubtful answer": (Scripted(HOW, 1e-9), python(WAIT, ":param a: All of it.")),
    "a flag that was turned round": (
        "F cuts if keepAll is true.",
        go("F cuts if dropAll is true.", "func F(«dropAll»«keepAll» bool) { if «dropAll»«!keepAll» { cut() } }"),
    ),
    "a copy that speaks of the function it is from": (
        "Called once the pong is out.",
        javascript(
            "@param a All.",
            "function ping(a«»«, cb») {}\n/** @param cb Called once the pong is out. */\nfunction pong(cb) {}",
        ),
    ),
    "the type alone": ("CultureInfo", java("@param a the a", "void f(int a«»«, CultureInfo culture») {}")),
    "a description of the opposite": (
        "Type of the response.",
        python("(a«»«, kind»)", ":param a: The request."),
    ),
    "a phrase about a parameter that another may stand for": (
        "F sorts the rows.",
        go(
            "F sorts the rows by sortKey.", "func F(«»«o *Options, »rows []int«, sortKey int»«», n Size) { sort(rows) }"
        ),
    ),
    "a sentence that the next builds on": (
        "",
        go("F sorts. keepOrder skips ties. It is off by default.", "func F(«keepOrder bool»«») { sort(all) }"),
    ),
    "a doubtful description for a successor": (
        Scripted("the reply", 0.1),
        java("@param line the line", "void f(«Line line»«int code») {}"),
    ),
    "the old text": ("@return the name of the owner, or null if unknown.", NOT_NULL),
    "what the detector still objects to": ("@return the name of the owner, null if unknown", NOT_NULL),
    "a loss of true content": ('@return the name, or "anon" if unknown', NOT_NULL),
    "words with no ground in the code": ("@return the name of the owner, or a guess if unknown", NOT_NULL),
    "a dropped condition": (
        "F sorts the rows.",
        go("F sorts the rows unless keepOrder is set.", "func F(rows []int«, keepOrder bool»«») { sort(rows) }"),
    ),
    "a flag that is none now": (
        "If newMode is true, F waits.",
        go("If oldMode is true, F waits.", "func F(«oldMode bool»«newMode Mode») { wait(«oldMode»«newMode») }"),
    ),
    "the description of another type": ("the line", java("@param line the line", "void f(«Line line»«int code») {}")),
    "a description tied to the old name": (
        "The global scope.",
        javascript("@param {Scope} scope The global scope.", "function f(«scope»«manager») { go(«scope»«manager»); }"),
    ),
    "an edit of an example": (">>> f(1)", python("(a«, b»«»)", ":param b: B.\n\n    >>> f(1, b=2)")),
}


@pytest.mark.parametrize(("answer", "case"), WRITTEN.values(), ids=WRITTEN)
def test_written_for_good(answer, case):
    path, source = case
    old = version(source, 1, 1)
    report, result = fixed(answer, path, old, version(source, 2, 1))
    assert result.decode() == version(source, 2, 2).decode()
    assert all(finding.fix.is_generated for finding in report.findings)
    assert fixed(answer, path, old, result)[0].findings == []


@pytest.mark.parametrize(("answer", "case"), REFUSED.values(), ids=REFUSED)
def test_refused(answer, case):
    path, source = case
    report, result = fixed(answer, path, version(source, 1, 1), version(source, 2, 1))
    assert {finding.fix for finding in report.findings} == {None}
    assert result == version(source, 2, 1)


@pytest.mark.parametrize("unsafe", [False, True])
def test_with_no_change_to_go_by_a_fix_is_shown_and_written_only_on_request(unsafe):
    path, source = python("(rows)", ":param ⟦row⟧⟦rows⟧: What to sort.", "rows.sort()")
    report, result = fixed(":param rows: What to sort.", path, b"", version(source, 1, 1), unsafe)
    (finding,) = report.findings
    assert finding.fix.hunks[0].added == ("    :param rows: What to sort.",)
    assert ("--unsafe-fixes" in (finding.fix.obstacle or "")) != unsafe
    assert result == version(source, 1, 1 + unsafe)


@pytest.mark.parametrize(
    "marked",
    [
        "Packs all files⟦ that are accepted by {@code NAME}⟧.",
        "Finds the egg in `folder`⟦, based on `NAME`⟧.",
        'Makes a new reader⟦ with the specified <see cref="NAME"/>⟧.',
        "Writes |function, line⟦, NAME⟧| to the log.",
        "Errors will be stored in `NAME`.",
        "The file is opened with the given |NAME|.",
        "Finds the centre (row, NAME) first.",
        "Makes a socket with the specified `NAME`, `kind` and `port`.",
    ],
)
def test_a_mention_is_cut_only_where_a_sentence_is_left(marked):
    whole, rest = re.sub("[⟦⟧]", "", marked), re.sub("⟦.*⟧", "", marked)
    assert cuts(Piece(whole, 0), [Piece("NAME", whole.index("NAME"))]) == [rest] * (rest != whole)


@every_language
@pytest.mark.parametrize("unsafe", [False, True])
def test_a_summary_of_other_code_gets_a_whole_new_one_on_request(sample, unsafe, monkeypatch):
    stray, apt = "Opens the socket.", "Adds the tax rate to the price."

    def verdicts(subject, *options):
        first = subject.doc.claims[0]
        return [("stale-claim", Objection(first, first.whole, "", None, SUMMARY))] if first.wording == stray else []

    for module in (judging, generation):
        monkeypatch.setattr(module, "verdicts", verdicts)
    source = sample.file(sample.function(summary=stray)).encode()
    report, result = fixed(apt, sample.path, b"", source, unsafe)
    assert apt in report.findings[0].fix.hunks[0].added[0]
    assert result == (source.replace(stray.encode(), apt.encode()) if unsafe else source)


@pytest.mark.parametrize(
    ("answer", "is_taken"), [("Disables the strict option.", True), ("Enables the strict option.", False)]
)
def test_a_summary_in_a_siblings_manner_is_taken_only_if_it_is_not_the_siblings(answer, is_taken):
    class Imitator:
        def summary(self, code, language, example=None):
            return answer if example and example[1] == "Enables the strict option." else "On its own."

    source = (
        b"/** Enables the strict option. */\nfunction enableStrict() { a = 1; }\nfunction disableStrict() { a = 0; }"
    )
    function = SourceFile("a.js", source, language_for("a.js")).functions[1]
    assert summary_in_its_file(Imitator(), function) == (answer if is_taken else "On its own.")


@every_language
@seeded
@given(
    index=st.integers(0, 2),
    form=st.sampled_from(FORMS[:4]),
    ends=st.sampled_from([["\n"], ["\r\n"], ["\r"]]),
    indent=st.sampled_from(["    ", "\t"]),
)
def test_a_new_entry_gives_the_bytes_that_the_author_would_have_saved(sample, index, form, ends, indent):
    before = (*NAMES[:index], *NAMES[index + 1 :])

    def file(parameters, documented):
        text = sample.file(sample.function(parameters=parameters, documented=documented), sample.other(NAMES))
        for name in before:
            text = "\n".join(line.replace("An amount", "A sum") if name in line else line for line in text.split("\n"))
        return saved(text.replace("    ", indent), form, ends)

    old, mended = file(before, before), file(NAMES, NAMES)
    assert fixed("An amount", sample.path, old, file(NAMES, before))[1] == mended
    assert fixed("An amount", sample.path, old, mended)[0].findings == []


@every_language
@seeded
@given(text=st.lists(st.sampled_from(CLOSERS), min_size=1, max_size=3).map("".join), tail=st.sampled_from(["", " due"]))
def test_no_answer_gets_out_of_its_comment(sample, text, tail):
    old = sample.file(sample.function(parameters=NAMES[:2]), sample.other(NAMES[1:])).encode()
    new = sample.file(sample.function(parameters=NAMES, documented=NAMES[:2]), sample.other(NAMES[1:])).encode()
    report, result = fixed(f"The sum{text}{tail}", sample.path, old, new)
    language = language_for(sample.path)
    (before, _), (after, _) = (SourceFile(sample.path, data, language).functions for data in (new, result))
    assert result.replace(after.doc.written.encode(), b"") == new.replace(before.doc.written.encode(), b"")
    assert fixed(f"The sum{text}{tail}", sample.path, old, result)[1] == result
    assert len(report.findings) == 1


@seeded
@given(
    *[st.lists(st.sampled_from(["a", "bb", "c."]), min_size=least, max_size=6) for least in (1, 0)],
    st.sampled_from([" ", "\n   "]),
)
def test_the_edits_of_a_claim_give_the_answer(old, new, gap):
    piece = Piece(gap.join(old), 7)
    assert edited(piece, edits_to(piece, " ".join(new))) == " ".join(new)
