"""The figures of a model on cases whose answers are known."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from docchecker_lint.model.settings import Calibration
from docchecker_lint.train.calibration import Scored, is_everyday_untouched, is_hard
from docchecker_lint.train.sample import Case

_CONFIDENCE_BANDS = (0.0, 0.05, 0.2, 0.4, 0.6, 0.8, 1.01)
_SUMMARY_THRESHOLDS = (0.5, 0.6, 0.7, 0.8, 0.9)


def _groups(case: Case) -> list[str]:
    if case.label == "stale":
        groups = ["recall", f"recall/{case.kind}", f"recall/{case.language}"]
    else:
        groups = ["hard false alarms"] * is_hard(case)
    if is_everyday_untouched(case):
        groups += ["noise"] + ["false alarms, at most"] * (case.label not in ("stale", "incomplete"))
    return groups


def rates(scored: Sequence[Scored], calibration: Calibration, post_hoc: bool) -> dict[str, dict[str, float]]:
    """For each group of cases, the percentage that gets a finding from the rules alone, and with the encoder."""
    tally = defaultdict(list)
    for entry in scored:
        ruled = entry.case.post_hoc_rules_object if post_hoc else entry.case.rules_object
        for group in _groups(entry.case):
            tally[group].append((ruled, ruled or calibration.confidence(entry.best) >= calibration.threshold))
    return {
        group: {
            "cases": len(flags),
            "rules": round(100 * sum(ruled for ruled, _ in flags) / len(flags), 2),
            "with the encoder": round(100 * sum(either for _, either in flags) / len(flags), 2),
        }
        for group, flags in sorted(tally.items())
    }


def swaps_found(scored: Sequence[tuple[float, float, bool]], calibration: Calibration) -> list[dict[str, float]]:
    """At some thresholds, the percentage of summaries flagged beside another's code and beside their own."""

    def flagged(scores: list[float], threshold: float) -> float:
        return round(100 * sum(calibration.confidence(score) >= threshold for score in scores) / (len(scores) or 1), 1)

    own, swapped = [entry[0] for entry in scored], [entry[1] for entry in scored]
    thresholds = (*_SUMMARY_THRESHOLDS, calibration.threshold)
    return [{"from": bar, "swapped": flagged(swapped, bar), "own": flagged(own, bar)} for bar in thresholds]


def precision_recall(scored: Sequence[Scored]) -> list[tuple[float, float]]:
    """Recall and precision at each stale case, among the labelled ones that rules leave to the encoder."""
    left = [entry for entry in scored if entry.case.label in ("stale", "fine") and not entry.case.rules_object]
    left.sort(key=lambda entry: entry.best, reverse=True)
    ranks = [rank for rank, entry in enumerate(left, 1) if entry.case.label == "stale"]
    return [(found / len(ranks), found / rank) for found, rank in enumerate(ranks, 1)]


def average_precision(scored: Sequence[Scored]) -> float:
    curve = precision_recall(scored)
    return round(100 * sum(precision for _, precision in curve) / (len(curve) or 1), 1)


def reliability(scored: Sequence[Scored], calibration: Calibration) -> list[dict[str, Any]]:
    """How often the everyday claims of each band of confidence are stale."""
    claims = [
        (calibration.confidence(value), sample.target)
        for entry in scored
        for sample, value in entry.claims
        if entry.case.is_everyday and sample.target in (0, 1)
    ]
    bands = []
    for low, high in pairwise(_CONFIDENCE_BANDS):
        if inside := [target or 0 for confidence, target in claims if low <= confidence < high]:
            bands.append({"from": low, "claims": len(inside), "stale": round(sum(inside) / len(inside), 3)})
    return bands
