"""What a generated text must satisfy before it comes near a file. Each test gives the reason why it fails, or None."""

import re
from collections.abc import Sequence

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.evidence import types, values
from docchecker_lint.evidence.certainty import has_certain_fate
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.mentions import Certainty, mentions
from docchecker_lint.evidence.opposites import OPPOSED_STEMS
from docchecker_lint.evidence.stems import stems_of
from docchecker_lint.fix.certainty import is_flag, is_surely_renamed
from docchecker_lint.fix.entries import description_of, entry_elsewhere, listed_parameters
from docchecker_lint.fix.generator.wording import edits_to, one_line, plain
from docchecker_lint.fix.sentences import is_built_on
from docchecker_lint.languages.signature import Parameter
from docchecker_lint.rules.stale_return import speaks_of_result
from docchecker_lint.source.code import Code

_PLACEHOLDER = re.compile(
    r"(?i)\b(?:todo|tbd|fixme|xxx|lorem|document me|description here)\b|\[\[|\]\]|=>|>>>|```|\ufffd|_description_"
)
_STUTTER = re.compile(
    r"(?i)\b(\w+(?: \w+){0,3}) \1\b|\b(?:the|an?) (?:the|an?|of|to)\b|\b(?:the|an?|of|or|and)[.,]?$| [.,](?: |$)"
    r"|; \w+\.?$"
)
_MARKUP = re.compile(r"[@\\]\w+|</?\w+")
_ELEMENT = re.compile(r"<(/?)(?:code|c|tt|param|returns|summary)\b")
_CONDITION = re.compile(r"(?i)\b(?:or|if|unless|when|otherwise|else|except|only)\b")
_TRUTH = re.compile(r"(?i)\b(?:true|false|set|whether)\b")
_LETTER = r"(?<![\w`+|'])[b-zB-Z]\b"  # and not set as code
_LONGEST_CLAUSE = 12  # words
_LONGEST_LEAD = 3
_MOST_WORDS_LOST = 6
_PAIRS = ("()", "[]", "{}")
_NEGATION = re.compile(r"(?i)\b(?:not|no|never|non|unless|without)\b|n't")
_TRUTH_STEMS = stems_of("true false whether")
_EMPTY_STEMS = stems_of("given specified provided parameter argument value object instance description")


def _stems(code: Code) -> frozenset[str]:
    return stems_of(" ".join(code.fingerprint))


def _imbalance(text: str) -> list[int]:
    elements = sum(-1 if slash else 1 for slash in _ELEMENT.findall(text))
    brackets = (text.count(pair[0]) - text.count(pair[1]) for pair in _PAIRS)
    return [elements, *brackets, *(text.count(mark) % 2 for mark in '`"+|')]


def _ill_formed(old: str, new: str) -> str | None:
    if not new.isprintable() or len(_PLACEHOLDER.findall(new)) > len(_PLACEHOLDER.findall(old)):
        return "it is a placeholder"
    if plain(new) == plain(old):
        return "it is the old text"
    if len(_STUTTER.findall(new)) > len(_STUTTER.findall(old)) or _imbalance(new) != _imbalance(old):
        return "it is garbled"
    return None


def _unknown(subject: Subject, known: str, new: str) -> str | None:
    """Names, literals and markup have to come from the code, or from text that is `known` to hold."""
    words, file, code = set(re.findall(r"\w+", known)), subject.function.file, subject.new
    for (name, _), certainty, owner in mentions(Piece(new, 0)):
        is_a_name = certainty > Certainty.PLAIN and not values.literal(name) and not types.family(name)
        is_lacking = is_a_name and name not in code.words and not file.uses(name)
        is_misplaced = owner and any(name == member for _, member in code.members) and (owner, name) not in code.members
        if name not in words and (is_lacking or is_misplaced):
            return f"the code has no `{name}`"
    literals = {values.literal(text) for text in (*code.fingerprint, *(site.text for site in code.returns))}
    literals |= {value for _, value in values.stated_values(Piece(known, 0))} | {values.TRUE, values.FALSE}
    for stated, value in values.stated_values(Piece(new, 0)):
        spells_its_name = len(parts := stems_of(value)) > 1 and parts <= stems_of(subject.function.name)
        if value not in literals and not spells_its_name:
            return f"the code has no `{stated.text}`"
    is_marked_up_anew = set(_MARKUP.findall(new)) - set(_MARKUP.findall(known + subject.doc.text))
    return "it brings markup of its own" if is_marked_up_anew else None


def _gone_stems(subject: Subject) -> frozenset[str]:
    return _stems(subject.old) - _stems(subject.new) if isinstance(subject, Change) else frozenset()


