"""A documented function of the same file shows the generator how summaries are written there."""

from typing import TYPE_CHECKING

from docchecker_lint.comments.claim import About
from docchecker_lint.evidence.opposites import OPPOSED_STEMS
from docchecker_lint.evidence.stems import stems_of
from docchecker_lint.source.file import Function
from docchecker_lint.source.snippet import code_text

if TYPE_CHECKING:
    from docchecker_lint.fix.generator.model import Generator

_SUMMARY_WORDS = range(3, 25)
_FIRST_TOKENS = 80
_MOST_COMPARED = 30


def _summary_of(function: Function) -> str:
    first = function.doc.claims[0] if function.doc and function.doc.claims else None
    return first.wording if first and first.about is About.PROSE else ""


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    return len(one & other) / max(1, len(one | other))


def _code_stems(function: Function, most: int | None = None) -> frozenset[str]:
    return stems_of(" ".join(function.code.fingerprint[:most]))


def _likest_sibling(function: Function) -> Function | None:
    def by_name(other: Function) -> float:
        return _overlap(stems_of(function.name), stems_of(other.name))

    def by_name_and_code(other: Function) -> float:
        return by_name(other) + _overlap(*(_code_stems(each, _FIRST_TOKENS) for each in (function, other)))

    others = (each for each in function.file.functions if each.node != function.node)
    usable = [each for each in others if len(_summary_of(each).split()) in _SUMMARY_WORDS]
    nearest = sorted(usable, key=lambda each: (-by_name(each), abs(each.node.start_byte - function.node.start_byte)))
    return max(nearest[:_MOST_COMPARED], key=by_name_and_code, default=None)


def _is_its_own(summary: str, function: Function, sibling: Function) -> bool:
    """The generator is apt to copy the sibling's summary, which is false wherever the two differ."""
    name, other = stems_of(function.name), stems_of(sibling.name)
    is_headed = function.file.language.names_are_bare_in_prose
    said = stems_of(summary.removeprefix(function.name) if is_headed else summary)
    borrowed = said & stems_of(_summary_of(sibling))
    is_of_the_sibling = borrowed & ((other - name) | (_code_stems(sibling) - _code_stems(function)))
    is_opposed = any(OPPOSED_STEMS.get(each, set()) & borrowed for each in name - said)
    are_overloads = name == other and len({bool(f.code.signature.parameters) for f in (function, sibling)}) == 1
    tells_them_apart = name - other <= said if name - other else (are_overloads or name < other) and said != borrowed
    return tells_them_apart and not is_of_the_sibling and not is_opposed


def summary_in_its_file(generator: "Generator", function: Function) -> str:
    code, language = code_text(function), function.file.language.name
    if sibling := _likest_sibling(function):
        summary = generator.summary(code, language, (code_text(sibling), _summary_of(sibling)))
        if _is_its_own(summary, function, sibling):
            return summary
    return generator.summary(code, language)
