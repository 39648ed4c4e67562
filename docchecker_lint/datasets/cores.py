"""Scores on this machine's cores."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from itertools import chain, islice

from docchecker_lint.datasets.batches import Batch, Scored
from docchecker_lint.datasets.scoring import Scorer, Verdict, use_one_thread
from docchecker_lint.errors import CannotCheckError

_BATCHES_AHEAD = 4  # for each process; `Executor.map` would read the whole input first


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _start_worker() -> None:
    use_one_thread()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    threading.Thread(target=_end_with_parent, daemon=True).start()


def scored_on_cores(batches: Iterator[Batch], scorer: Scorer, jobs: int) -> Scored:
    first = list(islice(batches, 2))
    if jobs == 1 or len(first) < 2:
        yield from ((batch, scorer.verdicts(batch.pairs)) for batch in chain(first, batches))
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)
    sent = ((batch, pool.submit(scorer.verdicts, batch.pairs)) for batch in chain(first, batches))
    try:
        pending: deque[tuple[Batch, Future[list[Verdict]]]] = deque(islice(sent, jobs * _BATCHES_AHEAD))
        while pending:
            batch, future = pending.popleft()
            yield batch, future.result()
            pending.extend(islice(sent, 1))
    except BrokenExecutor as error:
        raise CannotCheckError("a worker process died, perhaps for lack of memory; try fewer --jobs") from error
    finally:
        pool.shutdown(cancel_futures=True)
