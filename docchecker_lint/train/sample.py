"""What the network learns from: one question with its answer, stored compactly."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from docchecker_lint.model.question import Question
from docchecker_lint.model.view import Word


class Source(StrEnum):
    LABELLED = "labelled"  # judged one by one
    WEAK = "weak"  # from what the author did to the doc
    MUTATION = "mutation"
    TEACHER = "teacher"
    POST_HOC = "post_hoc"  # a labelled doc beside the new code alone
    SUMMARY = "summary"  # a function and the first sentence of its doc, for pre-training


class Words:
    """A list of words in a tenth of the memory."""

    __slots__ = ("_marks", "_texts")

    def __init__(self, words: Sequence[Word]) -> None:
        self._texts = "\0".join(word.text for word in words)
        self._marks = array("Q", (word.marks for word in words))

    def unpacked(self) -> list[Word]:
        return [*map(Word, self._texts.split("\0"), self._marks)]

    def __len__(self) -> int:
        return len(self._marks)


@dataclass(frozen=True, slots=True)
class Sample:
    source: Source
    claim: Words
    code: Words
    numbers: bytes  # the features, as 32-bit floats
    target: float | None  # the chance that the claim is stale; None where nothing is known
    word_targets: tuple[float, ...] = ()  # empty where the stale words are not known
    spans: tuple[tuple[int, int], ...] = ()  # of each word in the doc; kept for what the teacher may read
    claim_span: tuple[int, int] = (0, 0)

    @classmethod
    def of(
        cls, question: Question, source: Source, target: float | None, word_targets: Sequence[float] = ()
    ) -> "Sample":
        numbers = array("f", question.features).tobytes()
        spans = (
            tuple((piece.start, piece.end) for piece in question.pieces)
            if source in (Source.WEAK, Source.LABELLED)
            else ()
        )
        return cls(
            source,
            Words(question.claim_words),
            Words(question.code_words),
            numbers,
            target,
            tuple(word_targets),
            spans,
            (question.claim.whole.start, question.claim.whole.end),
        )

    @property
    def claim_words(self) -> list[Word]:
        return self.claim.unpacked()

    @property
    def code_words(self) -> list[Word]:
        return self.code.unpacked()

    @property
    def features(self) -> list[float]:
        return array("f", self.numbers).tolist()

    @property
    def is_settled(self) -> bool:
        """Whether a rule objected, so that checking would not ask the encoder."""
        return any(self.features[-1:])

    def taught(self, target: float, word_targets: Sequence[float]) -> "Sample":
        return replace(self, source=Source.TEACHER, target=target, word_targets=tuple(word_targets))


@dataclass(slots=True)
class Case:
    """One function's samples, with what is known of the function as a whole."""

    id: str
    language: str
    split: str
    label: str  # stale, incomplete or fine; else untouched or edited, which is all that history tells
    samples: list[Sample]
    kind: str = ""
    is_everyday: bool = False  # drawn at random, so such cases together show real rates
    is_untouched: bool = False
    rules_object: bool = False
    post_hoc_rules_object: bool = False
    texts: tuple[str, str, str] = ("", "", "")  # the old code, the new code and the doc, for the language model
