"""Trains at one small budget with each of the paper's objectives left out in turn, and with a second backbone.

    python benchmarks/ablations.py training/encoder.toml --out work/ablations

Only the transformer's own opinion is scored, since the evidence head is the same in every run.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import torch
from sklearn.metrics import average_precision_score, roc_auc_score

from docchecker_lint.model.encoding import as_arrays
from docchecker_lint.model.runtime import Asked
from docchecker_lint.model.summary import paired
from docchecker_lint.train.loop import Trainer, start_accelerator, trained
from docchecker_lint.train.objectives import Objectives
from docchecker_lint.train.preparation import mined_cases
from docchecker_lint.train.recipe import Recipe, read_recipe
from docchecker_lint.train.sample import Sample, Source

BATCH = 16


def variants(recipe: Recipe, options: argparse.Namespace) -> Iterator[tuple[str, Recipe]]:
    first = replace(recipe.stages[0], steps=options.pre_training, batch_size=BATCH)
    mix = {source: share for source, share in recipe.stages[1].mix.items() if source is not Source.SUMMARY}
    second = replace(recipe.stages[1], steps=options.fine_tuning, batch_size=BATCH, mix=mix)
    yield "all three", replace(recipe, stages=[first, second])
    for objective in ("contrastive", "matching", "generation"):
        yield f"no {objective}", replace(recipe, stages=[replace(first, **{objective: 0.0}), second])
    yield options.backbone, replace(recipe, stages=[first, second], backbone=options.backbone)
    yield "no pre-training", replace(recipe, stages=[second])


@torch.inference_mode()
def scores(objectives: Objectives, questions: Sequence[Asked]) -> list[float]:
    def score(question: Asked) -> float:
        arrays = as_arrays([objectives.words.encode(question.claim_words, question.code_words)], [question.features])
        return objectives.network.eval().judge_words(*map(torch.from_numpy, arrays.values()))[0].item()

    return [*map(score, questions)]


def drawn(samples: Sequence[Sample], source: Source, count: int) -> list[Sample]:
    known = [s for s in samples if s.source is source and s.target in (0, 1) and not s.is_settled]
    return random.Random(0).sample(known, min(count, len(known)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("recipe", type=Path, help="its first two stages pre-train and fine-tune")
    parser.add_argument("--out", type=Path, required=True, help="the folder for the runs, which resume")
    parser.add_argument("--backbone", default="cross-encoder/ms-marco-MiniLM-L6-v2")
    parser.add_argument("--pre-training", type=int, default=40, metavar="STEPS")
    parser.add_argument("--fine-tuning", type=int, default=200, metavar="STEPS")
    options = parser.parse_args()
    recipe, accelerator = read_recipe(options.recipe), start_accelerator()
    training, validation = (
        [sample for case in mined_cases(recipe.data, split) for sample in case.samples]
        for split in ("train", "validation")
    )
    claims, summaries = drawn(validation, Source.LABELLED, 1500), drawn(validation, Source.SUMMARY, 200)
    codes = summaries + summaries[1:] + summaries[:1]
    pairings = [paired(one.claim_words, other.code_words) for one, other in zip(summaries * 2, codes, strict=True)]
    stale, swapped = [claim.target for claim in claims], [False] * len(summaries) + [True] * len(summaries)
    print(f"| run | stale claims, average precision (chance: {100 * stale.count(1) / len(stale):.0f}) ", end="")
    print("| swapped summaries, ROC area |\n|---|--:|--:|")
    for number, (name, variant) in enumerate(variants(recipe, options)):
        run = options.out / str(number)
        run.mkdir(parents=True, exist_ok=True)
        Trainer(variant, run, accelerator).train(training)
        objectives, _ = trained(variant, run)
        precision = average_precision_score(stale, scores(objectives, claims))
        area = roc_auc_score(swapped, scores(objectives, pairings))
        print(f"| {name} | {100 * precision:.1f} | {100 * area:.1f} |", flush=True)


if __name__ == "__main__":
    main()
