"""The action's real steps, run from another repository with event files and a local remote."""

import json
import shutil

import pytest

from tests.action_runner import NO_COMMIT, Hosted, Runner, commands
from tests.conftest import SOUND, STALE

OLD_FAULT = {"old.py": STALE}  # no change is to blame for it, so only an audit reports it


@pytest.fixture(scope="module")
def runner(published, tmp_path_factory):
    """Its first job installs the package; the others find that in the cache."""
    return Runner(published.root, tmp_path_factory.mktemp("runner"))


@pytest.fixture
def remote(tmp_path):
    created = Hosted.create(tmp_path / "owner" / "shop")
    created.commit(OLD_FAULT)
    created.commit({})
    created.commit({"mine.py": SOUND, "theirs.py": SOUND})
    return created


@pytest.fixture
def workspace(tmp_path):
    return tmp_path / "workspace"


@pytest.fixture
def diverged(remote):
    """A branch with a stale doc that its last commit does not touch, and a main that has since got one too."""
    start = remote.git("rev-parse", "main")
    remote.commit_on("topic", {"mine.py": STALE}, start)
    remote.commit({})
    head = remote.commit({"notes.txt": "More"})
    remote.commit_on("main", {"theirs.py": STALE})
    return start, head


@pytest.fixture
def pushed(runner, remote, workspace):
    """Pushes files to main, and runs the action with the inputs."""

    def push(files, inputs=()):
        before = remote.git("rev-parse", "main")
        remote.check_out(remote.commit(files), workspace)
        return runner.run(workspace, "push", remote.push("main", before), inputs)

    return push


def test_a_pull_request(runner, remote, diverged, workspace):
    start, head = diverged
    event, merge = remote.pull_request(head, base=start)  # the event's base lags behind main
    clone = remote.check_out(merge, workspace)
    clone.write({"built.py": STALE} | {f"{name}.py": "raise SystemExit(9)" for name in ("pip", "venv", "json")})
    job = runner.run(workspace, "pull_request", event)
    assert (job.status, job.flagged(), job.outputs) == (1, ["mine.py"], {"found": "true"}), job.log
    assert "+        rate: The share to add on top." in job.summary
    assert clone.git("rev-parse", "--is-shallow-repository") == "true"
    assert clone.git("status", "--porcelain", "--untracked-files=no") == ""

    again = runner.run(workspace, "pull_request", event)
    assert (again.flagged(), "install" in again.steps) == (["mine.py"], False)


@pytest.mark.parametrize("depth", [1, 0])
def test_a_pull_request_checked_out_at_its_head(runner, remote, diverged, workspace, depth):
    start, _ = diverged
    remote.git("switch", "topic")
    remote.git("merge", "--message=Catch up", "main")
    head = remote.commit({})
    event, merge = remote.pull_request(head, base=start)
    remote.check_out(head, workspace, depth)
    if not depth:  # a whole clone needs no credentials
        shutil.rmtree(remote.root)
    assert runner.run(workspace, "pull_request", event, sha=merge).flagged() == ["mine.py"]


def test_a_pull_request_run_again_after_its_merge(runner, remote, diverged, workspace):
    start, head = diverged
    event, merge = remote.pull_request(head, base=start)
    remote.git("branch", "--force", "main", merge)
    remote.check_out(head, workspace)
    assert runner.run(workspace, "pull_request", event, sha=merge).flagged() == ["mine.py"]


@pytest.mark.parametrize("checked_out", ["merge", "fork", "base"])
def test_a_pull_request_from_a_fork(runner, remote, workspace, tmp_path, checked_out):
    fork = Hosted(tmp_path / "other" / "shop")
    remote.git("clone", ".", fork.root)
    start, base = remote.git("rev-parse", "main"), remote.commit({"theirs.py": STALE})
    fork.git("fetch", "origin")
    head = fork.commit_on("topic", {"mine.py": STALE}, base)  # the fork's own main stays behind
    remote.git("fetch", fork.root, "topic:refs/pull/1/head")
    event, merge = remote.pull_request(head, base=start)
    source, commit, name, sha = {
        "merge": (remote, merge, "pull_request", merge),
        "fork": (fork, head, "pull_request", merge),
        "base": (remote, base, "pull_request_target", base),
    }[checked_out]
    source.check_out(commit, workspace)
    assert runner.run(workspace, name, event, sha=sha).flagged() == ["mine.py"]


def test_a_push_of_many_commits(runner, remote, workspace):
    before = remote.commit({"theirs.py": STALE})
    remote.commit({"mine.py": STALE})
    for _ in range(35):
        remote.git("commit", "--allow-empty", "--message=Change")
    remote.check_out(remote.commit({}), workspace)
    assert runner.run(workspace, "push", remote.push("main", before)).flagged() == ["mine.py"]


def test_a_new_branch(runner, remote, diverged, workspace):
    remote.check_out(diverged[1], workspace)
    assert runner.run(workspace, "push", remote.push("topic", NO_COMMIT)).flagged() == ["mine.py"]


def test_a_nearer_merge_base_behind_the_cut_of_a_shallow_fetch(runner, remote, workspace):
    remote.commit_on("side", {}, "main")
    remote.commit_on("main", {"theirs.py": STALE})
    head = remote.commit_on("topic", {"mine.py": STALE}, "main")
    remote.git("switch", "main")
    for _ in range(35):
        remote.git("commit", "--allow-empty", "--message=Change")
    remote.git("merge", "--message=Merge", "side")  # a short way from main to a commit that is too old
    remote.check_out(head, workspace)
    assert runner.run(workspace, "push", remote.push("topic", NO_COMMIT)).flagged() == ["mine.py"]


