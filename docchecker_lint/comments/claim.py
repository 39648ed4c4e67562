"""A claim: one sentence or one tag entry of a doc comment."""

from enum import Enum
from typing import NamedTuple


class TypeStyle(Enum):
    """How a language's tags write a type."""

    NONE = "@param name"
    BRACES = "@param {Type} name"
    BRACKETS = "@param [Type] name"
    BARE = "@param Type $name"


class About(Enum):
    PROSE = "prose"
    PARAMETER = "parameter"
    TYPE_PARAMETER = "type parameter"
    OPTION = "option"  # a key within a parameter
    RETURN = "return"
    EXCEPTION = "exception"
    EXAMPLE = "example"  # sample code and cross-references, which say nothing of this function's code
    ASIDE = "aside"  # history, authors and other notes that no change can make wrong


class Piece(NamedTuple):
    """Words of a doc comment, and the index of their first character in it."""

    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def cut(self, start: int, end: int | None = None) -> "Piece":
        """A part of this piece, less the space around it."""
        part = self.text[start:end]
        words = part.lstrip()
        return Piece(words.rstrip(), self.start + start + len(part) - len(words))


class Claim(NamedTuple):
    about: About
    whole: Piece
    description: Piece
    names: tuple[Piece, ...] = ()  # the parameters or the exceptions that an entry is for
    type: Piece | None = None
    default: Piece | None = None
    parent: Piece | None = None  # for an option, the parameter that holds it

    def is_in_type(self, words: Piece) -> bool:
        return self.type is not None and self.type.start <= words.start < self.type.end

    @property
    def wording(self) -> str:
        """The same for a claim that was only wrapped or indented anew."""
        return " ".join(self.whole.text.split())
