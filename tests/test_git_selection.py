"""Which versions of which files each kind of call selects, on real repositories."""

import os
import sys

import pytest

from docchecker_lint.errors import CannotCheckError
from docchecker_lint.finding import Skip
from docchecker_lint.source.selection import Request, Selection
from docchecker_lint.source.versions import MAX_FILE_BYTES
from tests.conftest import Repo, run

OLD, NEW, OTHER = (b"a = 1\nb = 2\nc = 3\nd = 4\n" + end for end in (b"old = 5\n", b"new = 5\n", b"other = 5\n"))
UNRELATED = b"import os\n"
HUGE = b"#" * (MAX_FILE_BYTES + 1)


def select(*paths, **options):
    with Selection(Request(paths, **options)) as selection:
        files = {file.path: (file.old, file.new, *file.merged) for file in selection.files()}
    return files, selection


def selected(*paths, **options):
    return select(*paths, **options)[0]


def touch(path):
    os.utime(path, (1, 1))


class TestWorkingTree:
    def test_takes_staged_unstaged_new_and_deleted_source_files(self, repo):
        repo.commit(dict.fromkeys(["staged.py", "edited.py", "gone.py", "same.py", "notes.txt"], OLD))
        repo.stage({"staged.py": NEW, ".gitignore": "ignored.py\n"})
        repo.write({"edited.py": NEW, "new/file.py": UNRELATED, "ignored.py": NEW, "notes.txt": NEW})
        os.remove("gone.py")
        files, selection = select()
        assert files == {
            "staged.py": (OLD, NEW),
            "edited.py": (OLD, NEW),
            "gone.py": (OLD, b""),
            "new/file.py": (b"", UNRELATED),
        }
        assert selection.description == "Compared HEAD with the working tree"

    @pytest.mark.parametrize("object_format", ["sha1", "sha256"])
    @pytest.mark.parametrize("staged", [False, True])
    def test_first_and_second_commit(self, tmp_path, monkeypatch, object_format, staged):
        repo = Repo.create(tmp_path, f"--object-format={object_format}")
        monkeypatch.chdir(tmp_path)
        repo.stage({"a.py": OLD})
        assert selected(staged=staged) == {"a.py": (b"", OLD)}
        repo.commit({})
        repo.stage({"a.py": NEW})
        assert selected(staged=staged) == {"a.py": (OLD, NEW)}

    def test_partial_staging(self, repo):
        repo.commit({"a.py": OLD})
        repo.stage({"a.py": NEW})
        repo.write({"a.py": OTHER, "untracked.py": NEW})
        assert selected(staged=True) == {"a.py": (OLD, NEW)}
        assert selected("a.py") == {"a.py": (OLD, OTHER)}

    @pytest.mark.parametrize("autocrlf", ["false", "true"])
    def test_a_new_timestamp_is_no_change_and_nothing_is_written(self, repo, autocrlf):
        repo.commit({"a.py": OLD})
        repo.git("config", "core.autocrlf", autocrlf)
        os.remove("a.py")
        repo.git("checkout", "a.py")
        touch("a.py")

        def snapshot():
            return {path: path.stat().st_mtime_ns for path in repo.root.rglob("*")}

        before = snapshot()
        assert selected() == {}
        assert selected("a.py") == {"a.py": (b"", (repo.root / "a.py").read_bytes())}
        assert snapshot() == before

    def test_settings_change_nothing(self, repo, monkeypatch):
        repo.commit({"sub/é.py": OLD, "top.py": UNRELATED, ".gitattributes": "*.py diff=loud\n"})
        repo.git("mv", "sub/é.py", "sub/ü.py")
        repo.write({"sub/ü.py": NEW, "top.py": UNRELATED * 2})
        settings = "diff.noprefix=true diff.relative=true diff.renames=false diff.external=false color.ui=always"
        for setting in [*settings.split(), "diff.loud.textconv=false", "core.quotepath=true", "core.abbrev=4"]:
            repo.git("config", *setting.split("="))
        monkeypatch.setenv("GIT_GLOB_PATHSPECS", "1")
        monkeypatch.chdir("sub")
        assert selected() == {"ü.py": (OLD, NEW), "../top.py": (UNRELATED, UNRELATED * 2)}

    @pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse some of these names")
    @pytest.mark.parametrize("name", ["a b.py", "a\nb.py", "-a.py", "*.py", ":(top)a.py", '"a\\.py', "\udcff.py"])
    def test_odd_names(self, repo, name):
        repo.commit({name: OLD, "a.py": OLD})
        repo.write({name: NEW, "a.py": NEW})
        assert selected(name) == {name: (OLD, NEW)}
        assert selected().keys() == {name, "a.py"}

    def test_newline_in_the_name_of_the_repository(self, tmp_path, monkeypatch):
        repo = Repo.create(tmp_path / "a\nb")
        repo.commit({"sub/a.py": OLD})
        repo.write({"sub/a.py": NEW})
        monkeypatch.chdir(repo.root / "sub")
        assert selected() == {"a.py": (OLD, NEW)}

    def test_symbolic_links_are_followed_only_when_named(self, repo, tmp_path):
        os.symlink("a.py", "tracked.py")
        repo.commit({"a.py": OLD, "becomes_link.py": UNRELATED})
        os.remove("becomes_link.py")
        for link in ("becomes_link.py", "untracked.py"):
            os.symlink("a.py", link)
        repo.write({"a.py": NEW})
        assert selected() == {"a.py": (OLD, NEW), "becomes_link.py": (UNRELATED, b"")}
        assert selected(audit_all=True) == {"a.py": (b"", NEW)}
        os.symlink(repo.root, tmp_path / "alias")
        assert selected("tracked.py") == selected(str(tmp_path / "alias/a.py")) == {"a.py": (OLD, NEW)}

    @pytest.mark.parametrize("staged", [False, True])
    def test_files_past_the_limit_are_named_and_the_rest_is_read(self, repo, staged):
        repo.commit({"grew.py": OLD, "shrank.py": HUGE, "z.py": OLD})
        repo.stage({"grew.py": HUGE, "shrank.py": NEW, "z.py": NEW})
        touch("grew.py")
        files, selection = select(staged=staged)
        assert files == {"z.py": (OLD, NEW)}
        assert selection.skipped == [Skip("grew.py", "larger than 4 MiB"), Skip("shrank.py", "larger than 4 MiB")]


