"""The hook, installed from a git URL by the real pre-commit."""

import json
import os
import re
import shutil
import sys

import pytest
from pre_commit.clientlib import load_manifest

from docchecker_lint.languages import SUFFIXES
from tests.conftest import PROJECT, SOUND, STALE, run, succeed
from tests.test_encoder import AFTER, BEFORE

PRE_COMMIT = [sys.executable, "-m", "pre_commit"]
FINDING = "shop.py:6:9: stale-parameter"


@pytest.fixture(scope="session")
def store(tmp_path_factory):
    """Shared, so that pre-commit builds the hook's environment once."""
    return tmp_path_factory.mktemp("pre-commit")


@pytest.fixture
def hooked(request, repo, published, store, monkeypatch):
    hook = getattr(request, "param", {"id": "docchecker-lint"})
    monkeypatch.setenv("PRE_COMMIT_HOME", str(store))
    source = {"repo": published.root.as_uri(), "rev": published.git("rev-parse", "HEAD")}
    config = {"repos": [{**source, "hooks": [hook]}]}
    repo.commit({".pre-commit-config.yaml": json.dumps(config), "shop.py": SOUND})
    succeed(*PRE_COMMIT, "install", "--install-hooks")
    return repo


def commit(*arguments):
    return run("git", "commit", "--message=Change", *arguments)


def test_the_hook_takes_exactly_the_supported_files():
    hook, fixing_hook = load_manifest(str(PROJECT / ".pre-commit-hooks.yaml"))
    assert fixing_hook["files"] == hook["files"]
    suffixes = [*SUFFIXES, ".PY", ".json", ".css", ".pyc", ".html", ".cp", ".ctsx"]
    assert {suffix.lower() for suffix in suffixes if re.search(hook["files"], f"a{suffix}")} == set(SUFFIXES)


def test_a_stale_commit_is_stopped_until_the_doc_is_mended(hooked):
    hooked.write({"shop.py": STALE})
    done = commit("-a")
    assert (done.returncode, FINDING in done.stderr) == (1, True), done.stderr
    hooked.write({"shop.py": SOUND.replace("tax", "rate")})
    assert commit("-a").returncode == 0


def test_an_installed_hook_needs_no_network(hooked):
    offline = ["unshare", "--net", "--map-root-user"]
    if not shutil.which("unshare") or run(*offline, "true").returncode:
        pytest.skip("needs a network namespace")
    hooked.commit({"store.go": BEFORE})
    hooked.write({"shop.py": STALE, "store.go": AFTER})
    done = run(
        *offline, "git", "commit", "--all", "--message=Change", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    )
    assert FINDING in done.stderr
    assert "onnxruntime" in done.stderr


def test_partial_staging(hooked):
    hooked.stage({"shop.py": STALE})
    hooked.write({"shop.py": SOUND.replace("tax", "rate")})
    assert FINDING in commit().stderr
    hooked.stage({"shop.py": SOUND + "\nLIMIT = 1\n"})
    hooked.write({"shop.py": STALE + "\nLIMIT = 1\n"})
    assert commit().returncode == 0


def test_an_older_mistake_is_found_by_all_files_and_from_ref_but_stops_no_commit(hooked):
    hooked.write({"shop.py": STALE})
    assert commit("-a", "--no-verify").returncode == 0
    assert FINDING in run(*PRE_COMMIT, "run", "--all-files").stdout
    hooked.git("mv", "--", "shop.py", "-shop.py")
    hooked.stage({"-shop.py": STALE + "\nLIMIT = 1\n"})
    assert commit().returncode == 0
    assert FINDING in run(*PRE_COMMIT, "run", "--from-ref", "HEAD~2", "--to-ref", "HEAD").stdout
    assert "Passed" in succeed(*PRE_COMMIT, "run", "--from-ref", "HEAD~1", "--to-ref", "HEAD")


@pytest.mark.parametrize("hooked", [{"id": "docchecker-lint-fix", "args": ["--no-model", "--"]}], indirect=True)
def test_the_fixing_hook_stops_the_commit_and_leaves_the_repair_to_be_staged(hooked):
    hooked.stage({"shop.py": STALE})
    done = commit()
    assert (done.returncode, "1 fixed, none left" in done.stderr) == (1, True), done.stderr
    assert (hooked.root / "shop.py").read_text() == SOUND.replace("tax", "rate")
    assert hooked.git("show", ":shop.py") == STALE.strip()
    assert commit("-a").returncode == 0
