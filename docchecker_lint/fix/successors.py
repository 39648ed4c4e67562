"""What a word of a stale claim is called now, where no rule could say but the change leaves no doubt."""

import re
from collections.abc import Iterator

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.evidence import values
from docchecker_lint.evidence.certainty import are_akin
from docchecker_lint.evidence.change import Change
from docchecker_lint.evidence.mentions import Certainty, Mention, mentions
from docchecker_lint.evidence.stems import stem, stems_of
from docchecker_lint.fix.certainty import MEMBER, is_anothers, is_surely_renamed, is_the_same_member, says_nothing
from docchecker_lint.fix.renaming import is_english, renamed, renamed_class
from docchecker_lint.fix.repair import Edit
from docchecker_lint.fix.respelling import changed_parts, respelled
from docchecker_lint.source.code import Code

_SHORTEST_OLD_WORD = 3
_SHORTEST_NEW_WORD = 4  # a shorter one may be an abbreviation


def _settings(code: Code, name: str) -> set[tuple[str, str]]:
    texts = ["", *code.fingerprint, ""]
    return {(a, c) for a, b, c in zip(texts, texts[1:], texts[2:], strict=False) if b.strip('"') == name}


def _stands_in(change: Change, old: str) -> str | None:
    """The one name that has taken every place of an old one."""
    names = change.replacements.get(old, set())
    if len(names) != 1 or old in change.new.words or old in change.old.locals or old in change.turned_round:
        return None
    (new,) = names
    is_a_value = values.literal(old) or values.literal(new)
    if is_a_value or says_nothing(new) or new in change.new.locals or new in change.type_parameters.new:
        return None
    is_alike = are_akin(old, new) and new not in change.old.words
    return new if is_alike or _settings(change.old, old) <= _settings(change.new, new) else None


def _successor(change: Change, mention: Mention) -> str | None:
    word, text = mention.word, change.doc.text
    if word.text not in change.replacements and word.text not in change.parameters.successors:
        return None
    if successor := change.parameters.successors.get(word.text):
        is_bare = change.language.names_are_bare_in_prose and not is_english(change, word)
        is_a_name = not mention.qualifier and (mention.certainty > Certainty.PLAIN or is_bare)
        return successor.name if is_a_name and is_surely_renamed(change, word.text) else None
    is_a_class = word.text[0].isupper() and re.search(r"\w\s+\Z", text[: word.start])
    member = MEMBER.match(text, word.end)
    if mention.certainty is Certainty.PLAIN and not (is_a_class or member or mention.qualifier):
        return None
    if word.text in (*change.parameters.old, change.older.name) or (member and member[1] not in change.new.words):
        return None
    if member and mention.qualifier and mention.qualifier not in change.new.words:
        return None  # the code may only have given it an alias
    new = None if is_anothers(change, word) else _stands_in(change, word.text)
    is_said_already = new and re.search(rf"\b{new}\b", text)
    is_quoted = {(mention.qualifier, word.text), (mention.qualifier, new)} <= {*change.old.members, *change.new.members}
    return new if new and not is_said_already and (is_quoted or is_the_same_member(change, word.text, new)) else None


def _has_one_cause(change: Change, entry: Claim) -> bool:
    """Of several conditions, some may be a callee's, which raises what it did."""
    alike = [claim for claim in change.doc.claims if [n.text for n in claim.names] == [n.text for n in entry.names]]
    return len(alike) == 1 and not re.search(r"\bor\b", entry.description.text)


def renamed_names(change: Change, claim: Claim) -> Iterator[Edit]:
    is_declared = {name.text for name in claim.names} <= {site.text for site in change.old.declared_raises}
    is_named = claim.about is About.EXCEPTION and (is_declared or _has_one_cause(change, claim))
    found = [Mention(name, Certainty.MARKED, "") for name in claim.names if is_named]
    classes = (each for each in mentions(claim.type or Piece("", 0)) if each.word.text[0].isupper())
    found += [each._replace(certainty=Certainty.MARKED) for each in classes]
    for mention in [*found, *mentions(claim.description)] if claim.about is not About.EXAMPLE else ():
        if new := _successor(change, mention):
            is_a_class = mention.word.text[0].isupper() and new[0].isupper() and not mention.word.text.isupper()
            yield from (renamed_class if is_a_class else renamed)(change, mention.word, new)


def renamed_words(change: Change, passage: Piece, old: str, new: str) -> Iterator[Edit]:
    """For two names that differ in one word, where the code has lost that word altogether."""
    before, now = changed_parts(old, new) or ((), ())
    if len(before) != 1 or len(now) != 1 or len(before[0]) < _SHORTEST_OLD_WORD or len(now[0]) < _SHORTEST_NEW_WORD:
        return
    live = stems_of(" ".join([change.function.scope, *change.new.fingerprint]))
    is_abbreviated = before[0][:2] == now[0][:2] and are_akin(before[0], now[0])
    if stem(before[0]) and stem(now[0]) and stem(before[0]) not in live and not is_abbreviated:
        plain = {each.word for each in mentions(passage) if each.certainty is Certainty.PLAIN and not each.qualifier}
        for start, end, text in respelled(passage, before, now):
            if (word := Piece(change.doc.text[start:end], start)) in plain:
                yield from renamed(change, word, text)
