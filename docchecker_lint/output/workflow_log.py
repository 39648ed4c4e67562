"""Lines for the log of a GitHub Actions step, where the runner obeys whatever looks like a command."""

import os
import re

from docchecker_lint.output.escaping import printable

_MAX_MESSAGE = 4096  # the runner drops the rest
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def inert(text: str) -> str:
    """One line that cannot be a command, of the `::name` kind at its start or of the `##[name]` kind anywhere."""
    return re.sub(r"^(\s*)::", r"\1:\\x3a", printable(text)).replace("##[", "##\\x5b")


def for_any_log(line: str) -> str:
    """Inert under GitHub Actions, whatever the format asked for, and merely printable elsewhere."""
    return inert(line) if os.environ.get("GITHUB_ACTIONS") else printable(line)


def annotation(level: str, message: str, **properties: object) -> str:
    listed = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items())
    return "::" + inert(f"{level} {listed}".rstrip() + "::" + message[:_MAX_MESSAGE].translate(_IN_MESSAGE))
