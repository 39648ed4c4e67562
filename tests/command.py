"""Runs the command within the test's process, with the rules alone."""

import contextlib
import io
import json

from docchecker_lint.cli import main


def report(*arguments):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        status = main(["--no-model", "--format", "json", *arguments])
    found = json.loads(output.getvalue())
    assert status == bool(found["findings"])
    return found


def reported(key, *arguments):
    return [finding[key] for finding in report(*arguments)["findings"]]
