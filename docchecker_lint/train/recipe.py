"""A training recipe: typed settings read from a TOML file."""

import dataclasses
import difflib
import tomllib
import types
import typing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from docchecker_lint.errors import CannotCheckError
from docchecker_lint.model.surprise import LANGUAGE_MODEL
from docchecker_lint.train.sample import Source

Settings = TypeVar("Settings")


@dataclass(frozen=True)
class Data:
    repositories: Path  # the table that `docchecker mine --list` took, whose `split` column is train or validation
    examples: Path = Path("examples")
    clones: Path = Path("clones")
    cache: Path = Path("cache")  # empty it after a change to how claims or evidence are made
    labels: Path | None = None
    everyday_share: float = 0.15  # of the training repositories' unlabelled examples, how many to use
    validation_share: float = 0.3
    codexglue: list[Path] = field(default_factory=list)
    just_in_time: list[Path] = field(default_factory=list)

    @property
    def readings(self) -> Path:
        return self.cache / "readings.jsonl"


@dataclass(frozen=True)
class Teacher:
    model: str = LANGUAGE_MODEL
    functions: int = 0  # how many unlabelled ones it reads for the encoder to learn from


@dataclass(frozen=True)
class Stage:
    name: str
    steps: int
    mix: dict[Source, float]  # each source's share of a batch
    batch_size: int = 32
    stale_share: float = 0.3  # of the samples drawn from a source that has both answers
    learning_rate: float = 1e-4
    head_learning_rate: float = 1e-3
    contrastive: float = 0.0  # the weight of each objective
    matching: float = 1.0
    generation: float = 0.0
    pointing: float = 1.0
    evidence: float = 1.0


@dataclass(frozen=True)
class Limits:
    """What the encoder may add on validation repositories. They decide its thresholds."""

    noise: float = 0.005  # findings on everyday changes whose authors left the doc alone
    hard_false_alarms: float = 0.025  # findings on sound docs that their authors reworded
    post_hoc_noise: float = 0.001
    summary_noise: float = 0.0  # findings on summaries beside their own code


@dataclass(frozen=True)
class Recipe:
    data: Data
    stages: list[Stage]
    backbone: str = "sentence-transformers/all-MiniLM-L6-v2"
    seed: int = 0
    max_tokens: int = 128
    dropout: float = 0.1
    train_embeddings: bool = False  # half of a small model's weights, and few of them are seen twice
    queue_size: int = 4096
    momentum: float = 0.995
    checkpoint_every: int = 100
    teacher: Teacher = Teacher()
    limits: Limits = Limits()


def _convert(value: Any, wanted: Any, where: str) -> Any:
    origin, arguments = typing.get_origin(wanted), typing.get_args(wanted)
    if origin is types.UnionType:
        return _convert(value, arguments[0], where)
    if origin is list and isinstance(value, list):
        return [_convert(item, arguments[0], where) for item in value]
    if origin is dict and isinstance(value, dict):
        return {_convert(key, arguments[0], where): _convert(item, arguments[1], where) for key, item in value.items()}
    if isinstance(wanted, type) and dataclasses.is_dataclass(wanted) and isinstance(value, dict):
        return build_settings(wanted, value, where)
    is_text = isinstance(value, str) and (wanted is Path or (wanted is Source and value in set(Source)))
    if type(value) is wanted or is_text or (wanted is float and type(value) is int):
        return wanted(value)
    expected = f"one of {', '.join(Source)}" if wanted is Source else f"of type {wanted.__name__}"
    raise CannotCheckError(f"{where} must be {expected}, not {value!r}")


def build_settings(kind: type[Settings], table: dict[str, Any], where: str) -> Settings:
    hints = typing.get_type_hints(kind)
    for key in table.keys() - hints.keys():
        close = difflib.get_close_matches(key, hints, 1)
        raise CannotCheckError(f"{where} has no setting `{key}`" + (f"; did you mean `{close[0]}`?" if close else ""))
    try:
        return kind(**{key: _convert(value, hints[key], f"{where}: {key}") for key, value in table.items()})
    except TypeError as error:
        raise CannotCheckError(f"{where}: {str(error).partition('() ')[2]}") from error


def read_recipe(path: Path) -> Recipe:
    """Paths in it are relative to the current folder."""
    try:
        return build_settings(Recipe, tomllib.loads(path.read_text("utf-8-sig")), str(path))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise CannotCheckError(f"{path} is not valid TOML in UTF-8: {error}") from error
