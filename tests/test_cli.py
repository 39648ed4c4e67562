"""The command as users run it."""

import contextlib
import json
import os
import pty
import subprocess
import sys

import pytest

from docchecker_lint import __version__
from docchecker_lint.cli import main
from tests.conftest import COMMAND, SOUND, STALE, lint, run


@pytest.fixture
def stale(repo):
    """A repository with one unstaged change that made a doc comment wrong."""
    repo.commit({"src/shop.py": SOUND})
    repo.write({"src/shop.py": STALE})
    return repo


def status_of(*arguments):
    return main(["--no-model", *arguments])


def imports(*arguments):
    errors = run(sys.executable, "-X", "importtime", "-m", "docchecker_lint", *arguments).stderr
    return {line.rpartition("|")[2].strip() for line in errors.splitlines()}


def on_a_terminal(**variables):
    reader, terminal = pty.openpty()
    subprocess.run(COMMAND, stdout=terminal, env=os.environ | {"TERM": "xterm"} | variables)
    os.close(terminal)
    output = b""
    with contextlib.suppress(OSError):  # how Linux reports the end of a terminal's output
        while chunk := os.read(reader, 65536):
            output += chunk
    os.close(reader)
    return output.decode()


def test_a_stale_doc_exits_1(stale):
    done = lint()
    assert (done.returncode, done.stderr) == (1, "")
    assert done.stdout.startswith("src/shop.py:6:9: stale-parameter: ")
    assert "6 |         tax: The share to add on top.\n  |         ^^^ " in done.stdout
    assert done.stdout.endswith("HEAD with the working tree: 1 documented function checked, nothing skipped.\n")


def test_a_mended_doc_exits_0(stale):
    stale.write({"src/shop.py": SOUND.replace("tax", "rate")})
    done = lint()
    assert (done.returncode, done.stdout[:12]) == (0, "No findings.")


def test_json_is_alone_on_standard_output_and_relative_to_the_current_folder(stale):
    report = json.loads(lint("--format", "json", cwd="src").stdout)
    assert (report["version"], report["checked"], report["skipped"]) == (1, 1, [])
    (finding,) = report["findings"]
    expected = {"path": "shop.py", "line": 6, "column": 9, "function": "total", "rule": "stale-parameter"}
    assert finding.items() >= expected.items()
    edit = {"line": 6, "removed": [STALE.splitlines()[5]], "added": ["        rate: The share to add on top."]}
    assert finding["fix"] == {"edits": [edit], "applied": False, "generated": False, "obstacle": None}


def test_staged_looks_only_at_the_index(stale):
    assert status_of("--staged") == 0
    stale.git("add", ".")
    stale.write({"src/shop.py": SOUND})
    assert (status_of("--staged"), status_of()) == (1, 0)


def test_a_committed_mistake_needs_a_ref_or_an_audit(stale, monkeypatch):
    stale.commit({})
    assert status_of() == status_of("src") == 0
    assert status_of("--from-ref", "HEAD~1") == status_of("--all") == status_of("src/shop.py") == 1
    stale.commit({"src/shop.py": SOUND})
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", "HEAD~2")
    monkeypatch.setenv("PRE_COMMIT_TO_REF", "HEAD~1")
    assert (status_of(), status_of("--staged")) == (1, 0)


def test_a_function_moved_from_a_file_that_was_not_named_is_not_new(repo):
    repo.commit({"old.py": STALE + "".join(f"LIMIT_{number} = {number}\n" for number in range(50)), "new.py": "\n"})
    os.remove("old.py")
    repo.stage({"new.py": STALE})
    assert status_of("new.py") == 0


def test_a_skip_is_named_and_leaves_the_status_alone(repo, capsys):
    repo.write({"huge.py": "#" * 5_000_000, "shop.py": SOUND})
    assert status_of() == 0
    assert capsys.readouterr().out.startswith("huge.py: skipped: larger than 4 MiB\nNo findings.")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--from-ref", "nope"], "no commit 'nope'"),
        (["--to-ref", "HEAD"], "add --from-ref"),
        (["--staged", "--all"], "not allowed with"),
        (["--fix", "--diff"], "not allowed with"),
        (["--diff", "--format", "text"], "leave out --format"),
        (["--format", "xml"], "invalid choice"),
        (["--model", "nope"], "no model folder at 'nope'"),
        (["--model", "src"], "the model in 'src' is damaged"),
        (["no\x1b[2J\n.py"], "no such file or folder: 'no\\x1b[2J\\n.py'"),
    ],
)
def test_bad_input_is_one_line_and_exits_2(stale, capsys, arguments, cause):
    assert main(arguments) == 2
    output, errors = capsys.readouterr()
    assert (output, errors.count("\n")) == ("", 1)
    assert errors.startswith("docchecker-lint: error: ")
    assert cause in errors


@pytest.mark.parametrize(("error", "status"), [(ZeroDivisionError, 2), (KeyboardInterrupt, 130)])
def test_a_crash_or_an_interrupt_never_looks_like_a_finding(stale, monkeypatch, capsys, error, status):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr("docchecker_lint.check.check_files", fail)
    assert status_of() == status
    assert ("Traceback" in capsys.readouterr().err) == (status == 2)


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(("arguments", "status"), [([], 1), (["--help"], 0)])
def test_a_closed_pipe_is_silent(stale, monkeypatch, arguments, status, unbuffered):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *arguments], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (status, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(("redirection", "cause"), [(">/dev/full", "No space left"), (">&-", "output is closed")])
def test_a_report_that_cannot_be_written_exits_2(stale, redirection, cause):
    done = run("sh", "-c", f'"$@" {redirection}', "sh", *COMMAND)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr


def test_colour_only_on_a_terminal_that_wants_it(stale):
    assert "\x1b[1;31mtax\x1b[0m" in on_a_terminal()
    assert on_a_terminal(NO_COLOR="1").replace("\r\n", "\n") == lint().stdout


def test_an_ascii_console(repo):
    repo.write({"税.py": STALE})
    assert lint(env=os.environ | {"PYTHONIOENCODING": "ascii"}).stdout.startswith("\\u7a0e.py:6:9: ")


def test_version():
    assert lint("--version").stdout == f"docchecker-lint {__version__}\n"


def test_a_commit_without_source_files_imports_nothing_heavy(repo):
    repo.write({"notes.txt": "Hello"})
    loaded = imports()
    assert "docchecker_lint.cli" in loaded
    assert not loaded & {"docchecker_lint.check", "tree_sitter", "rich", "numpy", "json", "dataclasses", "shutil"}


def test_the_rules_alone_import_no_model_and_a_pipe_no_rich(stale):
    loaded = imports("--no-model")
    assert "tree_sitter" in loaded
    assert not loaded & {"onnxruntime", "numpy", "tokenizers", "torch", "rich"}


def test_no_fix_code_is_imported_without_a_finding(stale):
    assert "docchecker_lint.fix" in imports("--no-model")
    stale.write({"src/shop.py": SOUND.replace("tax", "rate")})
    assert "docchecker_lint.fix" not in imports("--no-model", "--fix")


def test_text_and_errors_are_no_commands_under_github_actions(repo, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    repo.write({"::error::a.py": STALE.replace("The share", "##[error]The share")})
    for log in (lint().stdout, lint("##[error].py").stderr):
        assert "##\\x5berror]" in log
        assert "##[" not in log
        assert not any(line.lstrip().startswith("::") for line in log.splitlines())
