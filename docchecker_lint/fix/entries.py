"""Writes a parameter's entry the way that the others of its list are written."""

import re
from collections import Counter
from textwrap import TextWrapper

from docchecker_lint.comments.claim import About, Claim, Piece, TypeStyle
from docchecker_lint.comments.scanner import Doc
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.fix.layout import realigned, width_of
from docchecker_lint.fix.removal import extent
from docchecker_lint.fix.repair import Edit, Lines, NoFixError, applied, line_end, line_start
from docchecker_lint.fix.rewriting import surroundings
from docchecker_lint.fix.type_spelling import spelled_like, type_shown_by
from docchecker_lint.languages.signature import Parameter, Role

_SEPARATOR = re.compile(r"(?:[-:\u2013\u2014]+(?:\s+|$))?")
_DIRECTION = re.compile(r"\[(?:in|out|in,? ?out)\]", re.IGNORECASE)
_AROUND_A_TYPE = re.compile(r" *\([^()\n]+\)(?=:)| +\{[^{}\n]+\}| +\[[^\[\]\n]+\]| +[^\s$]+(?= +\$)")
_HANGING_INDENT = "    "


def description_of(entry: Claim) -> Piece:
    """Less the dash or the colon that leads up to it."""
    separator = _SEPARATOR.match(entry.description.text)
    return entry.description.cut(separator.end() if separator else 0)


def is_type_field(claim: Claim) -> bool:
    return claim.whole.text.startswith(":type")


def listed_parameters(doc: Doc) -> dict[str, Claim]:
    entries = (claim for claim in doc.claims if claim.about is About.PARAMETER and len(claim.names) == 1)
    return {entry.names[0].text: entry for entry in entries if not is_type_field(entry)}


def entry_elsewhere(subject: Subject, parameter: Parameter) -> Claim | None:
    """The file's entry for a parameter of the same name and type: a callee's or an overload's, or the commonest."""
    function, found = subject.function, []
    for other in function.file.functions:
        if other.node == function.node or not other.doc or parameter.name not in other.doc.written:
            continue
        entry = listed_parameters(other.doc).get(parameter.name)
        is_alike = any((p.name, p.type) == (parameter.name, parameter.type) for p in other.code.signature.parameters)
        if entry and is_alike and description_of(entry).text:
            found.append((other.name == function.name or other.name in subject.new.calls, entry))
    counts = Counter(entry.wording for _, entry in found)
    return max(found, key=lambda pair: (pair[0], counts[pair[1].wording]))[1] if found else None


def type_of(subject: Subject, parameter: Parameter) -> str | None:
    """As it is declared, as its default shows, or as the file documents it elsewhere."""
    if known := parameter.type or type_shown_by(subject, parameter.default):
        return known
    elsewhere = entry_elsewhere(subject, parameter)
    return elsewhere.type.text if elsewhere and elsewhere.type else None


def in_style(doc: Doc, description: str) -> str:
    """With the capital and the full stop that the other entries agree on."""
    others = [text for entry in listed_parameters(doc).values() if (text := description_of(entry).text)]
    if others and all(text.endswith(".") for text in others):
        description += "." * (not description.endswith("."))
    elif others and not any(text.endswith(".") for text in others) and ". " not in description:
        description = description.removesuffix(".")
    openings = {text[0].isupper() for text in others if re.match(r"[A-Za-z][a-z]* ", text)}
    if len(openings) == 1 and re.match(r"[A-Za-z][a-z]* ", description):
        return (description[0].upper() if openings.pop() else description[0].lower()) + description[1:]
    return description


def head_for(subject: Subject, entry: Claim, parameter: Parameter, declared: str | None) -> list[Edit]:
    """Makes an entry's name and type those of a parameter. With no `declared`, the type stays."""
    text, name = subject.doc.text, entry.names[0]
    edits = [Edit.of(name, parameter.name)]
    if bracketed := re.compile(r"\[\w+(?:\s*=.*?)?\](?!\])").match(text, name.start - 1):
        edits = [Edit(*bracketed.span(), f"[{parameter.name}]" if parameter.default else parameter.name)]
    elif parameter.default and entry.type and subject.language.type_style is TypeStyle.BRACES:
        edits = [Edit.of(name, f"[{parameter.name}]")]
    if entry.type and declared:
        edits.append(Edit.of(entry.type, spelled_like(subject, entry.type.text, declared, bool(parameter.default))))
    return edits


def _margin(subject: Subject, index: int) -> str:
    """The indentation and the marker of a line."""
    written = subject.doc.written
    start = line_start(written, index)
    margin = ("" if start else surroundings(subject.function)[0]) + written[start:index]
    if not re.fullmatch(r"[ \t]*(?:\*|///?!?|#+)?[ \t]*", margin):
        raise NoFixError
    return margin