class TestRenames:
    @pytest.mark.parametrize("paths", [(), ("b.py",), ("a.py", "b.py")])
    @pytest.mark.parametrize("staged", [False, True])
    def test_a_renamed_file_keeps_its_history(self, repo, paths, staged):
        repo.commit({"a.py": OLD})
        os.remove("a.py")
        (repo.stage if staged else repo.write)({"b.py": NEW})
        assert selected(*paths, staged=staged) == {"b.py": (OLD, NEW)}

    def test_staged_files_that_were_edited_again(self, repo):
        repo.commit({"a.py": OLD, "gone.py": "1"})
        repo.git("mv", "a.py", "b.py")
        os.remove("gone.py")
        repo.stage({"added.py": "2"})
        repo.write({"b.py": NEW, "added.py": UNRELATED})
        assert selected() == {"b.py": (OLD, NEW), "added.py": (b"", UNRELATED), "gone.py": (b"1", b"")}

    def test_each_moved_file_takes_the_closest_source(self, repo):
        repo.commit({"a.py": OLD, "b.py": OTHER})
        os.rename("a.py", "y.py")
        os.rename("b.py", "x.py")
        repo.write({"z.py": NEW})
        assert selected() == {"x.py": (OTHER, OTHER), "y.py": (OLD, OLD), "z.py": (b"", NEW)}

    def test_a_new_name_or_mode_alone_is_not_an_audit(self, repo):
        repo.commit({"a.py": OLD, "script.py": UNRELATED})
        repo.git("mv", "a.py", "b.py")
        os.chmod("script.py", 0o755)
        assert selected("b.py", "script.py") == {"b.py": (OLD, OLD), "script.py": (UNRELATED, UNRELATED)}

    def test_a_file_taken_out_of_the_index_is_not_new(self, repo):
        repo.commit({"a.py": UNRELATED})
        repo.git("rm", "--cached", "a.py")
        repo.write({"a.py": NEW})
        assert selected() == {"a.py": (UNRELATED, NEW)}

    def test_elsewhere_is_the_rest_of_the_diff(self, repo):
        repo.commit({"a.py": OLD, "gone.py": UNRELATED, "huge.py": "1"})
        os.remove("gone.py")
        repo.stage({"a.py": NEW, "huge.py": HUGE})
        with Selection(Request(["a.py"])) as selection:
            assert [file.path for file in selection.files()] == ["a.py"]
            assert list(selection.elsewhere()) == [("gone.py", UNRELATED, b"", (), False)]
        assert selection.skipped == []


