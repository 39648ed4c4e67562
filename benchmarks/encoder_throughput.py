"""Functions a second through the encoder, beside a roberta-base forward pass at the paper's 232 tokens.

    python benchmarks/encoder_throughput.py training/encoder.toml

Both are timed in turns, in processor time, on everyday changes of the validation repositories.
"""

import argparse
import random
import time
from pathlib import Path

import torch
from transformers import AutoModel

from docchecker_lint.model import SHIPPED_MODEL
from docchecker_lint.model.runtime import Encoder
from docchecker_lint.train.preparation import mined_cases
from docchecker_lint.train.recipe import read_recipe
from docchecker_lint.train.sample import Source

TOKENS, ROUNDS, FUNCTIONS_A_ROUND = 232, 20, 50


@torch.inference_mode()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("recipe", type=Path)
    cases = [
        case for case in mined_cases(read_recipe(parser.parse_args().recipe).data, "validation") if case.is_everyday
    ]
    encoder, baseline = Encoder(SHIPPED_MODEL), AutoModel.from_pretrained("FacebookAI/roberta-base")
    chance, ours, theirs, asked = random.Random(0), 0.0, 0.0, 0
    for _ in range(ROUNDS):
        started = time.process_time()
        for case in chance.sample(cases, FUNCTIONS_A_ROUND):
            claims = [s for s in case.samples if s.source in (Source.LABELLED, Source.WEAK) and not s.is_settled]
            asked += bool([*map(encoder.answer, claims)])
        switched = time.process_time()
        baseline(torch.randint(5, 5000, (1, TOKENS)))
        ours, theirs = ours + switched - started, theirs + time.process_time() - switched
    print(f"roberta-base: {1000 * theirs / ROUNDS:.0f} ms a function")
    for title, count in (
        ("every changed function", ROUNDS * FUNCTIONS_A_ROUND),
        ("those that it is asked about", asked),
    ):
        print(f"encoder, {title}: {1000 * ours / count:.1f} ms, {theirs / ROUNDS * count / ours:.0f} times as many")


if __name__ == "__main__":
    main()
