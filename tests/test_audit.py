"""The audit, on real histories."""

import contextlib
import os
import pty
import subprocess
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docchecker_lint.audit import past, running
from docchecker_lint.audit.excuses import is_excused
from docchecker_lint.finding import UNCOMMITTED
from docchecker_lint.judging import subjects_of
from docchecker_lint.languages import language_for
from docchecker_lint.rules.rule import Objection
from docchecker_lint.source.changes import compare_versions
from docchecker_lint.source.file import SourceFile
from docchecker_lint.source.history import Version
from docchecker_lint.source.versions import FileVersions
from tests.command import report, reported
from tests.conftest import COMMAND, SOUND, STALE, Repo, lint

# The code alone does not show that this doc is stale.
CAUTIOUS = '''\
def load(name):
    """Read a record.

    Args:
        name: Which one.

    Raises:
        ValueError: If the name is empty.
    """
    if not name:
        raise ValueError(name)
    return STORE[name]
'''
CHANGED = CAUTIOUS.replace("raise ValueError", "raise TypeError")
FILLER = "".join(f"LIMIT_{number} = {number}\n" for number in range(20))


def blamed(*arguments):
    return [commit and commit["id"] for commit in reported("commit", *(arguments or ["--all"]))]


def test_it_names_the_commit_that_made_a_doc_stale(repo):
    repo.commit({"a.py": CAUTIOUS})
    repo.commit({"a.py": CAUTIOUS.replace("STORE", "RECORDS")})
    repo.stage({"a.py": CHANGED.replace("STORE", "RECORDS")})
    repo.git("commit", "--date=2020-02-03T12:00", "--message=Refuse \x1b[2J names\n\nWhy.")
    culprit = repo.git("rev-parse", "HEAD")
    repo.commit({"a.py": CHANGED + FILLER})
    commit = {"id": culprit, "date": "2020-02-03", "subject": "Refuse \x1b[2J names"}
    assert reported("commit", "--all") == reported("commit", "a.py") == [commit]
    output = lint("--all").stdout
    assert f"  = stale since {culprit[:10]} (2020-02-03): Refuse \\x1b[2J names\n" in output
    assert "Audited 1 file whole, with history: 1 documented function checked" in output
    assert blamed("--all", "--no-history") == []


def test_a_removed_line_is_shown_as_the_commit_found_it(repo):
    repo.commit({"a.py": CAUTIOUS})
    repo.commit({"a.py": FILLER + CAUTIOUS})
    culprit = repo.commit({"a.py": CAUTIOUS.replace("    if not name:\n        raise ValueError(name)\n", "")})
    assert f"= before {culprit[:10]}:\n31 -         raise ValueError(name)" in lint("--all").stdout


@pytest.mark.parametrize(
    "edit",
    [
        lambda source: source.replace("Read a record", "Fetch an entry"),
        lambda source: source.replace("If the name is", "if the\n            name is"),
        lambda source: "class Store:\n" + "".join(f"    {line}" for line in source.splitlines(True)),
        lambda source: source.replace("def load", "def load_record"),
        lambda source: source.replace("\n", "\r\n"),
        lambda source: source + CAUTIOUS.replace("load", "peek"),
    ],
)
def test_a_claim_keeps_its_age_through_other_edits(repo, edit):
    repo.commit({"a.py": CAUTIOUS})
    culprit = repo.commit({"a.py": CHANGED})
    repo.commit({"a.py": edit(CHANGED)})
    assert blamed() == [culprit]


def test_a_body_that_only_lost_its_end_has_changed(repo):
    short = CAUTIOUS.partition("    if not")[0] + "    if name:\n        return STORE[name]\n"
    repo.commit({"a.py": short + "\n    raise ValueError(name)\n"})
    culprit = repo.commit({"a.py": short})
    assert blamed() == [culprit]


def test_each_claim_has_its_own_age(repo):
    repo.commit({"a.py": CAUTIOUS})
    first = repo.commit({"a.py": CHANGED})
    with_default = CHANGED.replace("load(name)", "load(name, tries=3)").replace(
        "one.", "one.\n        tries: Default 3."
    )
    repo.commit({"a.py": with_default})
    second = repo.commit({"a.py": with_default.replace("=3", "=4")})
    assert blamed() == [second, first]


