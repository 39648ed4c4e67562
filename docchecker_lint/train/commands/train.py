import argparse
import shutil
from collections import Counter
from pathlib import Path

from docchecker_lint.train.generator.loop import train_generator
from docchecker_lint.train.generator.recipe import is_generator_recipe, read_generator_recipe
from docchecker_lint.train.loop import Trainer, start_accelerator
from docchecker_lint.train.preparation import mined_cases
from docchecker_lint.train.public_data import codexglue_cases, just_in_time_cases
from docchecker_lint.train.recipe import Recipe, read_recipe
from docchecker_lint.train.sample import Sample
from docchecker_lint.train.teaching import taught_samples

RECIPE = "recipe.toml"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("recipe", type=Path, help="a TOML file, for an encoder or for a generator")
    parser.add_argument("--out", type=Path, required=True, help="the folder for checkpoints; a run in it is resumed")


def _samples(recipe: Recipe) -> list[Sample]:
    data = recipe.data
    cases = mined_cases(data, "train")
    cases += [case for path in data.codexglue for case in codexglue_cases(path)]
    cases += [case for path in data.just_in_time for case in just_in_time_cases(path)]
    taught = taught_samples(cases, recipe.teacher, data.readings)
    return [sample for case in cases for sample in case.samples] + taught


def run(options: argparse.Namespace) -> None:
    if is_generator_recipe(options.recipe):
        train_generator(read_generator_recipe(options.recipe), options.out)
        return
    recipe, accelerator = read_recipe(options.recipe), start_accelerator()
    options.out.mkdir(parents=True, exist_ok=True)
    trainer = Trainer(recipe, options.out, accelerator)
    with accelerator.local_main_process_first():  # it fills the cache that the others then read
        samples = _samples(recipe)
    if accelerator.is_main_process:
        if options.recipe.resolve() != (options.out / RECIPE).resolve():
            shutil.copyfile(options.recipe, options.out / RECIPE)
        print("samples:", ", ".join(f"{n} {source}" for source, n in Counter(s.source for s in samples).items()))
    trainer.train(samples)
    accelerator.end_training()
