"""`--format github`: annotations and the job summary."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from docchecker_lint.finding import Cause, Excerpt, Finding, Fix, Hunk, Report, Skip
from docchecker_lint.output import github
from docchecker_lint.output.job_summary import MAX_BYTES, append_summary
from docchecker_lint.output.workflow_log import inert
from tests.action_runner import commands
from tests.conftest import SOUND, STALE, lint

SYNTAX = ["::", "##[", "warning", "]", "\n", "\r", "\x85", " ", "\t", "%0A", ",", "```", "<b>", "\x1b", "\udce9", "é"]
awkward_text = st.lists(st.sampled_from(SYNTAX), min_size=1, max_size=8).map("".join)


@pytest.fixture(autouse=True, scope="module")
def _outside_a_workflow():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("GITHUB_STEP_SUMMARY", raising=False)
        yield


def report_of(text, findings=1):
    words = Excerpt(3, 1, 2, text)
    fix = Fix((Hunk(3, (text,), (text + "!",)),), obstacle=text)
    finding = Finding(f"{text}.py", text, "stale-name", text, 0.9, words, Cause(words, text, False), fix)
    return Report(1, [finding] * findings, [Skip(f"{text}.c", text)])


def blocks(markdown):
    return [(token.info, token.content) for token in MarkdownIt().parse(markdown) if token.type == "fence"]


def test_a_finding_is_an_annotation_on_its_words_from_the_top_of_the_repository(repo):
    repo.commit({"src/a, 100%: é.py": SOUND})
    repo.write({"src/a, 100%: é.py": STALE, "src/binary.c": b"\0"})
    done = lint("--format", "github", cwd=repo.root / "src")
    finding, skip = commands(done.stdout)
    assert (done.returncode, finding.name) == (1, "error")
    assert finding.properties == {
        "file": "src/a, 100%: é.py",
        "line": "6",
        "endLine": "6",
        "col": "9",
        "endColumn": "12",
        "title": "docchecker-lint (stale-parameter)",
    }
    assert finding.message.startswith("src/a, 100%: é.py:6:9: stale-parameter: parameter `tax` was renamed to `rate`\n")
    assert finding.message.endswith("+         rate: The share to add on top.")
    assert (skip.name, skip.properties["file"]) == ("notice", "src/binary.c")
    assert done.stdout.splitlines()[-1].startswith("1 finding, 1 fixable")


def test_the_summary_has_every_finding_with_its_diff(repo, tmp_path, monkeypatch):
    summary = tmp_path / "summary.md"
    summary.write_text("Earlier text")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
    names = [f"{number}.py" for number in range(12)]  # more than GitHub annotates
    repo.commit(dict.fromkeys(names, SOUND))
    repo.write(dict.fromkeys(names, STALE))
    lint("--format", "github")
    (_, closing_line), *rest = blocks(summary.read_text())
    assert summary.read_text().startswith("Earlier text\n## ")
    assert closing_line.startswith("12 findings, 12 fixable")
    assert [content.partition(":")[0] for _, content in rest[::2]] == sorted(names)
    diff = "@@ line 6 @@ fix\n-        tax: The share to add on top.\n+        rate: The share to add on top.\n"
    assert rest[1::2] == [("diff", diff)] * 12


def test_a_file_that_cannot_be_written_is_named(repo, monkeypatch):
    monkeypatch.setenv("DOCCHECKER_SARIF_FILE", str(repo.root))
    done = lint("--format", "github")
    assert (done.returncode, done.stdout) == (2, "")
    assert f"cannot write '{repo.root}'" in done.stderr


@settings(max_examples=60, deadline=None, derandomize=True)
@given(awkward_text)
def test_source_text_is_never_a_command(text):
    log = io.StringIO()
    github.write(report_of(text), text, log)
    finding, skip = commands(log.getvalue())
    assert (finding.name, skip.name) == ("error", "notice")
    assert list(finding.properties) == ["file", "line", "endLine", "col", "endColumn", "title"]
    assert [line.isprintable() for line in log.getvalue().splitlines()] == [True] * 3
    assert commands(inert(text)) == []


@settings(max_examples=60, deadline=None, derandomize=True)
@given(text=awkward_text)
def test_source_text_is_never_markup(tmp_path_factory, text):
    summary = tmp_path_factory.mktemp("summary") / "summary.md"
    append_summary(report_of(text), text, summary)
    kinds = [token.type for token in MarkdownIt().parse(summary.read_text())]
    assert kinds == ["heading_open", "inline", "heading_close", "fence", "fence", "fence", "hr", "fence"]


@pytest.mark.parametrize(("room", "is_complete"), [(9000, True), (2000, False)])
def test_a_summary_stays_within_the_limit_and_says_what_it_left_out(tmp_path, room, is_complete):
    summary = tmp_path / "summary.md"
    summary.write_text(" " * (MAX_BYTES - room))
    append_summary(report_of("é````", findings=100), "Compared", summary)
    assert summary.stat().st_size <= MAX_BYTES
    assert "limit of 1 MiB" in summary.read_text()
    *listed, last = blocks(summary.read_text())[-1][1].splitlines()
    assert last == ("é````.c: skipped: é````" if is_complete else f"... and {101 - len(listed)} more")
    assert len(listed) > 40
