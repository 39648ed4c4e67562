"""Asks a code language model which words of a doc it finds less likely after the new code than after the old."""

import re
from functools import lru_cache
from typing import NamedTuple

import torch

from docchecker_lint.comments.claim import Piece
from docchecker_lint.model.language_model import LANGUAGE_MODEL as LANGUAGE_MODEL
from docchecker_lint.model.language_model import load_pretrained, token_ids

_CODE_TOKENS = 256
_DOC_TOKENS = 160
_SHARED_HEAD = 48  # tokens of a long function's opening that are always kept


class Surprise(NamedTuple):
    start: int
    end: int
    drop: float  # in the log-probability of the doc's characters from start to end


def _windows(old: list[int], new: list[int]) -> tuple[list[int], list[int]]:
    """Both versions cut to fit, around their first difference."""
    same = next((i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new)))
    resume = max(_SHARED_HEAD, min(same - _SHARED_HEAD, max(len(old), len(new)) - _CODE_TOKENS + _SHARED_HEAD))
    first, second = ((ids[:_SHARED_HEAD] + ids[resume:])[:_CODE_TOKENS] for ids in (old, new))
    return first, second


def largest_drop(surprises: list[Surprise], start: int, end: int) -> float:
    return max((s.drop for s in surprises if s.start < end and start < s.end), default=0.0)


class LanguageModel:
    def __init__(self, name: str) -> None:
        self._tokenizer, self._model = load_pretrained(name)

    def _ids(self, text: str) -> list[int]:
        return token_ids(self._tokenizer, text)

    @torch.inference_mode()
    def _log_probabilities(self, prompt: list[int], continuation: list[int]) -> list[float]:
        ids = torch.tensor([prompt + continuation])
        logits = self._model(ids[:, :-1], logits_to_keep=len(continuation), use_cache=False).logits[0]
        return list(logits.log_softmax(-1).gather(1, ids[0, len(prompt) :, None])[:, 0].tolist())

    @torch.inference_mode()
    def preference(self, prompt: str, one: str, other: str) -> float:
        """How much likelier one word is than another to follow a prompt, in log-probability."""
        logits = self._model(torch.tensor([self._ids(prompt)]), logits_to_keep=1, use_cache=False).logits[0, 0]
        return float(logits[self._ids(one)[0]] - logits[self._ids(other)[0]])

    def surprises(self, old_code: str, new_code: str, claims: list[Piece]) -> list[Surprise]:
        """One for each word of the claims, as far as they fit."""
        words: list[tuple[Piece, slice]] = []
        ids: list[int] = []
        for claim in claims:
            for match in re.finditer(r"\S+", claim.text):
                tokens = self._ids(f" {match[0]}")
                if len(ids) + len(tokens) <= _DOC_TOKENS:
                    words.append((claim.cut(*match.span()), slice(len(ids), len(ids) + len(tokens))))
                    ids += tokens
        if not ids:
            return []
        codes = _windows(*(self._ids(re.sub(r"\n\s+", "\n ", code.strip())) for code in (old_code, new_code)))
        lead = self._ids("\n\nDocumentation of the function above:\n")
        before, after = (self._log_probabilities(code + lead, ids) for code in codes)
        drops = [first - second for first, second in zip(before, after, strict=True)]
        return [Surprise(word.start, word.end, max(drops[tokens])) for word, tokens in words]

    def claim_drops(self, old_code: str, new_code: str, claims: list[Piece]) -> list[float]:
        """For each claim, its largest drop, which tells far more than their sum."""
        surprises = self.surprises(old_code, new_code, claims)
        return [largest_drop(surprises, claim.start, claim.end) for claim in claims]


@lru_cache(maxsize=1)
def load(name: str = LANGUAGE_MODEL) -> LanguageModel:
    return LanguageModel(name)
