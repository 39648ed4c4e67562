"""A model folder: weights, tokenizer, and the settings that go with them."""

import json
import math
import os
from typing import NamedTuple

from docchecker_lint.errors import CannotCheckError

FORMAT = 1
WEIGHTS, TOKENIZER, SETTINGS = "encoder.onnx", "tokenizer.json", "settings.json"
_CALIBRATIONS = ("change", "post_hoc", "summary", "thorough")


class Calibration(NamedTuple):
    """Turns the network's score into the chance that a claim is stale, and says which chance is worth a finding."""

    scale: float
    shift: float
    threshold: float

    def confidence(self, score: float) -> float:
        return (1 + math.tanh((self.scale * score + self.shift) / 2)) / 2


class Settings(NamedTuple):
    start_id: int
    separator_id: int
    max_tokens: int
    change: Calibration
    post_hoc: Calibration
    summary: Calibration  # of a summary's being about other code, at even odds
    thorough: Calibration  # of the encoder's score plus the weighted surprise of the language model
    surprise_weight: float
    unsure: float  # the least confidence at which the language model is asked
    sizes: dict[str, int]  # of each file, so that most damage shows without loading anything
    checksums: dict[str, int]  # CRC-32 of each file, since damaged weights can still load


def damaged(folder: str, cause: object) -> CannotCheckError:
    detail = " ".join(str(cause).split())[:120]
    return CannotCheckError(
        f"the model in '{folder}' is damaged ({detail}); reinstall docchecker-lint, or pass --model DIR or --no-model"
    )


def read_settings(folder: str) -> Settings:
    try:
        with open(os.path.join(folder, SETTINGS), "rb") as file:
            stored = json.load(file)
        if (found := stored.pop("format")) != FORMAT:
            raise CannotCheckError(f"the model in '{folder}' has format {found}, not {FORMAT}; upgrade docchecker-lint")
        for name, size in stored["sizes"].items():
            if os.path.getsize(os.path.join(folder, name)) != size:
                raise ValueError(f"{name} is not {size} bytes long")
        return Settings(**stored | {key: Calibration(**stored[key]) for key in _CALIBRATIONS})
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise damaged(folder, error) from error


def write_settings(folder: str, settings: Settings) -> None:
    stored = {
        key: value._asdict() if isinstance(value, Calibration) else value for key, value in settings._asdict().items()
    }
    with open(os.path.join(folder, SETTINGS), "w", encoding="utf-8") as file:
        file.write(json.dumps({"format": FORMAT, **stored}, indent=2) + "\n")
