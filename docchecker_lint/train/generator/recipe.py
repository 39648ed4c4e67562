"""A generator's recipe: a TOML file with a `base`, where an encoder's has a `backbone`."""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from docchecker_lint.errors import CannotCheckError
from docchecker_lint.train.recipe import build_settings


@dataclass(frozen=True)
class Data:
    repositories: Path
    examples: Path = Path("examples")
    clones: Path = Path("clones")
    cache: Path = Path("cache")  # empty it after a change to the prompts or to how lessons are chosen
    labels: Path | None = None  # with none, every edit that passes the cleaning is taken for a repair
    just_in_time: list[Path] = field(default_factory=list)
    parameters_per_repository: int = 40
    summaries_per_repository: int = 60


@dataclass(frozen=True)
class Lessons:
    """The most that are learnt of each task."""

    rewrite: int = 3000
    parameter: int = 2000
    summary: int = 2000


@dataclass(frozen=True)
class GeneratorRecipe:
    base: str
    data: Data
    lessons: Lessons = Lessons()
    seed: int = 0
    epochs: int = 1
    batch_size: int = 8
    learning_rate: float = 1e-3
    rank: int = 16
    layers: int = 14  # the uppermost; the backward pass stops below them
    checkpoint_every: int = 50


def is_generator_recipe(path: Path) -> bool:
    return re.search(r"(?m)^\s*base\s*=", path.read_text("utf-8-sig", "replace")) is not None


def read_generator_recipe(path: Path) -> GeneratorRecipe:
    try:
        return build_settings(GeneratorRecipe, tomllib.loads(path.read_text("utf-8-sig")), str(path))
    except ValueError as error:
        raise CannotCheckError(f"{path} is not valid TOML in UTF-8: {error}") from error
