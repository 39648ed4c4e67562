"""`--fix` and `--diff` on real repositories and files."""

import errno
import os
import subprocess

import pytest

from docchecker_lint.cli import main
from docchecker_lint.fix import working_tree
from docchecker_lint.source.selection import Selection
from tests.conftest import COMMAND, SOUND, STALE, lint

MENDED = SOUND.replace("tax", "rate")
WRONG_DEFAULT = 'def f(a=3):\n    """Go.\n\n    :param a: Defaults to 5.\n    """\n    return a\n'


@pytest.fixture
def shop(repo):
    repo.commit({"shop.py": SOUND})
    repo.write({"shop.py": STALE})
    return repo.root / "shop.py"


def fix(*arguments):
    return main(["--no-model", "--fix", *arguments])


def test_a_fix_exits_1_keeps_the_mode_and_the_index_and_is_final(repo, shop, capsys):
    shop.chmod(0o751)
    index = (repo.root / ".git/index").read_bytes()
    assert fix() == 1
    assert "1 finding, 1 fixed, none left." in capsys.readouterr().out
    assert fix() == 0
    assert (shop.read_text(), shop.stat().st_mode & 0o777) == (MENDED, 0o751)
    assert (repo.root / ".git/index").read_bytes() == index


@pytest.mark.parametrize("is_committed", [False, True])
def test_another_version_is_fixed_only_where_the_working_tree_has_the_same_function(repo, shop, capsys, is_committed):
    (repo.commit if is_committed else repo.stage)({})
    arguments = ["--from-ref", "HEAD~", "--to-ref", "HEAD"] if is_committed else ["--staged"]
    edited = STALE.replace("1 +", "2 +")
    shop.write_text(edited)
    assert (fix(*arguments), shop.read_text()) == (1, edited)
    assert "not the one checked" in capsys.readouterr().out
    shop.write_text("import os\n\n\n" + STALE)
    assert (fix(*arguments), shop.read_text()) == (1, "import os\n\n\n" + MENDED)
    assert repo.git("show", ":shop.py") == STALE.strip()
    shop.unlink()
    assert (fix(*arguments), shop.exists()) == (1, False)


@pytest.mark.parametrize("name", ["src/shop.py", 'src/a "b" 税.py'])
@pytest.mark.parametrize(("end", "codec"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16")])
def test_git_applies_the_patch(repo, name, end, codec):
    def saved(text):
        return text.strip().replace("\n", end).encode(codec)

    repo.commit({name: saved(SOUND)})
    repo.write({name: saved(STALE)})
    done = subprocess.run([*COMMAND, "--diff"], capture_output=True, cwd="src")
    assert (done.returncode, (repo.root / name).read_bytes()) == (1, saved(STALE))
    assert b"1 fixable" in done.stderr
    subprocess.run(["git", "apply"], input=done.stdout, check=True, cwd="src")
    assert (repo.root / name).read_bytes() == saved(MENDED)


def test_a_clean_run_prints_an_empty_patch(repo):
    repo.write({"shop.py": SOUND})
    done = lint("--diff")
    assert (done.returncode, done.stdout) == (0, "")


def test_a_read_only_file_is_left_alone(shop, capsys):
    shop.chmod(0o444)
    assert (fix(), shop.read_text()) == (1, STALE)
    assert "not fixed (the file is read-only)" in capsys.readouterr().out


def test_a_full_disk_leaves_the_file_whole_and_nothing_beside_it(repo, shop, monkeypatch, capsys):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    assert (fix(), shop.read_text(), sorted(os.listdir())) == (1, STALE, [".git", "shop.py"])
    assert "No space left" in capsys.readouterr().out


@pytest.mark.parametrize(("owner", "step"), [(Selection, "read_from_disk"), (working_tree, "fixed_bytes")])
def test_a_file_saved_meanwhile_is_left_alone(shop, monkeypatch, capsys, owner, step):
    original = getattr(owner, step)

    def after_a_save(*arguments):
        shop.write_text(STALE + "LIMIT = 1\n")
        return original(*arguments)

    monkeypatch.setattr(owner, step, after_a_save)
    assert (fix(), shop.read_text()) == (1, STALE + "LIMIT = 1\n")
    assert "changed after it was read" in capsys.readouterr().out


def test_a_file_outside_is_fixed_by_its_own_name_but_not_through_a_link(repo, tmp_path):
    outside = tmp_path / "outside" / "a.py"
    outside.parent.mkdir()
    outside.write_text(WRONG_DEFAULT)
    os.symlink(outside, "link.py")
    os.symlink(outside.parent, "folder")
    assert (fix("link.py"), fix("folder/a.py"), outside.read_text()) == (1, 1, WRONG_DEFAULT)
    assert (fix("../outside/a.py"), outside.read_text()) == (1, WRONG_DEFAULT.replace("5", "3"))


def test_a_link_within_the_repository_stays_a_link(shop):
    os.symlink("shop.py", "link.py")
    assert (fix("link.py"), shop.read_text(), os.path.islink("link.py")) == (1, MENDED, True)
