"""What became of a class or a package that a doc names."""

import re

from docchecker_lint.evidence import types
from docchecker_lint.evidence.change import Change
from docchecker_lint.evidence.mentions import Certainty, Mention
from docchecker_lint.evidence.stems import stems_of
from docchecker_lint.languages.signature import Role

_MEMBER = re.compile(r"(?:\.|::|#)(\w+)")


def is_retyped(change: Change, mention: Mention) -> bool:
    """Whether it gave way in the signature to a class that the doc's word cannot stand for."""
    name = mention.word.text  # letters and digits, so safe in a pattern
    if name not in change.undeclared_types or not (successor := change.successor(name)):
        return False
    now = successor.text
    is_its_parent = re.fullmatch(rf"_?(?:(?:I|Abstract|Base){name}|{name}(?:Interface|Base))", now)
    if types.is_vague(now) or is_its_parent or now in change.type_parameters.new:
        return False
    if now.endswith(name) and now in change.new.signature.return_type:
        return False  # most likely a subclass, and so still what the doc says
    if mention.certainty < Certainty.SHAPED:
        return name[0].isupper() and not stems_of(name) <= stems_of(now) and not change.function.file.uses(name)
    return bool(stems_of(name) & stems_of(now))


def left_the_signature(change: Change, name: str) -> bool:
    """Whether it did so for another type, and not merely with a type hint or for a longer name."""
    signature = change.new.signature
    has_result = bool(signature.return_type) or not change.old.signature.return_type
    is_typed = has_result and all(each.type or each.role is Role.IMPLICIT for each in signature.parameters)
    return (
        name in change.undeclared_types
        and is_typed
        and not types.is_vague(name)
        and not any(name.lower() in word.lower() for word in change.new.words)
    )


def lost_its_member(change: Change, mention: Mention) -> bool:
    """Whether the doc qualifies a name with it that the code now takes from another class or package."""
    name, member = mention.word.text, _MEMBER.match(change.doc.text, mention.word.end)
    if not member or not (successor := change.successor(name)):
        return False
    are_classes = name[0].isupper() and successor.text[0].isupper() and name.lower() != successor.text.lower()
    has_moved = (name, member[1]) in change.old.members and (successor.text, member[1]) in change.new.members
    return has_moved and (are_classes or not change.function.file.uses(name))
