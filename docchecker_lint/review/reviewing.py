"""Puts a text through the checking path, and sorts the report by function."""

import warnings
from threading import Lock

from docchecker_lint.check import check_files
from docchecker_lint.errors import CannotCheckError, UnreadableSourceError
from docchecker_lint.finding import Finding
from docchecker_lint.fix.generator import is_installed
from docchecker_lint.fix.generator.generation import Generation
from docchecker_lint.fix.proposal import Rewrite, shown
from docchecker_lint.judging import subjects_of
from docchecker_lint.review.repairs import repairs
from docchecker_lint.review.result import FunctionReview, Review, Verdict
from docchecker_lint.review.wording import plain_code, plain_doc
from docchecker_lint.source.changes import Pair, compare_parsed
from docchecker_lint.source.file import Function, SourceFile
from docchecker_lint.source.fragments import Fragment, read_fragment
from docchecker_lint.source.text import excerpt, line_number

_ONE_AT_A_TIME = Lock()  # the parsers and the model are shared


def review(
    code: str | bytes, earlier: str | bytes | None, path: str, model: str | None, generator: str | None
) -> Review:
    """`path` gives the language. With no `model` there is no generator either."""
    with _ONE_AT_A_TIME:
        new = _read(code, path, "the code")
        old = None if earlier is None else _read(earlier, path, "the earlier version")
        return _Reviewer(new, old, model, generator).review()


def _read(code: str | bytes, path: str, description: str) -> Fragment:
    try:
        return read_fragment(code, path)
    except UnreadableSourceError as reason:
        raise CannotCheckError(f"{description} {reason}") from None


def _listed(file: SourceFile) -> list[Function]:
    """A constructor that only its class documents is one function, not also an undocumented one."""
    documented = {function.node.id for function in file.functions if function.doc}
    listed = [function for function in file.functions if function.doc or function.node.id not in documented]
    return sorted(listed, key=lambda function: function.node.start_byte)


def _by_function(file: SourceFile, findings: list[Finding]) -> dict[Function, list[Finding]]:
    """Overloads share a name, so a finding is for the one whose doc is the last to start before it."""
    starts: dict[str, dict[tuple[int, int], Function]] = {}
    for function in file.functions if findings else ():
        if function.doc_span:
            start = excerpt(file.source, function.doc_span)
            starts.setdefault(function.qualified_name, {})[start.line, start.column] = function
    grouped: dict[Function, list[Finding]] = {}
    for finding in findings:
        namesakes, place = starts[finding.function], (finding.words.line, finding.words.column)
        start_place = max((each for each in namesakes if each <= place), default=min(namesakes))
        grouped.setdefault(namesakes[start_place], []).append(finding)
    return grouped


class _Reviewer:
    def __init__(self, new: Fragment, old: Fragment | None, model: str | None, generator: str | None) -> None:
        self._new, self._old = new, old
        file = new.file
        rewrites: list[Rewrite] = []
        change = compare_parsed(old.file.source, old.file.functions, file) if old else compare_parsed(b"", [], file)
        report = check_files([change], model=model, doubts_summaries=True, rewrites=rewrites)
        # Nothing is written here, so the unsafe fixes are shown with the rest.
        generation = Generation(generator, model, unsafe=True) if model and generator and is_installed() else None
        if generation:
            report, rewrites = generation.completed(report, rewrites)
        self._skipped = [skip.reason for skip in report.skipped]
        self._findings = _by_function(file, report.findings)
        self._repairs = repairs(file, rewrites, generation)
        if generation and generation.hint:
            warnings.warn(generation.hint, RuntimeWarning, stacklevel=4)
        self._pairs = {pair.function: pair for pair in change.pairs}

    def review(self) -> Review:
        functions = [self._review_of(function) for function in _listed(self._new.file)]
        named = [f"`{each.qualified_name}` at line {each.line} {each.reason}" for each in functions if each.reason]
        skipped = dict.fromkeys([*named, *map(self._new.reason, self._skipped)])
        return Review(functions, list(skipped), self._new.text)

    def _obstacle(self, function: Function) -> str | None:
        """Why no verdict can be given on a function."""
        mention = f"`{function.qualified_name}` at line {function.line} "
        if skip := next((reason for reason in self._skipped if reason.startswith(mention)), None):
            return skip.removeprefix(mention)
        if function.is_broken:
            return "does not parse"
        if function.ignored_rules:
            return "has an ignore comment"
        if function.doc and not function.doc.claims:
            return "has a doc that says nothing of its code"
        return None

    def _verdict(self, function: Function, pair: Pair | None) -> tuple[Verdict, str | None]:
        if function in self._findings:
            return Verdict.INCONSISTENT, None
        if obstacle := self._obstacle(function):
            return Verdict.NOT_CHECKED, obstacle
        if function.doc is None:
            return Verdict.UNDOCUMENTED, None
        was_checked = pair is not None and bool(subjects_of(pair.older, function, function.doc))
        return Verdict.CONSISTENT if was_checked else Verdict.UNCHANGED, None

    def _doc_lines(self, function: Function) -> range:
        if function.doc_span is None:
            return range(0)
        start, end = function.doc_span
        first, last = (self._new.line(line_number(function.file.source, offset)) for offset in (start, end - 1))
        return range(first, last + 1)

    def _review_of(self, function: Function) -> FunctionReview:
        new, pair, repair = self._new, self._pairs.get(function), self._repairs.get(function)
        verdict, reason = self._verdict(function, pair)
        docstring = plain_doc(function, function.doc.written) if function.doc else None
        recommended = docstring if verdict in (Verdict.CONSISTENT, Verdict.UNCHANGED) else None
        findings, fix = self._findings.get(function, []), None
        if repair:
            recommended = repair.recommended
        if repair and repair.fixed is not None:
            is_generated = any(finding.fix and finding.fix.is_generated for finding in findings)
            fix = new.fix(shown(function, repair.fixed))._replace(is_generated=is_generated)
        return FunctionReview(
            name=function.name,
            qualified_name=new.unframed(function.qualified_name),
            line=new.line(function.line),
            code=plain_code(function),
            docstring=docstring,
            doc_lines=self._doc_lines(function),
            verdict=verdict,
            reason=reason,
            is_compared=bool(pair and pair.older),
            findings=tuple(new.finding(finding, self._old) for finding in findings),
            fix=fix,
            recommended_docstring=recommended,
        )
