"""Scores on this machine's cores."""

from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

from docchecker_lint.datasets.batches import Batch, Scored
from docchecker_lint.datasets.scoring import Scorer
from docchecker_lint.workers import worker_pool

_BATCHES_AHEAD = 4  # for each process; `Executor.map` would read the whole input first


def scored_on_cores(batches: Iterator[Batch], scorer: Scorer, jobs: int) -> Scored:
    first = list(islice(batches, 2))
    if jobs == 1 or len(first) < 2:
        yield from ((batch, scorer.verdicts(batch.pairs)) for batch in chain(first, batches))
        return
    with worker_pool(jobs) as pool:
        sent = ((batch, pool.submit(scorer.verdicts, batch.pairs)) for batch in chain(first, batches))
        pending = deque(islice(sent, jobs * _BATCHES_AHEAD))
        while pending:
            batch, future = pending.popleft()
            yield batch, future.result()
            pending.extend(islice(sent, 1))
