"""Walks a history with the linter's own extraction and keeps the changes to documented functions."""

import hashlib
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from docchecker_lint.errors import UnreadableSourceError
from docchecker_lint.languages import language_for
from docchecker_lint.source.changes import compare
from docchecker_lint.source.code import WORD
from docchecker_lint.source.file import Function, SourceFile
from docchecker_lint.source.snippet import code_text
from docchecker_lint.train.example import Example
from docchecker_lint.train.history import History, Revision

_NOT_THE_PROJECTS_OWN = re.compile(
    r"(?i)(?:^|/)(?:_?vendor(?:ed)?|third.?party|node_modules|dist|deps|extern)/|\.min\.|\.pb\."
)
_LARGEST_FILE = 200_000
_MOST_REVISIONS_OF_A_FILE = 60
_MOST_EXAMPLES_OF_A_COMMIT = 10  # thins mass refactors
_BARREN_REVISIONS = 6  # a file is given up after so many in a row with no example


@dataclass(frozen=True)
class MiningLimits:
    commits: int = 12_000
    examples: int = 3_000
    parsed_bytes: int = 60_000_000


def parse(path: str, data: bytes) -> SourceFile | None:
    language = language_for(path)
    try:
        return SourceFile(path, data, language) if language and 0 < len(data) <= _LARGEST_FILE else None
    except UnreadableSourceError:
        return None


def _example(repo: str, revision: Revision, older: Function, function: Function) -> Example:
    assert older.doc is not None
    assert function.doc is not None
    removed, added = set(older.code.fingerprint), set(function.code.fingerprint)
    # The same edit under the same doc is one example, however often a branch or a copy repeats it.
    identity = repr((repo, older.doc.wording, function.name, sorted(removed - added), sorted(added - removed)))
    return Example(
        id=hashlib.sha256(identity.encode()).hexdigest()[:12],
        repo=repo,
        language=function.file.language.name,
        commit=revision.commit,
        path=revision.path,
        function=function.qualified_name,
        old_blob=revision.old_blob,
        new_blob=revision.new_blob,
        old_line=older.line,
        new_line=function.line,
        on_class=function.is_documented_on_class,
        old_doc=older.doc.written,
        new_doc=function.doc.written,
        old_code=code_text(older),
        new_code=code_text(function),
    )


def _is_repaired_by(example: Example, doc: str) -> bool:
    """Whether a doc edit drops a word that the example's change dropped from the code."""

    def words(text: str) -> set[str]:
        return set(WORD.findall(text))

    dropped = (words(example.old_code) - words(example.new_code)) & (words(example.old_doc) - words(doc))
    return example.old_doc == example.new_doc and any(len(word) > 3 for word in dropped)


class Miner:
    def __init__(self, repo: str, history: History, limits: MiningLimits) -> None:
        self._repo = repo
        self._history = history
        self._limits = limits
        self._parsed_bytes = 0

    def _parse(self, path: str, blob: str) -> SourceFile | None:
        file = parse(path, self._history.blob(blob))
        self._parsed_bytes += len(file.source) if file else 0
        return file

    def _mine_file(self, revisions: list[Revision]) -> Iterator[Example]:
        by_function: defaultdict[str, list[Example]] = defaultdict(list)
        new, new_blob, barren = None, "", 0
        for revision in revisions:
            old = new if revision.old_blob == new_blob else self._parse(revision.path, revision.old_blob)
            new, new_blob = self._parse(revision.path, revision.new_blob), revision.new_blob
            barren += 1
            for older, function in compare(old.functions, new).pairs if old and new else []:
                if not (older and older.doc and older.doc.claims and function.doc):
                    continue
                earlier = by_function[function.qualified_name]
                if older.code.fingerprint != function.code.fingerprint:
                    barren = 0
                    earlier.append(_example(self._repo, revision, older, function))
                    yield earlier[-1]
                else:
                    for example in earlier:
                        if not example.later_doc and _is_repaired_by(example, function.doc.written):
                            example.later_doc = function.doc.written
            if barren >= _BARREN_REVISIONS:
                return

    def examples(self, tip: str) -> list[Example]:
        """Whole runs of a file's history, so each version is parsed once, from files in a fixed random order."""
        by_path: defaultdict[str, list[Revision]] = defaultdict(list)
        for revision in self._history.revisions(tip, self._limits.commits):
            if not _NOT_THE_PROJECTS_OWN.search(revision.path):
                by_path[revision.path].append(revision)
        step = _MOST_REVISIONS_OF_A_FILE
        runs = [
            revisions[start : start + step]
            for revisions in by_path.values()
            for start in range(0, len(revisions), step)
        ]
        random.Random(self._repo).shuffle(runs)
        runs.sort(key=lambda run: "test" in run[0].path.lower())  # tests are seldom documented
        kept: dict[str, Example] = {}
        per_commit: Counter[str] = Counter()
        for run in runs:
            if len(kept) >= self._limits.examples or self._parsed_bytes >= self._limits.parsed_bytes:
                break
            for example in self._mine_file(run):
                if example.id not in kept and per_commit[example.commit] < _MOST_EXAMPLES_OF_A_COMMIT:
                    per_commit[example.commit] += 1
                    kept[example.id] = example
        return list(kept.values())
