"""Input past each stated limit, and streams and processes that fail, under a cap on memory and processor time."""

import json
import os
import subprocess
import sys

import pytest

from docchecker_lint import cli
from docchecker_lint.errors import CannotCheckError
from docchecker_lint.workers import worker_pool
from tests.conftest import COMMAND, SOUND, STALE, run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs ulimit and /dev/full")
CAPPED = ["sh", "-c", 'ulimit -v 600000 && ulimit -t 60 && exec "$@"', "sh", *COMMAND]


def sparse(path):
    with path.open("wb") as file:
        file.truncate(8 * 2**30)


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("size.py", None, "larger than 4 MiB"),
        ("nesting.js", "/** Nests. */ function f() {" * 20_000 + "}" * 20_000, "nested more than 400 levels"),
        ("doc.py", 'def f():\n    """' + "word " * 700_000 + '"""\n', "more than 100,000 bytes"),
        ("function.py", 'def f():\n    """Lists."""\n    return [' + "1," * 300_000 + "]\n", "more than 500,000 nodes"),
    ],
    ids=["size", "nesting", "doc", "function"],
)
def test_past_a_limit_is_a_named_skip_and_the_rest_is_checked(repo, name, content, reason):
    repo.commit({"shop.py": SOUND})
    repo.write({"shop.py": STALE, name: content or ""})
    if content is None:
        sparse(repo.root / name)
    report = json.loads(run(*CAPPED, "--format", "json").stdout)
    (skip,) = report["skipped"]
    assert (skip["path"], reason in skip["reason"]) == (name, True)
    assert [finding["path"] for finding in report["findings"]] == ["shop.py"]


def test_a_lack_of_memory_is_one_line_and_status_2(monkeypatch, capsys):
    monkeypatch.setattr(cli, "_run", lambda _: bytes(2**62))
    assert cli.main([]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "out of memory" in line


def test_a_worker_that_dies_is_a_clear_error():
    with pytest.raises(CannotCheckError, match="fewer --jobs"), worker_pool(1) as pool:
        pool.submit(os._exit, 1).result()


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
@pytest.mark.parametrize("program", ["docchecker_lint", "docchecker_lint.toolbox"])
def test_an_error_that_cannot_be_written_keeps_its_status(repo, program, redirection):
    command = [sys.executable, "-m", program, "filter", "absent.jsonl", "out.jsonl"]
    done = run("sh", "-c", f'exec "$@" {redirection}', "sh", *command)
    assert (done.returncode, done.stdout) == (2, "")


def test_a_closed_pipe_is_silent_in_the_toolbox_too(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "docchecker_lint.toolbox", "--help"]
    with open(writer, "wb") as pipe:
        done = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")
