"""The package as users install it: outside the checkout, and without torch."""

import sys
import zipfile

import pytest

from tests.conftest import PROJECT, SOUND, STALE, run, succeed


@pytest.fixture(scope="module")
def wheel(published, tmp_path_factory):
    dist = tmp_path_factory.mktemp("dist")
    succeed(sys.executable, "-m", "build", "--outdir", dist, published.root)  # by way of the source archive
    (built,) = dist.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def programs(wheel, tmp_path_factory):
    """The programs of a new environment that holds the wheel and its dependencies, and nothing else."""
    folder = tmp_path_factory.mktemp("venv") / "bin"
    succeed(sys.executable, "-m", "venv", "--without-pip", folder.parent)
    pip(folder, "install", "--no-compile", wheel)
    return folder


def pip(programs, *arguments):
    return succeed(sys.executable, "-m", "pip", "--python", programs / "python", *arguments)


def assert_finds_a_stale_doc(programs, repo):
    repo.commit({"shop.py": SOUND})
    repo.write({"shop.py": STALE})
    done = run(programs / "docchecker-lint")
    assert (done.returncode, done.stderr) == (1, "")
    assert done.stdout.startswith("shop.py:6:9: stale-parameter")


def test_the_archives_pass_twine_check(wheel):
    output = succeed(sys.executable, "-m", "twine", "--no-color", "check", "--strict", *wheel.parent.iterdir())
    assert output.count("PASSED") == 2


def test_the_wheel_holds_the_whole_package_and_nothing_else(wheel, published):
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert packed == set(published.git("ls-files", "docchecker_lint").splitlines())


def test_the_base_install_has_no_torch(programs, repo):
    assert "No module named 'torch'" in run(programs / "python", "-c", "import torch").stderr


def test_installed_from_the_wheel(programs, repo):
    assert str(PROJECT / "docchecker_lint") not in succeed(
        programs / "python", "-c", "import docchecker_lint; print(docchecker_lint.__file__)"
    )
    assert_finds_a_stale_doc(programs, repo)


def test_installed_from_a_git_url(programs, published, repo):
    pip(programs, "install", "--force-reinstall", "--no-deps", f"git+{published.root.as_uri()}")
    assert "git+file:" in pip(programs, "freeze")
    assert_finds_a_stale_doc(programs, repo)
