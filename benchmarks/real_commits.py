"""Times docchecker-lint on real Python commits, start to exit, beside docvet, pydoclint and ruff.

All four must be installed beside this interpreter; docvet needs Python 3.12 or later.
The runs are interleaved, so that other load on the machine slows every command alike.
"""

import argparse
import math
import random
import statistics
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from harness import LINT, MACHINE, PROGRAMS, Run, borrow, git, latest_commits, run, stage_commit

PEERS = ("docvet", "pydoclint", "ruff")


def commands(files: list[str]) -> dict[str, list[str]]:
    """The linters that read no diff get the staged files, as from pre-commit. The project's own settings are off."""
    return {
        "docchecker-lint": [LINT, "--staged"],
        "docchecker-lint --no-model": [LINT, "--staged", "--no-model"],
        "docvet": [str(PROGRAMS / "docvet"), "freshness", "--staged"],
        "pydoclint": [str(PROGRAMS / "pydoclint"), "--quiet", *files],
        "ruff": [str(PROGRAMS / "ruff"), "check", "--isolated", "--no-cache", "--select=D", *files],
        "bare Python": [sys.executable, "-c", "pass"],
    }


def staged_files(root: Path) -> list[str]:
    return git(root, "diff", "--cached", "--name-only", "-z", "--diff-filter=d", "--", "*.py").split("\0")[:-1]


def measure(clones: list[Path], count: int, scratch: Path) -> dict[str, list[Run]]:
    runs = defaultdict(list)
    shuffler = random.Random(0)
    for number, clone in enumerate(clones):
        root = borrow(clone, scratch / str(number))
        for commit in latest_commits(root, count, [".py"]):
            stage_commit(root, commit)
            if not (files := staged_files(root)):
                continue
            jobs = list(commands(files).items())
            for _, command in jobs if not runs else ():  # writes the bytecode and warms the caches
                run(command, root)
            for name, command in shuffler.sample(jobs, len(jobs)):
                runs[name].append(run(command, root))
    return runs


def median_and_95th(values: Iterable[float]) -> tuple[float, float]:
    ordered = sorted(values)
    return statistics.median(ordered), ordered[math.ceil(0.95 * len(ordered)) - 1]


def print_table(runs: dict[str, list[Run]], clock: str) -> None:
    times = {name: median_and_95th(getattr(each, clock) for each in done) for name, done in runs.items()}
    print("| command | median | to docvet's | 95th percentile | to docvet's | median memory | peak memory |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name in commands([]):
        cells = [f"{own:.0f} ms | {own / peer:.2f}" for own, peer in zip(times[name], times["docvet"], strict=True)]
        memory = [each.megabytes for each in runs[name]]
        print(f"| {name} | {' | '.join(cells)} | {statistics.median(memory):.0f} MB | {max(memory):.0f} MB |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", nargs="+", type=Path, help="clones of Python projects, bare or not")
    parser.add_argument("--commits", type=int, default=60, help="from each clone (default: 60)")
    options = parser.parse_args()
    peers = ", ".join(f"{peer} {version(peer)}" for peer in PEERS)
    with tempfile.TemporaryDirectory() as scratch:
        runs = measure(options.clones, options.commits, Path(scratch))
    for title, clock in (("Time on the clock", "milliseconds"), ("Processor time", "processor_milliseconds")):
        print(f"{title}:\n")
        print_table(runs, clock)
        print()
    print(f"{len(runs['docvet'])} commits, one run of each command on each. {peers}; {MACHINE}.")


if __name__ == "__main__":
    main()
