"""action.yml and the documented workflows, before zizmor and actionlint."""

import re
import shutil
import sysconfig
from pathlib import Path

import pytest
import yaml

from tests.action_runner import ACTION
from tests.conftest import PROJECT, run

PROGRAMS = Path(sysconfig.get_path("scripts"))
GUIDE = (PROJECT / "docs/github.md").read_text()


@pytest.fixture
def workflows(repo):
    """The documented ones, in a repository that holds the action."""
    examples = re.findall(r"```yaml\n(.*?)```", GUIDE, re.DOTALL)
    assert examples
    for number, example in enumerate(examples):
        repo.write({f".github/workflows/{number}.yml": example.replace("OWNER/docchecker-lint@REF", "./")})
    shutil.copy(PROJECT / "action.yml", repo.root)
    return repo


def test_zizmor_passes():
    done = run(PROGRAMS / "zizmor", "--offline", "--strict-collection", "--persona=auditor", PROJECT / "action.yml")
    assert done.returncode == 0, done.stdout + done.stderr


def test_actionlint_passes(workflows):
    if not (PROGRAMS / "actionlint").exists():
        pytest.skip("run .ci/install-actionlint on this virtual environment")
    # It reads only an action's metadata, so the steps are given to it as a workflow too.
    inputs = {name: spec | {"type": "string"} for name, spec in ACTION["inputs"].items()}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    inlined = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"steps": job}}
    workflows.write({".github/workflows/steps.yml": yaml.safe_dump(inlined)})
    done = run(PROGRAMS / "actionlint")
    assert done.returncode == 0, done.stdout + done.stderr


def test_nothing_is_pasted_into_a_script():
    assert not [step["id"] for step in ACTION["runs"]["steps"] if "${{" in step.get("run", "")]


def test_the_guide_gives_every_input_with_its_default():
    for name, spec in ACTION["inputs"].items():
        assert f"| `{name}` | {'`' + spec['default'] + '`' if spec['default'] else 'none'} |" in GUIDE
