"""Turns functions into training cases, through the code that makes claims and evidence for checking."""

import random
from collections.abc import Iterator

from docchecker_lint.evidence.change import Change, Subject
from docchecker_lint.judging import objections_to
from docchecker_lint.model.judge import open_questions
from docchecker_lint.model.question import Question, questions_about
from docchecker_lint.model.summary import outline, summary_of, summary_words
from docchecker_lint.rules.rule import Objection
from docchecker_lint.source.file import Function, SourceFile
from docchecker_lint.source.snippet import code_text
from docchecker_lint.train import targets
from docchecker_lint.train.labels import Label
from docchecker_lint.train.mutations import mutations_of
from docchecker_lint.train.sample import Sample, Source, Words

_FEWEST_SUMMARY_WORDS = 3


def ask(subject: Subject, every: bool = False) -> tuple[list[Question], list[Objection]]:
    """The questions that checking would ask and those about claims that rules find false; and the objections."""
    objections = [objection for _, objection in objections_to(subject)]
    false = dict.fromkeys(objection.claim for objection in objections if not objection.is_omission)
    questions = [question for question in open_questions(subject, objections, every) if not question.is_summary]
    return [*questions, *questions_about(subject, false, false)], objections


def under_old_doc(older: Function, function: Function) -> tuple[Change, Subject]:
    """The new code as if its author had left the doc alone: with its history, and without."""
    assert older.doc is not None
    return Change(older, function, older.doc, older.doc.claims), Subject(function, older.doc, older.doc.claims)


def labelled_samples(questions: list[Question], source: Source, label: Label, dropped: targets.Spans) -> list[Sample]:
    return [targets.known(q, source, label.stale_spans, dropped, label.verdict == "stale") for q in questions]


def summary_samples(function: Function) -> list[Sample]:
    summary = summary_of(function)
    if summary is None or len(words := summary_words(summary.whole.text)) < _FEWEST_SUMMARY_WORDS:
        return []
    return [Sample(Source.SUMMARY, Words(words), Words(outline(function.name, code_text(function))), b"", 0)]


def mutation_samples(function: Function, chance: random.Random) -> Iterator[Sample]:
    file, mutations = function.file, mutations_of(function, chance)
    for mutation in chance.sample(mutations, min(2, len(mutations))):
        mutated = SourceFile(file.path, mutation.applied_to(file.source), file.language)
        for twin in mutated.functions_by_name.get(function.name, []):
            if twin.doc_span == function.doc_span and not file.language.is_broken(twin.node):
                questions, _ = ask(under_old_doc(function, twin)[0])
                stale = [(piece.start, piece.end) for piece in mutation.stale]
                yield from (targets.known(question, Source.MUTATION, stale) for question in questions)
