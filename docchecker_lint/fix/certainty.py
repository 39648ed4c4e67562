"""Whether a rule's replacement leaves a true doc, which takes more than that its objection is right."""

import re
from difflib import SequenceMatcher

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.evidence import types, values
from docchecker_lint.evidence.certainty import are_akin, has_certain_fate, is_the_same_thing
from docchecker_lint.evidence.change import Change
from docchecker_lint.evidence.opposites import OPPOSED_STEMS
from docchecker_lint.evidence.stems import parts_of, stem, stems_of
from docchecker_lint.fix.entries import description_of, listed_parameters
from docchecker_lint.fix.respelling import changed_parts
from docchecker_lint.languages.signature import Parameter
from docchecker_lint.rules import stale_name
from docchecker_lint.rules.rule import Objection
from docchecker_lint.source.code import Code

MEMBER = re.compile(r"(?:\.|::|#)(\w\w+)")
_OWNER = re.compile(r"\b(\w+)\.\Z")
_IN_A_PATH = re.compile(r"/\w+/\Z")
AFTER_AN_OWNER = re.compile(r"(?:(?<!\.)\.|\{#)\Z")
_CALLED_A_MEMBER = re.compile(r"\W?\s+(?:property|field|attribute|header)\b")
_LEAST_LIKENESS = 0.6
_LIKENESS_OF_A_SLIP = 0.85
_LONGEST_ABBREVIATION = 3
_OPERATORS = frozenset(
    ["+", "-", "*", "/", "%", "<", ">", "<=", ">=", "==", "===", "!=", "!==", "[", ".", "->", "in", "+=", "-="]
)
_SCALARS = frozenset(["string", "integer", "number", "null"])
_MAKERS = stems_of("factory provider supplier")  # one of these gives the thing that was passed before
_COMMON_STEMS = stems_of("get set async")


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


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one.lower().replace("_", ""), other.lower().replace("_", "")).ratio()


def _is_only_renamed(change: Change) -> bool:
    """Whether the body is the same but for the names of the parameters."""
    old, new = change.old.body_tokens, change.new.body_tokens
    names = [(name.lower(), successor.name.lower()) for name, successor in change.parameters.successors.items()]
    differences = ((a.text.lower(), b.text.lower()) for a, b in zip(old, new, strict=False) if a.text != b.text)
    return len(old) == len(new) and all(any(a.replace(*pair) == b for pair in names) for a, b in differences)


def _describes_the_old_thing(change: Change, entry: Claim, old: Parameter, new: Parameter) -> bool:
    """As "The test type" does once `test_type` is `test_spec`: a name's last word says what kind of thing it is."""
    now, parts = stems_of(new.name), parts_of(old.name)
    if not parts or _likeness(old.name, new.name) >= _LIKENESS_OF_A_SLIP:
        return False
    if old.type and changed_parts(old.name, new.name) == changed_parts(old.type, new.type) is not None:
        return False  # its class was renamed, and it with the class
    lost = {each for each in stems_of(old.name) - now if not any(are_akin(each, other) for other in now)}
    said, is_same_type = lost & stems_of(entry.description.text), old.type == new.type
    is_shortened = is_same_type and now <= stems_of(old.name) and len(said) < 2 and "or" not in parts
    classes = (name for name in types.alternatives(entry.type.text if entry.type else "") if not types.is_builtin(name))
    if not new.type and not is_shortened and lost & stems_of(" ".join(classes)):
        return True
    return stem(parts[-1]) in said and not is_shortened and not (is_same_type and _is_only_renamed(change))


