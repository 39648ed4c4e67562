"""Processes that share out work among this machine's cores."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from docchecker_lint.errors import CannotCheckError

if TYPE_CHECKING:
    from concurrent.futures import Executor

_MOST_PROCESSES = 61  # Windows allows no more


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def use_one_thread() -> None:
    """For a process that shares the machine with others like it. It must come before a model is loaded."""
    os.environ["OMP_NUM_THREADS"] = "1"


def _start_worker() -> None:
    from multiprocessing import parent_process
    from threading import Thread

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    use_one_thread()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, with no traceback
    Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def worker_pool(processes: int) -> Iterator["Executor"]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    # Spawned, since this process may have threads.
    pool = ProcessPoolExecutor(min(processes, _MOST_PROCESSES), get_context("spawn"), _start_worker)
    try:
        yield pool
    except BrokenExecutor as error:
        raise CannotCheckError("a worker process died, perhaps for lack of memory; try fewer --jobs") from error
    finally:
        pool.shutdown(cancel_futures=True)