def test_what_was_mended_or_reverted_is_not_reported(repo):
    repo.commit({"a.py": CAUTIOUS, "b.py": CAUTIOUS})
    repo.commit({"a.py": CHANGED, "b.py": CHANGED})
    repo.commit({"a.py": CAUTIOUS, "b.py": CAUTIOUS.replace("ValueError", "TypeError")})
    assert blamed() == []


def test_names_that_line_up_only_across_many_commits_are_not_reported(repo):
    source = 'def wait():\n    """Give up after 30 seconds."""\n    return poll({})\n'
    for argument in ("30", "budget()", "8"):
        repo.commit({"a.py": source.format(argument)})
    assert (len(blamed("--from-ref", "HEAD~2")), blamed()) == (1, [])


def test_a_doc_that_was_wrong_from_the_start_has_no_commit(repo):
    repo.commit({"a.py": STALE})
    repo.commit({"a.py": STALE.replace("sum(", "fsum(")})
    assert blamed() == blamed("--all", "--no-history") == [None]


@pytest.mark.parametrize(("written", "expected"), [("version", True), ("*version*", False)])
def test_plain_english_outlives_a_parameter_of_that_name(written, expected):
    source = f'def find({{0}}):\n    """Look it up by {written}."""\n    return index[{{0}}]'
    ((older, function),) = compare_versions(
        FileVersions("a.py", source.format("version").encode(), source.format("constraint").encode())
    ).pairs
    (change,) = subjects_of(older, function, function.doc)
    (claim,) = change.claims
    start = claim.whole.text.index("version")
    doubt = Objection(claim, claim.whole.cut(start, start + len("version")), "", None, "version")
    assert is_excused(change, "stale-claim", doubt) is expected


@pytest.mark.parametrize("object_format", ["sha1", "sha256"])
def test_it_follows_renames_from_any_folder(tmp_path, monkeypatch, object_format):
    repo = Repo.create(tmp_path, f"--object-format={object_format}")
    repo.commit({"old/:a b.py": CAUTIOUS + FILLER})
    repo.git("mv", "old", "newer")
    culprit = repo.commit({"newer/:a b.py": CHANGED + FILLER})
    repo.git("mv", "newer/:a b.py", "newer/税.py")
    repo.commit({})
    monkeypatch.chdir(tmp_path / "newer")
    assert blamed() == blamed("税.py") == [culprit]
    repo.git("mv", "newer/税.py", "newer/staged.py")
    assert blamed() == [culprit]


@pytest.mark.parametrize("is_written_on_the_branch", [False, True])
def test_it_looks_into_a_merged_branch(repo, is_written_on_the_branch):
    repo.commit({"a.py": FILLER + ("" if is_written_on_the_branch else CAUTIOUS)})
    repo.git("switch", "--create", "topic")
    repo.commit({"a.py": FILLER + CAUTIOUS})
    culprit = repo.commit({"a.py": FILLER + CHANGED})
    repo.git("switch", "main")
    repo.commit({"a.py": "import os\n" + (repo.root / "a.py").read_text()})
    repo.git("merge", "--no-commit", "topic")
    assert blamed() == [culprit]
    repo.commit({})
    assert blamed() == [culprit]


def test_an_uncommitted_change(repo):
    repo.stage({"a.py": CAUTIOUS, "b.py": STALE})
    assert blamed() == [None]
    repo.commit({"b.py": SOUND})
    repo.write({"a.py": CHANGED})
    assert reported("commit", "--all") == [{"id": None, "date": None, "subject": None}]
    assert "= stale since the uncommitted change\n" in lint("--all").stdout


def test_a_named_file_has_the_history_of_the_ref(repo):
    repo.commit({"a.py": CAUTIOUS})
    culprit = repo.commit({"a.py": CHANGED})
    repo.git("checkout", "--orphan", "unrelated")
    repo.commit({})
    assert (blamed("--from-ref", "main", "--to-ref", "main", "a.py"), blamed()) == ([culprit], [])


