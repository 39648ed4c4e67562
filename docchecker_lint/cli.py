"""The `docchecker-lint` command. It runs on every commit, so it imports each part only when that is needed."""

import argparse
import gc
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from itertools import chain
from typing import TYPE_CHECKING

from docchecker_lint.config import settings_files, settings_in
from docchecker_lint.errors import CannotCheckError
from docchecker_lint.finding import Report, joined
from docchecker_lint.options import parse_options, request_of
from docchecker_lint.output.escaping import printable
from docchecker_lint.output.streams import complain, flush_or_discard
from docchecker_lint.source.selection import Selection
from docchecker_lint.source.versions import FileVersions

if TYPE_CHECKING:
    from docchecker_lint.fix.proposal import Rewrite

CLEAN, FOUND, CANNOT_CHECK, INTERRUPTED = 0, 1, 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    if sys.stdout is None:
        complain("docchecker-lint: error: standard output is closed; redirect it to a file or to /dev/null instead")
        return CANNOT_CHECK
    if argv is None:  # the process is ours, and the usual commit is done before it has garbage worth a search
        gc.set_threshold(30_000, 1, 1)
    try:
        return _run(argv)
    except CannotCheckError as error:
        complain(f"docchecker-lint: error: {error}")
    except KeyboardInterrupt:
        return INTERRUPTED
    except MemoryError:
        complain("docchecker-lint: error: out of memory; allow it more, or exclude the largest files")
    except Exception:  # left to Python, a crash would exit 1, which means findings
        import traceback

        complain(*traceback.format_exc().splitlines(), "docchecker-lint: internal error; please report it as a bug")
    finally:
        flush_or_discard()
        if argv is None:
            gc.freeze()  # or Python searches every object once more as it exits
    return CANNOT_CHECK


def _run(argv: Sequence[str] | None) -> int:
    options = parse_options(argv)
    if options.explain is not None:
        from docchecker_lint.rules.explanations import explain

        with suppress(BrokenPipeError):
            print(explain(options.explain))
        return CLEAN
    rewrites: list[Rewrite] = []
    patch, hint = b"", None
    with settings_files(), Selection(request_of(options)) as selection:
        settings_in(os.curdir)  # a mistake in them is an error even with nothing to check
        report = _check(selection, options, rewrites if options.fix or options.diff else None)
        if rewrites and not options.no_generator and (options.model or options.generator):
            from docchecker_lint.fix.generator.generation import Generation

            generation = Generation(
                options.generator, options.model, thorough=options.thorough, unsafe=options.unsafe_fixes
            )
            report, rewrites = generation.completed(report, rewrites)
            hint = generation.hint
        if rewrites:
            from docchecker_lint.fix.working_tree import patch_of_fixes, write_fixes

            if options.diff:
                report, patch = patch_of_fixes(selection, report, rewrites)
            else:
                report = write_fixes(selection, report, rewrites)
    output = import_module(f"docchecker_lint.output.{options.format or 'text'}")
    try:
        output.write(report, selection.description, sys.stderr if options.diff else sys.stdout)
        if patch:
            _print_patch(patch)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader has seen enough, and the status still tells the result
        pass
    except OSError as error:
        raise CannotCheckError(f"cannot write the report ({error.strerror}); send it elsewhere") from None
    if hint:
        complain(f"docchecker-lint: {hint}")
    return FOUND if report.findings else CLEAN


def _print_patch(patch: bytes) -> None:
    """To the byte for a program, but with escapes for a terminal, which source text could steer."""
    if sys.stdout.isatty():
        for line in patch.decode("utf-8", "surrogateescape").splitlines():
            print(printable(line.expandtabs(), sys.stdout.encoding))
    else:
        sys.stdout.buffer.write(patch)


def _check(selection: Selection, options: argparse.Namespace, rewrites: "list[Rewrite] | None") -> Report:
    audited: list[FileVersions] = []

    def changed_files() -> Iterator[FileVersions]:
        for file in selection.files():
            if file.is_audited:
                audited.append(file)
            else:
                yield file

    reports, files = [], changed_files()
    judges = {"model": options.model, "thorough": options.thorough}
    if first := next(files, None):
        from docchecker_lint.check import check_files

        reports.append(check_files(chain([first], files), elsewhere=selection.elsewhere, rewrites=rewrites, **judges))
    if audited:
        from docchecker_lint.audit.running import audit_files

        histories = dict if options.no_history else selection.histories
        reports.append(audit_files(audited, histories, jobs=options.jobs, rewrites=rewrites, **judges))
    return joined([Report(0, [], selection.skipped), *reports])
