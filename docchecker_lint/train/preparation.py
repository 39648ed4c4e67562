"""From mined examples and their clones to cases, cached for each repository."""

import hashlib
import pickle
import random
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path

from docchecker_lint.errors import CannotCheckError
from docchecker_lint.source.file import Function, SourceFile
from docchecker_lint.train import cases, targets
from docchecker_lint.train.example import Example, read_examples
from docchecker_lint.train.history import folder_name
from docchecker_lint.train.labels import Label, label_key, read_labels
from docchecker_lint.train.mining import parse
from docchecker_lint.train.parallel import in_parallel
from docchecker_lint.train.recipe import Data
from docchecker_lint.train.repositories import Repository, read_list
from docchecker_lint.train.sample import Case, Source

_LARGEST_MUTATED_FILE = 60_000  # each mutation parses the file again


def _located(file: SourceFile | None, line: int, example: Example) -> Function | None:
    candidates = (f for f in (file.functions if file else []) if f.is_documented_on_class == example.on_class)
    return next((function for function in candidates if function.doc_span and function.line == line), None)


def _is_everyday(example: Example, share: float) -> bool:
    return int(example.id, 16) % 1000 < 1000 * share


def _case(
    example: Example, older: Function, function: Function, label: Label | None, split: str, everyday: bool
) -> Case:
    change, alone = cases.under_old_doc(older, function)
    dropped = targets.dropped_words(example.old_doc, example.later_doc or example.new_doc)
    questions, objections = cases.ask(change)
    is_untouched = older.doc is not None and function.doc is not None and older.doc.wording == function.doc.wording
    case = Case(example.id, example.language, split, "untouched" if is_untouched else "edited", [])
    case.is_everyday, case.is_untouched, case.rules_object = everyday, is_untouched, bool(objections)
    case.texts = example.old_code, example.new_code, change.doc.text
    if label:
        case.label, case.kind = label.verdict, label.kind
        case.samples += cases.labelled_samples(questions, Source.LABELLED, label, dropped)
    else:
        false = [(o.words.start, o.words.end) for o in objections if not o.is_omission]
        case.samples += [targets.weak(question, false, dropped) for question in questions]
    if label or is_untouched:
        questions, objections = cases.ask(alone)
        case.post_hoc_rules_object = bool(objections)
        case.samples += cases.labelled_samples(questions, Source.POST_HOC, label or Label("fine", "", ()), dropped)
    if is_untouched and not label:
        case.samples += cases.summary_samples(function)
        if split == "train" and len(function.file.source) <= _LARGEST_MUTATED_FILE:
            case.samples += cases.mutation_samples(function, random.Random(example.id))
    return case


def _cases(data: Data, repository: Repository, chosen: list[tuple[Example, Label | None, bool]]) -> Iterator[Case]:
    history = repository.history(data.clones)

    @lru_cache(maxsize=4)
    def version(path: str, blob: str) -> SourceFile | None:
        return parse(path, history.blob(blob))

    for example, label, everyday in chosen:
        older = _located(version(example.path, example.old_blob), example.old_line, example)
        function = _located(version(example.path, example.new_blob), example.new_line, example)
        if older and function and older.code.fingerprint != function.code.fingerprint:
            yield _case(example, older, function, label, repository.split, everyday)


def _prepare(data: Data, labels: dict[str, Label], repository: Repository) -> Path:
    mined = data.examples / f"{folder_name(repository.name)}.jsonl.gz"
    if not mined.exists():
        raise CannotCheckError(f"{mined} is missing; run `docchecker mine` on {repository.name} first")
    share = data.everyday_share if repository.split == "train" else data.validation_share
    chosen = []
    for example in read_examples(mined):
        label = labels.get(label_key(example.new_blob, example.new_line, example.on_class))
        everyday = _is_everyday(example, share)
        if (label.verdict != "unclear") if label else (everyday or bool(example.later_doc)):
            chosen.append((example, label, everyday))
    # Each case is cached under its label, so a new round of labels redoes only those cases.
    target = data.cache / f"{folder_name(repository.name)}.pickle"
    stored: dict[str, Case | None] = pickle.loads(target.read_bytes()) if target.exists() else {}
    keys = {
        e.id: hashlib.sha256(repr((e.id, label, everyday, repository.split)).encode()).hexdigest()
        for e, label, everyday in chosen
    }
    missing = [entry for entry in chosen if keys[entry[0].id] not in stored]
    if missing or len(stored) != len(keys) or not target.exists():
        stored |= {keys[case.id]: case for case in _cases(data, repository, missing)}
        target.with_suffix(".partial").write_bytes(pickle.dumps({key: stored.get(key) for key in keys.values()}))
        target.with_suffix(".partial").replace(target)
    return target


def mined_cases(data: Data, split: str) -> list[Case]:
    data.cache.mkdir(parents=True, exist_ok=True)
    labels = read_labels(data.labels) if data.labels else {}
    repositories = [repository for repository in read_list(data.repositories) if repository.split == split]
    files = in_parallel(partial(_prepare, data, labels), repositories, "Preparing", None)
    return [case for file in files for case in pickle.loads(file.read_bytes()).values() if case]
