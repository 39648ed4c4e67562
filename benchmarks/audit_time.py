"""Times the audit of a Python package, start to exit, beside pydoclint and, with its history, beside `git blame`.

pydoclint must be installed beside this interpreter.
"""

import argparse
import tempfile
from functools import partial
from importlib.metadata import version
from pathlib import Path

from harness import LINT, MACHINE, PROGRAMS, Run, borrow, git, interleaved, run, settle


def print_table(runs: dict[str, Run]) -> None:
    (first, peer), *_ = runs.items()
    print(f"| command | processor time | to {first}'s | on the clock | to {first}'s | peak memory |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, (_, _, clock, busy, megabytes) in runs.items():
        times = f"{busy / 1000:.2f} s | {busy / peer.processor_milliseconds:.2f} | {clock / 1000:.2f} s"
        print(f"| {name} | {times} | {clock / peer.milliseconds:.2f} | {megabytes:.0f} MB |")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path, help="of a Python project, bare or not")
    parser.add_argument("folder", help="the package within it")
    parser.add_argument("--style", default="google", help="its docstring style, for pydoclint (default: google)")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--history", action="store_true", help="also time one audit with the history")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        root = borrow(options.clone, Path(scratch, "clone"))
        git(root, "read-tree", "--reset", "-u", "HEAD")
        settle(root)
        files = git(root, "ls-files", "-z", f"{options.folder}/*.py").split("\0")[:-1]
        lines = sum((root / path).read_bytes().count(b"\n") for path in files)
        audit = [LINT, "--all", options.folder]
        commands = {
            "pydoclint": [str(PROGRAMS / "pydoclint"), "--quiet", "--style", options.style, *files],
            "the rules": [*audit, "--no-history", "--no-model"],
            "with the encoder": [*audit, "--no-history"],
        }
        run(commands["with the encoder"], root)  # writes the bytecode and warms the caches
        print_table(interleaved({name: partial(run, each, root) for name, each in commands.items()}, options.rounds))
        if options.history:
            commands = {
                "git blame": ["sh", "-c", 'for file; do git blame -- "$file" >/dev/null || exit 2; done', "sh", *files],
                "the rules, with history": [*audit, "--no-model"],
                "with the encoder and history": audit,
            }
            print_table(interleaved({name: partial(run, each, root) for name, each in commands.items()}, 1))
    print(f"{len(files)} files, {lines:,} lines. pydoclint {version('pydoclint')}; {MACHINE}.")


if __name__ == "__main__":
    main()
