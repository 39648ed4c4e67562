"""Makes a file's new bytes, and shows by parsing them that only the docs changed and that they are settled."""

from docchecker_lint.errors import UnreadableSourceError
from docchecker_lint.fix.proposal import Rewrite, propose
from docchecker_lint.fix.repair import LeftAloneError
from docchecker_lint.fix.rewriting import replaced_span
from docchecker_lint.fix.splicing import spliced
from docchecker_lint.judging import objections_to, subjects_of
from docchecker_lint.source.file import Function, SourceFile
from docchecker_lint.source.text import encode

_MOST_PASSES = 4
_UNSAFE = "the fix would change more than the doc comment"


def _outline(file: SourceFile) -> list[tuple[str, bool]]:
    return [(function.qualified_name, function.is_broken) for function in file.functions]


def _reparsed(data: bytes, file: SourceFile, docs: dict[int, str]) -> tuple[bytes, SourceFile]:
    """`docs` are keyed by their function's place in the file."""
    spans = {replaced_span(file.functions[place], written): written for place, written in docs.items()}
    expected = bytearray(file.source)
    for span, written in sorted(spans.items(), reverse=True):
        expected[span.start : span.end] = encode(written)
    data = spliced(data, file, spans)
    try:
        new = SourceFile(file.path, data, file.language)
    except UnreadableSourceError:
        raise LeftAloneError(_UNSAFE) from None
    if new.source != expected or _outline(new) != _outline(file) or len(new.unparsed) > len(file.unparsed):
        raise LeftAloneError(_UNSAFE)
    for place, written in docs.items():
        before, after = file.functions[place], new.functions[place]
        # Where the parser ends the comment just as it was written, the bytes around it mean what they did.
        is_one_comment = not written or (after.doc is not None and after.doc.written == written)
        if not is_one_comment or after.code.fingerprint != before.code.fingerprint:
            raise LeftAloneError(_UNSAFE)
    return data, new


def _further_fix(older: Function | None, function: Function) -> str | None:
    subjects = subjects_of(older, function, function.doc) if function.doc else []
    proposal = propose(function, [(subject, *verdict) for subject in subjects for verdict in objections_to(subject)])
    return proposal.written if proposal else None


def fixed_bytes(data: bytes, file: SourceFile, rewrites: dict[int, Rewrite]) -> bytes:
    """One fix can bring another to light. It is made at once, so that a second run changes nothing."""
    docs = {place: rewrite.written for place, rewrite in rewrites.items()}
    for _ in range(_MOST_PASSES):
        data, file = _reparsed(data, file, docs)
        further = {place: _further_fix(rewrites[place].older, file.functions[place]) for place in docs}
        docs = {place: written for place, written in further.items() if written is not None}
        if not docs:
            return data
    raise LeftAloneError("its fixes do not settle")