def _may_be_another_thing(change: Change, old: Parameter, new: Parameter) -> bool:
    """With no declared types, a parameter that is only passed on is used just as its unlike successor is."""
    before, now = stems_of(old.name), stems_of(new.name)
    entry = listed_parameters(change.doc).get(old.name)
    if entry and is_flag(old) and now - before and len((before - now) & stems_of(entry.description.text)) > 1:
        return True  # the flag now asks something else
    if entry and _describes_the_old_thing(change, entry, old, new):
        return True
    if entry and description_of(entry).text and old.type != new.type and (now - before) & _MAKERS:
        return True
    if old.type and new.type:
        return False
    is_now_several = before == now and old.name.endswith("s") != new.name.endswith("s")
    is_unlike = not before & now and _likeness(old.name, new.name) < _LEAST_LIKENESS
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
    is_same_number = old.name.endswith("s") == new.name.endswith("s")
    is_named = bool(name) and name <= said and not is_flag(old) and is_same_number
    stated = [types.alternatives(claim.type.text) for claim in related if claim.type]
    is_passed_as_before = _is_only_renamed(change) and old.default == new.default and is_same_number
    is_type_settled = (
        (old.type and new.type)
        or not stated
        or (is_named and name <= stems_of(old.name))
        or (is_passed_as_before and all(each <= _SCALARS for each in stated))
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


def is_the_same_member(change: Change, old: str, new: str) -> bool:
    """Any call that stands where another stood is its successor, though it may do something else."""
    lost, gained = stems_of(old) - stems_of(new), stems_of(new) - stems_of(old)
    is_opposite = any(OPPOSED_STEMS.get(stem, set()) & gained for stem in lost)
    texts = change.old.fingerprint
    uses = [(a, c) for a, b, c in zip(texts, texts[1:], texts[2:], strict=False) if b == old]
    is_a_class = any(a == "new" or c == "::" for a, c in uses) or any(site.text == old for site in change.old.raises)
    is_callee = old in change.old.calls and not is_a_class
    is_alike = not is_callee or not lost or bool(stems_of(old) & stems_of(new) - _COMMON_STEMS)
    return is_alike and not is_opposite and is_the_same_thing(change, old, new)


def says_nothing(name: str) -> bool:
    """True of `any` and `T`, but not of a class such as `Resource`."""
    return types.is_vague(name) and (name.islower() or len(name) == 1 or name in ("Any", "Object", "Self"))


def is_anothers(change: Change, word: Piece) -> bool:
    """True of the `Reader` in `io.Reader`, where the code had only `h.Reader`."""
    owner = _OWNER.search(change.doc.text, 0, word.start)
    owners = {each for each, name in change.old.members if name == word.text}
    return bool(owner and owners and owner[1].islower() and owner[1] not in (*owners, "self", "this"))


def _is_the_right_name(change: Change, objection: Objection, new: str) -> bool:
    text, stated, words = change.doc.text, objection.claim.type, objection.words
    if _IN_A_PATH.search(text, 0, words.start) or (stated and re.search(rf"\b{re.escape(new)}\b", stated.text)):
        return False
    if objection.topic in change.parameters.gone:
        return not (AFTER_AN_OWNER.search(text, 0, words.start) or _CALLED_A_MEMBER.match(text, words.end))
    if (member := MEMBER.match(text, words.end)) and member[1] in change.old.words & change.new.words:
        return True  # the member has moved
    is_made_generic = new in change.type_parameters.new and words.text not in change.type_parameters.old
    is_no_class = objection.claim.is_in_type(words) and new[0].islower() != words.text[0].islower()
    is_unfit = is_made_generic or is_no_class or says_nothing(new) or is_anothers(change, words)
    return not is_unfit and is_the_same_member(change, words.text, new)


def is_certain(change: Change, rule: str, objection: Objection) -> bool:
    claim, new = objection.claim, objection.replacement
    entry = {name.text for name in claim.names} if len(claim.names) == 1 else set()
    parameters = {objection.topic, *entry} & change.parameters.gone
    if not all(_has_certain_fate(change, name, in_its_entry=name in entry) for name in parameters):
        return False
    if new and re.search(r"(?i)\balways\b", claim.whole.text) and "if" in change.new.words - change.old.words:
        return False
    if rule != stale_name.RULE.name or not new or new == change.function.name.rstrip("?!="):
        return True
    return _is_the_right_name(change, objection, new)
