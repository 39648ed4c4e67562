import argparse
from pathlib import Path

from docchecker_lint.errors import CannotCheckError
from docchecker_lint.model.runtime import Encoder
from docchecker_lint.model.settings import write_settings
from docchecker_lint.train.calibration import calibrate
from docchecker_lint.train.commands.train import RECIPE
from docchecker_lint.train.export import export
from docchecker_lint.train.loop import trained
from docchecker_lint.train.preparation import mined_cases
from docchecker_lint.train.recipe import read_recipe
from docchecker_lint.train.teaching import Readings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", type=Path, help="a folder that `docchecker train` wrote")
    parser.add_argument("--out", type=Path, required=True, help="the model folder, for `docchecker-lint --model`")
    parser.add_argument("--thorough", action="store_true", help="also calibrate with the language model, which is slow")


def run(options: argparse.Namespace) -> None:
    recipe = read_recipe(options.run / RECIPE)
    cases = mined_cases(recipe.data, "validation")
    if not cases:
        raise CannotCheckError(f"{recipe.data.repositories} gives no validation examples to set the thresholds on")
    objectives, tokenizer = trained(recipe, options.run)
    export(objectives.network, tokenizer, recipe.max_tokens, options.out)
    readings = Readings(recipe.teacher.model, recipe.data.readings) if options.thorough else None
    settings = calibrate(Encoder(str(options.out)), cases, recipe.limits, readings)
    write_settings(str(options.out), settings)
    print(f"wrote {options.out}; it reports from a confidence of {settings.change.threshold:.2f}")
