"""The doc's prose names a parameter, a callee, a field, a type or the function itself by a name that is gone.

A word counts as a name when it is set as code or shaped like an identifier. A plain word counts only where it cannot
be English ("if rows is empty"), or opens the doc as the function's name does in Go. Quiet when the name moved into a
helper, belongs to another class or stands in a note on history; and when it still exists elsewhere in the file, unless
it was one of the function's declared types.

With no older version, it reports a doc that opens with a name, as if the function's, which is nowhere in the code.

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
from docchecker_lint.evidence import classes, types, usage, values
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.mentions import Certainty, Mention, mentions
from docchecker_lint.evidence.stems import stems_of
from docchecker_lint.languages.signature import Role
from docchecker_lint.rules.rule import Objection, Pointer, Rule, at_name, quoted
from docchecker_lint.rules.stale_parameter import is_still_taken, succession
from docchecker_lint.source.code import WORD, Token

_AFTER_HEADING = re.compile(r"(?:\(\))?(?::\s| -| (?:is|will|[a-z]+s)\b)")
_SURELY_A_VERB = re.compile(
    r" (?:returns|creates|constructs|builds|adds|removes|deletes|checks|gets|sets|calls|executes) "
    r"(?!(?:is|are|of|for|from|in|on|to|that|with)\b)"
)
_PLAIN_RESULT = 100  # characters; a longer one holds much that is beside the point
_COMPARES = re.compile(r"(?i)\b(?:like|similar|equivalent|same\s+as|instead|unlike|see|analog\w+|e\.g|such\s+as|use)\b")


def _is_heading(subject: Subject, word: Piece) -> bool:
    """Whether a word opens the doc where, by convention, the function's name does."""
    text = subject.doc.text
    is_first = word.start == len(text) - len(text.lstrip())
    is_conventional = subject.language.names_are_bare_in_prose or text.startswith(":", word.end)
    return is_first and is_conventional and _AFTER_HEADING.match(text, word.end) is not None


def _is_a_title(change: Change, word: Piece) -> bool:
    """Whether a word is all of the doc's first line."""
    text = change.doc.text
    return not text[: word.start].strip() and not text[word.end :].partition("\n")[0].strip()


def _means_the_function(change: Change, claim: Claim, mention: Mention) -> bool:
    word, file = mention.word, change.function.file
    if _is_heading(change, word) or _is_a_title(change, word):
        return True
    is_of_another_class = mention.qualifier[:1].isupper() and mention.qualifier not in change.older.scope
    if word.text in change.new.words or (is_of_another_class and file.uses(word.text)):
        return False
    is_called = change.doc.text.startswith(("(", change.older.name[len(word.text) :] or "("), word.end)
    is_code, is_defined = is_called or mention.certainty >= Certainty.SHAPED, word.text in file.functions_by_name
    if claim.about is About.EXAMPLE:
        may_call_a_wrapper = is_defined and change.function.name.startswith(f"{word.text}_")
        return (is_code or bool(mention.qualifier)) and not may_call_a_wrapper
    return is_code and not (is_defined and _COMPARES.search(claim.whole.text))


def _old_function_name(change: Change, claim: Claim, mention: Mention) -> Objection | None:
    old, new = change.older.name.rstrip("?!="), change.function.name.rstrip("?!=")
    if old in change.function.scope.split(".") or new not in change.new.words:
        return None  # a constructor function became a class, or the function is now named where it is imported
    if not _means_the_function(change, claim, mention):
        return None
    message = f"the function was renamed from {quoted(old)} to {quoted(new)}"
    return Objection(claim, mention.word, message, at_name(change, "the new name"), old, new)


def _means_the_parameter(change: Change, word: Piece) -> bool:
    """For a plain word. "The given limit" stays true of a parameter that was renamed, but not of one that went."""
    text, is_removed = change.doc.text, word.text not in change.parameters.successors
    if usage.is_no_word(text, word) or usage.acts_as_a_variable(text, word):
        return True
    if usage.is_a_bare_object(text, word):
        return is_removed or change.language.names_are_bare_in_prose
    may_live_on = stems_of(word.text) & stems_of(" ".join(change.parameters.added))
    return is_removed and usage.is_handed_over(text, word) and not may_live_on


