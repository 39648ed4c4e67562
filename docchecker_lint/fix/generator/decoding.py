"""Scores and writes the answers to one prompt, which is read only once."""

from collections.abc import Container
from typing import Any

import torch
from transformers import DynamicCache

_LONGEST_MATCH = 3


def _draft(written: list[int], source: list[int], length: int) -> list[int]:
    """What followed the last few tokens where they stand in the source: an edit mostly copies."""
    for size in range(min(_LONGEST_MATCH, len(written)), 0, -1):
        places = [start for start in range(size, len(source)) if source[start - size : start] == written[-size:]]
        if places:
            start = min(places, key=lambda place: abs(place - len(written)))
            return source[start : start + length]
    return [] if written else source[:length]


class Reading:
    def __init__(self, model: Any, prompt: list[int]) -> None:
        self._model = model
        self._prompt = prompt
        self._cache = DynamicCache()
        self._read: list[int] = []
        self._rows: list[torch.Tensor] = []  # log-probabilities after the prompt, and after each token of the answer

    @torch.inference_mode()
    def _after(self, answer: list[int]) -> list[torch.Tensor]:
        """Only what differs from the last answer is computed."""
        ids, pairs = self._prompt + answer, zip(self._read, self._prompt + answer, strict=False)
        same = next((index for index, (a, b) in enumerate(pairs) if a != b), min(len(ids), len(self._read)))
        if same < len(ids):
            self._cache.crop(same - len(self._read))
            del self._rows[max(0, same - len(self._prompt) + 1) :]
            fresh = torch.tensor([ids[same:]])
            wanted = len(answer) + 1 - len(self._rows)
            logits = self._model(fresh, cache=self._cache, use_cache=True, logits_to_keep=wanted).logits
            self._rows += logits[0].log_softmax(-1)
            self._read = ids
        return self._rows[: len(answer) + 1]

    def log_chance(self, answer: list[int]) -> float:
        return sum(float(row[token]) for row, token in zip(self._after(answer[:-1]), answer, strict=True))

    def likeliest(self, source: list[int], draft_length: int, most: int, stops: Container[int]) -> list[int]:
        """Greedy decoding, up to and with its stop. A draft from `source` is checked in the same pass as each step."""
        written: list[int] = []
        while len(written) < most:
            draft = _draft(written, source, draft_length)
            for row, drafted in zip(self._after(written + draft)[len(written) :], [*draft, None], strict=True):
                written.append(int(row.argmax()))
                if written[-1] in stops:
                    return written
                if written[-1] != drafted:
                    break
        return written
