import argparse
import json
from pathlib import Path

from docchecker_lint.model import SHIPPED_MODEL
from docchecker_lint.model.runtime import Encoder
from docchecker_lint.train import evaluation
from docchecker_lint.train.calibration import score, score_summaries
from docchecker_lint.train.preparation import mined_cases
from docchecker_lint.train.recipe import read_recipe


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("recipe", type=Path, help="its validation repositories are scored")
    parser.add_argument("--model", default=SHIPPED_MODEL, metavar="DIR", help="a model folder (the shipped one)")
    parser.add_argument("--curve", type=Path, help="write the encoder's recall and precision there, tab-separated")


def run(options: argparse.Namespace) -> None:
    encoder, cases = Encoder(options.model), mined_cases(read_recipe(options.recipe).data, "validation")
    scored, alone = score(encoder, cases, post_hoc=False), score(encoder, cases, post_hoc=True)
    figures = {
        "average precision": evaluation.average_precision(scored),
        "with the old code": evaluation.rates(scored, encoder.settings.change, post_hoc=False),
        "post hoc": evaluation.rates(alone, encoder.settings.post_hoc, post_hoc=True),
        "confidence": evaluation.reliability(scored, encoder.settings.change),
        "summaries": evaluation.swaps_found(score_summaries(encoder, cases), encoder.settings.summary),
    }
    print(json.dumps(figures, indent=2))
    if options.curve:
        points = evaluation.precision_recall(scored)
        options.curve.write_text("".join(f"{recall:.4f}\t{precision:.4f}\n" for recall, precision in points))
