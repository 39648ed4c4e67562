"""Writes a declared type the way that the doc writes types."""

import re

from docchecker_lint.comments.claim import Claim, Piece, TypeStyle
from docchecker_lint.evidence import types, values
from docchecker_lint.evidence.change import Subject
from docchecker_lint.fix.qualification import QUALIFIER, qualified
from docchecker_lint.fix.repair import Edit, NoExactFixError

_NOTES = re.compile(r"(?:,\s*|\s+)\(?(?:optional|required|default)\b.*|=$", re.DOTALL | re.IGNORECASE)
_MARKUP = re.compile(r"((?::\w+:)*`+~?)([^`]+)(`+)")
_SEPARATOR = re.compile(r"\s*\|\s*|,?\s+or\s+|,\s*")
_NULL = frozenset({"null"})
_DESCRIBED_BY = {
    "boolean": "true|false|whether|boolean|flag",
    "null": "null|none|nil|undefined",
    "list": "list|array",
    "map": "dict|dictionary|map|hash",
    "string": "string",
    "function": "callback|closure|callable",
}


def _split(written: str) -> tuple[list[str], str]:
    """The outermost alternatives, and what joins them."""
    parts, start, joiner = [], 0, ""
    for match in _SEPARATOR.finditer(written):
        before = written[: match.start()].replace("=>", "")
        if sum(map(before.count, "<[({")) == sum(map(before.count, ">])}")):
            parts.append(written[start : match.start()])
            start, joiner = match.end(), match[0]
    return [*parts, written[start:]], joiner


def _declared_parts(subject: Subject, declared: str, stated: str, is_optional: bool) -> tuple[list[str], str]:
    declared = (
        re.sub(r"""^(["'])([\w.\[\], |]+)\1$""", r"\2", declared) if subject.language.has_type_aliases else declared
    )
    if declared.startswith("?") and not stated.startswith("?"):
        return [declared[1:].strip(), "null"], "|"
    if (inner := re.fullmatch(r"(?:\w+\.)?(Optional|Union)\[(.*)\]", declared)) and inner[1] not in stated:
        parts = _split(inner[2])[0] + ["None"] * (inner[1] == "Optional")
        joiner = " or "
    else:
        parts, joiner = _split(declared)
    if is_optional and "None" not in stated and parts != ["None"]:
        parts = [part for part in parts if part != "None"]
    return parts, joiner


def _like(subject: Subject, model: str, part: str) -> str:
    """One alternative, marked up and qualified like the doc's first."""
    markup = _MARKUP.fullmatch(model)
    qualifier = re.match(QUALIFIER, markup[2] if markup else model)
    if qualifier and not all(map(types.is_builtin, types.alternatives(part))) and part[0].isupper():
        part = qualified(subject, qualifier[0], part)
    if markup is None:
        return part
    return f"{markup[1]}{part}{markup[3]}" if re.fullmatch(r"[\w.]+", part) else f"``{part}``"


def _require_fitting_description(claim: Claim, lost: frozenset[str]) -> None:
    """`@return int True if it is empty` would be no better than before."""
    if any(
        re.search(rf"(?i)\b(?:{_DESCRIBED_BY[name]})\b", claim.description.text) for name in lost & {*_DESCRIBED_BY}
    ):
        raise NoExactFixError


def _defaults_to_null(subject: Subject, claim: Claim, declared: str) -> bool:
    names = {name.text for name in claim.names}
    parameters = (p for p in subject.new.signature.parameters if p.name in names and p.type == declared)
    return any(values.literal(parameter.default) == values.NULL for parameter in parameters)


def retyped(subject: Subject, claim: Claim, words: Piece, declared: str) -> Edit:
    notes = _NOTES.search(words.text)
    stated = words.cut(3 * words.text.startswith("..."), notes.start() if notes else None)
    if "\n" in stated.text + declared or claim.names[1:]:
        raise NoExactFixError
    old_parts, old_joiner = _split(stated.text)
    parts, joiner = _declared_parts(subject, declared, stated.text, notes is not None)
    spelled = []
    for part in parts:
        # What still holds keeps its detail, such as the `string[]` of a declared `array`.
        is_bare = re.fullmatch(r"[\w\\.]+", part)
        kept = [old for old in old_parts if is_bare and types.alternatives(old) == types.alternatives(part)]
        spelled += kept or [_like(subject, old_parts[0], part)]
    if _defaults_to_null(subject, claim, declared):
        spelled += [old for old in old_parts if types.alternatives(old) == _NULL]
    joiner = "|" if subject.language.type_style is TypeStyle.BARE and not old_joiner else old_joiner or joiner
    text = joiner.join(dict.fromkeys(spelled))
    _require_fitting_description(claim, types.alternatives(stated.text) - types.alternatives(text))
    return Edit.of(stated, text)
