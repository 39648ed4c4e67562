"""Times each way to use docchecker-lint on a small and a large real change, beside pydoclint on the same files.

The large change is what the latest commits did to a package's files. The small one is what they did to the file of
median size. pydoclint, pre-commit and the `web` extra must be installed beside this interpreter. pre-commit installs
the hook from this repository's last commit, which needs a package index.
"""

import argparse
import ast
import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from pathlib import Path

from harness import LINT, MACHINE, PROGRAMS, Run, borrow, git, interleaved, run, settle

HERE = Path(__file__).resolve().parent
HOOKED_PEER = "pydoclint as a hook"


def modified_files(root: Path, base: str, folder: str) -> list[str]:
    listed = git(root, "diff", "--name-only", "-z", "--diff-filter=M", base, "HEAD", "--", f"{folder}/*.py")
    return sorted(listed.split("\0")[:-1], key=lambda path: int(git(root, "cat-file", "-s", f"HEAD:{path}")))


def stage(root: Path, base: str, files: list[str]) -> None:
    """The old versions are left in the folder `old` beside the repository."""
    tip = git(root, "rev-parse", "HEAD").strip()
    git(root, "checkout", "--force", "--detach", base)
    git(root, "checkout-index", f"--prefix={root.parent}/old/", "--", *files)
    git(root, "checkout", tip, "--", *files)
    settle(root)


def rows_of(paths: list[Path]) -> Iterator[dict[str, str]]:
    for source in (path.read_text("utf-8") for path in paths):
        lines = source.split("\n")
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.FunctionDef) and (doc := ast.get_docstring(node)):
                yield {"code": "\n".join(lines[node.lineno - 1 : node.end_lineno]), "docstring": doc}


def hook_settings(style: str) -> dict[str, object]:
    peer = {"id": "peer", "name": "peer", "language": "system", "types": ["python"], "require_serial": True}
    entry = f"{PROGRAMS / 'pydoclint'} --quiet --style {style}"
    ours = {"repo": str(HERE.parent), "rev": git(HERE, "rev-parse", "HEAD").strip()}
    return {
        "repos": [
            {**ours, "hooks": [{"id": "docchecker-lint"}]},
            {"repo": "local", "hooks": [{**peer, "entry": entry}]},
        ]
    }


def jobs_on(root: Path, files: list[str], style: str, store: Path) -> dict[str, Callable[[], Run]]:
    settings, data = root.parent / "hooks.yaml", root.parent / "rows.jsonl"
    settings.write_text(json.dumps(hook_settings(style)))
    data.write_text("".join(json.dumps(row) + "\n" for row in rows_of([root / file for file in files])))
    hook = [str(PROGRAMS / "pre-commit"), "run", "--config", str(settings)]
    client = [sys.executable, str(HERE / "clients.py")]
    commands = {
        "pydoclint": [str(PROGRAMS / "pydoclint"), "--quiet", "--style", style, *files],
        "command": [LINT, "--staged"],
        "fix": [LINT, "--staged", "--fix", "--no-generator"],
        "audit": [LINT, "--all", "--no-history", *files],
        "API": [*client, "api", "../old", *files],
        "page": [*client, "page", "../old", *files],
        "filter": [str(PROGRAMS / "docchecker"), "filter", str(data), str(root.parent / "kept.jsonl")],
        HOOKED_PEER: [*hook, "peer"],
        "hook": [*hook, "docchecker-lint"],
    }

    def timed(name: str) -> Run:
        done = run(commands[name], root, PRE_COMMIT_HOME=str(store))
        if "Traceback (most" in done.output or "- exit code: 2" in done.output:  # status 1, as with findings
            sys.exit(f"{name} failed: {done.output}")
        if name == "fix":
            git(root, "checkout", "--", ".")
        return done

    return {name: partial(timed, name) for name in commands}


def cells(runs: dict[str, Run], name: str) -> str:
    own, peer = runs[name], runs[HOOKED_PEER if "hook" in name else "pydoclint"]
    busy = own.processor_milliseconds
    return f"{busy:,.0f} ms | {busy / peer.processor_milliseconds:.2f} | {own.milliseconds / peer.milliseconds:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path, help="of a Python project, bare or not")
    parser.add_argument("folder", help="the package within it")
    parser.add_argument("--style", default="google", help="its docstring style, for pydoclint (default: google)")
    parser.add_argument("--commits", type=int, default=100, help="along the first parents (default: 100)")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    results = {}
    with tempfile.TemporaryDirectory() as scratch:
        for size in ("small", "large"):
            Path(scratch, size).mkdir()
            root = borrow(options.clone, Path(scratch, size, "clone"))
            base = git(root, "rev-parse", f"HEAD~{options.commits}").strip()
            files = modified_files(root, base, options.folder)
            files = files if size == "large" else [files[len(files) // 2]]
            stage(root, base, files)
            jobs = jobs_on(root, files, options.style, Path(scratch, "store"))
            if size == "small":
                interleaved(jobs, 1)  # installs the hook, writes the bytecode and warms the caches
            results[size] = interleaved(jobs, options.rounds)
            lines = sum((root / file).read_bytes().count(b"\n") for file in files)
            print(f"{size}: {len(files)} files, {lines:,} lines. {results[size]['command'].output.splitlines()[-1]}")
            print(f"filter: {results[size]['filter'].output.splitlines()[-1]}\n")
    print("| interface", *(f"{size}: processor time | ratio | ratio on the clock" for size in results), "", sep=" | ")
    print(f"|---|{'--:|' * 6}")
    for name in jobs:
        print(f"| {name} | {' | '.join(cells(runs, name) for runs in results.values())} |")
    print(f"\nMedians of {options.rounds} interleaved runs. pydoclint {version('pydoclint')}; {MACHINE}.")


if __name__ == "__main__":
    main()
