"""The options of `docchecker filter`, and one run of it."""

import argparse
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from docchecker_lint.datasets import files, json_lines, progress
from docchecker_lint.datasets.batches import Scored, batches_of
from docchecker_lint.datasets.cleaning import ADDED_COLUMNS, DROP, RESUMMARISE, SCORE, Cleaner
from docchecker_lint.datasets.cores import scored_on_cores
from docchecker_lint.datasets.scoring import Scorer
from docchecker_lint.errors import CannotCheckError
from docchecker_lint.extras import needing_extra
from docchecker_lint.languages.names import snippet_path
from docchecker_lint.output.escaping import printable
from docchecker_lint.plurals import count
from docchecker_lint.workers import usable_cores

DEFAULT_THRESHOLD = 0.7
_OUTCOMES = {DROP: "dropped", SCORE: "marked", RESUMMARISE: "re-summarised"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="IN", type=Path, help="a .jsonl, .jsonl.gz or .parquet file")
    parser.add_argument("target", metavar="OUT", type=Path, help="the file to write, in any of those formats")
    parser.add_argument(
        "--mode",
        choices=ADDED_COLUMNS,
        default=DROP,
        type=lambda mode: mode.replace("ize", "ise"),
        help="leave inconsistent pairs out (the default), add every pair's score, or write inconsistent pairs a new "
        "summary, which is slow and needs the `fix` extra",
    )
    parser.add_argument(
        "--threshold",
        type=float,
        default=DEFAULT_THRESHOLD,
        metavar="SCORE",
        help="the least score, from 0 to 1, of an inconsistent pair (%(default)s)",
    )
    parser.add_argument("--language", help="for re-summarising rows that have no `language` column")
    parser.add_argument("--model", metavar="DIR", help="use the encoder in this folder, not the shipped one")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--jobs", type=int, default=usable_cores(), metavar="N", help="processes (one for each core)")
    where.add_argument("--ray", metavar="ADDRESS", help="score on this Ray cluster; needs the `ray` extra")


def _check(options: argparse.Namespace) -> None:
    if not 0 <= options.threshold <= 1:
        raise CannotCheckError(f"--threshold must be from 0 to 1, not {options.threshold}")
    if options.jobs < 1:
        raise CannotCheckError(f"--jobs must be at least 1, not {options.jobs}")
    if options.language is not None:
        snippet_path(options.language)
    if options.model is not None and options.ray is None and not os.path.isdir(options.model):
        raise CannotCheckError(f"no model folder at '{options.model}'")
    if options.mode == RESUMMARISE and options.ray is None:
        from docchecker_lint.fix import generator

        if not generator.is_installed():
            raise CannotCheckError("re-summarising needs PyTorch; install docchecker-lint with its `fix` extra")
    files.check_paths(options.source, options.target)


def _scored(options: argparse.Namespace) -> Scored:
    resummarises = options.mode == RESUMMARISE
    scorer = Scorer(options.threshold, resummarises, options.model and os.path.abspath(options.model))
    batches = batches_of(files.read(options.source), options.language, needs_language=resummarises)
    if options.ray is None:
        return scored_on_cores(batches, scorer, options.jobs)
    with needing_extra("ray", "--ray"):
        from docchecker_lint.datasets.cluster import scored_on_cluster
    return scored_on_cluster(batches, scorer, options.ray)


@contextmanager
def _unwinding_on_termination() -> Iterator[None]:
    """Schedulers end a job with SIGTERM, which would otherwise leave the drafts behind."""
    previous = signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)


def _clean(options: argparse.Namespace, bad_rows: Path) -> Cleaner:
    with _unwinding_on_termination(), ExitStack() as stack:
        draft = stack.enter_context(files.whole_or_not_at_all(options.target))
        bad_draft = stack.enter_context(files.whole_or_not_at_all(bad_rows))
        write_bad = stack.enter_context(json_lines.writing(bad_draft))
        write = stack.enter_context(files.writing(draft, options.source, ADDED_COLUMNS[options.mode]))
        cleaner = Cleaner(options.mode, write, write_bad, stack.enter_context(progress.showing()))
        for batch, verdicts in stack.enter_context(closing(_scored(options))):
            cleaner.take(batch, verdicts)
        if cleaner.bad and not cleaner.consistent + cleaner.inconsistent:
            raise CannotCheckError(f"no row of '{options.source}' could be used, so nothing was written")
    if not cleaner.bad:
        bad_rows.unlink()
    return cleaner


def run(options: argparse.Namespace) -> None:
    _check(options)
    bad_rows = files.bad_rows_path(options.target)
    done = _clean(options, bad_rows)
    closing_line = (
        f"{count(done.consistent + done.inconsistent + done.bad, 'row')}: {done.consistent:,} consistent, "
        f"{done.inconsistent:,} inconsistent and {_OUTCOMES[options.mode]}"
    )
    if done.bad:
        closing_line += f", {done.bad:,} bad and kept aside in {bad_rows}"
    print(printable(f"{closing_line}; wrote {options.target}", sys.stdout.encoding))
