"""From a question's words to the arrays that the network takes, the same in training and in checking."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from docchecker_lint.model.marks import MARK_COUNT, Mark
from docchecker_lint.model.view import Word

_MOST_TOKENS_OF_A_WORD = 4
INPUT_NAMES = ("ids", "marks", "mask", "features")
Array = NDArray[np.generic]


class Encoded(NamedTuple):
    ids: list[int]
    marks: list[int]
    owners: list[int]  # for each token after the first that belongs to the claim, the index of its word


class WordEncoder:
    def __init__(self, tokenizer: Tokenizer, start_id: int, separator_id: int, max_tokens: int) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.start_id = start_id
        self.separator_id = separator_id
        self._max_tokens = max_tokens

        @lru_cache(maxsize=100_000)
        def ids_of(word: str) -> list[int]:
            # The space tells a byte-level tokenizer that a word starts; it cannot take lone surrogates.
            text = " " + word.encode("utf-8", "replace").decode()
            return list(tokenizer.encode(text, add_special_tokens=False).ids[:_MOST_TOKENS_OF_A_WORD])

        self._ids_of = ids_of

    def encode(self, claim: Sequence[Word], code: Sequence[Word]) -> Encoded:
        """Either side may be empty, which encodes the other alone."""
        claim_tokens = [(token, word.marks, i) for i, word in enumerate(claim) for token in self._ids_of(word.text)]
        claim_tokens = claim_tokens[: self._max_tokens // 2 - 2]
        tokens = [(self.start_id, 0), *((token, marks) for token, marks, _ in claim_tokens), (self.separator_id, 0)]
        if code:
            tokens += [(token, word.marks) for word in code for token in self._ids_of(word.text)]
            tokens = [*tokens[: self._max_tokens - 1], (self.separator_id, Mark.CODE)]
        return Encoded([token for token, _ in tokens], [marks for _, marks in tokens], [i for *_, i in claim_tokens])


def as_arrays(batch: Sequence[Encoded], features: Sequence[Sequence[float]]) -> dict[str, Array]:
    shape = len(batch), max(len(encoded.ids) for encoded in batch)
    ids, marks, mask = np.zeros((3, *shape), np.int64)
    for row, encoded in enumerate(batch):
        length = len(encoded.ids)
        ids[row, :length], marks[row, :length], mask[row, :length] = encoded.ids, encoded.marks, 1
    bits = (marks[..., None] >> np.arange(MARK_COUNT) & 1).astype(np.float32)
    return dict(zip(INPUT_NAMES, (ids, bits, mask, np.array(features, np.float32)), strict=True))
