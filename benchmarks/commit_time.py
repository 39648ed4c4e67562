"""Times docchecker-lint on staged commits, start to exit, beside pydoclint on the same files.

The commits are edits of real Python source. Both programs must be installed beside this interpreter.
The runs are interleaved, so that other load on the machine slows every command alike.
"""

import argparse
import ast
import random
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.metadata import version
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from harness import LINT, MACHINE, PROGRAMS, git, interleaved, run, settle

MANY = 20


class Insertion(NamedTuple):
    path: str
    line: int
    offset: int  # in bytes, as `ast` counts
    text: bytes


Edit = list[Insertion]  # all that changes in one function


class Commit(NamedTuple):
    title: str
    root: Path
    files: list[str]


def rename_parameter(path: str, function: ast.FunctionDef) -> Edit:
    """Renames a documented parameter in the code alone, which an exact rule finds."""
    doc = ast.get_docstring(function) or ""
    names = [arg.arg for arg in function.args.args if re.search(rf"^\s*(:param )?{arg.arg}\b.*:", doc, re.MULTILINE)]
    return [
        Insertion(path, node.lineno, node.col_offset, b"new_")
        for node in ast.walk(function)
        if isinstance(node, ast.Name | ast.arg) and (node.id if isinstance(node, ast.Name) else node.arg) in names[:1]
    ]


def replace_attribute(path: str, function: ast.FunctionDef) -> Edit:
    """Uses another attribute than one that the doc has as a plain word, which only the encoder can judge."""
    words = set(re.findall(r"[a-z]{4,}", ast.get_docstring(function) or ""))
    uses = [node for node in ast.walk(function) if isinstance(node, ast.Attribute) and node.attr in words]
    return [
        Insertion(path, node.end_lineno or 0, (node.end_col_offset or 0) - len(node.attr), b"other")
        for node in uses
        if node.attr == uses[0].attr
    ]


def documented_functions(root: Path) -> list[tuple[str, ast.FunctionDef]]:
    functions = []
    for path in sorted(root.rglob("*.py")):
        try:
            module = ast.parse(path.read_bytes())
        except SyntaxError:
            continue
        for body in [module.body, *(node.body for node in module.body if isinstance(node, ast.ClassDef))]:
            functions += [
                (path.relative_to(root).as_posix(), node)
                for node in body
                if isinstance(node, ast.FunctionDef) and ast.get_docstring(node)
            ]
    random.Random(0).shuffle(functions)
    return functions


def create_base(source: Path, root: Path) -> None:
    for path in source.rglob("*.py"):
        copy = root / path.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    (root / "NOTES.txt").write_text("Notes\n")
    git(root, "init")
    git(root, "add", "--all")
    git(root, "commit", "--message=Base")


def stage(root: Path, insertions: Sequence[Insertion]) -> list[str]:
    git(root, "reset", "--hard")
    for path, line, offset, text in sorted(insertions, reverse=True):
        lines = (root / path).read_bytes().splitlines(keepends=True)
        lines[line - 1] = lines[line - 1][:offset] + text + lines[line - 1][offset:]
        (root / path).write_bytes(b"".join(lines))
    git(root, "add", "--all")
    return sorted({insertion.path for insertion in insertions})


def edits_that_fit(root: Path, change: Callable[[str, ast.FunctionDef], Edit], load_encoder: bool) -> Iterator[Edit]:
    """Tries each edit, so that a row of the table times the path that its title names."""
    git(root, "reset", "--hard")
    for path, function in documented_functions(root):
        if edit := change(path, function):
            done = run([LINT, *stage(root, edit)], root, PYTHONPROFILEIMPORTTIME="1")
            loaded = "onnxruntime" in done.output
            if loaded if load_encoder else not loaded and done.status == 1:
                yield edit


def build_commits(source: Path, scratch: Path) -> list[Commit]:
    base = scratch / "base"
    create_base(source, base)
    some_file = documented_functions(base)[0][0]
    plans = {
        "no source file": [Insertion("NOTES.txt", 1, 0, b"More ")],
        "a source file, no function": [Insertion(some_file, 1, 0, b"# A comment.\n")],
    }
    for settler, change in (("rules", rename_parameter), ("encoder", replace_attribute)):
        edits = list(islice(edits_that_fit(base, change, load_encoder=settler == "encoder"), MANY))
        if len(edits) < MANY:
            sys.exit(f"{source} has only {len(edits)} functions for the {settler} to settle; choose a larger project")
        plans[f"1 function, {settler}"] = edits[0]
        plans[f"{MANY} functions, {settler}"] = [insertion for edit in edits for insertion in edit]
    commits = []
    for number, (title, insertions) in enumerate(plans.items()):
        root = shutil.copytree(base, scratch / str(number))
        commits.append(Commit(title, root, [path for path in stage(root, insertions) if path.endswith(".py")]))
    settle(*(commit.root for commit in commits))
    return commits


def commands(commit: Commit, style: str) -> dict[str, list[str]]:
    """Each linter is given the staged Python files, as pre-commit would give them."""
    peer = {"pydoclint": [str(PROGRAMS / "pydoclint"), "--style", style, *commit.files]} if commit.files else {}
    return {"python": [sys.executable, "-c", "pass"], "docchecker-lint": [LINT, *commit.files], **peer}


def median_milliseconds(commits: list[Commit], style: str, rounds: int) -> dict[tuple[str, str], float]:
    jobs = {
        (commit.title, name): partial(run, command, commit.root)
        for commit in commits
        for name, command in commands(commit, style).items()
    }
    interleaved(jobs, 1)  # warms the caches
    return {job: done.milliseconds for job, done in interleaved(jobs, rounds).items()}


def print_table(commits: list[Commit], medians: dict[tuple[str, str], float]) -> None:
    print("| commit | Python files | docchecker-lint | pydoclint | ratio to pydoclint | ratio to bare Python |")
    print("|---|--:|--:|--:|--:|--:|")
    for title, _, files in commits:
        ours, peer = medians[title, "docchecker-lint"], medians.get((title, "pydoclint"))
        beside = f"{peer:.0f} ms | {ours / peer:.2f}" if peer else "- | -"
        print(f"| {title} | {len(files)} | {ours:.0f} ms | {beside} | {ours / medians[title, 'python']:.1f} |")


def package_folder(name: str) -> Path:
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        sys.exit(f"no package named {name} is installed")
    return Path(spec.origin).parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clone", type=Path, help="a checked-out Python project to take the source from")
    parser.add_argument("--package", default="rich", help="or else an installed package (default: rich)")
    parser.add_argument("--style", default="google", help="its docstring style, for pydoclint (default: google)")
    parser.add_argument("--rounds", type=int, default=21)
    options = parser.parse_args()
    source = options.clone or package_folder(options.package)
    peer = f"pydoclint {version('pydoclint')}"
    with tempfile.TemporaryDirectory() as scratch:
        commits = build_commits(source, Path(scratch))
        print_table(commits, median_milliseconds(commits, options.style, options.rounds))
    print(
        f"\nMedians of {options.rounds} interleaved runs on the source of {source.resolve().name}. {peer}; {MACHINE}."
    )


if __name__ == "__main__":
    main()
