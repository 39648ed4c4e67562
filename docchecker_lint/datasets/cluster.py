"""Scores on a Ray cluster. Files are read and written here, so its machines need share no storage."""

import json
import logging
import os
import socket
from collections.abc import Iterator
from functools import partial
from typing import Any

from docchecker_lint.datasets.batches import Batch, Scored, chunks
from docchecker_lint.datasets.pairs import Pair
from docchecker_lint.datasets.scoring import Scorer, Verdict
from docchecker_lint.errors import CannotCheckError
from docchecker_lint.workers import use_one_thread

os.environ["RAY_USAGE_STATS_ENABLED"] = "0"  # read as Ray loads

import ray
import ray.data

_BATCHES_FOR_A_CPU = 64  # in each round; only one round's rows are held at a time
_LEAST_CPUS = 2  # a cluster that scales on demand may have none yet
_SECONDS_TO_CONNECT = 10


def _score(scorer: Scorer, item: dict[str, Any]) -> dict[str, Any]:
    """Batches travel as JSON, since Arrow's strings cannot hold a lone surrogate."""
    use_one_thread()
    try:
        answer = {"verdicts": json.dumps(scorer.verdicts([Pair(*pair) for pair in json.loads(item["pairs"])]))}
    except CannotCheckError as error:  # returned, or Ray would bury its one line in tracebacks
        answer = {"failure": str(error)}
    return {"index": item["index"], "verdicts": "", "failure": ""} | answer


def _round(batches: list[Batch], scorer: Scorer) -> Scored:
    items = [{"index": index, "pairs": json.dumps(batch.pairs)} for index, batch in enumerate(batches)]
    dataset = ray.data.from_items(items, override_num_blocks=len(items)).map(partial(_score, scorer))
    for batch, answer in zip(batches, sorted(dataset.take_all(), key=lambda item: item["index"]), strict=True):
        if answer["failure"]:
            raise CannotCheckError(f"on the Ray cluster, {answer['failure']}")
        yield batch, [Verdict(*verdict) for verdict in json.loads(answer["verdicts"])]


def _last_line(error: Exception) -> str:
    return str(error).strip().rpartition("\n")[2]


def _connect(address: str) -> None:
    # Ray would start a cluster for these, and a head node asks cloud metadata services where it runs.
    if address in ("", "local"):
        raise CannotCheckError("--ray takes the address of a running cluster; leave it out to use this machine's cores")
    try:
        host, _, port = address.rpartition("://")[2].rpartition(":")
        if host and port.isdecimal():  # Ray retries a wrong address for minutes, and ignores signals meanwhile
            socket.create_connection((host.strip("[]"), int(port)), _SECONDS_TO_CONNECT).close()
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (OSError, ValueError, RuntimeError, ImportError, ray.exceptions.RayError) as error:
        raise CannotCheckError(f"cannot join the Ray cluster at '{address}': {_last_line(error)}") from error
    context = ray.data.DataContext.get_current()
    context.enable_progress_bars = context.print_on_execution_start = False
    logging.getLogger("ray.data").setLevel(logging.ERROR)


def scored_on_cluster(batches: Iterator[Batch], scorer: Scorer, address: str) -> Scored:
    _connect(address)
    try:
        cpus = max(_LEAST_CPUS, int(ray.cluster_resources().get("CPU", 0)))
        for some in chunks(batches, cpus * _BATCHES_FOR_A_CPU):
            yield from _round(some, scorer)
    except ray.exceptions.RayError as error:
        raise CannotCheckError(
            f"the Ray cluster failed ({_last_line(error)}); each of its machines needs this version of docchecker-lint"
        ) from error
    finally:
        ray.shutdown()
