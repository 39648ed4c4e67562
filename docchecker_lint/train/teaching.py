"""Distils the code language model's surprise into targets for the encoder. Its readings are kept, so runs resume."""

import json
import math
from collections.abc import Sequence
from pathlib import Path

from docchecker_lint.comments.claim import Piece
from docchecker_lint.model import surprise
from docchecker_lint.model.surprise import Surprise, largest_drop
from docchecker_lint.train.example import read_rows
from docchecker_lint.train.parallel import progress
from docchecker_lint.train.recipe import Teacher
from docchecker_lint.train.sample import Case, Sample, Source

_EVEN_ODDS = 6.0  # the drop in log-probability at which a word is as likely stale as not
_SPREAD = 1.2
_LONGEST_CODE = 900  # characters; the model is slow, and its surprise is vague on long functions


def _chance(drop: float) -> float:
    return (1 + math.tanh((drop - _EVEN_ODDS) / _SPREAD / 2)) / 2


class Readings:
    """The language model's surprises for some claims of a case, stored as they are made."""

    def __init__(self, model: str, store: Path) -> None:
        self._model = model
        self._store = store
        self._known = {row["key"]: row["surprises"] for row in read_rows(store)} if store.exists() else {}

    def of(self, case: Case, samples: Sequence[Sample]) -> list[Surprise]:
        old_code, new_code, doc = case.texts
        key = f"{self._model} {case.id} {[sample.claim_span for sample in samples]}"
        if key not in self._known:
            claims = [Piece(doc, 0).cut(*sample.claim_span) for sample in samples]
            self._known[key] = surprise.load(self._model).surprises(old_code, new_code, claims)
            with self._store.open("a", encoding="utf-8") as store:
                store.write(json.dumps({"key": key, "surprises": self._known[key]}) + "\n")
        return [Surprise(*found) for found in self._known[key]]


def taught_samples(cases: Sequence[Case], teacher: Teacher, store: Path) -> list[Sample]:
    """From unlabelled changes, those whose authors edited the doc first, since more of them are stale."""

    def open_samples(case: Case) -> list[Sample]:
        return [sample for sample in case.samples if sample.source is Source.WEAK and not sample.is_settled]

    readable = [case for case in cases if len(case.texts[1]) <= _LONGEST_CODE and open_samples(case)]
    readable.sort(key=lambda case: (case.is_untouched, case.id))
    if not teacher.functions:
        return []
    readings, taught = Readings(teacher.model, store), []
    for case in progress(readable[: teacher.functions], "Reading with the teacher"):
        surprises = readings.of(case, open_samples(case))
        for sample in open_samples(case):
            chances = [_chance(largest_drop(surprises, start, end)) for start, end in sample.spans]
            taught.append(sample.taught(max(chances), chances))
    return taught
