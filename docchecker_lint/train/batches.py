"""Draws a stage's batches. The same seed gives the same batches, which is what lets a run resume."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice

from docchecker_lint.errors import CannotCheckError
from docchecker_lint.train.recipe import Stage
from docchecker_lint.train.sample import Sample, Source

_BATCHES_SORTED_TOGETHER = 16
_SETTLED_SHARE = 0.15  # of the stale claims that rules find, how many to keep: checking never asks about them


def _endlessly(samples: list[Sample], chance: random.Random) -> Iterator[Sample]:
    while True:
        for sample in chance.sample(samples, len(samples)):
            if not sample.is_settled or chance.random() < _SETTLED_SHARE:
                yield sample


def _pools(samples: Sequence[Sample], stage: Stage) -> Iterator[tuple[list[Sample], float]]:
    for source, share in stage.mix.items():
        usable = [sample for sample in samples if sample.source is source and sample.target is not None]
        stale = [sample for sample in usable if (sample.target or 0) >= 0.5]
        sound = [sample for sample in usable if (sample.target or 0) < 0.5]
        if stale and sound and source is not Source.WEAK:  # weak labels are there to show how rare staleness is
            yield from ((stale, share * stage.stale_share), (sound, share * (1 - stage.stale_share)))
        elif usable:
            yield usable, share


def batches(samples: Sequence[Sample], stage: Stage, seed: int) -> Iterator[list[Sample]]:
    chance = random.Random(f"{seed} {stage.name}")
    pools = list(_pools(samples, stage))
    if not pools:
        raise CannotCheckError(
            f"stage `{stage.name}` has no samples of {', '.join(stage.mix)}; add data or change its mix"
        )
    streams, shares = [_endlessly(pool, chance) for pool, _ in pools], [share for _, share in pools]
    while True:
        drawn = [
            next(stream) for stream in chance.choices(streams, shares, k=stage.batch_size * _BATCHES_SORTED_TOGETHER)
        ]
        # Samples of like length go together, so that little time is spent on padding.
        ordered = iter(sorted(drawn, key=lambda sample: len(sample.claim) + len(sample.code)))
        group = [list(islice(ordered, stage.batch_size)) for _ in range(_BATCHES_SORTED_TOGETHER)]
        yield from chance.sample(group, len(group))