def _is_removed_parameter(subject: Subject, name: str) -> bool:
    """And lives on under no like name, such as a field's."""
    is_gone = isinstance(subject, Change) and name in subject.parameters.gone - subject.parameters.successors.keys()
    return is_gone and all(word.lower().strip("_") != name.lower() for word in subject.new.words)


def against_dropping(subject: Subject, claim: Claim, stale: Sequence[Piece]) -> str | None:
    """A whole sentence may go only if it is about what is gone, and nothing else."""
    words = set(re.findall(r"\w{3,}", claim.whole.text)) - {piece.text for piece in stale}
    is_needed = claim == subject.doc.claims[0] or re.search(r"(?i)\botherwise\b", claim.wording)
    if claim.about is not About.PROSE or is_needed or is_built_on(subject.doc, claim):
        return "it is needed"
    lead = claim.whole.text[: stale[0].start - claim.whole.start]
    if len(lead.split()) > _LONGEST_LEAD and len(claim.wording.split()) > _LONGEST_CLAUSE:
        return "it is about something else"
    if any(_is_removed_parameter(subject, piece.text) for piece in stale):
        live = words & {parameter.name for parameter in subject.new.signature.parameters}
    elif stems_of(stale[0].text) & _gone_stems(subject) and not speaks_of_result(claim):
        live = {word for word in words & subject.new.names.keys() if stems_of(word)}
    else:
        return "it is not about what is gone"
    return f"it also speaks of `{min(live)}`" if live else None


def _lost(subject: Subject, passage: Piece, new: str, stale: Sequence[Piece]) -> str | None:
    """Besides the stale words, only what the code has lost may go, or the rest of a short clause about it."""
    gone, marked = _gone_stems(subject), stems_of(" ".join(piece.text for piece in stale))
    for start, end, text in edits_to(passage, new):
        old = passage.text[start - passage.start : end - passage.start]
        is_cut = stems_of(text) <= stems_of(old)
        is_about_it = any(
            start < piece.end
            and piece.start < end
            and (stems_of(piece.text) & gone or _is_removed_parameter(subject, piece.text))
            for piece in stale
        )
        if len(_CONDITION.findall(old)) > len(_CONDITION.findall(text)):
            return "it drops a condition or a case"
        if (stems_of(text) - stems_of(old)) & gone or (not is_cut and old and stems_of(text) <= stems_of(passage.text)):
            return "it only moves the words about"
        is_shorter = not is_cut and len(re.findall(r"\w+", text)) < len(re.findall(r"\w+", old))
        dropped = stems_of(old) - stems_of(new) - gone - (marked - _stems(subject.new) if is_shorter else marked)
        if dropped and not (is_cut and is_about_it and len(old.split()) <= _LONGEST_CLAUSE):
            return f"it loses `{min(dropped)}`"
    return None


def _against_its_successor(change: Change, name: str, new: str) -> str | None:
    """What was said of a parameter need not hold of the one in its place."""
    kind = change.parameters
    if name not in kind.successors or is_surely_renamed(change, name):
        return None
    if is_flag(kind.old[name]) and _TRUTH.search(new):
        return "it speaks of a flag that may be none now, or the opposite"
    return "it may stand for several parameters" if len(kind.new) < len(kind.old) else None


def against_rewrite(subject: Subject, passage: Piece, stale: Sequence[Piece], new: str) -> str | None:
    old = one_line(passage.text)
    dropped = stems_of(old) - stems_of(new)
    grounds = _stems(subject.new) | stems_of(old) | {other for one in dropped for other in OPPOSED_STEMS.get(one, ())}
    grounds |= stems_of(" ".join(words.text for words, _ in values.stated_values(Piece(new, 0))))  # tested below
    if ungrounded := stems_of(new) - (grounds - ({types.VOID} - stems_of(old))):
        return f"nothing in the code speaks of `{min(ungrounded)}`"
    if any(word not in re.findall(_LETTER, old) for word in re.findall(_LETTER, new)):
        return "it puts a letter for a word"
    if len(_NEGATION.findall(new)) > len(_NEGATION.findall(old)):
        return "it turns the claim around"
    before, now = ({value for _, value in values.stated_values(Piece(text, 0))} for text in (old, new))
    if stems_of(new) - stems_of(old) and bool(before - now) != bool(now - before):
        return "it puts a value for a name, or a name for a value"
    if isinstance(subject, Change):
        for piece in stale:
            if reason := _against_its_successor(subject, piece.text, new):
                return reason
    return _ill_formed(old, new) or _unknown(subject, old, new) or _lost(subject, passage, new, stale)


