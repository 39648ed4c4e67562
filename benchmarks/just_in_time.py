"""Scores the linter and two baselines on the test rows of the Just-In-Time data set.

That set's training split is not available, so every threshold, and the SVM, is fitted to rows of the same form made
from mined Java: one summary or parameter entry, inconsistent if its author rewrote it, balanced.

    python benchmarks/just_in_time.py jit_test.jsonl.gz --examples work/examples --prompted-rows 200
"""

import argparse
import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import accuracy_score, f1_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from docchecker_lint.comments.claim import About, TypeStyle
from docchecker_lint.comments.scanner import Doc
from docchecker_lint.evidence.stems import parts_of
from docchecker_lint.evidence.survival import words_of
from docchecker_lint.model import SHIPPED_MODEL, surprise
from docchecker_lint.model.runtime import Encoder
from docchecker_lint.train.calibration import score
from docchecker_lint.train.example import read_examples, read_rows
from docchecker_lint.train.public_data import just_in_time_case

Row = dict[str, Any]
Scorer = Callable[[Sequence[Row]], list[float]]
KINDS = ("Param", "Summary")
SURE = 100.0


def mined_rows(examples: Path) -> Iterator[Row]:
    for example in (example for example in read_examples(examples) if example.language == "java"):
        old, new = (Doc(doc, 0, TypeStyle.NONE).claims for doc in (example.old_doc, example.new_doc))
        kept = [words_of(claim) for claim in new]
        for kind, about, claims in (("Summary", About.PROSE, old[:1]), ("Param", About.PARAMETER, old)):
            for claim in [claim for claim in claims if claim.about is about][:1]:
                code = {"old_code_raw": example.old_code, "new_code_raw": example.new_code}
                yield {
                    "comment_type": kind,
                    "old_comment_raw": claim.wording,
                    "label": words_of(claim) not in kept,
                } | code


def balanced(rows: Sequence[Row], most: int) -> list[Row]:
    sides = [[row for row in rows if bool(row["label"]) == label] for label in (False, True)]
    size = min(most // 2, *map(len, sides))
    return [row for pair in zip(*(random.Random(0).sample(side, size) for side in sides), strict=True) for row in pair]


def linter(encoder: Encoder, post_hoc: bool) -> Scorer:
    def scores(rows: Sequence[Row]) -> list[float]:
        scored = score(encoder, [just_in_time_case("", row) for row in rows], post_hoc)
        ruled = (entry.case.post_hoc_rules_object if post_hoc else entry.case.rules_object for entry in scored)
        return [SURE if is_ruled else max(entry.best, -SURE) for entry, is_ruled in zip(scored, ruled, strict=True)]

    return scores


def svm(training: Sequence[Row]) -> Scorer:
    def terms(row: Row) -> list[str]:
        return [*parts_of(row["old_comment_raw"]), *(f"code:{part}" for part in parts_of(row["new_code_raw"]))]

    model = make_pipeline(TfidfVectorizer(analyzer=terms), LinearSVC(random_state=0))
    model.fit(training, [row["label"] for row in training])
    return lambda rows: list(model.decision_function(rows))


def prompted(examples: Sequence[Row]) -> Scorer:
    def question(row: Row) -> str:
        code = " ".join(row["new_code_raw"].split())[:400]
        return f"Code: {code}\nComment: {row['old_comment_raw'][:200]}\nIs the comment right for the code? Answer:"

    model = surprise.load()
    shots = "".join(f"{question(row)} {'no' if row['label'] else 'yes'}\n\n" for row in examples)
    return lambda rows: [model.preference(shots + question(row), " no", " yes") for row in rows]


def judged(scorer: Scorer, fitting: Sequence[Row], rows: Sequence[Row]) -> list[bool]:
    fitted, labels = scorer(fitting), [row["label"] for row in fitting]

    def merit(bar: float) -> float:
        guesses = [value >= bar for value in fitted]
        return float(f1_score(labels, guesses) + accuracy_score(labels, guesses))

    threshold = max(sorted(set(fitted)), key=merit)
    return [value >= threshold for value in scorer(rows)]


def as_shipped(encoder: Encoder, rows: Sequence[Row]) -> dict[str, list[bool]]:
    """At no threshold but the model's own, which is for everyday changes."""
    scored, bar = score(encoder, [just_in_time_case("", row) for row in rows], False), encoder.settings.change
    return {
        "rules alone, with the old code": [entry.case.rules_object for entry in scored],
        "linter at its own threshold, with the old code": [
            entry.case.rules_object or bar.confidence(entry.best) >= bar.threshold for entry in scored
        ],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("test", type=Path)
    parser.add_argument("--examples", type=Path, required=True, help="the folder that `docchecker mine` wrote")
    parser.add_argument("--model", default=SHIPPED_MODEL)
    parser.add_argument("--prompted-rows", type=int, default=0, help="how many rows the slow language model is asked")
    options = parser.parse_args()
    encoder, mined, test = Encoder(options.model), list(mined_rows(options.examples)), list(read_rows(options.test))
    results: dict[tuple[str, str], list[tuple[bool, bool]]] = {}
    for kind in KINDS:
        training = balanced([row for row in mined if row["comment_type"] == kind], 4000)
        fitting, rows = training[:600], [row for row in test if row["comment_type"] == kind]
        systems = [
            ("linter, with the old code", linter(encoder, post_hoc=False), fitting, rows),
            ("linter, post hoc", linter(encoder, post_hoc=True), fitting, rows),
            ("TF-IDF SVM, post hoc", svm(training[600:]), fitting, rows),
        ]
        for shots in (0, 3) if options.prompted_rows else ():
            asked = balanced(rows, options.prompted_rows // len(KINDS))
            systems.append((f"language model, {shots} examples", prompted(training[-3:][:shots]), fitting[:30], asked))
        answers = [(name, asked, judged(scorer, fitted_on, asked)) for name, scorer, fitted_on, asked in systems]
        answers += [(name, rows, guesses) for name, guesses in as_shipped(encoder, rows).items()]
        for name, asked, guesses in answers:
            pairs = [*zip((bool(row["label"]) for row in asked), guesses, strict=True)]
            results[name, kind] = pairs
            results.setdefault((name, "both"), []).extend(pairs)
    print("| system | split | rows | F1 | accuracy |\n|---|---|---|---|---|")
    for (name, kind), pairs in sorted(results.items()):
        truth, guessed = zip(*pairs, strict=True)
        figures = f"{100 * f1_score(truth, guessed):.1f} | {100 * accuracy_score(truth, guessed):.1f}"
        print(f"| {name} | {kind} | {len(pairs)} | {figures} |")


if __name__ == "__main__":
    main()