@pytest.mark.parametrize(("depth", "is_found"), [(1, False), (2, True)])
def test_a_shallow_clone_says_so(repo, tmp_path, monkeypatch, depth, is_found):
    repo.commit({"a.py": CAUTIOUS})
    culprit = repo.commit({"a.py": CHANGED})
    repo.git("clone", f"--depth={depth}", repo.root.as_uri(), tmp_path / "clone")
    monkeypatch.chdir(tmp_path / "clone")
    assert blamed() == [culprit] * is_found
    assert report("--all")["compared"] == "Audited 1 file whole, with the history of a shallow clone"


def test_a_tree_without_history(tmp_path, monkeypatch):
    Repo(tmp_path).write({"a.py": STALE})
    monkeypatch.chdir(tmp_path)
    assert (blamed("."), report(".")["compared"]) == ([None], "Audited 1 file whole")


def test_a_version_that_cannot_be_read_ends_the_history(repo):
    for content in (b"\0", CAUTIOUS):
        repo.commit({"a.py": content})
    culprit = repo.commit({"a.py": CHANGED})
    assert blamed() == [culprit]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_fixes_and_settings_in_one_process_or_several(repo, monkeypatch, jobs):
    monkeypatch.setattr(running, "_LEAST_BYTES_FOR_A_PROCESS", 1)
    repo.commit({"a.py": CAUTIOUS, "b.py": SOUND, "quiet/c.py": SOUND})
    repo.commit({"a.py": CHANGED, "b.py": STALE, "quiet/c.py": STALE})
    repo.write({"quiet/.docchecker-lint.toml": 'ignore = ["stale-parameter"]'})
    assert [fix["applied"] for fix in reported("fix", "--all", "--fix", "--jobs", jobs)] == [True, True]
    assert (repo.root / "a.py").read_text() == CAUTIOUS.replace("ValueError", "TypeError")
    assert (repo.root / "b.py").read_text() == SOUND.replace("tax", "rate")
    assert blamed() == []


def test_old_versions_are_parsed_once_and_only_if_code_is_newer_than_its_doc(repo, monkeypatch):
    parsed = Counter()
    monkeypatch.setattr(past, "SourceFile", lambda *given: parsed.update([given[1]]) or SourceFile(*given))
    for number in range(8):
        repo.commit({"a.py": f"{CAUTIOUS}{SOUND}VERSION = {number}\n"})
    assert (blamed(), parsed) == ([], {})
    culprit = repo.commit({"a.py": CHANGED + STALE})
    assert (blamed(), list(parsed.values())) == ([culprit, culprit], [1, 1, 1])  # the first, and around the culprit


def test_a_progress_bar_only_on_a_terminal(repo):
    repo.commit({"a.py": SOUND})
    assert lint("--all").stderr == ""
    reader, terminal = pty.openpty()
    done = subprocess.run(
        [*COMMAND, "--all"], stdout=subprocess.PIPE, stderr=terminal, env=os.environ | {"TERM": "xterm"}
    )
    os.close(terminal)
    shown = b""
    with contextlib.suppress(OSError), open(reader, "rb", buffering=0) as screen:
        while chunk := screen.read(65536):
            shown += chunk
    assert (b"Auditing" in shown, b"1/1" in shown, done.stdout[:12]) == (True, True, b"No findings.")


@settings(derandomize=True, max_examples=50)
@given(st.data(), st.integers(1, 12))
def test_the_search_ends_where_a_thing_is_true_and_in_no_parent(data, size):
    later = [st.lists(st.integers(i + 1, size - 1), max_size=3, unique=True) for i in range(size - 1)]
    history = [Version(UNCOMMITTED, "", tuple(data.draw(parents))) for parents in [*later, st.just([])]]
    facts = data.draw(st.lists(st.frozensets(st.integers(0, size)).map(lambda places: places | {0}), max_size=4))
    searched = past.Past(SourceFile("a.py", b"", language_for("a.py")), history, None)
    found = searched.earliest(facts, lambda version, sought: {fact for fact in sought if version in fact})
    assert found.keys() == set(facts)
    assert all(version in fact and fact.isdisjoint(history[version].parents) for fact, version in found.items())