class TestPaths:
    def test_a_folder_narrows_the_diff_and_an_unchanged_file_is_audited(self, repo):
        repo.commit(dict.fromkeys(["src/a.py", "src/same.py", "src2/a.py", "named.py"], OLD))
        repo.write({"src/a.py": NEW, "src2/a.py": NEW})
        files, selection = select("src/", "./named.py")
        assert files == {"src/a.py": (OLD, NEW), "named.py": (b"", OLD)}
        assert selection.description == "Compared HEAD with the working tree and audited 1 file whole"

    def test_hundreds_of_paths(self, repo):
        names = [f"{number}.py" for number in range(300)]
        repo.commit(dict.fromkeys([*names, "unnamed.py"], OLD))
        repo.write({"0.py": NEW, "unnamed.py": NEW})
        assert selected(*names) == dict.fromkeys(names, (b"", OLD)) | {"0.py": (OLD, NEW)}

    def test_staged_audits_the_version_in_the_index(self, repo):
        repo.commit({"a.py": OLD})
        repo.write({"a.py": NEW, "untracked.py": OTHER})
        assert selected("a.py", "untracked.py", staged=True) == {"a.py": (b"", OLD), "untracked.py": (b"", OTHER)}

    def test_a_deleted_folder_may_be_named(self, repo):
        repo.commit({"src/a.py": OLD})
        repo.git("rm", "-r", "src")
        assert selected("src") == {"src/a.py": (OLD, b"")}

    def test_named_files_that_cannot_be_source_are_skipped(self, repo):
        repo.commit({"notes.txt": OLD})
        os.mkfifo("../pipe.py")
        assert select("notes.txt", "../pipe.py")[1].skipped == [
            Skip("notes.txt", "not a supported file type"),
            Skip("../pipe.py", "not a regular file"),
        ]

    def test_outside_a_repository(self, tmp_path, monkeypatch):
        monkeypatch.chdir(tmp_path)
        foreign = ["src/.cache/x.py", "src/node_modules/x.js", "src/env/pyvenv.cfg", "src/env/x.py", "src/x.txt"]
        Repo(tmp_path).write(dict.fromkeys(["a.py", "src/deep/b.go", *foreign], OLD))
        files, selection = select("a.py", "src")
        assert files == {"a.py": (b"", OLD), "src/deep/b.go": (b"", OLD)}
        assert selection.description == "Audited 2 files whole"

    def test_a_file_beside_the_repository(self, repo):
        repo.commit({"a.py": OLD})
        repo.write({"a.py": NEW, "../repo2/b.py": OTHER})
        assert selected("../repo2/b.py") == {"../repo2/b.py": (b"", OTHER)}

    def test_all_audits_tracked_files_as_they_are_on_the_disk(self, repo, monkeypatch):
        repo.commit(dict.fromkeys(["a.py", "gone.py", "sub/b.py"], OLD))
        repo.write({"a.py": NEW, "untracked.py": NEW})
        os.remove("gone.py")
        monkeypatch.chdir("sub")
        assert selected(audit_all=True) == {"../a.py": (b"", NEW), "b.py": (b"", OLD)}
        assert selected(".", audit_all=True) == {"b.py": (b"", OLD)}


