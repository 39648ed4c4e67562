"""Sets a model's confidences and thresholds on validation repositories."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch

from docchecker_lint.model import summary
from docchecker_lint.model.runtime import Encoder
from docchecker_lint.model.settings import Calibration, Settings
from docchecker_lint.model.surprise import largest_drop
from docchecker_lint.train.parallel import progress
from docchecker_lint.train.recipe import Limits
from docchecker_lint.train.sample import Case, Sample, Source
from docchecker_lint.train.teaching import Readings

NEVER = float("-inf")
_UNSURE_SHARE = 0.03  # of everyday changes, how many `--thorough` takes to the language model
_SURPRISE_WEIGHTS = (0.1, 0.2, 0.3, 0.5, 0.8)
_THOROUGH_ALLOWANCE = 1.3  # on the limits, since it can only add findings
_SUMMARIES_OF_A_LANGUAGE = 300


class Scored(NamedTuple):
    case: Case
    claims: list[tuple[Sample, float]]  # the surest first

    @property
    def best(self) -> float:
        return self.claims[0][1] if self.claims else NEVER


def score(encoder: Encoder, cases: Sequence[Case], post_hoc: bool) -> list[Scored]:
    """The claims that checking would ask about."""
    sources = (Source.POST_HOC,) if post_hoc else (Source.LABELLED, Source.WEAK)
    scored = []
    for case in progress(cases, "Scoring post hoc" if post_hoc else "Scoring"):
        asked = [sample for sample in case.samples if sample.source in sources and not sample.is_settled]
        claims = [(sample, encoder.answer(sample).score) for sample in asked]
        scored.append(Scored(case, sorted(claims, key=lambda claim: claim[1], reverse=True)))
    return scored


def _platt(scores: list[float], targets: list[float]) -> tuple[float, float]:
    """Logistic regression on the score, held near the identity so that little data does no harm."""
    fitted = torch.tensor([1.0, 0.0], requires_grad=True)
    inputs, wanted = torch.tensor(scores), torch.tensor(targets).float()
    optimizer = torch.optim.LBFGS([fitted], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        error = torch.nn.functional.binary_cross_entropy_with_logits(
            fitted[0] * inputs + fitted[1], wanted, reduction="sum"
        )
        total = error + (fitted[0] - 1) ** 2 + 0.1 * fitted[1] ** 2
        torch.autograd.backward(total)
        return total

    optimizer.step(loss)  # type: ignore[no-untyped-call]
    return max(0.05, round(fitted[0].item(), 4)), round(fitted[1].item(), 4)


def _least_score(scored: Sequence[Scored], is_counted: Callable[[Case], bool], share: float) -> float:
    """The lowest threshold at which at most a share of the counted cases gets a finding."""
    scores = sorted((entry.best for entry in scored if is_counted(entry.case)), reverse=True)
    allowed = int(share * len(scores))
    return scores[allowed] + 1e-3 if allowed < len(scores) else NEVER


def is_everyday_untouched(case: Case) -> bool:
    return case.is_everyday and case.is_untouched


def is_hard(case: Case) -> bool:
    return case.label == "fine" and not case.is_untouched


def _calibrated(scored: Sequence[Scored], least_score: float) -> Calibration:
    known = [
        (value, s.target)
        for entry in scored
        if entry.case.is_everyday
        for s, value in entry.claims
        if s.target in (0, 1)
    ]
    scale, shift = _platt([value for value, _ in known], [target or 0 for _, target in known])
    return Calibration(scale, shift, round(Calibration(scale, shift, 0).confidence(max(least_score, 0)), 5))


def _within(scored: Sequence[Scored], noise: float, hard_false_alarms: float) -> float:
    quiet = [entry for entry in scored if not entry.case.rules_object]
    return max(_least_score(quiet, is_everyday_untouched, noise), _least_score(quiet, is_hard, hard_false_alarms))


def with_surprise(
    scored: Sequence[Scored], readings: Readings, band: tuple[float, float], weight: float
) -> list[Scored]:
    """Scores as `--thorough` has them: claims within the band gain the language model's surprise."""
    rescored = []
    for case, claims in progress(scored, "Asking the language model"):
        unsure = [(sample, value) for sample, value in claims if band[0] <= value < band[1]]
        if claims and claims[0][1] >= band[1]:
            rescored.append(Scored(case, [(claims[0][0], float("inf"))]))
            continue
        surprises = readings.of(case, [sample for sample, _ in unsure]) if unsure and not case.rules_object else []
        raised = [(s, value + weight * largest_drop(surprises, *s.claim_span)) for s, value in unsure]
        rescored.append(Scored(case, sorted(raised, key=lambda claim: claim[1], reverse=True)))
    return rescored