def test_a_new_branch_with_no_commits_of_its_own(runner, remote, workspace):
    remote.check_out(remote.commit({"theirs.py": STALE}), workspace)
    job = runner.run(workspace, "push", remote.push("release", NO_COMMIT))
    assert (job.status, commands(job.log), job.outputs) == (0, [], {"found": "false"})
    assert "No findings" in job.summary


def test_a_rebased_branch(runner, remote, diverged, workspace):
    remote.git("rebase", "main", "topic")
    remote.check_out(remote.git("rev-parse", "topic"), workspace)
    assert runner.run(workspace, "push", remote.push("topic", diverged[1], forced=True)).flagged() == ["mine.py"]


def test_a_merge_queue(runner, remote, diverged, workspace):
    _, merge = remote.pull_request(diverged[1], base=None)
    remote.check_out(merge, workspace)
    event = {"merge_group": {"base_sha": remote.git("rev-parse", "main"), "head_sha": merge}}
    assert runner.run(workspace, "merge_group", event).flagged() == ["mine.py"]


def test_a_manual_run_on_a_branch(runner, remote, diverged, workspace):
    remote.check_out(diverged[1], workspace)
    assert runner.run(workspace, "workflow_dispatch", {"repository": remote.payload}).flagged() == ["mine.py"]


@pytest.mark.parametrize("case", ["first push", "overwritten", "schedule"])
def test_with_no_base_everything_is_audited(runner, remote, workspace, case):
    name, event = {
        "first push": ("push", remote.push("main", NO_COMMIT)),
        "overwritten": ("push", remote.push("main", "1" * 40, forced=True)),
        "schedule": ("schedule", {"repository": remote.payload}),
    }[case]
    clone = remote.check_out(remote.git("rev-parse", "main"), workspace)
    job = runner.run(workspace, name, event)
    assert (job.flagged(), "Audited" in job.summary) == (["old.py"], True), job.log
    assert clone.git("rev-parse", "--is-shallow-repository") == "false"


def test_a_base_that_cannot_be_fetched_fails_even_when_only_reporting(runner, remote, workspace):
    event = remote.push("main", remote.git("rev-parse", "main"))
    remote.check_out(remote.commit({"mine.py": STALE}), workspace)
    shutil.rmtree(remote.root)
    job = runner.run(workspace, "push", event, {"fail": "false"})
    (error,) = commands(job.log)
    assert (job.status, error.name, job.outputs) == (2, "error", {"found": ""})
    assert "fetch-depth: 0" in error.message
    assert "Could not check" in job.summary


def test_a_checkout_in_a_subfolder(runner, remote, workspace):
    event = remote.push("main", remote.git("rev-parse", "main"))
    head = remote.commit({"src/new.py": STALE, "mine.py": STALE})
    remote.check_out(head, workspace / "code")
    assert "run actions/checkout first" in runner.run(workspace, "push", event, sha=head).log
    job = runner.run(workspace, "push", event, {"working-directory": "code/src", "paths": "."}, sha=head)
    assert job.flagged() == ["src/new.py"]


def test_paths_are_one_to_a_line_and_never_code(pushed, workspace):
    named = ["--fix.py", "a b/$(touch made) 'c'.py"]
    job = pushed(dict.fromkeys([*named, "mine.py"], STALE), {"paths": f"{named[0]}\r\n\n  {named[1]}\n"})
    assert job.flagged() == named
    assert not (workspace / "made").exists()


def test_one_run_reports_fixes_and_writes_sarif(pushed, workspace):
    job = pushed({"mine.py": STALE}, {"fix": "true", "fail": "False", "sarif-file": "out/docs.sarif"})
    assert (job.status, job.flagged("notice"), job.outputs) == (0, ["mine.py"], {"found": "true"})
    assert (workspace / "mine.py").read_text() == SOUND.replace("tax", "rate")
    assert "@@ line 6 @@ fixed" in job.summary
    (run,) = json.loads((workspace / "out/docs.sarif").read_text())["runs"]
    assert "stale-parameter" in [result["ruleId"] for result in run["results"]]


def test_only_reporting(pushed):
    job = pushed({"mine.py": STALE}, {"fail": "false"})
    assert (job.status, job.flagged("warning"), job.flagged("error")) == (0, ["mine.py"], [])


def test_an_input_that_is_neither_true_nor_false(pushed):
    job = pushed({}, {"fix": "yes"})
    assert job.status != 0
    assert [command.message for command in commands(job.log)] == [
        "The input `fix` of docchecker-lint must be true or false."
    ]


def test_the_linters_errors_are_not_commands(pushed):
    job = pushed({}, {"paths": "##[warning]absent"})
    assert (job.status, [command.name for command in commands(job.log)]) == (2, ["error"])


def test_thorough_has_its_own_environment_and_reaches_the_linter(runner, remote, pushed, workspace):
    usual = pushed({"mine.py": STALE}).steps
    event, inputs = remote.push("main", remote.git("rev-parse", "main~")), {"thorough": "true"}
    planned = runner.run(workspace, "push", event, inputs, only=["python", "plan"]).steps
    assert planned["plan"]["key"] != usual["plan"]["key"]
    job = runner.run(workspace, "push", event, inputs, only=["cache", "check"], given=usual)
    assert "--thorough needs PyTorch" in job.log  # which the usual environment lacks


def test_the_cache_key_follows_the_actions_code(published, remote, tmp_path):
    runner = Runner(shutil.copytree(published.root, tmp_path / "action", ignore=lambda *_: [".git"]), tmp_path)

    def key():
        return runner.run(remote.root, "push", {}, only=["python", "plan"]).steps["plan"]["key"]

    first = key()
    assert key() == first
    (runner.action_path / "docchecker_lint/plurals.py").write_text("")
    assert key() != first
