"""From mined examples and public edits to lessons, cached for each repository."""

import hashlib
import json
import random
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from docchecker_lint.comments.scanner import Doc
from docchecker_lint.errors import CannotCheckError
from docchecker_lint.evidence.change import Change
from docchecker_lint.fix.entries import listed_parameters
from docchecker_lint.fix.generator.prompts import Prompt, Task
from docchecker_lint.languages import language_for
from docchecker_lint.source.file import Function
from docchecker_lint.train.cases import under_old_doc
from docchecker_lint.train.example import Example, read_examples, read_rows
from docchecker_lint.train.generator import lessons
from docchecker_lint.train.generator.lessons import Lesson
from docchecker_lint.train.generator.recipe import Data
from docchecker_lint.train.history import History, folder_name
from docchecker_lint.train.labels import Label, label_key, read_labels
from docchecker_lint.train.mining import parse
from docchecker_lint.train.parallel import in_parallel
from docchecker_lint.train.public_data import function_from, without_leaks
from docchecker_lint.train.repositories import Repository, read_list

_KEPT_DESCRIPTION_SHARE = 0.3  # most replaced parameters were only renamed, which an exact fix answers


def _doc(example: Example, written: str) -> Doc:
    language = language_for(example.path)
    assert language is not None
    return Doc(written, 0, language.type_style)


def _version(history: History, example: Example, blob: str, line: int) -> Function | None:
    file = parse(example.path, history.blob(blob))
    documented = (f for f in (file.functions if file else []) if f.doc and f.is_documented_on_class == example.on_class)
    return next((function for function in documented if function.line == line), None)


def change_under_old_doc(older: Function, function: Function) -> Change:
    """As if its author had left the doc alone. The function takes the old doc, so that fixes can be tried on it."""
    function.doc = older.doc
    return under_old_doc(older, function)[0]


def mined_change(history: History, example: Example) -> Change | None:
    older = _version(history, example, example.old_blob, example.old_line)
    function = _version(history, example, example.new_blob, example.new_line)
    return change_under_old_doc(older, function) if older and function else None


def _describes_a_new_parameter(example: Example, chance: random.Random) -> bool:
    """Told from the texts alone, since parsing is what takes the time."""
    old, new = (listed_parameters(_doc(example, doc)) for doc in (example.old_doc, example.new_doc))
    added = [
        entry
        for name, entry in new.items()
        if name not in old and entry.description.text and not re.search(rf"\b{re.escape(name)}\b", example.old_code)
    ]
    is_kept = all(entry.description.text in example.old_doc for entry in added)
    return bool(old and added) and (not is_kept or chance.random() < _KEPT_DESCRIPTION_SHARE)


def _mined_lessons(data: Data, labels: dict[str, Label], repository: Repository, mined: Path) -> Iterator[Lesson]:
    history, chance = repository.history(data.clones), random.Random(repository.name)
    examples = list(read_examples(mined))
    parameters, summaries = data.parameters_per_repository, data.summaries_per_repository
    for example in chance.sample(examples, len(examples)):
        written = example.later_doc or example.new_doc
        repaired = _doc(example, written)
        if (
            summaries
            and not example.on_class
            and (lesson := lessons.summary_lesson(example.new_code, example.language, repaired))
        ):
            summaries -= 1
            yield lesson
        if written == example.old_doc:
            continue
        label = labels.get(label_key(example.new_blob, example.new_line, example.on_class))
        is_repair = bool(label and label.verdict == "stale") if labels else True
        has_parameter = parameters > 0 and _describes_a_new_parameter(example, chance)
        if (is_repair or has_parameter) and (change := mined_change(history, example)):
            if is_repair:
                yield from lessons.rewrite_lessons(change, repaired, label.stale_spans if label else (), chance)
            if lesson := next(lessons.parameter_lessons(change, repaired), None):
                parameters -= 1
                yield lesson


def just_in_time_change(row: dict[str, str]) -> Change | None:
    older, function = (
        function_from("java", row["old_comment_raw"], without_leaks(row[key]))
        for key in ("old_code_raw", "new_code_raw")
    )
    return change_under_old_doc(older, function) if older and function else None


def _just_in_time_lessons(path: Path) -> Iterator[Lesson]:
    chance = random.Random(path.name)
    for row in read_rows(path):
        if change := just_in_time_change(row):
            repaired = Doc(f"/** {row['new_comment_raw']} */", 0, change.language.type_style)
            yield from lessons.rewrite_lessons(change, repaired, (), chance)
            yield from lessons.parameter_lessons(change, repaired)


def _cached(data: Data, name: str, made: Iterator[Lesson]) -> list[Lesson]:
    settings = repr((data.labels, data.parameters_per_repository, data.summaries_per_repository))
    target = data.cache / f"{name}.{hashlib.sha256(settings.encode()).hexdigest()[:8]}.json"
    if not target.exists():
        target.with_suffix(".partial").write_text(json.dumps(list(made)), "utf-8")
        target.with_suffix(".partial").replace(target)
    return [Lesson(Prompt(Task(task), text), answer) for (task, text), answer in json.loads(target.read_bytes())]


def repository_lessons(data: Data, labels: dict[str, Label], repository: Repository) -> list[Lesson]:
    mined = data.examples / f"{folder_name(repository.name)}.jsonl.gz"
    if not mined.exists():
        raise CannotCheckError(f"{mined} is missing; run `docchecker mine` on {repository.name} first")
    return _cached(data, folder_name(repository.name), _mined_lessons(data, labels, repository, mined))


def _gist(lesson: Lesson) -> tuple[object, ...]:
    """The same for one edit that was made to many docs at once, or one summary that many functions share."""
    prompt, answer = lesson
    if prompt.task is Task.REWRITE:
        return prompt.text.partition("\n")[0], *re.findall(r"\[\[.*?\]\]", prompt.text)
    return prompt.task, answer


def all_lessons(data: Data) -> list[Lesson]:
    data.cache.mkdir(parents=True, exist_ok=True)
    labels = read_labels(data.labels) if data.labels else {}
    repositories = [repository for repository in read_list(data.repositories) if repository.split == "train"]
    groups = [*in_parallel(partial(repository_lessons, data, labels), repositories, "Preparing", None)]
    groups += [_cached(data, path.name, _just_in_time_lessons(path)) for path in data.just_in_time]
    return [*{_gist(lesson): lesson for group in groups for lesson in group}.values()]
