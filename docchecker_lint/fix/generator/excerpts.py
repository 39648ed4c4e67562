"""The few characters of code that bear on a claim. The generator's time goes by the length of what it reads."""

import re
from collections.abc import Iterator, Sequence

from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.edits import Edit
from docchecker_lint.evidence.stems import stems_of
from docchecker_lint.fix.generator.wording import one_line
from docchecker_lint.languages.signature import Parameter
from docchecker_lint.source.code import Kind, Token
from docchecker_lint.source.file import Function
from docchecker_lint.source.text import decode

_WIDEST = 56  # characters of one excerpt
_LEAD = 20
_NARROWEST_GAP = 2  # edits with no more tokens between them are shown as one
_MOST_EDITS = 200
_PUNCTUATION = re.compile(r"[\s;,()$]*")  # what lies between tokens, unless a comment does


def _text(function: Function, tokens: Sequence[Token], stems: frozenset[str]) -> str:
    """Tokens as they were written, from just before the first that has one of the stems."""
    source, text, focus = function.file.source, "", None
    for before, token in zip([None, *tokens], tokens, strict=False):
        if focus is None and stems & stems_of(token.text):
            focus = len(text)
        gap = decode(source[before.span.end : token.span.start]) if before else ""
        gap = re.sub(r"\s+", " ", gap) if _PUNCTUATION.fullmatch(gap) else " "
        text += gap + one_line(decode(function.file.slice(token.span)))
    start = max(0, min((focus or 0) - _LEAD, len(text) - _WIDEST))
    cut = text[start : start + _WIDEST]
    cut = re.sub(r"^\w+(?=\W)", "", cut) if start and text[start - 1].isalnum() else cut
    return (re.sub(r"(?<=\W)\w+$", "", cut) if text[start + _WIDEST :][:1].isalnum() else cut).strip()


def declaration(parameter: Parameter) -> str:
    typed = f"{parameter.name}: {parameter.type}" if parameter.type else parameter.name
    return one_line(f"{typed} = {parameter.default}" if parameter.default else typed)[:_WIDEST]


def _joined_edits(change: Change) -> list[Edit]:
    joined: list[Edit] = []
    for edit in change.edits[:_MOST_EDITS]:
        if joined and edit.old.start - joined[-1].old.stop <= _NARROWEST_GAP:
            last = joined.pop()
            edit = Edit(slice(last.old.start, edit.old.stop), slice(last.new.start, edit.new.stop))
        joined.append(edit)
    return joined


def _body_changes(change: Change, stems: frozenset[str]) -> Iterator[tuple[str, str]]:
    body = change.new.body.start if change.new.body else None
    for old, new in _joined_edits(change):
        tokens = change.new.tokens
        if body is None or tokens[max(new.stop - 1, 0)].span.end <= body:
            continue
        changed = [*change.old.tokens[old], *tokens[new]]
        is_bare = all(token.kind is not Kind.NAME for token in changed) and len(changed) <= 4
        lead = min(2 * is_bare or int(tokens[new.start - 1].kind is Kind.KEYWORD), old.start, new.start)
        yield (
            _text(change.older, change.old.tokens[old.start - lead : old.stop + is_bare], stems),
            _text(change.function, tokens[new.start - lead : new.stop + is_bare], stems),
        )


def _signature_changes(change: Change) -> Iterator[tuple[str, str]]:
    yield change.older.name, change.function.name
    old, new = (one_line(code.signature.return_type)[:_WIDEST] for code in (change.old, change.new))
    yield f"returns {old}", f"returns {new}"
    kind = change.parameters
    for name, before in kind.old.items():
        now = kind.now(name)
        yield f"({declaration(before)})", f"({declaration(now) if now else ''})"
    for name in sorted(kind.newcomers):
        yield "()", f"({declaration(kind.new[name]) if name in kind.new else name})"


def changes_near(change: Change, stale: str, claim: str, room: int) -> list[str]:
    """As many lines of `old => new` as fit, chosen for what they share with the stale words and with their claim."""
    marked, others = stems_of(stale), stems_of(claim)
    in_signature = [*_signature_changes(change)]
    pairs = [pair for pair in dict.fromkeys([*in_signature, *_body_changes(change, marked)]) if pair[0] != pair[1]]

    def relevance(pair: tuple[str, str]) -> float:
        old, new = map(stems_of, pair)
        lost = 4 * bool(marked & (old - new)) + 2 * bool(marked & old)
        return lost + len(others & (old | new)) / 2 + (pair in in_signature) - len("".join(pair)) / 100

    lines: list[str] = []
    for old, new in sorted(pairs, key=relevance, reverse=True):
        line = f"{old} => {new}".strip()
        is_repeated = any(old in other and new in other.partition("=>")[2] for other in lines)
        if len(line) <= room and not is_repeated:
            room -= len(line)
            lines.append(line)
    return lines


def lines_with(subject: Subject, stems: frozenset[str], name: str | None = None) -> Iterator[str]:
    """The lines of the body that use a name or, with no name, that have one of the stems."""
    source, lines = subject.function.file.source, dict[int, list[Token]]()
    for token in subject.new.body_tokens:
        lines.setdefault(source.rfind(b"\n", 0, token.span.start), []).append(token)
    for tokens in lines.values():
        if any(token.text == name if name else stems & stems_of(token.text) for token in tokens):
            yield _text(subject.function, tokens, stems)
