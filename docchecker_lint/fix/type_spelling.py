"""Writes a declared type the way that the doc writes types."""

import re

from docchecker_lint.comments.claim import Claim, Piece, TypeStyle
from docchecker_lint.evidence import types, values
from docchecker_lint.evidence.change import Subject
from docchecker_lint.fix.qualification import QUALIFIER, qualified
from docchecker_lint.fix.repair import Edit, NoFixError

_NOTES = re.compile(r"(?:,\s*|\s+)\(?(?:optional|required|default)\b.*|=$", re.DOTALL | re.IGNORECASE)
_MARKUP = re.compile(r"((?::\w+:)*`+~?)([^`]+)(`+)")
_SEPARATOR = re.compile(r"\s*\|\s*|,?\s+or\s+|,\s*")
_SEQUENCE = r"\\?(?:array|iterable|Traversable|Generator|Iterator)"
_ELEMENTS = re.compile(rf"{_SEQUENCE}(<[^|]*>)")
_ITSELF = re.compile(r"(?i)\W*(?:self|this|itself|for chaining)\b")
_NULL = frozenset({"null"})
_DESCRIBED_BY = {
    "boolean": "true|false|whether|boolean|flag",
    "null": "null|none|nil|undefined",
    "list": "list|array",
    "map": "dict|dictionary|map|hash",
    "string": "string",
    "function": "callback|closure|callable",
}
_FAMILIES = ("boolean", "string", "integer", "number", "list", "map")
_NAMES_OF_FAMILIES = {
    TypeStyle.NONE: "bool str int float list dict",
    TypeStyle.BRACES: "boolean string number number Array Object",
    TypeStyle.BRACKETS: "Boolean String Integer Float Array Hash",
    TypeStyle.BARE: "bool string int float array array",
}


def type_shown_by(subject: Subject, literal: str) -> str | None:
    if literal == "$this":
        return literal
    family = "integer" if re.fullmatch(r"-?\d+", literal) else types.of_expression(literal)
    if family not in _FAMILIES or not (values.literal(literal) or literal.startswith("!")):
        return None
    names = _NAMES_OF_FAMILIES[subject.language.type_style].split()
    return "Symbol" if literal.startswith(":") else names[_FAMILIES.index(family)]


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
        raise NoFixError


def _defaults_to_null(subject: Subject, claim: Claim, declared: str) -> bool:
    names = {name.text for name in claim.names}
    parameters = (p for p in subject.new.signature.parameters if p.name in names and p.type == declared)
    return any(values.literal(parameter.default) == values.NULL for parameter in parameters)


def _joiner(subject: Subject, stated: str, declared: str) -> str:
    return stated or ("|" if subject.language.type_style is TypeStyle.BARE else declared)


def spelled_like(subject: Subject, model: str, declared: str, is_optional: bool) -> str:
    """For another parameter than the one whose type is the `model`."""
    if "\n" in declared:
        raise NoFixError
    notes = _NOTES.search(model)
    is_noted = is_optional and re.search(r", optional\b", subject.doc.text) is not None
    models, old_joiner = _split(model[: notes.start() if notes else None].removeprefix("..."))
    parts, joiner = _declared_parts(subject, _NOTES.sub("", declared), models[0], is_noted)
    spelled = (_like(subject, models[0], part) for part in parts)
    return _joiner(subject, old_joiner, joiner).join(spelled) + ", optional" * is_noted


def retyped(subject: Subject, claim: Claim, words: Piece, declared: str) -> Edit:
    notes = _NOTES.search(words.text)
    stated = words.cut(3 * words.text.startswith("..."), notes.start() if notes else None)
    if "\n" in stated.text + declared or claim.names[1:]:
        raise NoFixError
    old_parts, old_joiner = _split(stated.text)
    parts, joiner = _declared_parts(subject, declared, stated.text, notes is not None)
    spelled = []
    for part in parts:
        # What still holds keeps its detail, such as the `string[]` of a declared `array`.
        is_bare = re.fullmatch(r"[\w\\.]+", part)
        kept = [old for old in old_parts if is_bare and types.alternatives(old) == types.alternatives(part)]
        elements = _ELEMENTS.fullmatch(stated.text) if re.fullmatch(_SEQUENCE, part) else None
        spelled += kept or [_like(subject, old_parts[0], part) + (elements[1] if elements else "")]
    if _defaults_to_null(subject, claim, declared):
        spelled += [old for old in old_parts if types.alternatives(old) == _NULL]
        spelled += ["null"] * (stated.text == "mixed" and not declared.startswith("?"))
    text = _joiner(subject, old_joiner, joiner).join(dict.fromkeys(spelled))
    if _ITSELF.match(claim.description.text) and all(map(types.is_builtin, types.alternatives(text))):
        raise NoFixError
    _require_fitting_description(claim, types.alternatives(stated.text) - types.alternatives(text))
    return Edit.of(stated, text)
