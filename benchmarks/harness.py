"""What the benchmarks of whole processes share: a clean environment, git, and a stopwatch."""

import os
import platform
import random
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

Key = TypeVar("Key")

PROGRAMS = Path(sysconfig.get_path("scripts"))
LINT = str(PROGRAMS / "docchecker-lint")
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "PRE_COMMIT", "PYTHON"))
} | {"GIT_CONFIG_GLOBAL": os.devnull}
MACHINE = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
_MAXRSS_IN_A_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


class Run(NamedTuple):
    status: int
    output: str  # standard output and standard error together
    milliseconds: float
    processor_milliseconds: float  # of the process and its children; other load on the machine sways this less
    megabytes: float  # the peak of the largest process


def run(command: Sequence[str], root: Path, **variables: str) -> Run:
    """Ends the benchmark if a linter could not check, since that is quick for the wrong reason."""
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        started = time.perf_counter()
        with subprocess.Popen(command, cwd=root, env=ENVIRONMENT | variables, stdout=log, stderr=log) as process:
            _, status, usage = os.wait4(process.pid, 0)
            elapsed = time.perf_counter() - started
            process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        output = log.read()
    if process.returncode not in (0, 1):
        sys.exit(f"{command[0]} failed: {output}")
    busy = usage.ru_utime + usage.ru_stime
    return Run(process.returncode, output, 1000 * elapsed, 1000 * busy, usage.ru_maxrss / _MAXRSS_IN_A_MEGABYTE)


def interleaved(jobs: Mapping[Key, Callable[[], Run]], rounds: int) -> dict[Key, Run]:
    """The median times and the peak memory of each job. In shuffled rounds, other load slows all of them alike."""
    runs: dict[Key, list[Run]] = {key: [] for key in jobs}
    shuffler = random.Random(0)
    for _ in range(rounds):
        for key in shuffler.sample(list(jobs), len(jobs)):
            runs[key].append(jobs[key]())
    return {
        key: done[0]._replace(
            milliseconds=statistics.median(each.milliseconds for each in done),
            processor_milliseconds=statistics.median(each.processor_milliseconds for each in done),
            megabytes=max(each.megabytes for each in done),
        )
        for key, done in runs.items()
    }


def settle(*roots: Path) -> None:
    """Git rereads any file as new as its index, which a developer's files seldom are."""
    time.sleep(1)
    for root in roots:
        git(root, "status")


def git(root: Path, *arguments: str, feed: bytes = b"") -> str:
    command = ["git", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.invalid", *arguments]
    done = subprocess.run(command, cwd=root, env=ENVIRONMENT, check=True, capture_output=True, input=feed)
    return os.fsdecode(done.stdout)


def latest_commits(clone: Path, count: int, suffixes: Sequence[str]) -> list[str]:
    """The newest commits in a row that change such files, oldest first, without merges and the root."""
    order = ("--topo-order", "--reverse", "--no-merges", "--min-parents=1", f"--max-count={count}")
    return git(clone, "rev-list", *order, "HEAD", "--", *(f"*{suffix}" for suffix in suffixes)).split()


def borrow(clone: Path, root: Path) -> Path:
    """A repository to stage commits in, which reads the objects of `clone` and leaves it untouched."""
    git(root.parent, "clone", "--shared", "--no-checkout", str(clone.resolve()), root.name)
    return root


def stage_commit(root: Path, commit: str) -> None:
    """Puts the repository as it was when the commit's author ran `git commit`."""
    git(root, "read-tree", "--reset", "-u", commit)
    git(root, "update-ref", "--no-deref", "HEAD", f"{commit}^")
