"""A step's inputs and outputs."""

import os


def is_on(name: str) -> bool:
    value = os.environ[f"INPUT_{name.upper()}"].strip().lower()
    if value not in ("true", "false"):
        raise SystemExit(f"::error::The input `{name}` of docchecker-lint must be true or false.")
    return value == "true"


def set_outputs(**outputs: object) -> None:
    with open(os.environ["GITHUB_OUTPUT"], "a", encoding="utf-8") as file:
        file.writelines(f"{name}={value}\n" for name, value in outputs.items())
