"""Times docchecker-lint on real commits, start to exit, beside the other linters of doc comments.

For Python those are docvet, pydoclint and ruff, installed beside this interpreter; docvet needs Python 3.12 or later.
With --eslint it is eslint-plugin-jsdoc, on JavaScript.
The runs are interleaved, so that other load on the machine slows every command alike.
"""

import argparse
import json
import math
import random
import statistics
import sys
import tempfile
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from harness import LINT, MACHINE, PROGRAMS, Run, borrow, git, latest_commits, run, stage_commit

OURS = {"docchecker-lint": [LINT, "--staged"], "docchecker-lint --no-model": [LINT, "--staged", "--no-model"]}


class Peers(NamedTuple):
    """The project's own settings are off for all. The first is the one that the ratios are to."""

    suffix: str
    versions: list[str]
    reading_the_diff: dict[str, list[str]]
    taking_files: dict[str, list[str]]  # they get the staged ones, as from pre-commit

    def commands(self, files: list[str]) -> dict[str, list[str]]:
        given = {name: [*command, *files] for name, command in self.taking_files.items()}
        return self.reading_the_diff | given | OURS | {"bare Python": [sys.executable, "-c", "pass"]}


def python_peers() -> Peers:
    return Peers(
        ".py",
        [f"{peer} {version(peer)}" for peer in ("docvet", "pydoclint", "ruff")],
        {"docvet": [str(PROGRAMS / "docvet"), "freshness", "--staged"]},
        {
            "pydoclint": [str(PROGRAMS / "pydoclint"), "--quiet"],
            "ruff": [str(PROGRAMS / "ruff"), "check", "--isolated", "--no-cache", "--select=D"],
        },
    )


def javascript_peers(modules: Path, scratch: Path) -> Peers:
    settings = scratch / "eslint.config.cjs"
    plugin = f"require('node:module').createRequire({json.dumps(f'{modules}/')})('eslint-plugin-jsdoc')"
    settings.write_text(
        f"const plugin = {plugin};\nmodule.exports = [(plugin.default ?? plugin).configs['flat/recommended']];\n"
    )
    versions = [
        f"{name} {json.loads((modules / name / 'package.json').read_bytes())['version']}"
        for name in ("eslint", "eslint-plugin-jsdoc")
    ]
    command = [str(modules / ".bin/eslint"), "--config", str(settings), "--no-inline-config"]
    return Peers(".js", versions, {}, {"eslint-plugin-jsdoc": command})


def staged_files(root: Path, suffix: str) -> list[str]:
    return git(root, "diff", "--cached", "--name-only", "-z", "--diff-filter=d", "--", f"*{suffix}").split("\0")[:-1]


def measure(clones: list[Path], count: int, peers: Peers, scratch: Path) -> dict[str, list[Run]]:
    runs: dict[str, list[Run]] = {name: [] for name in peers.commands([])}
    shuffler, is_warm = random.Random(0), False
    for number, clone in enumerate(clones):
        root = borrow(clone, scratch / str(number))
        for commit in latest_commits(root, count, [peers.suffix]):
            stage_commit(root, commit)
            if not (files := staged_files(root, peers.suffix)):
                continue
            jobs = list(peers.commands(files).items())
            for _, command in () if is_warm else jobs:  # writes the bytecode and warms the caches
                run(command, root)
            is_warm = True
            for name, command in shuffler.sample(jobs, len(jobs)):
                runs[name].append(run(command, root))
    return runs


def median_and_95th(values: Iterable[float]) -> tuple[float, float]:
    ordered = sorted(values)
    return statistics.median(ordered), ordered[math.ceil(0.95 * len(ordered)) - 1]


def print_table(runs: dict[str, list[Run]], clock: str) -> None:
    times = {name: median_and_95th(getattr(each, clock) for each in done) for name, done in runs.items()}
    first = next(iter(runs))
    print(f"| command | median | to {first}'s | 95th percentile | to {first}'s | median memory | peak memory |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name in runs:
        cells = [f"{own:.0f} ms | {own / peer:.2f}" for own, peer in zip(times[name], times[first], strict=True)]
        memory = [each.megabytes for each in runs[name]]
        print(f"| {name} | {' | '.join(cells)} | {statistics.median(memory):.0f} MB | {max(memory):.0f} MB |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", nargs="+", type=Path, help="clones of projects, bare or not")
    parser.add_argument("--commits", type=int, default=60, help="from each clone (default: 60)")
    parser.add_argument("--eslint", type=Path, metavar="NODE_MODULES", help="holds eslint and eslint-plugin-jsdoc")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        peers = javascript_peers(options.eslint.resolve(), Path(scratch)) if options.eslint else python_peers()
        runs = measure(options.clones, options.commits, peers, Path(scratch))
    for title, clock in (("Time on the clock", "milliseconds"), ("Processor time", "processor_milliseconds")):
        print(f"{title}:\n")
        print_table(runs, clock)
        print()
    count = len(runs["docchecker-lint"])
    print(f"{count} commits, one run of each command on each. {', '.join(peers.versions)}; {MACHINE}.")


if __name__ == "__main__":
    main()
