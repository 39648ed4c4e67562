"""What a generated text must satisfy before it comes near a file. Each test gives the reason why it fails, or None."""

import re
from collections.abc import Sequence

from docchecker_lint.comments.claim import Piece
from docchecker_lint.evidence import types, values
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.mentions import Certainty, mentions
from docchecker_lint.evidence.opposites import OPPOSED_STEMS
from docchecker_lint.evidence.stems import stems_of
from docchecker_lint.fix.generator.wording import edits_to, plain
from docchecker_lint.languages.signature import Parameter
from docchecker_lint.source.code import Code

_PLACEHOLDER = re.compile(
    r"(?i)\b(?:todo|tbd|fixme|xxx|lorem|document me|description here)\b|\[\[|\]\]|=>|>>>|```|\ufffd|_description_"
)
_STUTTER = re.compile(
    r"(?i)\b(\w+(?: \w+){0,3}) \1\b|\b(?:the|an?) (?:the|an?|of|to)\b|\b(?:the|an?|of|or|and)[.,]?$| [.,](?: |$)"
)
_MARKUP = re.compile(r"[@\\]\w+|</?\w+")
_PAIRS = ("()", "[]", "{}")
_NEGATION = re.compile(r"(?i)\b(?:not|no|never|non|unless|without)\b|n't")
_EMPTY_STEMS = stems_of("given specified provided parameter argument value object instance description")


def _stems(code: Code) -> frozenset[str]:
    return stems_of(" ".join(code.fingerprint))


def _imbalance(text: str) -> list[int]:
    opened = len(re.findall(r"<(?:code|c|tt|param|returns|summary)\b", text)) - len(
        re.findall(r"</(?:code|c|tt|param|returns|summary)>", text)
    )
    return [
        *(text.count(a) - text.count(b) for a, b in map(tuple, _PAIRS)),
        text.count("`") % 2,
        text.count('"') % 2,
        opened,
    ]


def _ill_formed(old: str, new: str) -> str | None:
    if not new.isprintable() or len(_PLACEHOLDER.findall(new)) > len(_PLACEHOLDER.findall(old)):
        return "it is a placeholder"
    if plain(new) == plain(old):
        return "it is the old text"
    if len(_STUTTER.findall(new)) > len(_STUTTER.findall(old)) or _imbalance(new) != _imbalance(old):
        return "it is garbled"
    return None


def _unknown(subject: Subject, known: str, new: str) -> str | None:
    """Names, literals and markup have to come from the code, or from text that is `known` to hold."""
    words, file = set(re.findall(r"\w+", known)), subject.function.file
    for word, certainty, _ in mentions(Piece(new, 0)):
        is_a_name = certainty > Certainty.PLAIN and not values.literal(word.text) and not types.family(word.text)
        if is_a_name and word.text not in words and word.text not in subject.new.words and not file.uses(word.text):
            return f"the code has no `{word.text}`"
    literals = {
        values.literal(text) for text in (*subject.new.fingerprint, *(site.text for site in subject.new.returns))
    }
    literals |= {value for _, value in values.stated_values(Piece(known, 0))} | {values.TRUE, values.FALSE}
    for stated, value in values.stated_values(Piece(new, 0)):
        if value not in literals:
            return f"the code has no `{stated.text}`"
    return (
        "it brings markup of its own"
        if set(_MARKUP.findall(new)) - set(_MARKUP.findall(known + subject.doc.text))
        else None
    )


def _lost(subject: Subject, passage: Piece, new: str, stale: Sequence[Piece]) -> str | None:
    """Besides the stale words, only what the code has lost may go, or the rest of a clause that was about it."""
    kept, now = stems_of(new), _stems(subject.new)
    gone = _stems(subject.old) - now if isinstance(subject, Change) else frozenset()
    marked = stems_of(" ".join(piece.text for piece in stale))
    for edit in edits_to(passage, new):
        dropped = stems_of(passage.text[edit.start - passage.start : edit.end - passage.start]) - kept - marked - gone
        is_their_clause = not stems_of(edit.text) - stems_of(passage.text) and any(
            edit.start < piece.end and piece.start < edit.end and stems_of(piece.text) & gone for piece in stale
        )
        if dropped and not is_their_clause:
            return f"it loses `{min(dropped)}`"
    return None


def against_rewrite(subject: Subject, passage: Piece, stale: Sequence[Piece], new: str) -> str | None:
    old = " ".join(passage.text.split())
    dropped = stems_of(old) - stems_of(new)
    grounds = _stems(subject.new) | stems_of(old) | {other for one in dropped for other in OPPOSED_STEMS.get(one, ())}
    grounds |= stems_of(" ".join(words.text for words, _ in values.stated_values(Piece(new, 0))))  # tested below
    if ungrounded := stems_of(new) - grounds:
        return f"nothing in the code speaks of `{min(ungrounded)}`"
    if len(_NEGATION.findall(new)) > len(_NEGATION.findall(old)):
        return "it turns the claim around"
    return _ill_formed(old, new) or _unknown(subject, old, new) or _lost(subject, passage, new, stale)


def against_description(
    subject: Subject, parameter: Parameter, known: str, new: str, *, may_be_plain: bool
) -> str | None:
    """`may_be_plain` lets it only spell the name out, as others of its list do."""
    if not stems_of(new) - _EMPTY_STEMS - (frozenset() if may_be_plain else stems_of(parameter.name)):
        return "it is a placeholder"
    return _ill_formed("", new) or _unknown(subject, known, new)


def against_summary(subject: Subject, old: str, new: str) -> str | None:
    if plain(new) == plain(old):
        return "it is the old text"
    if not stems_of(new) & _stems(subject.new):
        return "it shares no word with the code"
    return _ill_formed("", new) or _unknown(subject, "", new)
