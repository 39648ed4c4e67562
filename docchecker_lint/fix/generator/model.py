"""A language model that answers prompts: a base with its adapter, or an instruction model as it is."""

import math
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from docchecker_lint.errors import CannotCheckError
from docchecker_lint.fix.generator.adapter import ADAPTER, load_adapted
from docchecker_lint.fix.generator.decoding import Reading
from docchecker_lint.fix.generator.instructions import conversation
from docchecker_lint.fix.generator.prompts import Prompt, continuation, summary_prompt
from docchecker_lint.fix.generator.wording import one_line
from docchecker_lint.model.language_model import load_pretrained, token_ids

_MOST_NEW_TOKENS = 28
_LONGEST_DRAFT = 32
_NEGLIGIBLE = 0.1  # once no more of the chance is left, further candidates are not scored


class Answer(NamedTuple):
    text: str
    chance: float


class _LineEnds:
    def __init__(self, generator: "Generator") -> None:
        self._tokenizer = generator.tokenizer

    def __contains__(self, token: object) -> bool:
        return token in self._tokenizer.all_special_ids or "\n" in self._tokenizer.decode([token])


class Generator:
    def __init__(self, name: str) -> None:
        self._is_adapted = Path(name, ADAPTER).is_file()
        self.tokenizer, self.model = load_adapted(Path(name)) if self._is_adapted else load_pretrained(name)
        if not self._is_adapted and not self.tokenizer.chat_template:
            raise CannotCheckError(f"{name} has no chat template; name an instruction model, or an adapter's folder")
        self._stops = _LineEnds(self)
        self.answers = lru_cache(maxsize=256)(self._answers)
        self.summary = lru_cache(maxsize=256)(self._summary)

    def _reading(self, prompt: Prompt) -> Reading:
        text = prompt.text
        if not self._is_adapted:
            text = self.tokenizer.apply_chat_template(conversation(prompt), tokenize=False, add_generation_prompt=True)
        return Reading(self.model, token_ids(self.tokenizer, text))

    def _ids(self, answer: str) -> list[int]:
        return token_ids(
            self.tokenizer, continuation(answer) if self._is_adapted else answer + self.tokenizer.eos_token
        )

    def _text(self, ids: list[int]) -> str:
        return one_line(self.tokenizer.decode(ids, skip_special_tokens=True).partition("\n")[0])

    def _answers(self, prompt: Prompt, candidates: Sequence[str], like: str = "") -> list[Answer]:
        """The candidates and its own answer, the likeliest first. Its own is expected to be much `like` some text."""
        reading, source = self._reading(prompt), self._ids(like) if like else []
        own = reading.likeliest(source, _LONGEST_DRAFT, len(source) + _MOST_NEW_TOKENS, self._stops)
        answers = {self._text(own): reading.log_chance(own)} if own[-1] in self._stops else {}
        for text in sorted(set(candidates) - answers.keys()):
            if math.fsum(map(math.exp, answers.values())) < 1 - _NEGLIGIBLE:
                answers[text] = reading.log_chance(self._ids(text))
        return sorted((Answer(text, math.exp(log)) for text, log in answers.items()), key=lambda each: -each.chance)

    def _summary(self, code: str, language: str, example: tuple[str, str] | None = None) -> str:
        """One sentence on what a function does, in the manner of an example's code and summary. It is not verified."""
        prompt = summary_prompt(code, language)
        shown = summary_prompt(example[0], language).text + continuation(example[1]) if example else ""
        reading = self._reading(prompt._replace(text=shown + prompt.text))
        return self._text(reading.likeliest([], 0, _MOST_NEW_TOKENS, self._stops))
