"""What is to be done to a doc comment."""

from typing import NamedTuple

from docchecker_lint.comments.claim import Claim, Piece


class Edit(NamedTuple):
    """New text for a range of the doc's characters."""

    start: int
    end: int
    text: str = ""

    @classmethod
    def of(cls, words: Piece, text: str) -> "Edit":
        return cls(words.start, words.end, text)


class Lines(Edit):
    """Whole lines to be added, each with its margin."""


Step = Edit | Claim  # a claim stands for its own removal


def covers(step: Step, words: Piece) -> bool:
    extent = step.whole if isinstance(step, Claim) else step
    return extent.start <= words.start and words.end <= extent.end


def applied(text: str, edits: list[Edit]) -> str:
    """Of two edits that overlap, the one that starts first wins, and then the longer."""
    parts, position = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end > edit.start, -edit.end)):
        if edit.start >= position:
            parts += [text[position : edit.start], edit.text]
            position = edit.end
    return "".join(parts) + text[position:]


def line_start(text: str, index: int) -> int:
    return text.rfind("\n", 0, index) + 1


def line_end(text: str, index: int) -> int:
    end = text.find("\n", index)
    return len(text) if end < 0 else end


class NoFixError(Exception):
    """The right words are not certain, or cannot be written safely."""


class LeftAloneError(Exception):
    """A file is not to be written. The message is the reason given to the user."""