def score_summaries(encoder: Encoder, cases: Sequence[Case]) -> list[tuple[float, float, bool]]:
    """Each summary's score beside its own code and another's in its language, and whether checking would ask."""
    by_language: defaultdict[str, list[tuple[Sample, str]]] = defaultdict(list)
    for case in random.Random(0).sample(cases, len(cases)):
        by_language[case.language] += [(s, case.texts[1]) for s in case.samples if s.source is Source.SUMMARY]
    scored = []
    for samples in progress(by_language.values(), "Scoring summaries"):
        kept = samples[:_SUMMARIES_OF_A_LANGUAGE]
        for (sample, text), (other, _) in zip(kept, kept[1:] + kept[:1], strict=True):
            own, swapped = (summary.paired(sample.claim_words, code.code_words) for code in (sample, other))
            is_asked = summary.is_worth_asking(sample.claim_words, text) and encoder.knows(sample.claim_words)
            scored.append((encoder.answer(own).score, encoder.answer(swapped).score, is_asked))
    return scored


def _summary_calibration(encoder: Encoder, cases: Sequence[Case], noise: float) -> Calibration:
    scored = score_summaries(encoder, cases)
    scale, shift = _platt([value for *pair, _ in scored for value in pair], [0, 1] * len(scored))
    asked = sorted((own for own, _, is_asked in scored if is_asked), reverse=True)
    least = max(
        [value + 1e-3 for value in asked[int(noise * len(scored)) :][:1]] + [(-summary.ODDS_OF_A_STRAY - shift) / scale]
    )
    return Calibration(scale, shift, round(Calibration(scale, shift, 0).confidence(least), 5))


def calibrate(encoder: Encoder, cases: Sequence[Case], limits: Limits, readings: Readings | None) -> Settings:
    scored, alone = score(encoder, cases, post_hoc=False), score(encoder, cases, post_hoc=True)
    least = _within(scored, limits.noise, limits.hard_false_alarms)
    change = _calibrated(scored, least)
    post_hoc = _calibrated(
        alone, _least_score(alone, lambda c: is_everyday_untouched(c) and c.label != "stale", limits.post_hoc_noise)
    )
    post_hoc = post_hoc._replace(threshold=max(post_hoc.threshold, change.threshold))
    if not any(post_hoc.confidence(entry.best) >= post_hoc.threshold for entry in alone if entry.case.label == "stale"):
        post_hoc = post_hoc._replace(threshold=1.0)  # which spares new functions the time that loading it takes
    least_unsure = max(_least_score(scored, is_everyday_untouched, _UNSURE_SHARE), least - 4)
    settings = encoder.settings._replace(change=change, post_hoc=post_hoc, thorough=change, surprise_weight=0.0)
    settings = settings._replace(unsure=round(change.confidence(least_unsure), 5))
    settings = settings._replace(summary=_summary_calibration(encoder, cases, limits.summary_noise))
    most_found = -1
    for weight in _SURPRISE_WEIGHTS if readings else ():
        assert readings is not None
        rescored = with_surprise(scored, readings, (least_unsure, least), weight)
        bar = _within(rescored, limits.noise * _THOROUGH_ALLOWANCE, limits.hard_false_alarms * _THOROUGH_ALLOWANCE)
        found = sum(
            entry.best >= bar for entry in rescored if entry.case.label == "stale" and not entry.case.rules_object
        )
        if found > most_found:
            most_found = found
            unsure_only = [entry for entry in rescored if entry.best != float("inf")]
            settings = settings._replace(thorough=_calibrated(unsure_only, bar), surprise_weight=weight)
    return settings
