"""As much of GitHub as the action needs: a host for repositories, a checkout, and a runner for action.yml's steps."""

import json
import os
import re
import sys
from typing import NamedTuple
from urllib.parse import unquote

import yaml

from tests.conftest import PROJECT, Repo, run, succeed

ACTION = yaml.safe_load((PROJECT / "action.yml").read_text())
NO_COMMIT = "0" * 40


class Command(NamedTuple):
    name: str
    properties: dict
    message: str


def commands(log):
    """All that a runner would obey, in the present syntax and in the old one."""
    found = []
    for line in re.split(r"\r\n?|\n", log):
        if match := re.match(r"\s*::(\S*?)(?: (.*?))?::(.*)", line):
            properties = dict(item.split("=", 1) for item in (match[2] or "").split(",") if item)
            found.append(Command(match[1], {name: unquote(v) for name, v in properties.items()}, unquote(match[3])))
        found += [Command(name, {}, "") for name in re.findall(r"##\[(.*?)]", line)]
    return found


class Hosted(Repo):
    """A remote. It has a working tree only so that tests can commit to it."""

    @property
    def payload(self):
        name = f"{self.root.parent.name}/{self.root.name}"
        return {"full_name": name, "clone_url": self.root.as_uri(), "default_branch": "main"}

    def commit_on(self, branch, files, start=None):
        self.git("switch", *(["--force-create", branch, start] if start else [branch]))
        return self.commit(files)

    def pull_request(self, head, base):
        """The event, and the trial merge that GitHub makes for it."""
        self.git("switch", "--detach", "main")
        self.git("merge", "--no-ff", "--message=Merge", head)
        self.git("update-ref", "refs/pull/1/merge", "HEAD")
        request = {"head": {"sha": head}, "base": {"sha": base, "ref": "main", "repo": self.payload}}
        return {"pull_request": request, "repository": self.payload}, self.git("rev-parse", "HEAD")

    def push(self, branch, before, forced=False):
        return {"ref": f"refs/heads/{branch}", "before": before, "forced": forced, "repository": self.payload}

    def check_out(self, commit, folder, depth=1):
        """As actions/checkout does it, where a depth of 0 stands for all the history."""
        succeed("git", "init", folder)
        clone = Repo(folder)
        clone.git("remote", "add", "origin", self.root.as_uri())
        extent = [f"--depth={depth}"] if depth else ["+refs/heads/*:refs/remotes/origin/*"]
        clone.git("fetch", "--no-tags", "origin", *extent, commit)
        clone.git("checkout", "--detach", commit)
        return clone


class Job(NamedTuple):
    status: int
    log: str
    summary: str
    outputs: dict
    steps: dict  # the outputs of each step that ran

    def flagged(self, level="error"):
        """The files in which the rule for parameters found something."""
        return [
            command.properties["file"]
            for command in commands(self.log)
            if command.name == level and "stale-parameter" in command.properties.get("title", "")
        ]


class Runner:
    """Runs the shell steps as they are written, and stands in for GitHub's own actions."""

    def __init__(self, action_path, folder):
        self.action_path, self.temp, self.cache = action_path, folder / "temp", folder / "cache"
        self.temp.mkdir()
        self.cache.mkdir()

    def run(self, workspace, event_name, event, inputs=(), sha=None, only=None, given=()):
        """`only` picks steps by id, and `given` has the outputs of those left out."""
        assert set(inputs) <= set(ACTION["inputs"])
        inputs = {name: spec["default"] for name, spec in ACTION["inputs"].items()} | dict(inputs)
        steps, log, status = dict(given), "", 0

        def expand(text):
            def value(match):
                context, *names = match[1].split(".")
                return inputs[names[0]] if context == "inputs" else steps.get(names[0], {}).get(names[2], "")

            return re.sub(r"\$\{\{ (\S+) }}", value, str(text))

        summary = self.temp / "summary.md"
        summary.write_text("")
        (self.temp / "event.json").write_text(json.dumps(event))
        environment = os.environ | {
            "GITHUB_ACTION_PATH": str(self.action_path),
            "GITHUB_EVENT_NAME": event_name,
            "GITHUB_EVENT_PATH": str(self.temp / "event.json"),
            "GITHUB_SHA": sha or Repo(workspace).git("rev-parse", "HEAD"),
            "GITHUB_STEP_SUMMARY": str(summary),
            "RUNNER_TEMP": str(self.temp),
        }
        for step in ACTION["runs"]["steps"]:
            if status or (only and step["id"] not in only):
                continue
            if "if" in step:
                subject, unwanted = re.fullmatch(r"(\S+) != '(.*)'", step["if"]).groups()
                if expand("${{ " + subject + " }}") == unwanted:
                    continue
            settings = {name: expand(value) for name, value in (step.get("with") or step["env"]).items()}
            if "uses" in step:
                steps[step["id"]] = self._use(step["uses"].partition("@")[0], settings)
            else:
                folder = workspace / expand(step.get("working-directory", "."))
                status, output, steps[step["id"]] = self._shell(step["run"], folder, environment | settings)
                log += output
        for entry in self.temp.glob("docchecker-lint-*"):  # the next job starts on a new machine
            entry.rename(self.cache / entry.name)
        outputs = {name: expand(spec["value"]) for name, spec in ACTION["outputs"].items()}
        return Job(status, log, summary.read_text(), outputs, steps)

    def _shell(self, script, folder, environment):
        outputs = self.temp / "outputs"
        outputs.write_text("")
        bash = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script]
        done = run(*bash, cwd=folder, env=environment | {"GITHUB_OUTPUT": str(outputs)})
        written = dict(line.split("=", 1) for line in outputs.read_text().splitlines())
        return done.returncode, done.stdout + done.stderr, written

    def _use(self, action, settings):
        if action == "actions/setup-python":
            return {"python-path": sys.executable}
        saved = self.cache / f"{settings['key']}.saved"
        if action == "actions/cache/save":
            saved.write_text(settings["path"])
            return {}
        assert action == "actions/cache/restore"
        if not saved.exists() or saved.read_text() != settings["path"]:
            return {}
        (self.cache / os.path.basename(settings["path"])).rename(settings["path"])
        return {"cache-hit": "true"}
