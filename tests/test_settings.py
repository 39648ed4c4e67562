"""Settings files, and the files that are skipped without any."""

import pytest

from docchecker_lint.check import check_files
from docchecker_lint.cli import main
from docchecker_lint.config import Settings
from docchecker_lint.source.foreign import has_generated_header
from docchecker_lint.source.versions import FileVersions
from tests.command import report, reported
from tests.conftest import SOUND, STALE
from tests.test_cli import imports

OWN = ".docchecker-lint.toml"
BEFORE = '''\
def connect(host, retries=3):
    """Open a connection to `host`.

    Args:
        host: Where to.
        retries: How often to try. Defaults to 3.
    """
    return dial(host, retries)
'''
AFTER = BEFORE.replace("(host", "(hostname").replace("=3", "=5")
BOTH = ["stale-parameter", "stale-value"]


@pytest.fixture
def changed(repo):
    repo.commit({"src/net.py": BEFORE})
    repo.write({"src/net.py": AFTER})
    return repo


@pytest.mark.parametrize(
    ("settings", "rules"),
    [
        ("", BOTH),
        ('ignore = ["stale-value"]', ["stale-parameter"]),
        ('ignore = ["stale-parameter"]', ["stale-value"]),  # and `host` in the prose does not come back as a name
        ('select = ["stale-value", "stale-parameter"]\nignore = ["stale-parameter"]', ["stale-value"]),
        ("min-confidence = 0.98", ["stale-parameter"]),
        ("min-confidence = 1", []),
        ('exclude = ["src/"]', []),
    ],
)
@pytest.mark.parametrize("arguments", [[], ["--all"]])
def test_settings_take_findings_away(changed, settings, rules, arguments):
    changed.write({"pyproject.toml": f"[tool.docchecker-lint]\n{settings}"})
    assert reported("rule", *arguments) == rules


@pytest.mark.parametrize(
    "saved",
    [
        b'ignore = ["stale-value"]',
        b'[tool.docchecker-lint]\nignore = ["stale-value"]',
        b'\xef\xbb\xbfignore = [\r\n\t"stale-value",\r\n]\r\n',
    ],
)
def test_our_own_file_wins(changed, saved):
    changed.write({OWN: saved, "pyproject.toml": '[tool.docchecker-lint]\nignore = ["stale-parameter"]'})
    assert reported("rule") == ["stale-parameter"]


def test_the_nearest_settings_within_the_repository_govern(changed, monkeypatch):
    changed.write({f"../{OWN}": 'exclude = ["*.py"]', "src/pyproject.toml": 'dependencies = ["docchecker-lint"]'})
    assert reported("rule") == BOTH
    changed.write({OWN: 'ignore = ["stale-value"]'})
    monkeypatch.chdir("src")
    assert reported("rule") == ["stale-parameter"]
    changed.write({f"src/{OWN}": 'exclude = ["/net.py"]'})
    monkeypatch.chdir("..")
    assert report("src/net.py")["skipped"] == [{"path": "src/net.py", "reason": "excluded by the settings"}]


def test_they_do_not_govern_the_library(changed):
    changed.write({OWN: "min-confidence = 1"})
    assert reported("rule") == []
    assert len(check_files([FileVersions("src/net.py", BEFORE.encode(), AFTER.encode())], model=None).findings) == 2


