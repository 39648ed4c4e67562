"""The doc's prose names a parameter, a callee, a field, a type or the function itself by a name that is gone.

A word counts as a name when it is set as code or shaped like an identifier. A plain word counts only where it cannot
be English, or opens the doc as the function's name does in Go. Quiet when the name moved into a helper, still exists
elsewhere in the file, belongs to another class, or stands in a note on history.
"""

import re
from collections.abc import Iterator

from docchecker_lint.comments.claim import About, Claim
from docchecker_lint.evidence import values
from docchecker_lint.evidence.change import Change
from docchecker_lint.evidence.mentions import Certainty, Mention, mentions
from docchecker_lint.languages.signature import Role
from docchecker_lint.rules.rule import Objection, Pointer, Rule, at_name, quoted
from docchecker_lint.rules.stale_parameter import is_still_taken

_COMPARES = re.compile(r"(?i)\b(?:like|similar|equivalent|same\s+as|instead|unlike|see|analog\w+|e\.g|such\s+as|use)\b")


def _old_function_name(change: Change, claim: Claim, mention: Mention) -> Objection | None:
    old, new = change.older.name.rstrip("?!="), change.function.name.rstrip("?!=")
    word = mention.word
    opens_doc = not re.search(r"\w", change.doc.text[: word.start])
    is_heading = opens_doc and (change.language.names_are_bare_in_prose or change.doc.text[word.end :].startswith(":"))
    is_called = change.doc.text[word.end : word.end + 1] == "("
    if not is_heading:
        if old in change.function.file.functions_by_name or old in change.new.words:
            return None
        if mention.certainty < Certainty.SHAPED and not is_called:
            return None
        if claim.about is About.EXAMPLE and change.function.file.uses(old):
            return None
    message = f"the function was renamed from {quoted(old)} to {quoted(new)}"
    return Objection(claim, word, message, at_name(change, "the new name"), old, new)


def _is_no_english(change: Change, mention: Mention) -> bool:
    word = mention.word.text
    if len(word) == 1:
        return word not in "aAI" and not change.doc.text[mention.word.end : mention.word.end + 1] in ("-", ".")
    return not re.search(r"[aeiouy]", word, re.IGNORECASE) or bool(re.search(r"\d", word))


def _old_parameter(change: Change, claim: Claim, mention: Mention, name: str) -> Objection | None:
    kind = change.parameters if name in change.parameters.gone else change.type_parameters
    before, successor = kind.old.get(name), kind.successors.get(name)
    is_shouted = mention.word.text != name
    if mention.certainty is Certainty.PLAIN and not is_shouted and not _is_no_english(change, mention):
        return None
    if kind is change.parameters and is_still_taken(change, name):
        return None
    if mention.qualifier or (name in change.new.words and not successor):
        return None
    if successor and successor.name.strip("_") == name.strip("_"):
        return None
    if successor and successor.name:
        message = f"parameter {quoted(name)} was renamed to {quoted(successor.name)}"
        pointer = Pointer(successor.span, f"now {quoted(successor.name)}")
        return Objection(
            claim, mention.word, message, pointer, name, successor.name.upper() if is_shouted else successor.name
        )
    if before is None or before.role is Role.IMPLICIT:
        return None
    message = f"parameter {quoted(name)} was removed"
    return Objection(claim, mention.word, message, Pointer(before.span, "removed", True), name)


def _other_name(change: Change, claim: Claim, mention: Mention) -> Objection | None:
    name, file = mention.word.text, change.function.file
    if mention.certainty < Certainty.SHAPED or values.literal(name) or name in change.helper_words:
        return None
    token = change.old.names[name]
    successors = {other for other in change.replacements.get(name, ()) if other not in change.old.names}
    in_signature = change.old.body is None or token.span.start < change.old.body.start
    if file.uses(name) and not (in_signature and successors and mention.certainty is Certainty.MARKED):
        return None
    if len(successors) == 1:
        successor = successors.pop()
        if successor in change.doc.text:
            return None
        pointer = Pointer(change.new.names[successor.rstrip("?!")].span, f"now {quoted(successor)}")
        message = f"{quoted(name)} was replaced by {quoted(successor)}"
        return Objection(claim, mention.word, message, pointer, name, successor, 0.9)
    if change.foreign_calls or _COMPARES.search(claim.whole.text):
        return None
    message = f"the code no longer uses {quoted(name)}"
    return Objection(claim, mention.word, message, Pointer(token.span, "removed", True), name, None, 0.9)


def _judge(change: Change, claim: Claim, mention: Mention) -> Objection | None:
    word = mention.word.text
    if word == change.older.name.rstrip("?!=") != change.function.name.rstrip("?!="):
        return _old_function_name(change, claim, mention)
    if claim.about is About.EXAMPLE:
        return None
    if word in change.parameters.gone or word in change.type_parameters.gone - change.new.words:
        return _old_parameter(change, claim, mention, word)
    if (
        word.isupper()
        and len(word) > 1
        and word.lower() in change.parameters.gone
        and change.language.names_are_bare_in_prose
    ):
        return _old_parameter(change, claim, mention, word.lower())  # GNU style writes parameters in capitals
    if word in change.gone_names and not change.function.is_documented_on_class:
        return _other_name(change, claim, mention)
    return None


def _against_change(change: Change) -> Iterator[Objection]:
    suspects = {change.older.name.rstrip("?!=")} - {change.function.name} | change.gone_names | change.parameters.gone
    doc_words = set(re.findall(r"\w+", change.doc.text.lower())) | set(
        re.findall(r"\w+", change.doc.text.lower(), re.ASCII)
    )
    if doc_words.isdisjoint(name.lower() for name in suspects):
        return
    for claim in change.claims:
        found = [*mentions(claim.description)]
        if claim.type:
            found += [m._replace(certainty=Certainty.MARKED) for m in mentions(claim.type) if m.word.text[0].isupper()]
        yield from filter(None, (_judge(change, claim, mention) for mention in found))


RULE = Rule("stale-name", _against_change)