def _has_another_meaning(change: Change, entry: Claim, new: Parameter) -> bool:
    old, stated = change.parameters.old[entry.names[0].text], entry.type.text if entry.type else ""
    description = description_of(entry).text
    before, now, said = stems_of(old.name), stems_of(new.name), stems_of(description)
    lost = (before | stems_of(old.type)) - now - stems_of(new.type)
    if now and now <= said and old.type == new.type and now.isdisjoint(before) and not is_flag(old):
        said -= before  # it has a word for each name, as "A chunk of data" does
    is_plain = all(map(types.is_builtin, types.alternatives(stated)))
    is_same_list = len(change.old.signature.parameters) == len(change.new.signature.parameters)
    return bool(
        (said & lost and (old.type != new.type or not (new.type or (is_plain and has_certain_fate(change, old.name)))))
        or not is_same_list
        or (old.type and old.type != new.type and not said & (now | stems_of(new.type)))
        or (not new.type and not is_plain and before & stems_of(stated))
        or (new.name, old.name) in change.new.members
        or (is_flag(old) and not is_flag(new))
        or ((is_flag(old) or "boolean" in types.alternatives(stated)) and not now <= before | said)
        or (before == now and old.name.endswith("s") != new.name.endswith("s"))
    )


def _is_out_of_place(subject: Subject, parameter: Parameter, name: str) -> bool:
    return name == parameter.name or (isinstance(subject, Change) and name in subject.parameters.gone)


def _of_another_function(subject: Subject, parameter: Parameter, new: str) -> str | None:
    """A description that is right elsewhere in the file may name that function's parameters, or be of its opposite."""
    own = stems_of(f"{subject.function.name} {parameter.name} {subject.doc.text}")
    if opposed := [each for each in stems_of(new) - own - _TRUTH_STEMS if OPPOSED_STEMS.get(each, set()) & own]:
        return f"the doc speaks of the opposite of `{min(opposed)}`"
    functions = subject.function.file.functions
    sources = (
        f.name for f in functions if f.doc and parameter.name in f.doc.written and plain(new) in plain(f.doc.text)
    )
    names = [stems_of(name) - own - _stems(subject.new) - stems_of("get set") for name in sources]
    if names and all(name & stems_of(new) for name in names):
        return "it speaks of what another function does"
    for (name, _), certainty, _ in mentions(Piece(new, 0)):
        is_foreign = certainty is Certainty.MARKED and name not in subject.new.words and name not in subject.doc.text
        if is_foreign and any(p.name == name for f in functions for p in f.code.signature.parameters):
            return f"`{name}` is another function's"
    return None


def against_description(subject: Subject, parameter: Parameter, former: Claim | None, new: str) -> str | None:
    """`former` is the entry of the parameter that this one replaced."""
    listed, elsewhere = listed_parameters(subject.doc), entry_elsewhere(subject, parameter)
    others = {name: plain(description_of(entry).text) for name, entry in listed.items() if entry != former}
    known = [description_of(entry).text for entry in (elsewhere, former) if entry]
    # It may only spell the name out where the file does so too.
    may_be_plain = plain(new) in map(plain, known) or any(
        stems_of(text) <= stems_of(name) for name, text in others.items()
    )
    if not stems_of(new) - _EMPTY_STEMS - (frozenset() if may_be_plain else stems_of(parameter.name)):
        return "it is a placeholder"
    if plain(new) == plain(parameter.type):
        return "it is a placeholder"
    if any(text.startswith(plain(new)) for text in others.values()):
        return "it describes another parameter"
    old = description_of(former).text if former else ""
    if stems_of(new) <= stems_of(f"{old} {parameter.name}") and len(new.split()) < len(old.split()) - _MOST_WORDS_LOST:
        return "it loses much of the old description"
    if reason := _of_another_function(subject, parameter, new):
        return reason
    if former and isinstance(subject, Change) and plain(new) == plain(old):
        if _has_another_meaning(subject, former, parameter):
            return "it describes what the parameter was"
    elif any(
        m.certainty > Certainty.PLAIN and _is_out_of_place(subject, parameter, m.word.text)
        for m in mentions(Piece(new, 0))
    ):
        return "it names the parameter itself, or one that is gone"
    return _ill_formed("", new) or _unknown(subject, " ".join(known), new)


def against_summary(subject: Subject, old: str, new: str) -> str | None:
    if plain(new) == plain(old):
        return "it is the old text"
    if not stems_of(new) & _stems(subject.new):
        return "it shares no word with the code"
    return _ill_formed("", new) or _unknown(subject, "", new)