def _old_parameter(change: Change, claim: Claim, mention: Mention, name: str) -> Objection | None:
    kind = change.parameters if name in change.parameters.gone else change.type_parameters
    before, successor = kind.old.get(name), kind.successors.get(name)
    is_shouted = mention.word.text != name
    if mention.certainty is Certainty.PLAIN and not is_shouted and not _means_the_parameter(change, mention.word):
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


def _was_added_to_the_doc(change: Change, name: str) -> bool:
    """Then its author has seen to the change, and keeps the old name on purpose."""
    before = change.older.doc.text if change.older.doc else ""
    return name in set(WORD.findall(change.doc.text)) - set(WORD.findall(before))


def _replaced_name(change: Change, claim: Claim, mention: Mention, successor: Token) -> Objection | None:
    name, now = mention.word.text, successor.text.strip('"')
    is_a_library_call = mention.qualifier and name in change.old.calls and not stems_of(name) & stems_of(now)
    if is_a_library_call or types.is_vague(name) or _was_added_to_the_doc(change, now):
        return None
    message = f"{quoted(name)} was replaced by {quoted(now)}"
    return Objection(claim, mention.word, message, Pointer(successor.span, f"now {quoted(now)}"), name, now, 0.9)


def _dropped_name(change: Change, claim: Claim, mention: Mention) -> Objection | None:
    name = mention.word.text

    def objection(message: str, confidence: float) -> Objection:
        pointer = Pointer(change.old.names[name].span, "removed", True)
        return Objection(claim, mention.word, message, pointer, name, confidence=confidence)

    if _COMPARES.search(claim.whole.text):
        return None
    is_in_stated_type = claim.is_in_type(mention.word)  # `stale-type` judges it
    if classes.left_the_signature(change, name) and not is_in_stated_type:
        return objection(f"{quoted(name)} is no longer in the signature", 0.8)
    if change.new_calls or name in change.old.locals | change.undeclared_types:
        return None  # any new call may be where its work went
    if name in change.old.calls and not mention.qualifier and not name[0].isupper():
        return objection(f"the code no longer calls {quoted(name)}", 0.9)
    # A class or another's method lives on without this function, unless the function's result came of it.
    was_returned = any(name in WORD.findall(site.text) for site in change.old.returns if len(site.text) < _PLAIN_RESULT)
    return objection(f"the code no longer uses {quoted(name)}", 0.8) if was_returned else None


def _other_name(change: Change, claim: Claim, mention: Mention) -> Objection | None:
    name = mention.word.text
    if values.literal(name) or name in change.turned_round or all(map(types.is_builtin, types.alternatives(name))):
        return None
    is_gone = name in change.gone_names and mention.certainty >= Certainty.SHAPED
    is_gone = is_gone and not change.function.file.uses(name) and name not in change.helper_words
    if not (is_gone or classes.is_retyped(change, mention) or classes.lost_its_member(change, mention)):
        return None
    successor = change.successor(name)
    return _replaced_name(change, claim, mention, successor) if successor else _dropped_name(change, claim, mention)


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
    if (word in change.gone_names or word in change.undeclared_types) and not change.function.is_documented_on_class:
        return _other_name(change, claim, mention)
    return None


def _against_change(change: Change) -> Iterator[Objection]:
    suspects = {change.older.name.rstrip("?!=")} - {change.function.name} | change.gone_names
    suspects |= change.parameters.gone | change.undeclared_types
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
        if not first or not _is_heading(subject, first.word):
            continue
        word = first.word.text
        is_like_the_name = bool(stems_of(word) & stems_of(name))
        is_a_subject = _SURELY_A_VERB.match(subject.doc.text, first.word.end) is not None
        is_a_name = (
            is_like_the_name or is_a_subject
            if first.certainty >= Certainty.SHAPED
            else is_like_the_name and is_a_subject
        )
        if is_a_name and word.lower() != name.lower() and not subject.function.file.uses(word):
            message = f"the doc opens with {quoted(word)}, but the function is {quoted(name)}"
            yield Objection(claim, first.word, message, at_name(subject, "its name"), word, None, 0.9)


RULE = Rule("stale-name", _against_change, _against_code)
