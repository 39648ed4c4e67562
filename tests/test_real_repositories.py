"""States and settings of git that people really have, through the whole command."""

import os
import signal
import sys

import pytest

from docchecker_lint.cli import main
from docchecker_lint.errors import CannotCheckError
from docchecker_lint.source.git import BlobReader
from tests.command import report, reported
from tests.conftest import SOUND, STALE, run

POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize 200\n"


@pytest.mark.parametrize("arguments", [[], ["--staged"]])
def test_a_file_in_lfs_is_a_named_skip(repo, arguments):
    repo.commit({"shop.py": POINTER.format("a" * 64)})
    repo.stage({"shop.py": POINTER.format("b" * 64)})
    repo.write({"shop.py": STALE})  # as a checkout leaves it
    assert report(*arguments)["skipped"] == [{"path": "shop.py", "reason": "stored in Git LFS"}]


@pytest.mark.parametrize(
    ("attribute", "save"),
    [
        ("text eol=crlf", lambda text: text.replace("\n", "\r\n").encode()),
        ("working-tree-encoding=UTF-16", lambda text: text.encode("utf-16")),
        ("-diff", str.encode),
    ],
)
@pytest.mark.parametrize("arguments", [[], ["--staged"]])
def test_a_file_that_git_converts_is_fixed_as_it_is_saved(repo, attribute, save, arguments):
    repo.commit({".gitattributes": f"*.py {attribute}\n", "shop.py": save(SOUND)})
    repo.stage({"shop.py": save(STALE)})
    assert reported("line", "--fix", *arguments) == [6]
    assert (repo.root / "shop.py").read_bytes() == save(SOUND.replace("tax", "rate"))


def test_a_rebase_that_stopped_at_a_conflict(repo):
    repo.commit({"shop.py": SOUND})
    repo.git("branch", "topic")
    repo.commit({"shop.py": SOUND.replace("1 +", "2 +")})
    repo.git("switch", "topic")
    repo.commit({"shop.py": SOUND.replace("1 +", "3 +")})
    assert run("git", "rebase", "main").returncode == 1
    assert report()["skipped"][0]["reason"] == "`total` at line 1 does not parse"
    assert [skip["reason"] for skip in report("--staged")["skipped"]] == ["has an unresolved conflict"]
    repo.stage({"shop.py": STALE})
    assert reported("line") == reported("line", "--staged") == [6]


def test_a_file_that_is_only_intended_to_be_added(repo):
    repo.commit({})
    repo.write({"shop.py": STALE})
    repo.git("add", "--intent-to-add", "shop.py")
    assert (report("--staged")["checked"], report()["checked"]) == (0, 1)


def test_git_that_ended_while_reading_objects(repo):
    repo.commit({"shop.py": SOUND})
    blob, reader = repo.git("rev-parse", "HEAD:shop.py"), BlobReader()
    assert reader.read(blob, 1000) == SOUND.encode()
    reader._process.kill()
    reader._process.wait()
    with pytest.raises(CannotCheckError, match="cannot read object"):
        reader.read(blob, 1000)
    reader.close()


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("step", ["fsync", "chmod", "replace"])
def test_ctrl_c_during_a_fix_leaves_the_file_whole_and_nothing_beside_it(repo, monkeypatch, request, step):
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job ignores it
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    repo.commit({"shop.py": SOUND})
    repo.write({"shop.py": STALE})
    monkeypatch.setattr(os, step, lambda *_: signal.raise_signal(signal.SIGINT))
    assert main(["--fix", "--no-model"]) == 130
    assert (repo.root / "shop.py").read_text() == STALE
    assert sorted(os.listdir()) == [".git", "shop.py"]
