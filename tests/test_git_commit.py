"""`--staged` in a plain git hook, where git decides which index the command sees."""

import shlex

import pytest

from tests.conftest import COMMAND, SOUND, STALE, Repo, run


@pytest.fixture(autouse=True)
def _hook(repo):
    repo.commit({"src/shop.py": SOUND, "src/other.py": "a = 1\n"})
    repo.write({".git/hooks/pre-commit": f"#!/bin/sh\ncd src && exec {shlex.join(COMMAND)} --staged\n"})
    (repo.root / ".git/hooks/pre-commit").chmod(0o755)


def is_stopped(repo, *arguments):
    done = run("git", "commit", "--message=Change", *arguments, cwd=repo.root)
    assert ("shop.py:6:9: stale-parameter" if done.returncode else "No findings") in done.stderr
    return bool(done.returncode)


@pytest.mark.parametrize(("argument", "stopped"), [("-a", True), ("src/shop.py", True), ("src/other.py", False)])
def test_a_commit_that_stages_for_itself(repo, argument, stopped):
    repo.write({"src/shop.py": STALE, "src/other.py": "a = 2\n"})
    assert is_stopped(repo, argument) == stopped


def test_a_staged_file_that_the_commit_leaves_out(repo):
    repo.stage({"src/shop.py": STALE, "src/other.py": "a = 2\n"})
    assert not is_stopped(repo, "src/other.py")
    assert is_stopped(repo)


def test_a_linked_worktree(repo, tmp_path):
    repo.git("worktree", "add", "../linked")
    linked = Repo(tmp_path / "linked")
    linked.write({"src/shop.py": STALE})
    assert is_stopped(linked, "-a")


def test_a_merge_is_not_blamed_for_the_other_branch(repo):
    repo.git("switch", "--create", "topic")
    repo.stage({"src/shop.py": STALE})
    repo.git("commit", "--no-verify", "--message=Rename")
    repo.git("switch", "main")
    repo.commit({"src/shop.py": SOUND + "\n\nLIMIT = 1\n" * 3})
    run("git", "merge", "--no-commit", "topic")
    repo.stage({"src/shop.py": STALE + "\n\nLIMIT = 1\n" * 3})
    assert not is_stopped(repo)


def test_nor_is_one_that_needs_no_resolution(repo):
    repo.git("switch", "--create", "topic")
    repo.stage({"src/shop.py": STALE})
    repo.git("commit", "--no-verify", "--message=Rename")
    repo.git("switch", "main")
    repo.commit({"src/other.py": "a = 2\n"})
    (repo.root / ".git/hooks/pre-commit").rename(repo.root / ".git/hooks/pre-merge-commit")
    done = run("git", "merge", "--no-edit", "topic")
    assert (done.returncode, "No findings" in done.stderr) == (0, True), done.stderr
