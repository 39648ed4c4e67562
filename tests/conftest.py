"""Real git repositories, and an environment in which the developer's own settings play no part."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).parent.parent
# Rules only, so that retraining cannot move these tests. Those of the hook and the wheel run the shipped model.
COMMAND = [sys.executable, "-m", "docchecker_lint", "--no-model"]

SOUND = '''\
def total(prices, tax):
    """Add up the prices.

    Args:
        prices: What each item costs.
        tax: The share to add on top.
    """
    return sum(prices) * (1 + tax)
'''
STALE = SOUND.replace("tax)", "rate)")  # line 6 still documents `tax`


def run(*command, **options):
    return subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", timeout=600, **options)


def succeed(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


def lint(*arguments, **options):
    return run(*COMMAND, *arguments, **options)


class Repo:
    def __init__(self, root):
        self.root = root

    @classmethod
    def create(cls, root, *options):
        succeed("git", "init", "--initial-branch=main", *options, root)
        return cls(root)

    def git(self, *arguments):
        return succeed("git", *arguments, cwd=self.root)

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)

    def stage(self, files):
        self.write(files)
        self.git("add", "--all")

    def commit(self, files):
        self.stage(files)
        self.git("commit", "--allow-empty", "--message=Change")
        return self.git("rev-parse", "HEAD")


@pytest.fixture(scope="session", autouse=True)
def _clean_environment():
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("GIT_", "GITHEAD_", "PRE_COMMIT", "NO_COLOR")) and not name.startswith("GIT_SSL"):
                patch.delenv(name)
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        for role in ("AUTHOR", "COMMITTER"):
            patch.setenv(f"GIT_{role}_NAME", "Test")
            patch.setenv(f"GIT_{role}_EMAIL", "test@example.invalid")
        yield


@pytest.fixture
def repo(tmp_path, monkeypatch):
    """An empty repository, which is also the current folder."""
    created = Repo.create(tmp_path / "repo")
    monkeypatch.chdir(created.root)
    return created


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """This project as it would be cloned, uncommitted edits included."""
    copy = Repo.create(tmp_path_factory.mktemp("published"))
    for name in Repo(PROJECT).git("ls-files", "--cached", "--others", "--exclude-standard").splitlines():
        if (PROJECT / name).is_file():
            (copy.root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, copy.root / name)
    copy.commit({})
    return copy