def test_what_is_not_reported_is_not_fixed(changed):
    changed.write({OWN: 'ignore = ["stale-value"]'})
    report("--fix")
    assert (changed.root / "src/net.py").read_text() == BEFORE.replace("host", "hostname").replace("=3", "=5")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (OWN, "min_confidence = 0.9", "unknown key 'min_confidence'; did you mean 'min-confidence'?"),
        (OWN, "colour = 1", "unknown key 'colour'; choose from exclude, select, ignore, min-confidence"),
        (OWN, 'ignore = ["stale-param"]', "unknown rule 'stale-param' in 'ignore'; did you mean 'stale-parameter'?"),
        (OWN, 'exclude = "docs"', "'exclude' must be a list of strings"),
        (OWN, 'exclude = ["!docs"]', "'exclude' cannot take '!docs'"),
        (OWN, "min-confidence = 90", "from 0 to 1"),
        (OWN, "min-confidence = true", "from 0 to 1"),
        (OWN, "select = []", "leave no rule to run"),
        (OWN, "exclude = [", "not valid TOML"),
        ("pyproject.toml", "[tool.docchecker-lint]".encode("utf-16"), "not UTF-8"),
        ("pyproject.toml", "[tool.docchecker-lint]\nexlude = []", "did you mean 'exclude'?"),
        ("pyproject.toml", "[tool.docchecker_lint]", "did you mean [tool.docchecker-lint]?"),
        ("pyproject.toml", "[tool]\ndocchecker-lint = 1", "must be a table"),
    ],
)
def test_a_mistake_is_an_error_even_with_nothing_to_check(repo, capsys, name, content, message):
    repo.write({name: content})
    assert main([]) == 2
    errors = capsys.readouterr().err
    assert errors.startswith(f"docchecker-lint: error: {name}: ")
    assert message in errors


def test_toml_is_parsed_only_if_it_mentions_us(changed):
    changed.write({"pyproject.toml": "[tool.ruff"})
    assert not imports("--no-model") & {"tomllib", "docchecker_lint.audit"}
    changed.write({OWN: ""})
    assert "tomllib" in imports("--no-model")


@pytest.mark.parametrize(
    ("pattern", "excluded", "kept"),
    [
        ("*.py", "a/b/c.py", "a.pyi"),
        ("build", "a/build/c.py", "a/builder/c.py"),
        ("build/", "a/build/c.py", "build.py"),
        ("/build", "build/c.py", "a/build/c.py"),
        ("./build", "build/c.py", "a/build/c.py"),
        ("a/*.py", "a/c.py", "a/b/c.py"),
        ("a/**/c.py", "a/c.py", "b/a/c.py"),
        ("a/**", "a/b/c.py", "b/a/c.py"),
        ("**/test_?.py", "test_a.py", "test_ab.py"),
    ],
)
def test_patterns(pattern, excluded, kept):
    settings = Settings("/top", (pattern,))
    assert (settings.excludes(f"/top/{excluded}"), settings.excludes(f"/top/{kept}")) == (True, False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("start", "is_generated"),
    [
        ("// Copyright\r\n\r\n// Code generated by protoc. DO NOT EDIT.\r\npackage a", True),
        ('#!/usr/bin/env python\n"""Generated from a.proto, so do not edit."""', True),
        ("<?php\n/*\n * @generated\n */", True),
        ("// <auto-generated />", True),
        ('HEADER = "# DO NOT EDIT"', False),
        ("int a;\n// DO NOT EDIT below this line", False),
        ("/** Returns the generated key. */", False),
        ("/** Lists them. Do not modify the list. */", False),
    ],
)
def test_headers(start, is_generated, encoding):
    assert has_generated_header(start.encode(encoding)) is is_generated


def test_generated_and_vendored_files_are_skipped_unless_an_attribute_says_otherwise(repo, monkeypatch):
    paths = ["a b.py", "lib/x.py", "vendor/x.py", "vendor/ours.py", "shop/vendor/x.py"]
    attributes = '"a b.py" linguist-generated=true\nlib/** linguist-vendored\nours.py -linguist-vendored\n'
    repo.write(dict.fromkeys(paths, STALE) | dict.fromkeys(["made.py", "kept.py"], f"# DO NOT EDIT\n{STALE}"))
    repo.write({".gitattributes": f"{attributes}kept.py linguist-generated=false\n"})
    found = report()
    assert [finding["path"] for finding in found["findings"]] == ["kept.py", "shop/vendor/x.py", "vendor/ours.py"]
    skipped = {"a b.py": "generated", "made.py": "generated", "lib/x.py": "vendored", "vendor/x.py": "vendored"}
    assert {skip["path"]: skip["reason"] for skip in found["skipped"]} == skipped
    repo.commit({})
    monkeypatch.chdir("lib")
    assert report("x.py")["skipped"] == [{"path": "x.py", "reason": "vendored"}]


def test_many_skips_are_one_line(repo):
    repo.write({f"vendor/{number}.py": SOUND for number in range(5)})
    assert report()["skipped"] == [{"path": ".", "reason": "5 files that are vendored"}]
