"""The doc's prose names a parameter, a callee, a field, a type or the function itself by a name that is gone.

A word counts as a name when it is set as code or shaped like an identifier. A plain word counts only where it cannot
be English, or opens the doc as the function's name does in Go. Quiet when the name moved into a helper, still exists
elsewhere in the file, belongs to another class, or stands in a note on history.

With no older version, it reports a doc that opens with a name which is like the function's but is nowhere in the code.

For example, in `queue.rs`:

```diff
 /// Keeps the first `max_len` jobs.
-fn trim(jobs: &mut Vec<Job>, max_len: usize) { jobs.truncate(max_len) }
+fn trim(jobs: &mut Vec<Job>, limit: usize) { jobs.truncate(limit) }
```
"""

import re
from collections.abc import Iterator

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.evidence import types, values
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.mentions import Certainty, Mention, mentions
from docchecker_lint.evidence.stems import stems_of
from docchecker_lint.languages.signature import Role
from docchecker_lint.rules.rule import Objection, Pointer, Rule, at_name, quoted
from docchecker_lint.rules.stale_parameter import is_still_taken, succession

_AFTER_HEADING = re.compile(r"(?:\(\))?(?::\s| -| (?:is|will|[a-z]+s)\b)")
_COMPARES = re.compile(r"(?i)\b(?:like|similar|equivalent|same\s+as|instead|unlike|see|analog\w+|e\.g|such\s+as|use)\b")


def _is_heading(subject: Subject, word: Piece) -> bool:
    """Whether a word opens the doc where, by convention, the function's name does."""
    text = subject.doc.text
    is_first = word.start == len(text) - len(text.lstrip())
    is_conventional = subject.language.names_are_bare_in_prose or text.startswith(":", word.end)
    return is_first and is_conventional and _AFTER_HEADING.match(text, word.end) is not None


def _old_function_name(change: Change, claim: Claim, mention: Mention) -> Objection | None:
    old, new = change.older.name.rstrip("?!="), change.function.name.rstrip("?!=")
    word = mention.word
    is_called = change.doc.text[word.end : word.end + 1] == "("
    if old in change.function.scope.split(".") or new not in change.new.words:
        return None  # a constructor function became a class, or the function is now named where it is imported
    if not _is_heading(change, word):
        if old in change.function.file.functions_by_name or old in change.new.words:
            return None
        if mention.certainty < Certainty.SHAPED and not is_called:
            return None
        if claim.about is About.EXAMPLE and (change.function.file.uses(old) or new.startswith(f"{old}_")):
            return None  # the example may call a wrapper that kept the name
    message = f"the function was renamed from {quoted(old)} to {quoted(new)}"
    return Objection(claim, word, message, at_name(change, "the new name"), old, new)


def _is_no_english(change: Change, mention: Mention) -> bool:
    word = mention.word.text
    if len(word) == 1:
        return word not in "aAI" and change.doc.text[mention.word.end : mention.word.end + 1] not in ("-", ".")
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
        message = f"parameter {quoted(name)} {succession(change, name)} {quoted(successor.name)}"
        pointer = Pointer(successor.span, f"now {quoted(successor.name)}")
        is_a_class = is_shouted and re.match(r"\.\w", change.doc.text[mention.word.end :])
        now = None if is_a_class else successor.name.upper() if is_shouted else successor.name
        return Objection(claim, mention.word, message, pointer, name, now)
    if before is None or before.role is Role.IMPLICIT:
        return None
    message = f"parameter {quoted(name)} was removed"
    return Objection(claim, mention.word, message, Pointer(before.span, "removed", True), name)


def _other_name(change: Change, claim: Claim, mention: Mention) -> Objection | None:
    name = mention.word.text
    if mention.certainty < Certainty.SHAPED or values.literal(name) or name in change.helper_words:
        return None
    if name in change.turned_round:
        return None
    if change.function.file.uses(name) or all(map(types.is_builtin, types.alternatives(name))):
        return None
    if successor := change.successor(name):
        now = successor.text.strip('"')
        is_a_library_call = mention.qualifier and name in change.old.calls and not stems_of(name) & stems_of(now)
        if is_a_library_call or types.is_vague(name) or re.search(rf"\b{now}\b", change.doc.text):
            return None
        message = f"{quoted(name)} was replaced by {quoted(now)}"
        return Objection(claim, mention.word, message, Pointer(successor.span, f"now {quoted(now)}"), name, now, 0.9)
    # Any new call may be where its work went, and a class or another's method lives on without this function.
    is_own_callee = name in change.old.calls and not mention.qualifier and not name[0].isupper()
    if change.new_calls or not is_own_callee or _COMPARES.search(claim.whole.text):
        return None
    pointer = Pointer(change.old.names[name].span, "removed", True)
    return Objection(claim, mention.word, f"the code no longer calls {quoted(name)}", pointer, name, confidence=0.9)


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


def _against_code(subject: Subject) -> Iterator[Objection]:
    name = subject.function.name
    opens_with_a_name = subject.language.names_are_bare_in_prose or re.match(r"\s*\w+:", subject.doc.text)
    for claim in subject.claims[:1] if opens_with_a_name else ():
        first = next(mentions(claim.whole), None)
        if not first or first.certainty < Certainty.SHAPED or not _is_heading(subject, first.word):
            continue
        word = first.word.text
        is_like_the_name = word.lower() != name.lower() and stems_of(word) & stems_of(name)
        if is_like_the_name and not subject.function.file.uses(word):
            message = f"the doc opens with {quoted(word)}, but the function is {quoted(name)}"
            yield Objection(claim, first.word, message, at_name(subject, "its name"), word, None, 0.9)


RULE = Rule("stale-name", _against_change, _against_code)