class TestRefs:
    @pytest.fixture(autouse=True)
    def _branches(self, repo):
        repo.commit({"a.py": OLD, "b.py": OLD})
        repo.git("switch", "--create", "topic")
        repo.commit({"a.py": NEW, "added.py": UNRELATED})
        repo.git("switch", "main")
        repo.commit({"b.py": OTHER})

    def test_from_the_merge_base_to_a_commit_that_is_not_checked_out(self):
        refs = {"from_ref": "main", "to_ref": "topic"}
        assert selected(**refs) == {"a.py": (OLD, NEW), "added.py": (b"", UNRELATED)}
        assert selected("added.py", "b.py", **refs) == {"added.py": (b"", UNRELATED), "b.py": (b"", OLD)}

    def test_from_the_merge_base_to_the_working_tree(self, repo):
        repo.git("switch", "topic")
        repo.write({"a.py": OTHER})
        assert selected(from_ref="main") == {"a.py": (OLD, OTHER), "added.py": (b"", UNRELATED)}

    @pytest.mark.parametrize("ref", ["mian", "--all", "", "^main", "main:a.py", "main..topic", "1" * 40])
    def test_unknown_ref(self, ref):
        with pytest.raises(CannotCheckError, match=r"knows no commit .* check the spelling"):
            select(from_ref=ref)

    def test_unrelated_histories(self, repo):
        repo.git("switch", "--orphan", "lone")
        repo.commit({})
        with pytest.raises(CannotCheckError, match="no commit in common; name a ref"):
            select(from_ref="main")

    @pytest.mark.parametrize("ref", ["HEAD~1", "origin/topic"])
    def test_base_missing_from_a_shallow_clone(self, repo, monkeypatch, ref):
        repo.git("clone", "--depth=1", "--no-single-branch", repo.root.as_uri(), "../shallow")
        monkeypatch.chdir("../shallow")
        with pytest.raises(CannotCheckError, match="git fetch --unshallow"):
            select(from_ref=ref)

    def test_a_partial_clone_fetches_what_it_needs(self, repo, monkeypatch):
        repo.git("config", "uploadpack.allowFilter", "true")
        repo.git("clone", "--filter=blob:none", repo.root.as_uri(), "../partial")
        monkeypatch.chdir("../partial")
        assert selected(from_ref="HEAD~1") == {"b.py": (OLD, OTHER)}


class TestMerges:
    @pytest.fixture(autouse=True)
    def _conflict(self, repo):
        repo.commit({"both.py": OLD, "theirs.py": UNRELATED, "same.py": "1"})
        repo.git("switch", "--create", "topic")
        repo.commit({"both.py": OTHER, "theirs.py": UNRELATED * 2, "added.py": "2"})
        repo.git("switch", "main")
        repo.commit({"both.py": NEW})
        assert "CONFLICT" in run("git", "merge", "topic").stdout

    @pytest.mark.parametrize("staged", [False, True])
    def test_only_the_resolution_is_a_change(self, repo, staged):
        repo.stage({"both.py": NEW + OTHER})
        touch("theirs.py")
        assert selected(staged=staged) == {"both.py": (NEW, NEW + OTHER, OTHER)}

    @pytest.mark.parametrize("side", [NEW, OTHER])
    def test_taking_one_side_is_neither_a_change_nor_an_audit(self, repo, side):
        repo.stage({"both.py": side})
        assert selected("both.py", "theirs.py", "added.py", "same.py") == {"same.py": (b"", b"1")}

    def test_an_unresolved_file(self, repo):
        assert select(staged=True)[1].skipped == [Skip("both.py", "has an unresolved conflict")]
        assert selected() == {"both.py": (NEW, (repo.root / "both.py").read_bytes(), OTHER)}

    def test_an_octopus(self, repo):
        repo.git("merge", "--abort")
        for name in ("x", "y"):
            repo.git("switch", "--create", name, "main~1")
            repo.commit({f"{name}.py": name})
        repo.git("switch", "main")
        repo.git("merge", "--no-commit", "x", "y")
        assert selected() == {}


