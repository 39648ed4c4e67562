"""Measures what fixes cost, in processor time.

Exact fixes: the command with and without `--diff`, on a repository whose working tree has stale docs. Generated fixes:
each one beside plain greedy decoding, by the same model, of as many tokens as its whole doc has, after its code.

    python benchmarks/fix_time.py REPOSITORY
"""

import argparse
import os
import random
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

import torch

from docchecker_lint.check import check_files
from docchecker_lint.fix import generator
from docchecker_lint.fix.generator.generation import Generation
from docchecker_lint.fix.proposal import Rewrite
from docchecker_lint.model import SHIPPED_MODEL
from docchecker_lint.model.language_model import token_ids
from docchecker_lint.source.selection import Request, Selection
from docchecker_lint.source.snippet import code_text

LONGEST_CODE = 256  # tokens that plain decoding reads first


def command_seconds(*options: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-m", "docchecker_lint", *options], capture_output=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def whole_doc_seconds(rewrite: Rewrite) -> float:
    writer = generator.load()
    prompt = torch.tensor([token_ids(writer.tokenizer, code_text(rewrite.function))[:LONGEST_CODE]])
    length, start = len(token_ids(writer.tokenizer, rewrite.written)), time.process_time()
    writer.model.generate(prompt, do_sample=False, min_new_tokens=length, max_new_tokens=length)
    return time.process_time() - start


def generated_times(most: int) -> None:
    rewrites: list[Rewrite] = []
    with Selection(Request([], False, None, None, False)) as selection:
        check_files(selection.files(), rewrites=rewrites)
    generation, times = Generation(None, SHIPPED_MODEL), []
    generator.load().summary("def warm_up(): pass", "python")
    for rewrite in random.Random(0).sample(rewrites, len(rewrites)):
        start = time.process_time()
        completed = generation.complete(rewrite)
        seconds = time.process_time() - start
        if fixes := sum(bool(finding.fix and finding.fix.is_generated) for finding in completed.settled):
            times.append((seconds / fixes, whole_doc_seconds(completed)))
        if len(times) == most:
            break
    ours, plain = map(statistics.mean, zip(*times, strict=True))
    print(f"{len(times)} generated fixes: {ours:.2f} s each, against {plain:.2f} s: {ours / plain:.0%}")
    print(f"the worst of them: {max(one / other for one, other in times):.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--runs", type=int, default=5, help="of the command; the quickest counts")
    parser.add_argument("--fixes", type=int, default=12, help="how many generated ones to time")
    options = parser.parse_args()
    os.chdir(options.repository)
    if options.runs:
        runs = [(command_seconds(), command_seconds("--diff", "--no-generator")) for _ in range(options.runs)]
        checking, fixing = map(min, zip(*runs, strict=True))
        print(f"checking {checking:.2f} s, with exact fixes {fixing:.2f} s: {fixing / checking - 1:+.1%}")
    if options.fixes:
        generated_times(options.fixes)


if __name__ == "__main__":
    main()
