"""Asks the generator for what the exact steps leave open, and keeps only an answer that the verifier accepts."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, cast

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.comments.tags import opens_entry
from docchecker_lint.evidence import types
from docchecker_lint.evidence.certainty import are_akin, has_certain_fate
from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.evidence.mentions import Certainty, mentions
from docchecker_lint.evidence.stems import stems_of
from docchecker_lint.fix import entries
from docchecker_lint.fix.certainty import AFTER_AN_OWNER, is_surely_renamed
from docchecker_lint.fix.generator import floors, verifier
from docchecker_lint.fix.generator.candidates import substitutions
from docchecker_lint.fix.generator.cuts import cuts
from docchecker_lint.fix.generator.prompts import Prompt, parameter_prompt, rewrite_prompt
from docchecker_lint.fix.generator.siblings import summary_in_its_file
from docchecker_lint.fix.generator.wording import edited, edits_to, one_line, passage_of, plain
from docchecker_lint.fix.renaming import further_mentions, renamed
from docchecker_lint.fix.repair import Edit, NoFixError, Step, covers
from docchecker_lint.fix.steps import Verdict, exact_steps
from docchecker_lint.languages.signature import Parameter
from docchecker_lint.model.judge import SUMMARY
from docchecker_lint.rules.rule import Objection

if TYPE_CHECKING:
    from docchecker_lint.fix.generator.model import Answer, Generator

_MOST_CANDIDATES = 4
_LONG_COPY = 50  # characters

Test = Callable[[str], str | None]


def _in_full(text: str, copies: list[str]) -> str:
    """The generator sees only the start of a long description, and so can copy no more than that."""
    return next((copy for copy in copies if len(text) > _LONG_COPY and copy.startswith(text.rstrip("."))), text)


def _went_for_good(change: Change, words: Piece) -> bool:
    """Whether they name a parameter, its class or a callee, in whose place nothing came."""
    kind, name = change.parameters, words.text
    removed = [kind.old[each] for each in kind.gone & kind.old.keys() if each not in kind.successors]
    is_of_a_parameter = any(name == each.name or name in types.alternatives(each.type) for each in removed)
    is_a_callee = name in change.old.calls and name in change.gone_names and not change.new_calls
    return (is_of_a_parameter and not kind.newcomers) or is_a_callee


def _is_sure(subject: Subject, old: str, new: str) -> bool:
    before, now = (Counter(re.findall(r"\b(?!an?\b)\w+", text.lower())) for text in (old, new))
    if len(before - now) != 1 or len(now - before) != 1:
        return False
    (lost,), (gained,) = before - now, now - before
    is_renamed = isinstance(subject, Change) and any(
        is_surely_renamed(subject, name) for name in subject.parameters.successors if name.lower() == lost
    )
    return is_renamed or are_akin(lost, gained)


def _edits(subject: Subject, piece: Piece, text: str) -> list[Edit]:
    edits = edits_to(piece, text)
    if any(subject.doc.text[a:b] != piece.text[a - piece.start : b - piece.start] for a, b, _ in edits):
        raise NoFixError  # there is markup among the words, which the generator did not see
    return edits


class Drafter:
    def __init__(self, generator: Callable[[], "Generator"], verdicts: Sequence[Verdict]) -> None:
        self._generator = generator
        self._verdicts = verdicts

    def _verified(self, prompt: Prompt, offered: list[str], like: str, objection: Test) -> list["Answer"]:
        offered = [text for text in dict.fromkeys(offered) if not objection(text)][:_MOST_CANDIDATES]
        answers = self._generator().answers(prompt, tuple(offered), offered[0] if offered else like)
        return [answer for answer in answers if not objection(answer.text)]

    def rewrite(self, subject: Subject, claim: Claim, stale: list[Piece]) -> list[Step]:
        passage = passage_of(claim, stale)
        is_of_an_exception = claim.about is About.EXCEPTION and stale[0].start < claim.description.start
        is_in_an_address = re.search(r"/\S*\Z", subject.doc.text[: stale[0].start].rpartition(">")[2])
        if claim.about is About.EXAMPLE or stale[-1].end > passage.end or is_of_an_exception or is_in_an_address:
            raise NoFixError  # the change does not show which conditions raise what, nor what an address has become
        old, substituted = edited(passage, []), substitutions(subject, passage, stale)
        is_removed = isinstance(subject, Change) and all(_went_for_good(subject, piece) for piece in stale)

        def objection(text: str) -> str | None:
            if text not in substituted and plain(text) in map(plain, substituted):
                return "it loses markup"
            if not is_removed and stems_of(text) <= stems_of(old) and text not in substituted:
                return "it drops what may only have been replaced"
            if stems_of(text) <= stems_of(old) and text not in substituted and set(stale) & set(claim.names):
                return "it leaves an entry with no name"
            if text:
                return verifier.against_rewrite(subject, passage, stale, text)
            return verifier.against_dropping(subject, claim, stale) if passage == claim.whole else "it is only a part"

        def floor(text: str) -> float:
            if text in substituted:
                return floors.FOR_A_SURE_SUBSTITUTION if _is_sure(subject, old, text) else floors.FOR_A_SUBSTITUTION
            if not stems_of(text) <= stems_of(old):
                return floors.FOR_OTHER_WORDS
            if text not in offered:
                return floors.FOR_ANOTHER_CUT
            return floors.FOR_AN_OFFERED_CUT if text else floors.FOR_A_DROPPED_SENTENCE

        offered = [*substituted, *cuts(passage, stale), ""]
        for text, chance in self._verified(rewrite_prompt(subject, passage, stale), offered, old, objection):
            if chance >= floor(text):
                return [*_edits(subject, passage, text)] if text else [claim]
        raise NoFixError

    def _description(self, subject: Subject, parameter: Parameter, former: Claim | None) -> str:
        """An old description that may well stay does, since nothing is lost then."""
        old = entries.description_of(former) if former else None
        sources = (former, entries.entry_elsewhere(subject, parameter))
        copies = [one_line(entries.description_of(entry).text) for entry in sources if entry]
        offered = copies + (substitutions(subject, old, [old]) if old else [])

        def floor(text: str) -> float:
            if former:
                return floors.for_a_successor(text, parameter.name, parameter.type)
            return floors.for_a_new_parameter(text, parameter.name, is_copied=_in_full(text, copies) in copies)

        objection = partial(verifier.against_description, subject, parameter, former)
        answers = self._verified(parameter_prompt(subject, parameter, former), offered, "", objection)
        likely = [_in_full(text, copies) for text, chance in answers if chance >= floor(text)]
        if not likely or objection(likely[0]):
            raise NoFixError
        return copies[0] if old and copies[0] in likely else likely[0]

    def _new_entry(self, change: Change, name: str) -> Step:
        if (parameter := change.parameters.new.get(name)) is None:
            raise NoFixError
        entries.new_entry(change, parameter, "?")  # an entry with no place is not worth the generator's time
        return entries.new_entry(
            change, parameter, entries.in_style(change.doc, self._description(change, parameter, None))
        )

    def _replaced_entry(self, change: Change, name: str) -> Iterator[Step]:
        """For a parameter whose successor may be another thing."""
        entry, parameter = entries.listed_parameters(change.doc).get(name), change.parameters.successors.get(name)
        if not entry or not parameter or not parameter.name or parameter.name in entries.listed_parameters(change.doc):
            raise NoFixError
        old, before = entries.description_of(entry), change.parameters.old[name]
        new = self._description(change, parameter, entry) if old.text else ""
        is_same_thing = bool(new) and plain(new) == plain(old.text)
        declared = (
            None
            if parameter.type == before.type and (is_same_thing or before.type)
            else entries.type_of(change, parameter)
        )
        stated = types.alternatives(entry.type.text) if entry.type else frozenset()
        keeps_its_type = has_certain_fate(change, name) and all(map(types.is_builtin, stated))
        for claim in change.doc.claims:
            if claim.about is About.PARAMETER and [piece.text for piece in claim.names] == [name]:
                if claim.type and not declared and not parameter.type and not (is_same_thing or keeps_its_type):
                    raise NoFixError
                head, *retyped = entries.head_for(change, claim, parameter, declared)
                is_same_head = parameter.default == before.default and (
                    is_same_thing or not (old.text and claim.default)
                )
                yield Edit.of(claim.names[0], parameter.name) if is_same_head else head
                yield from retyped
        if new and not is_same_thing:
            yield from _edits(change, old, entries.in_style(change.doc, new))

    def summary(self, subject: Subject) -> str:
        return summary_in_its_file(self._generator(), subject.function)

    def _new_summary(self, subject: Subject, words: Piece) -> list[Step]:
        text = self.summary(subject)
        if verifier.against_summary(subject, words.text, text):
            raise NoFixError
        return [*_edits(subject, words, text)]

    def last_resort(self, topic: list[Verdict]) -> Iterator[Step]:
        """Unverified: a stale claim goes, or gives way to a summary if it is the first; a missing entry is guessed."""
        for subject, _, objection in topic:
            if objection.is_omission and (parameter := cast(Change, subject).parameters.new.get(objection.topic)):
                for text, _ in self._generator().answers(parameter_prompt(subject, parameter, None), ())[:1]:
                    yield entries.new_entry(subject, parameter, entries.in_style(subject.doc, text))
            elif objection.claim == subject.doc.claims[0] and objection.claim.about is About.PROSE:
                yield from _edits(subject, objection.claim.whole, self.summary(subject))
            elif not objection.is_omission:
                yield objection.claim

    def _stale_words(self, claim: Claim, gone: list[Piece], own: Piece) -> list[Piece]:
        """Of every topic, so that a claim is rewritten once."""
        open_ones = (
            v[2] for v in self._verdicts if v[2].claim == claim and not v[2].is_omission and not _exact(v, gone)
        )
        return sorted({own, *(objection.words for objection in open_ones)}, key=lambda piece: piece.start)

    def _answer(self, verdict: Verdict, gone: list[Piece]) -> list[Step]:
        subject, _, objection = verdict
        claim, words = objection.claim, objection.words
        if objection.topic == SUMMARY:
            return self._new_summary(subject, words)
        if isinstance(subject, Change) and objection.is_omission:
            return [self._new_entry(subject, objection.topic)]
        name = claim.names[0].text if claim.about is About.PARAMETER and claim.names else ""
        if isinstance(subject, Change) and name in subject.parameters.gone:
            return [*self._replaced_entry(subject, name)]
        return self._mention(subject, objection.topic, claim, words, gone)

    def _new_name(self, subject: Subject, name: str) -> str | None:
        """For a parameter that was only renamed: surely, or in that the generator keeps its description."""
        if not isinstance(subject, Change) or (successor := subject.parameters.successors.get(name)) is None:
            return None
        entry = entries.listed_parameters(subject.doc).get(name)
        old = entries.description_of(entry).text if entry else ""
        is_renamed = is_surely_renamed(subject, name) or (
            old and plain(self._description(subject, successor, entry)) == plain(old)
        )
        return successor.name if is_renamed else None

    def _mention(self, subject: Subject, topic: str, claim: Claim, words: Piece, gone: list[Piece]) -> list[Step]:
        is_member = AFTER_AN_OWNER.search(subject.doc.text, 0, words.start)
        if words.start == claim.whole.start + 1 and opens_entry(claim.whole.text):
            raise NoFixError  # the word is the tag's
        is_a_name = (
            words.text == topic
            and not is_member
            and any(each.word == words and each.certainty > Certainty.PLAIN for each in mentions(claim.description))
        )
        name = self._new_name(subject, topic) if is_a_name or words in further_mentions(subject, topic) else None
        if name and name not in re.findall(r"\w+", claim.whole.text):
            return [*renamed(subject, words, name)]
        return self.rewrite(subject, claim, self._stale_words(claim, gone, words))

    def steps_for(self, topic: list[Verdict], removed: list[Objection]) -> list[Step]:
        gone, subject, name = [objection.words for objection in removed], topic[0][0], topic[0][2].topic
        going = [objection.claim for objection in removed if _is_whole_entry(objection) and objection.topic != name]
        steps = [step for verdict in topic for step in _exact(verdict, gone)]
        for verdict in topic:
            is_answered = _exact(verdict, gone) or (
                not verdict[2].is_omission and any(covers(step, verdict[2].words) for step in steps + going)
            )
            if not is_answered:
                steps += self._answer(verdict, gone)
        if isinstance(subject, Change) and name in subject.parameters.gone:
            for word in further_mentions(subject, name):
                if not any(covers(step, word) for step in steps):
                    claim = next(c for c in subject.doc.claims if covers(c, word))
                    steps += self._mention(subject, name, claim, word, gone)
        return steps


def _is_whole_entry(objection: Objection) -> bool:
    return not objection.claim.names[1:]


def _exact(verdict: Verdict, gone: list[Piece]) -> list[Step]:
    with suppress(NoFixError):
        return list(exact_steps(verdict, gone))
    return []
