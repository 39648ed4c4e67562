"""A function's interface, in terms that every language shares."""

from enum import Enum
from typing import NamedTuple


class Span(NamedTuple):
    """A range of bytes in a normalised source file."""

    start: int
    end: int


class Role(Enum):
    PLAIN = "plain"
    REST = "rest"  # takes any further positional arguments
    KEYWORDS = "keywords"  # takes any further named arguments
    PATTERN = "pattern"  # destructured in place, so a doc may call it anything
    UNNAMED = "unnamed"
    IMPLICIT = "implicit"  # a receiver or a block, which lists seldom include


class Parameter(NamedTuple):
    name: str
    span: Span
    type: str = ""
    default: str = ""
    role: Role = Role.PLAIN
    fields: tuple[str, ...] = ()  # the keys that a pattern takes out


class Signature(NamedTuple):
    parameters: list[Parameter]
    type_parameters: list[Parameter]
    return_type: str  # empty when none is declared; "void" when the language says that nothing is returned
    return_span: Span | None
