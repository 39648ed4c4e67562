"""The doc names an exception or a panic that the function raised before the change and no longer does.

Quiet when the exception is raised by a helper, raised again after being caught, or replaced by a subclass; when a new
call into another file may be raising it; and when the runtime raises it with no throw in the code, as for `KeyError`.
"""

import re
from collections.abc import Iterator

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.evidence.change import Change
from docchecker_lint.evidence.mentions import mentions
from docchecker_lint.languages.base import PANIC, UNKNOWN_EXCEPTION
from docchecker_lint.rules.rule import Objection, Pointer, Rule, quoted
from docchecker_lint.source.code import Site

_RAISES = re.compile(r"(?i)\b(?:raise[sd]?|raising|throws?|thrown|throwing)\b")
_PANICS = re.compile(r"(?i)(?<!not )(?<!never )(?<!n't )(?<!of )(?<!than )\bpanic(?:s|king)?\b")
_CANNOT_RAISE = re.compile(
    r"(?:checked|saturating|wrapping|unwrap|ok|is|map)_\w+|Some|Ok|Err|ok|map|min|max|len|into|New|Errorf|format|get"
)


def _ancestors(change: Change, name: str) -> list[str]:
    """The class and its parents, as far as this file and the language's own classes tell."""
    line = [name]
    while len(line) < 10:
        declaration = rb"\bclass\s+%s\s*(?:\(|<|:|extends)\s*(?:public\s+)?(?:\w*(?:\.|::|\\))*(\w+)"
        here = re.search(declaration % re.escape(line[-1].encode("ascii", "replace")), change.function.file.source)
        parent = here[1].decode() if here else change.language.exception_parents.get(line[-1])
        if parent is None:
            break
        line.append(parent)
    return line


def _may_descend(change: Change, child: str, parent: str) -> bool:
    line, builtin = _ancestors(change, child), change.language.exception_parents
    if parent in line:
        return True
    if line[-1] in builtin.values():
        return False
    # Its parents are out of sight. It is no subclass of a project's class that the file has stopped using.
    return parent in builtin or parent in builtin.values() or bool(change.function.file.uses(parent))


def _named(claim: Claim, raised: set[str]) -> Iterator[tuple[Piece, str]]:
    if claim.about is About.EXCEPTION:
        for name in claim.names:
            yield (claim.whole if name.text == PANIC else name), name.text
    elif claim.about is not About.EXAMPLE:
        if PANIC in raised and (panics := _PANICS.search(claim.description.text)):
            yield claim.description.cut(*panics.span()), PANIC
        elif _RAISES.search(claim.description.text):
            yield from ((mention.word, mention.word.text) for mention in mentions(claim.description))


def _judge(change: Change, name: str, old_site: Site) -> tuple[Pointer, str | None] | None:
    """Where the exception went and its successor, or None if it may still be raised."""
    old, new = change.old, change.new
    sites = [*new.raises, *new.declared_raises]
    reachable = {site.text for helper in change.helpers for site in helper.code.raises + helper.code.declared_raises}
    if name in {site.text for site in sites} or name in new.words - {PANIC}:
        return None
    before = {site.text for site in old.raises + old.declared_raises}
    fresh = [site for site in sites if site.text not in before]
    is_checked = old_site in old.declared_raises and "RuntimeException" not in _ancestors(change, name)
    if (
        any(site.text == UNKNOWN_EXCEPTION or _may_descend(change, site.text, name) for site in fresh)
        and not is_checked
    ):
        return None
    if is_checked and any(name in _ancestors(change, site.text) for site in new.declared_raises):
        return None
    if not is_checked and any(name in _ancestors(change, other) for other in reachable | {site.text for site in sites}):
        return None
    if fresh:
        return Pointer(fresh[0].span, f"now raises {quoted(fresh[0].text)}"), fresh[0].text if len(fresh) == 1 else None
    removed = Pointer(old_site.span, "removed", True)
    failure = change.language.failure_type
    if is_checked or (
        failure and failure.search(new.signature.return_type) and not failure.search(old.signature.return_type)
    ):
        return removed, ""
    may_have_moved = any(not _CANNOT_RAISE.fullmatch(callee) for callee in change.foreign_calls)
    may_have_moved |= any(helper.name in change.new_calls and helper.code.calls for helper in change.helpers)
    is_implicit = name in change.language.implicit_exceptions or (name == PANIC and {"[", "/"} & set(new.fingerprint))
    return None if may_have_moved or is_implicit or new.body is None else (removed, "")


def _against_change(change: Change) -> Iterator[Objection]:
    raised = {site.text: site for site in [*reversed(change.old.raises), *change.old.declared_raises]}
    for claim in change.claims if raised else []:
        for words, name in _named(claim, set(raised)):
            if name in raised and (verdict := _judge(change, name, raised[name])):
                pointer, successor = verdict
                message = "the function no longer panics" if name == PANIC else f"{quoted(name)} is no longer raised"
                if successor and name != PANIC:
                    message += f"; {quoted(successor)} is"
                is_entry = claim.about is About.EXCEPTION
                yield Objection(
                    claim, words, message, pointer, name, successor if successor or is_entry else None, 0.93
                )


RULE = Rule("stale-exception", _against_change)
