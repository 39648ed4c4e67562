"""The doc names an exception or a panic that the function raised before the change and no longer does.

That includes a checked exception that left the `throws` clause, and one that is now caught so as to raise another.

Quiet when the exception is raised by a helper, raised again after being caught, or replaced by a subclass; when a new
call into another file may be raising it; and when the runtime raises it with no throw in the code, as for `KeyError`.

For example, in `stock.rb`:

```diff
 # @raise [ArgumentError] if the count is negative
 def reserve(count)
-  raise ArgumentError if count < 0
+  raise RangeError if count < 0
   @stock -= count
 end
```
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.evidence.change import Change
from docchecker_lint.evidence.mentions import mentions
from docchecker_lint.languages.base import PANIC, UNKNOWN_EXCEPTION
from docchecker_lint.rules.rule import Objection, Pointer, Rule, quoted
from docchecker_lint.source.code import Code, Site

_RAISES = re.compile(r"(?i)\b(?:raise[sd]?|raising|throws?|thrown|throwing)\b")
_PANICS = re.compile(r"(?i)(?<!never )(?<!task )\bpanics\b|\b(?:will|may|can|would)\s+panic\b")
_CANNOT_RAISE = re.compile(
    r"(?:checked|saturating|wrapping|unwrap|ok|is|map)_\w+|Some|Ok|Err|ok|map|min|max|len|into|New|Errorf|format|get"
)
_PARENT = rb"\bclass\s+%s\s*(?:\(|<|:|extends)\s*(?:public\s+)?(?:\w*(?:\.|::|\\))*(\w+)"
_CATCHES = ("catch", "except", "rescue")
_CATCH_TOKENS = 5  # enough for a qualified class
_LONGEST_LINEAGE = 10


def _sites(code: Code) -> list[Site]:
    return code.raises + code.declared_raises


def _lineage(change: Change, name: str) -> list[str]:
    """The class and its parents, as far as this file and the language's own classes tell."""
    line = [name]
    while len(line) < _LONGEST_LINEAGE:
        here = re.search(_PARENT % re.escape(line[-1].encode("ascii", "replace")), change.function.file.source)
        parent = here[1].decode() if here else change.language.exception_parents.get(line[-1])
        if parent is None:
            break
        line.append(parent)
    return line


def _is_builtin(change: Change, name: str) -> bool:
    parents = change.language.exception_parents
    return name in parents or name in parents.values()


def _may_be(change: Change, raised: str, documented: str) -> bool:
    line = _lineage(change, raised)
    if raised == UNKNOWN_EXCEPTION or documented in line:
        return True
    # With its parents out of sight, it may descend from anything but a class that the file has stopped using.
    is_out_of_sight = not _is_builtin(change, line[-1])
    return is_out_of_sight and (_is_builtin(change, documented) or bool(change.function.file.uses(documented)))


def _must_be_declared(change: Change, name: str) -> bool:
    """Whether a `throws` clause that drops the class shows that it cannot be thrown."""
    line = _lineage(change, name)
    if _is_builtin(change, line[-1]):
        return "RuntimeException" not in line and "Error" not in line
    return not change.function.file.uses(name)


def _may_have_moved(change: Change, name: str) -> bool:
    old_result, result = change.old.signature.return_type, change.new.signature.return_type
    if (failure := change.language.failure_type) and failure.search(result) and not failure.search(old_result):
        return False  # the panic became an error
    # Some languages call with no brackets.
    new_members = {b.text for a, b in pairwise(change.new.body_tokens) if a.text == "."} - change.old.words
    return (
        change.new.body is None
        or name in change.language.implicit_exceptions
        or (name == PANIC and not {"[", "/"}.isdisjoint(change.new.fingerprint))
        or not all(map(_CANNOT_RAISE.fullmatch, change.foreign_calls | new_members))
        or "super" in change.new.words
        or any(helper.name in change.new_calls and helper.code.calls for helper in change.helpers)
    )


def _is_gone(change: Change, name: str, fresh: list[Site]) -> bool:
    if name in change.new.words - {PANIC}:
        return False
    was_declared = any(site.text == name for site in change.old.declared_raises)
    if was_declared and _must_be_declared(change, name):
        return not any(site.text in _lineage(change, name) for site in change.new.declared_raises)
    if any(name in _lineage(change, site.text) for site in _sites(change.new)):
        return False
    if was_declared and all(site.text != name for site in change.old.raises):
        return False  # it came from a callee, which may still throw it
    in_helpers = {site.text for helper in change.helpers for site in _sites(helper.code)}
    if any(_may_be(change, site.text, name) for site in fresh) or any(name in _lineage(change, n) for n in in_helpers):
        return False
    return bool(fresh) or not _may_have_moved(change, name)


def _named(claim: Claim, can_panic: bool) -> Iterator[tuple[Piece, str]]:
    if claim.about is About.EXCEPTION:
        yield from ((claim.whole if name.text == PANIC else name, name.text) for name in claim.names)
    elif claim.about is not About.EXAMPLE:
        if can_panic and (panics := _PANICS.search(claim.description.text)):
            yield claim.description.cut(*panics.span()), PANIC
        elif _RAISES.search(claim.description.text):
            yield from ((mention.word, mention.word.text) for mention in mentions(claim.description))


def _caught_now(change: Change, fresh: list[Site]) -> Iterator[Objection]:
    """For a callee's exception, which the function now catches to raise another."""
    if not fresh or any(site.text == UNKNOWN_EXCEPTION for site in change.new.raises):
        return
    tokens = change.new.tokens
    clauses = (tokens[i : i + _CATCH_TOKENS] for i, token in enumerate(tokens) if token.text in _CATCHES)
    caught = {token.text: token for clause in clauses for token in clause if token.text not in change.old.words}
    raised = {name for site in _sites(change.new) for name in _lineage(change, site.text)}
    for claim in change.claims:
        for name in claim.names if claim.about is About.EXCEPTION else ():
            if name.text in caught.keys() - raised:
                message = f"{quoted(name.text)} is now caught, and {quoted(fresh[0].text)} is raised"
                pointer = Pointer(caught[name.text].span, "caught here")
                yield Objection(claim, name, message, pointer, name.text, confidence=0.85)


def _against_change(change: Change) -> Iterator[Objection]:
    before = {site.text: site for site in reversed(_sites(change.old))}
    fresh = [site for site in _sites(change.new) if site.text not in before]
    yield from _caught_now(change, fresh)
    for claim in change.claims if before else []:
        for words, name in _named(claim, PANIC in before):
            if name not in before or not _is_gone(change, name, fresh):
                continue
            message = "the function no longer panics" if name == PANIC else f"{quoted(name)} is no longer raised"
            pointer = Pointer(before[name].span, "removed", True)
            replacement = "" if claim.about is About.EXCEPTION and not fresh else None
            if len({site.text for site in fresh}) == 1 and fresh[0].text != UNKNOWN_EXCEPTION:
                now = fresh[0].text
                replacement = None if PANIC in (name, now) else now
                message += f"; {quoted(now)} is"
                pointer = Pointer(fresh[0].span, f"now raises {quoted(now)}")
            yield Objection(claim, words, message, pointer, name, replacement, 0.93)


RULE = Rule("stale-exception", _against_change)
