"""The work on each pair, the same in this process, in another, and on a cluster."""

from typing import NamedTuple

from docchecker_lint.datasets.pairs import Pair
from docchecker_lint.model import SHIPPED_MODEL
from docchecker_lint.model.summary import mismatch

_DECIMALS = 4


class Verdict(NamedTuple):
    score: float
    is_inconsistent: bool
    new_summary: str | None


def _new_summary(code: str, language: str) -> str:
    from docchecker_lint.fix import generator

    return " ".join(generator.load().summary(code, language).split())


class Scorer(NamedTuple):
    threshold: float
    resummarises: bool
    model: str | None  # None for the shipped one, whose path differs between a cluster's machines

    def verdicts(self, pairs: list[Pair]) -> list[Verdict]:
        return [self._verdict(pair) for pair in pairs]

    def _verdict(self, pair: Pair) -> Verdict:
        score = round(mismatch(pair.summary, pair.name, pair.code, self.model or SHIPPED_MODEL), _DECIMALS)
        is_inconsistent = score >= self.threshold
        if not (is_inconsistent and self.resummarises and pair.language):
            return Verdict(score, is_inconsistent, None)
        return Verdict(score, True, _new_summary(pair.code, pair.language))
