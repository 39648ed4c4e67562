"""Reads a settings file, and refuses whatever in it would otherwise be passed over in silence."""

import os
import tomllib
from typing import Any

from docchecker_lint.config import OWN_FILE, Settings
from docchecker_lint.errors import CannotCheckError
from docchecker_lint.rule_names import RULE_NAMES
from docchecker_lint.suggestions import did_you_mean

_TABLE = "docchecker-lint"
_KEYS = ("exclude", "select", "ignore", "min-confidence")


def parse_settings(location: str, data: bytes) -> Settings | None:
    """None for a pyproject.toml with no table of ours."""
    try:
        table = _our_table(tomllib.loads(data.decode("utf-8-sig")), os.path.basename(location) == OWN_FILE)
        return None if table is None else _settings(table, os.path.dirname(location))
    except UnicodeDecodeError:
        fault = "not UTF-8; save it in that encoding"
    except tomllib.TOMLDecodeError as error:
        fault = f"not valid TOML: {error}"
    except ValueError as error:
        fault = str(error)
    raise CannotCheckError(f"{os.path.relpath(location)}: {fault}")


def _our_table(document: dict[str, Any], is_own_file: bool) -> dict[str, Any] | None:
    tools = document["tool"] if isinstance(document.get("tool"), dict) else {}
    for name in tools:
        if name != _TABLE and name.lower().startswith("docchecker"):
            raise ValueError(f"unknown table [tool.{name}]; did you mean [tool.{_TABLE}]?")
    if is_own_file and (document.keys() != {"tool"} or _TABLE not in tools):
        return document
    if not isinstance(table := tools.get(_TABLE), dict | None):
        raise ValueError(f"'tool.{_TABLE}' must be a table")
    return table


def _settings(table: dict[str, Any], folder: str) -> Settings:
    for key in table:
        if key not in _KEYS:
            raise ValueError(f"unknown key '{key}'; {did_you_mean(key, _KEYS)}")
    exclude = _strings(table, "exclude")
    for pattern in exclude:
        if pattern.startswith("!") or "\\" in pattern or not pattern.strip("./"):
            raise ValueError(f"'exclude' cannot take '{pattern}'; name files or folders, with forward slashes and no !")
    least = table.get("min-confidence", 0)
    if type(least) not in (int, float) or not 0 <= least <= 1:
        raise ValueError("'min-confidence' must be a number from 0 to 1")
    selected = _rules(table, "select") if "select" in table else set(RULE_NAMES)
    if not (active := selected - _rules(table, "ignore")):
        raise ValueError("'select' and 'ignore' leave no rule to run")
    return Settings(folder, tuple(exclude), frozenset(RULE_NAMES) - active, least)


def _strings(table: dict[str, Any], key: str) -> list[str]:
    value = table.get(key, [])
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise ValueError(f"'{key}' must be a list of strings, as in {key} = [\"...\"]")
    return value


def _rules(table: dict[str, Any], key: str) -> set[str]:
    names = _strings(table, key)
    for name in names:
        if name not in RULE_NAMES:
            raise ValueError(f"unknown rule '{name}' in '{key}'; {did_you_mean(name, RULE_NAMES)}")
    return set(names)