class TestLayouts:
    @pytest.mark.parametrize("git_dir_is_set", [False, True])
    def test_subfolder_of_a_linked_worktree(self, repo, tmp_path, monkeypatch, git_dir_is_set):
        repo.commit({"sub/a.py": OLD})
        repo.git("worktree", "add", "../linked")
        Repo(tmp_path / "linked").stage({"sub/a.py": NEW})
        monkeypatch.chdir(tmp_path / "linked/sub")
        if git_dir_is_set:
            monkeypatch.setenv("GIT_DIR", str(repo.root / ".git/worktrees/linked"))
        assert selected() == selected("a.py", staged=True) == {"a.py": (OLD, NEW)}

    def test_relative_git_variables_in_a_subfolder(self, repo, monkeypatch):
        repo.commit({"sub/a.py": OLD})
        repo.stage({"sub/a.py": NEW})
        monkeypatch.chdir("sub")
        monkeypatch.setenv("GIT_INDEX_FILE", ".git/index")
        assert selected(staged=True) == {"a.py": (OLD, NEW)}
        monkeypatch.setenv("GIT_DIR", "../.git")
        monkeypatch.setenv("GIT_WORK_TREE", "..")
        assert selected() == {"a.py": (OLD, NEW)}

    def test_a_submodule_is_not_part_of_the_diff(self, repo):
        inner = Repo.create(repo.root / "chart.js")
        inner.commit({"a.py": OLD})
        repo.commit({})
        inner.commit({"a.py": NEW})
        assert selected() == selected(audit_all=True) == {}
        assert selected("chart.js/a.py") == {"chart.js/a.py": (b"", NEW)}
        assert [skip.path for skip in select("chart.js")[1].skipped] == ["chart.js"]

    @pytest.mark.parametrize("index", ["--sparse-index", "--no-sparse-index"])
    def test_sparse_checkout(self, repo, index):
        repo.commit({"in/a.py": OLD, "out/b.py": OTHER})
        repo.git("sparse-checkout", "set", "--cone", index, "in")
        repo.write({"in/a.py": NEW})
        assert selected() == {"in/a.py": (OLD, NEW)}
        assert selected("out/b.py") == {"out/b.py": (b"", OTHER)}
        files, selection = select(audit_all=True)
        assert files == {"in/a.py": (b"", NEW)}
        assert selection.skipped == [Skip(".", "1 file outside the sparse checkout")]


class TestFailures:
    @pytest.mark.parametrize("path", ["missing.py", "missing", "../missing.py", ""])
    def test_missing_path(self, repo, path):
        with pytest.raises(CannotCheckError, match=f"no such file or folder: '{path}'"):
            select(path)

    def test_no_repository(self, tmp_path, monkeypatch):
        monkeypatch.chdir(tmp_path)
        with pytest.raises(CannotCheckError, match="not in a git working tree"):
            select()

    def test_no_git(self, repo, monkeypatch):
        monkeypatch.setenv("PATH", str(repo.root))
        with pytest.raises(CannotCheckError, match="cannot run git"):
            select()

    def test_damaged_index(self, repo):
        repo.commit({"a.py": OLD})
        repo.write({".git/index": "damaged"})
        with pytest.raises(CannotCheckError, match=r"`git diff-index` failed.*index file"):
            select()

    def test_missing_object(self, repo):
        repo.commit({"a.py": OLD})
        repo.write({"a.py": NEW})
        blob = repo.git("rev-parse", "HEAD:a.py")
        os.remove(f".git/objects/{blob[:2]}/{blob[2:]}")
        with pytest.raises(CannotCheckError, match=f"cannot read object {blob}"):
            select()

    def test_unreadable_file(self, repo, monkeypatch):
        def refuse(*_):
            raise PermissionError(13, "Permission denied")

        repo.write({"a.py": OLD})
        monkeypatch.setattr("docchecker_lint.source.contents.open", refuse, raising=False)  # root can read any mode
        with pytest.raises(CannotCheckError, match=r"cannot read 'a.py' \(Permission denied\)"):
            select()
