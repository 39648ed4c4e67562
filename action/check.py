"""The action's last step: one run of the linter, which writes the annotations, the summary and the SARIF file."""

import os
import subprocess
import sys

from scope import scope
from step import is_on, set_outputs

from docchecker_lint.cli import CANNOT_CHECK, CLEAN, FOUND
from docchecker_lint.errors import CannotCheckError
from docchecker_lint.output.job_summary import append_failure
from docchecker_lint.output.workflow_log import annotation, inert


def _check() -> int:
    fails = is_on("fail")
    options = [f"--{name}" for name in ("thorough", "fix") if is_on(name)]
    paths = [line.strip() for line in os.environ["INPUT_PATHS"].splitlines() if line.strip()]
    environment = os.environ | {
        "DOCCHECKER_SARIF_FILE": os.environ["INPUT_SARIF_FILE"].strip(),
        "DOCCHECKER_WARN": "" if fails else "1",
    }
    # Without -I, modules in the repository under check would be imported in place of the installed ones.
    linter = [sys.executable, "-I", "-X", "utf8", "-m", "docchecker_lint", "--format", "github"]
    command = [*linter, *options, *scope(), "--", *paths]
    done = subprocess.run(command, env=environment, stderr=subprocess.PIPE, encoding="utf-8", errors="replace")
    if done.returncode not in (CLEAN, FOUND):
        raise CannotCheckError(done.stderr.strip() or f"the linter ended with status {done.returncode}")
    for line in done.stderr.splitlines():
        print(inert(line))
    set_outputs(found=str(done.returncode == FOUND).lower())
    return done.returncode if fails else CLEAN


def main() -> int:
    try:
        return _check()
    except CannotCheckError as error:
        print(annotation("error", str(error), title="docchecker-lint could not check"))
        append_failure(str(error), os.environ["GITHUB_STEP_SUMMARY"])
        return CANNOT_CHECK


if __name__ == "__main__":
    sys.exit(main())