def _without_type(doc: Doc, entry: Claim, stated: Piece) -> Edit:
    """For a list that has types, where nothing shows the new one. A guess could be wrong, and no type is not."""
    around = _AROUND_A_TYPE.finditer(doc.text, entry.whole.start, entry.whole.end) if description_of(entry).text else ()
    if found := next((each for each in around if each.start() < stated.start and stated.end <= each.end()), None):
        return Edit(*found.span())
    raise NoFixError


def _copied(subject: Subject, model: Claim, parameter: Parameter, description: str) -> str:
    doc, whole, old = subject.doc, model.whole, description_of(model)
    declared = type_of(subject, parameter)
    direction = _DIRECTION.search(doc.text, whole.start, model.names[0].end)
    may_be_written_to = re.search(r"[*&]", parameter.type) and "const" not in parameter.type
    if direction and may_be_written_to:
        raise NoFixError
    edits = [each for edit in head_for(subject, model, parameter, declared) for each in realigned(doc, edit)]
    edits += [_without_type(doc, model, model.type)] if model.type and not declared else []
    edits += [Edit(*direction.span(), "[in]")] if direction else []
    if old.text:
        edits.append(Edit.of(old, description))
    elif description and not is_type_field(model):
        if "\n" in whole.text or " : " in whole.text or whole.text.endswith("/>"):
            raise NoFixError
        end = whole.start + whole.text.rindex("</") if whole.text.endswith("</param>") else whole.end
        edits.append(Edit(end, end, " " * (end == whole.end) + description))
    growth = len(applied(doc.written, edits)) - len(doc.written)
    return _margin(subject, whole.start) + applied(doc.written, edits)[whole.start : whole.end + growth]


def _wrapped(subject: Subject, model: Claim, entry: str) -> str:
    doc = subject.doc
    *above, last = entry.split("\n")
    described = (description_of(each) for each in (model, *listed_parameters(doc).values()))
    continued = (re.compile(r"\n[ \t]*(?=\S)").search(doc.text, each.start, each.end) for each in described)
    below = next(filter(None, continued), None)
    margin = _margin(subject, description_of(model).start if above else model.whole.start)
    hanging = margin if above else _margin(subject, below.end()) if below else margin + _HANGING_INDENT
    width = width_of(doc, len(surroundings(subject.function)[0].expandtabs(4)))
    if width is None or len(last.expandtabs(4)) <= width or not last.startswith(margin):
        return entry
    room = width - len(margin.expandtabs(4)) + len(margin)
    wrapper = TextWrapper(room, margin, hanging, break_long_words=False, break_on_hyphens=False)
    return "\n".join([*above, *wrapper.wrap(last[len(margin) :])])


def neighbours(subject: Subject, parameter: Parameter) -> tuple[list[Claim], list[Claim]]:
    """The entries of the plain parameters before and after one, the nearest first."""
    listed, parameters = listed_parameters(subject.doc), subject.new.signature.parameters
    if isinstance(subject, Change):
        listed |= {new.name: listed[old] for old, new in subject.parameters.successors.items() if old in listed}
    place = parameters.index(parameter)
    before, after = (
        [listed[p.name] for p in side if p.name in listed and p.role is Role.PLAIN]
        for side in (parameters[:place][::-1], parameters[place + 1 :])
    )
    return before, after


def new_entry(subject: Subject, parameter: Parameter, description: str) -> Lines:
    """In its place among the others, and with a `:type` field where they have one."""
    doc, (before, after) = subject.doc, neighbours(subject, parameter)
    if not before + after:
        raise NoFixError
    model = max(
        before + after,
        key=lambda entry: (bool(entry.type) == bool(type_of(subject, parameter)), bool(description_of(entry).text)),
    )
    anchor = (before or after)[0].names[0].text
    group = [
        c
        for c in doc.claims
        if c.about in (About.PARAMETER, About.OPTION) and anchor == (c.parent or (c.names or [c.whole])[0]).text
    ]
    lines = [_wrapped(subject, model, _copied(subject, model, parameter, description))]
    if type_of(subject, parameter):
        lines += [_copied(subject, claim, parameter, "") for claim in group if is_type_field(claim)]
    entries = sorted(
        claim.whole[::-1] for claim in doc.claims if claim.about is About.PARAMETER and not is_type_field(claim)
    )
    is_spaced = len(entries) > 1 and all(re.search(r"\n[ \t]*\n[ \t]*\Z", doc.text[:start]) for start, _ in entries[1:])
    gap = _margin(subject, model.whole.start).rstrip() + "\n" if is_spaced else ""
    if not before:
        if not (start := line_start(doc.text, group[0].whole.start)):
            raise NoFixError
        return Lines(start, start, "\n".join(lines) + "\n" + gap)
    end = extent(doc, group[-1]).end
    if not doc.written[end : line_end(doc.text, end)].strip():
        end = line_end(doc.text, end)
    return Lines(end, end, "\n" + gap + "\n".join(lines))
