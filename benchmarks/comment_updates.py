"""Scores fixes against the authors' new comments, on the inconsistent rows of the Just-In-Time data set.

Equality ignores case and punctuation. Published systems are told that each comment is stale, and always answer; so
does the second line here. The first is what `--fix` writes when it has to find the comment stale and pass the verifier.

    python benchmarks/comment_updates.py jit_test_updates.jsonl.gz --rows 400
"""

import argparse
import random
from collections import defaultdict
from functools import partial
from pathlib import Path

from docchecker_lint.comments.claim import About, Piece
from docchecker_lint.evidence.change import Change
from docchecker_lint.fix import generator
from docchecker_lint.fix.entries import description_of
from docchecker_lint.fix.generator.candidates import substitutions
from docchecker_lint.fix.generator.cuts import cuts
from docchecker_lint.fix.generator.generation import Generation
from docchecker_lint.fix.generator.prompts import Prompt, parameter_prompt, rewrite_prompt
from docchecker_lint.fix.generator.wording import edited, edits_to, one_line, passage_of, plain
from docchecker_lint.fix.proposal import propose
from docchecker_lint.fix.repair import applied
from docchecker_lint.judging import verdicts
from docchecker_lint.model import SHIPPED_MODEL, runtime
from docchecker_lint.model.question import questions_about
from docchecker_lint.train.example import read_rows
from docchecker_lint.train.generator.preparation import just_in_time_change
from docchecker_lint.train.parallel import progress

MOST_CANDIDATES = 4
DISCOUNT = 3  # for each place down the list, whose more direct candidates come first


def likeliest_stale_word(change: Change) -> tuple[int, Piece] | None:
    encoder, scored = runtime.load(SHIPPED_MODEL), []
    for question in questions_about(change, change.claims, every=True):
        answer = encoder.answer(question)
        word = question.pieces[answer.word_scores.index(max(answer.word_scores))]
        scored.append((answer.score, change.claims.index(question.claim), word))
    return max(scored)[1:] if scored else None


def best_of(offered: list[str], prompt: Prompt, name: str | None, old: str = "") -> str:
    """The generator's own answer counts only where the change offers none."""
    offered = [*dict.fromkeys(offered)][:MOST_CANDIDATES]
    chances = dict(generator.load(name).answers(prompt, tuple(offered), offered[0] if offered else old))
    if offered:
        return max(offered, key=lambda text: chances.get(text, 0) / DISCOUNT ** offered.index(text))
    return next((text for text in chances if plain(text) not in ("", plain(old))), old)


def replaced_parameter(change: Change, name: str | None) -> str | None:
    entry = change.claims[0]
    if entry.about is not About.PARAMETER or not entry.names or entry.names[0].text not in change.parameters.gone:
        return None
    kind, old = change.parameters, description_of(entry)
    added = (kind.new[each] for each in sorted(kind.added & kind.new.keys()))
    if (parameter := kind.successors.get(entry.names[0].text) or next(added, None)) is None:
        return None
    offered = (one_line(old.text), *substitutions(change, old, [old]))[:MOST_CANDIDATES]
    prompt = parameter_prompt(change, parameter, entry)
    answers = generator.load(name).answers(prompt, offered, offered[0]) if old.text else []
    return f"@param {parameter.name} {answers[0].text if answers else ''}"


def rewritten_anyway(change: Change, name: str | None) -> str:
    """With no verifier."""
    if (found := likeliest_stale_word(change)) is None:
        return change.doc.written
    claim, stale = change.claims[found[0]], [found[1]]
    passage = passage_of(claim, stale)
    old = edited(passage, [])
    offered = [
        *substitutions(change, passage, stale),
        *substitutions(change, passage, [passage]),
        *cuts(passage, stale),
    ]
    best = best_of(
        [text for text in offered if plain(text) != plain(old)], rewrite_prompt(change, passage, stale), name, old
    )
    return applied(change.doc.written, edits_to(passage, best))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("updates", type=Path)
    parser.add_argument("--rows", type=int, help="score a seeded sample of so many")
    parser.add_argument("--generator", metavar="NAME_OR_DIR")
    parser.add_argument("--wrong", action="store_true", help="list the answers that differ from the author's")
    options = parser.parse_args()
    rows = list(read_rows(options.updates))
    generation, hits = Generation(options.generator, SHIPPED_MODEL), defaultdict(list)
    for row in progress(random.Random(0).sample(rows, options.rows or len(rows)), "Fixing"):
        exact = written = told = row["old_comment_raw"]
        if (change := just_in_time_change(row)) and change.claims:
            # A row holds one entry, not a list that another could be missing from.
            found = [(change, *each) for each in verdicts(change, SHIPPED_MODEL) if not each[1].is_omission]
            proposals = (
                propose(change.function, found),
                propose(change.function, found, partial(generation.accepted_steps, found)),
            )
            exact, written = (each.written if each else exact for each in proposals)
            is_fixed = proposals[1] is not None and bool(written)
            told = (
                written
                if is_fixed
                else replaced_parameter(change, options.generator) or rewritten_anyway(change, options.generator)
            )
        for system, text in (("exact fixes", exact), ("--fix", written), ("told that it is stale", told)):
            for kind in (row["comment_type"], "all"):
                hits[system, kind].append(plain(text) == plain(row["new_comment_raw"]))
        if options.wrong and plain(told) != plain(row["new_comment_raw"]):
            print(f"old:    {row['old_comment_raw']}\nours:   {told}\nauthor: {row['new_comment_raw']}\n")
    if generation.hint:
        parser.error(generation.hint)
    print("| system | type | rows | equal to the author's |\n|---|---|---|---|")
    for (system, kind), equal in sorted(hits.items()):
        print(f"| {system} | {kind} | {len(equal)} | {sum(equal) / len(equal):.1%} |")


if __name__ == "__main__":
    main()
