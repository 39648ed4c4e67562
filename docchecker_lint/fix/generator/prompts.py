"""What the generator is asked. Training and fixing both ask through here, so a change needs a new adapter."""

import re
from collections.abc import Sequence
from enum import StrEnum
from itertools import islice
from textwrap import shorten
from typing import NamedTuple

from docchecker_lint.comments.claim import Claim, Piece
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.stems import stems_of
from docchecker_lint.fix.entries import description_of, entry_elsewhere, neighbours
from docchecker_lint.fix.generator.excerpts import changes_near, declaration, lines_with
from docchecker_lint.fix.generator.wording import edited, one_line
from docchecker_lint.fix.repair import Edit
from docchecker_lint.languages.signature import Parameter

_CHANGE_ROOM = 130  # characters
_CODE_ROOM = 240
_DESCRIPTION_ROOM = 130
_STYLE_ROOM = 50
_NOT_CODE = re.compile(
    r"""(?s)[rRuU]?("{3}|'{3}).*?\1|/\*.*?\*/|(?m:^[ \t]*(?://|\#).*?$)|\A(?:\s*@[\w.]+(?:\([^()]*\))?)+"""
)
_MODIFIERS = re.compile(r"\b(?:public|private|protected|internal|static|final|export|pub|inline|virtual) |\$|\bself, ")
_LONGEST_CODE = 4_000


class Task(StrEnum):
    REWRITE = "rewrite"
    PARAMETER = "parameter"
    SUMMARY = "summary"


class Prompt(NamedTuple):
    task: Task
    text: str


def continuation(answer: str) -> str:
    """An answer as it follows its prompt."""
    return f" {answer}\n" if answer else "\n"


def rewrite_prompt(subject: Subject, passage: Piece, stale: Sequence[Piece]) -> Prompt:
    words = " ".join(piece.text for piece in stale)
    if isinstance(subject, Change):
        lines = changes_near(subject, words, passage.text, _CHANGE_ROOM)
    else:
        parameters = ", ".join(parameter.name for parameter in subject.new.signature.parameters)
        lines = [
            f"{subject.function.name}({parameters})"[:_CHANGE_ROOM],
            *islice(lines_with(subject, stems_of(words)), 1),
        ]
    marked = edited(passage, [Edit.of(piece, f"[[{piece.text}]]") for piece in stale])
    return Prompt(Task.REWRITE, "\n".join([*lines, f"Old: {marked}", "New:"]))


def _described(entry: Claim, room: int) -> str:
    return shorten(description_of(entry).text, room, placeholder="")


def parameter_prompt(subject: Subject, parameter: Parameter, former: Claim | None) -> Prompt:
    """`former` is the entry of the parameter that this one replaced."""
    lines = [f"{subject.function.name}({declaration(parameter)})"]
    elsewhere = entry_elsewhere(subject, parameter)
    lines += islice(lines_with(subject, stems_of(parameter.name), parameter.name), 1 if elsewhere or former else 2)
    if elsewhere:
        lines.append(f"Elsewhere: {_described(elsewhere, _DESCRIPTION_ROOM)}")
    if former:
        old = subject.parameters.old.get(former.names[0].text) if isinstance(subject, Change) else None
        lines.append(
            f"Was ({declaration(old) if old else former.names[0].text}): {_described(former, _DESCRIPTION_ROOM)}"
        )
    elif neighbour := next((c for side in neighbours(subject, parameter) for c in side if c.description.text), None):
        lines.append(f"{neighbour.names[0].text}: {_described(neighbour, _STYLE_ROOM)}")
    return Prompt(Task.PARAMETER, "\n".join([*lines, f"{parameter.name}:"]))


def summary_prompt(code: str, language: str) -> Prompt:
    """A doc within the code is left out, since it is the one in doubt."""
    bare = _MODIFIERS.sub("", one_line(_NOT_CODE.sub(" ", code[:_LONGEST_CODE])))
    head = re.sub(r"(?<=\W)\w+$", "", bare[:_CODE_ROOM]) if len(bare) > _CODE_ROOM else bare
    return Prompt(Task.SUMMARY, f"{language}: {head.strip()}\nSummary:")
