"""Shows how the time and memory of a commit grow with the repository, the diff, a file and a function.

Each changed function has a documented parameter renamed, so the rules find it and propose a fix.
"""

import argparse
import tempfile
from functools import partial
from pathlib import Path
from typing import NamedTuple

from harness import LINT, MACHINE, git, interleaved, run


class Shape(NamedTuple):
    files: int = 100
    changed_files: int = 3
    functions: int = 20  # in each file, of which the first changes
    lines: int = 20  # in the function that changes


BATCH = 10_000  # files staged at once, since the peak memory of this process counts towards its children's
DOC = (
    '    """Add up the prices.\n\n    Args:\n        prices: What each costs.\n        tax: The share on top.\n    """'
)
USUAL = Shape()
SHAPES = {
    "usual": USUAL,
    "100,000 files": USUAL._replace(files=100_000),
    **{f"diff x {times}": USUAL._replace(changed_files=USUAL.changed_files * times) for times in (10, 100)},
    **{f"file x {times}": USUAL._replace(functions=USUAL.functions * times) for times in (10, 100)},
    **{f"function x {times}": USUAL._replace(lines=USUAL.lines * times) for times in (10, 100)},
}


def function(number: int, lines: int, parameter: str) -> str:
    body = "".join(f"    prices = step_{n}(prices, {n if n % 5 else parameter})\n" for n in range(lines))
    return f"def total_{number}(prices, {parameter}):\n{DOC}\n{body}    return prices\n\n\n"


def source(shape: Shape, parameter: str) -> bytes:
    others = (function(number, USUAL.lines, "tax") for number in range(1, shape.functions))
    return "".join([function(0, shape.lines, parameter), *others]).encode()


def stage(root: Path, content: bytes, files: int) -> None:
    """In the index alone, which is all that `--staged` reads."""
    blob = git(root, "hash-object", "-w", "--stdin", feed=content).strip()
    for start in range(0, files, BATCH):
        numbers = range(files)[start : start + BATCH]
        entries = "".join(f"100644 {blob}\tpackage_{n // 100:04}/module_{n:06}.py\n" for n in numbers)
        git(root, "update-index", "--index-info", feed=entries.encode())


def build(root: Path, shape: Shape) -> Path:
    git(root.parent, "init", root.name)
    stage(root, source(shape, "tax"), max(shape.files, shape.changed_files))
    git(root, "update-ref", "HEAD", git(root, "commit-tree", "-m", "Base", git(root, "write-tree").strip()).strip())
    stage(root, source(shape, "rate"), shape.changed_files)
    return root


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        jobs = {
            title: partial(run, [LINT, "--staged"], build(Path(scratch, str(number)), shape))
            for number, (title, shape) in enumerate(SHAPES.items())
        }
        jobs["usual"]()  # writes the bytecode
        runs = interleaved(jobs, options.rounds)
    print("| commit | time on the clock | processor time | peak memory |\n|---|--:|--:|--:|")
    for title, (_, output, clock, busy, megabytes) in runs.items():
        assert f"\n{SHAPES[title].changed_files} findings" in output, output[-500:]
        print(f"| {title} | {clock:,.0f} ms | {busy:,.0f} ms | {megabytes:.0f} MB |")
    print(f"\nMedians of {options.rounds} interleaved runs. {MACHINE}.")


if __name__ == "__main__":
    main()
