"""Whether a rule's replacement leaves a true doc, which takes more than that its objection is right."""

import re
from difflib import SequenceMatcher

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.evidence import types, values
from docchecker_lint.evidence.certainty import has_certain_fate, is_the_same_thing
from docchecker_lint.evidence.change import Change
from docchecker_lint.evidence.opposites import OPPOSED_STEMS
from docchecker_lint.evidence.stems import stems_of
from docchecker_lint.fix.entries import description_of, listed_parameters
from docchecker_lint.languages.signature import Parameter
from docchecker_lint.rules import stale_name
from docchecker_lint.rules.rule import Objection
from docchecker_lint.source.code import Code

_LEAST_LIKENESS = 0.6
_LONGEST_ABBREVIATION = 3
_OPERATORS = frozenset(
    ["+", "-", "*", "/", "%", "<", ">", "<=", ">=", "==", "===", "!=", "!==", "[", ".", "->", "in", "+=", "-="]
)
_COMMON_STEMS = stems_of("get set async")
_OPENS_ON_IT = re.compile(r"(?i)\W*(?:(?:if|when|the|optional|argument|parameter)\s+\W*)*")
_SAYS_WHAT_IT_IS = re.compile(
    r"\W*?(?: (?:argument|parameter|flag))?(?::| -+| (?:is|are|must|should|may|can|will|[a-z]+s))\s"
)
_BUILDS_ON_IT = re.compile(
    r"(?i)\s*(?:otherwise|else|it|its|this|that|these|they|if (?:not|so|it|this|true|false)"
    r"|in (?:this|that)|however|but|for example|e\.g|(?:\w+\s+){1,4}this)\b"
)


def is_flag(parameter: Parameter) -> bool:
    declared = types.alternatives(parameter.type)
    return "boolean" in declared or values.literal(parameter.default) in (values.TRUE, values.FALSE)


def _is_surely_gone(change: Change, name: str) -> bool:
    """Its name lives on in the body, but not as the key of some new parameter."""
    kind = change.parameters
    added = [types.alternatives(kind.new[each].type) if each in kind.new else frozenset() for each in kind.added]
    are_classes = all(
        names and not any(n == "map" or n == "list" or types.is_vague(n) for n in names) for names in added
    )
    return are_classes and name.lower() not in map(str.lower, kind.added)


def _is_worked_on_as_before(change: Change, old: Parameter, new: Parameter) -> bool:
    """Whether the body does more with it than pass it on or keep it, and does the same."""

    def operations(code: Code, name: str) -> set[tuple[str, str]]:
        texts = [token.text for token in code.body_tokens]
        uses = ((a, c) for a, b, c in zip(texts, texts[1:], [*texts[2:], ""], strict=False) if b == name)
        return {(a * (a in _OPERATORS), c * (c in _OPERATORS)) for a, c in uses} - {("", "")}

    return bool(before := operations(change.old, old.name)) and before == operations(change.new, new.name)


def _may_be_another_thing(change: Change, old: Parameter, new: Parameter) -> bool:
    """With no declared types, a parameter that is only passed on is used just as its unlike successor is."""
    before, now = stems_of(old.name), stems_of(new.name)
    entry = listed_parameters(change.doc).get(old.name)
    if entry and is_flag(old) and now - before and len((before - now) & stems_of(entry.description.text)) > 1:
        return True  # the flag now asks something else
    if old.type and new.type:
        return False
    is_now_several = before == now and old.name.endswith("s") != new.name.endswith("s")
    one, other = (name.lower().replace("_", "") for name in (old.name, new.name))
    is_unlike = not before & now and SequenceMatcher(None, one, other).ratio() < _LEAST_LIKENESS
    is_unlike = is_unlike and min(len(old.name), len(new.name)) > _LONGEST_ABBREVIATION
    is_named_for_its_type = bool(entry and entry.type and before & stems_of(entry.type.text))
    return is_now_several or (is_unlike and (is_named_for_its_type or not _is_worked_on_as_before(change, old, new)))


def _entry_fits(change: Change, old: Parameter, new: Parameter) -> bool:
    """Whether an entry says nothing, or spells out the successor's name already; and its type can be put right."""
    entry = listed_parameters(change.doc).get(old.name)
    related = [claim for claim in change.doc.claims if old.name in (p.text for p in (*claim.names, claim.parent) if p)]
    if entry is None or any(claim.about is not About.PARAMETER for claim in related):
        return False
    said, name = stems_of(description_of(entry).text), stems_of(new.name)
    is_named = bool(name) and name <= said and not is_flag(old) and old.name.endswith("s") == new.name.endswith("s")
    is_type_settled = (
        (old.type and new.type) or not any(c.type for c in related) or (is_named and name <= stems_of(old.name))
    )
    lost = (stems_of(old.name) - name) | (stems_of(old.type) - stems_of(new.type))
    return bool(is_type_settled) and (not said or (is_named and not said & lost))


def is_surely_renamed(change: Change, name: str) -> bool:
    """For a parameter that has a successor."""
    kind = change.parameters
    return has_certain_fate(change, name) and not _may_be_another_thing(change, kind.old[name], kind.successors[name])


def _has_certain_fate(change: Change, name: str, *, in_its_entry: bool) -> bool:
    kind = change.parameters
    if (successor := kind.successors.get(name)) is None:
        return has_certain_fate(change, name) or _is_surely_gone(change, name)
    return is_surely_renamed(change, name) or (in_its_entry and _entry_fits(change, kind.old[name], successor))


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
    parameters = {objection.topic, *entry} & change.parameters.gone
    if not all(_has_certain_fate(change, name, in_its_entry=name in entry) for name in parameters):
        return False
    if rule != stale_name.RULE.name or not new or new == change.function.name.rstrip("?!="):
        return True
    if objection.topic in change.parameters.gone:
        return not re.search(r"(?:(?<!\.)\.|\{#)\Z", change.doc.text[: words.start])  # or it is a member's name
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
