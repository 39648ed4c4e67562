"""Audits many files, on every core and under a progress bar."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache, partial
from typing import TYPE_CHECKING

from docchecker_lint.audit.file import audit_file
from docchecker_lint.config import settings_files
from docchecker_lint.finding import Report, joined
from docchecker_lint.model.settings import read_settings
from docchecker_lint.source.contents import Contents
from docchecker_lint.source.history import History
from docchecker_lint.source.versions import FileVersions
from docchecker_lint.workers import usable_cores, worker_pool

if TYPE_CHECKING:
    from docchecker_lint.fix.proposal import Rewrite

Task = tuple[FileVersions, History]

_LEAST_BYTES_FOR_A_PROCESS = 1_500_000  # of all versions together; any less is audited before a process has started


def audit_files(
    files: list[FileVersions],
    read_histories: Callable[[], dict[str, History]],
    *,
    model: str | None,
    thorough: bool = False,
    jobs: int | None = None,
    rewrites: "list[Rewrite] | None" = None,
) -> Report:
    """A list passed as `rewrites` is filled with what it takes to write the fixes."""
    if model:
        read_settings(model)  # a damaged model is an error even where the rules settle everything
    with _progress(len(files)) as advance, closing(Contents(os.curdir)) as contents:
        histories = read_histories()
        tasks = [(file, histories.get(file.path, [])) for file in files]
        # The language model takes every core by itself.
        processes = 1 if thorough else _processes(tasks, jobs)
        reports = {}
        if processes == 1:
            for task in tasks:
                reports[task[0].path] = audit_file(
                    *task, contents, model, thorough, [] if rewrites is None else rewrites
                )
                advance()
        else:
            for task, report in _in_parallel(tasks, processes, model):
                if rewrites is not None and report.findings:
                    # A rewrite holds syntax trees, which cannot leave a process, so it is made again here.
                    audit_file(*task, contents, model, thorough, rewrites, {each.function for each in report.findings})
                reports[task[0].path] = report
                advance()
    return joined([reports[file.path] for file in files])


def _weight(task: Task) -> int:
    file, history = task
    return len(file.new) * max(len(history), 1)


def _processes(tasks: list[Task], jobs: int | None) -> int:
    worthwhile = sum(map(_weight, tasks)) // _LEAST_BYTES_FOR_A_PROCESS
    return max(1, min(jobs or usable_cores(), len(tasks), worthwhile))


def _in_parallel(tasks: list[Task], processes: int, model: str | None) -> Iterator[tuple[Task, Report]]:
    from concurrent.futures import as_completed

    with worker_pool(processes) as pool:
        futures = {pool.submit(_work, task, model): task for task in sorted(tasks, key=_weight, reverse=True)}
        yield from ((futures[future], future.result()) for future in as_completed(futures))


@cache
def _worker_contents() -> Contents:
    """Its git process ends with the worker."""
    return Contents(os.curdir)


def _work(task: Task, model: str | None) -> Report:
    with settings_files():
        return audit_file(*task, _worker_contents(), model, False, [])


@contextmanager
def _progress(total: int) -> Iterator[Callable[[], None]]:
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = ("Auditing", BarColumn(), MofNCompleteColumn(), "files", TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        yield partial(bar.advance, bar.add_task("", total=total))
