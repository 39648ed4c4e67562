"""Whether a rule's replacement leaves a true doc, which takes more than that its objection is right."""

import re

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.evidence import types
from docchecker_lint.evidence.certainty import has_certain_fate, is_the_same_thing
from docchecker_lint.evidence.change import Change
from docchecker_lint.evidence.opposites import OPPOSED_STEMS
from docchecker_lint.evidence.stems import stems_of
from docchecker_lint.fix.entries import description_of
from docchecker_lint.rules import stale_name
from docchecker_lint.rules.rule import Objection

_COMMON_STEMS = stems_of("get set async")
_OPENS_ON_IT = re.compile(r"(?i)\W*(?:(?:if|when|the|optional|argument|parameter)\s+\W*)*")
_SAYS_WHAT_IT_IS = re.compile(
    r"\W*?(?: (?:argument|parameter|flag))?(?::| -+| (?:is|are|must|should|may|can|will|[a-z]+s))\s"
)
_BUILDS_ON_IT = re.compile(
    r"(?i)\s*(?:otherwise|else|it|its|this|that|these|they|if (?:not|so|it|this|true|false)"
    r"|in (?:this|that)|however|but|for example|e\.g)\b"
)


def _is_surely_gone(change: Change, name: str) -> bool:
    """Its name lives on in the body, but not as the key of some new parameter."""
    kind = change.parameters
    added = [types.alternatives(kind.new[each].type) if each in kind.new else frozenset() for each in kind.added]
    are_classes = all(
        names and not any(n == "map" or n == "list" or types.is_vague(n) for n in names) for names in added
    )
    return name not in kind.successors and are_classes and name.lower() not in map(str.lower, kind.added)


def _says_nothing_of_its_meaning(change: Change, name: str) -> bool:
    """An entry with no description is as true of a successor as of the parameter, once its type is put right."""
    successor = change.parameters.successors.get(name)
    entries = [
        claim for claim in change.doc.claims if name in (piece.text for piece in (*claim.names, claim.parent) if piece)
    ]
    if successor is None or not entries or any(claim.about is not About.PARAMETER for claim in entries):
        return False
    is_type_known = bool(successor.type and change.parameters.old[name].type)
    return all(not description_of(claim).text and (claim.type is None or is_type_known) for claim in entries)


def _is_the_same_callee(change: Change, old: str, new: str) -> bool:
    """Any call that stands where another stood is its successor, though it may do something else."""
    lost, gained = stems_of(old) - stems_of(new), stems_of(new) - stems_of(old)
    is_opposite = any(OPPOSED_STEMS.get(stem, set()) & gained for stem in lost)
    is_made = any(
        a == "new" and b == old for a, b in zip(change.old.fingerprint, change.old.fingerprint[1:], strict=False)
    )
    is_callee = old in change.old.calls and not is_made and all(site.text != old for site in change.old.raises)
    return not is_opposite and (not is_callee or not lost or bool(stems_of(old) & stems_of(new) - _COMMON_STEMS))


def is_certain(change: Change, rule: str, objection: Objection) -> bool:
    claim, words, new = objection.claim, objection.words, objection.replacement
    entry = {name.text for name in claim.names} if len(claim.names) == 1 else set()
    for name in {objection.topic, *entry} & change.parameters.gone:
        is_bare = name in entry and _says_nothing_of_its_meaning(change, name)
        if not (has_certain_fate(change, name) or _is_surely_gone(change, name) or is_bare):
            return False
    if rule != stale_name.RULE.name or not new or new == change.function.name.rstrip("?!="):
        return True
    if objection.topic in change.parameters.gone:
        return not re.search(r"(?<!\.)\.\Z", change.doc.text[: words.start])  # or it is a member's name
    return (
        is_the_same_thing(change, words.text, new)
        and _is_the_same_callee(change, words.text, new)
        and not types.is_vague(new)
    )


def is_of_a_removed_parameter_alone(change: Change, claim: Claim, name: Piece) -> bool:
    """True of a sentence that stands in for an entry, as in "`limit` is the most to take" or "If `limit` is 0, ..."."""
    kind, claims, whole = change.parameters, change.doc.claims, claim.whole
    if (
        claim.about is not About.PROSE
        or claim == claims[0]
        or name.text not in kind.gone
        or name.text in kind.successors
    ):
        return False
    opens_on_it = _OPENS_ON_IT.fullmatch(whole.text[: name.start - whole.start]) and _SAYS_WHAT_IT_IS.match(
        whole.text, name.end - whole.start
    )
    is_one_sentence = whole.text.endswith(".") and not re.search(r"\.\s+\S|\n\s*\n|;", whole.text)
    others = set(re.findall(r"\w+", whole.text)) & kind.new.keys()
    is_built_on = _BUILDS_ON_IT.match(change.doc.text, whole.end) or change.doc.text[: whole.start].rstrip().endswith(
        ":"
    )
    return (
        bool(opens_on_it) and is_one_sentence and not others and not is_built_on and name.text not in change.new.words
    )
