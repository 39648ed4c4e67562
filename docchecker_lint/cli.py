"""The `docchecker-lint` command. It runs on every commit, so it imports each part only when that is needed."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import chain
from typing import TYPE_CHECKING, NoReturn

from docchecker_lint import __version__
from docchecker_lint.errors import CannotCheckError
from docchecker_lint.finding import Report
from docchecker_lint.model import SHIPPED_MODEL
from docchecker_lint.output import FORMATS
from docchecker_lint.output.escaping import printable
from docchecker_lint.source.selection import Request, Selection

if TYPE_CHECKING:
    from docchecker_lint.fix.proposal import Rewrite

CLEAN, FOUND, CANNOT_CHECK, INTERRUPTED = 0, 1, 2, 130

_DESCRIPTION = """\
Report the doc comments that a change made wrong.

Checks the functions that differ between HEAD and the working tree, staged or
not, new files included."""

_EPILOG = """\
examples:
  docchecker-lint                     what you have changed since HEAD
  docchecker-lint --staged            what `git commit` would record
  docchecker-lint --from-ref main     everything on this branch
  docchecker-lint --all src           every tracked file under src
  docchecker-lint --fix               repair what has an exact fix

exit status:
  0 nothing found, 1 findings or files changed, 2 could not check, 130 interrupted"""


def main(argv: Sequence[str] | None = None) -> int:
    if sys.stdout is None:
        _complain("docchecker-lint: error: standard output is closed; redirect it to a file or to /dev/null instead")
        return CANNOT_CHECK
    try:
        return _run(argv)
    except CannotCheckError as error:
        _complain(f"docchecker-lint: error: {error}")
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception:  # left to Python, a crash would exit 1, which means findings
        import traceback

        _complain(*traceback.format_exc().splitlines(), "docchecker-lint: internal error; please report it as a bug")
    finally:
        _flush_or_discard_output()
    return CANNOT_CHECK


def _run(argv: Sequence[str] | None) -> int:
    options = _parser().parse_args(argv)
    if options.model not in (None, SHIPPED_MODEL) and not os.path.isdir(options.model):
        raise CannotCheckError(f"no model folder at '{options.model}'; name one with --model, or pass --no-model")
    if options.thorough:
        _require_language_model(options.model)
    if options.diff and options.format:
        raise CannotCheckError("--diff prints a patch, not a report; leave out --format")
    rewrites: list[Rewrite] = []
    patch = b""
    with Selection(_request(options)) as selection:
        report = _check(selection, options.model, options.thorough, rewrites if options.fix or options.diff else None)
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
    return FOUND if report.findings else CLEAN


def _print_patch(patch: bytes) -> None:
    """To the byte for a program, but with escapes for a terminal, which source text could steer."""
    if sys.stdout.isatty():
        for line in patch.decode("utf-8", "surrogateescape").splitlines():
            print(printable(line.expandtabs(), sys.stdout.encoding))
    else:
        sys.stdout.buffer.write(patch)


def _require_language_model(model: str | None) -> None:
    """Checked at once, or a run in which the encoder is sure of everything would hide that it is missing."""
    from importlib.util import find_spec

    if model is None:
        raise CannotCheckError("--thorough builds on the encoder; leave out --no-model")
    if not (find_spec("torch") and find_spec("transformers")):
        raise CannotCheckError(
            "--thorough needs PyTorch and transformers; install docchecker-lint with its `fix` extra"
        )


def _check(selection: Selection, model: str | None, thorough: bool, rewrites: "list[Rewrite] | None") -> Report:
    files = selection.files()
    first = next(files, None)
    if first is None:
        return Report(0, [], selection.skipped)
    from docchecker_lint.check import check_files

    report = check_files(
        chain([first], files), elsewhere=selection.elsewhere, model=model, thorough=thorough, rewrites=rewrites
    )
    return report._replace(skipped=selection.skipped + report.skipped)


def _request(options: argparse.Namespace) -> Request:
    from_ref, to_ref = options.from_ref, options.to_ref
    if from_ref is None and to_ref is not None:
        raise CannotCheckError("--to-ref needs a start; add --from-ref")
    if from_ref is None and not options.staged and not options.all and os.environ.get("PRE_COMMIT_FROM_REF"):
        from_ref, to_ref = os.environ["PRE_COMMIT_FROM_REF"], os.environ.get("PRE_COMMIT_TO_REF") or None
    return Request(options.paths, options.staged, from_ref, to_ref, options.all)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CannotCheckError(f"{message}; see `docchecker-lint --help`")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="docchecker-lint",
        description=_DESCRIPTION,
        epilog=_EPILOG,
        allow_abbrev=False,
        # Without a width, argparse imports shutil on every run to find one.
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=79),
    )
    parser.add_argument(
        "paths",
        nargs="*",
        metavar="PATH",
        help="check only within these paths; a named file that is unchanged, and whatever is named outside the "
        "repository, is audited whole",
    )
    parser.add_argument("--format", choices=FORMATS, help="the form of the report (default: text)")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")

    compared = parser.add_argument_group("what to compare")
    mode = compared.add_mutually_exclusive_group()
    mode.add_argument("--staged", action="store_true", help="HEAD with the index")
    mode.add_argument("--all", action="store_true", help="nothing: audit every tracked file whole")
    mode.add_argument("--from-ref", metavar="A", help="the merge base of A and HEAD with the working tree")
    compared.add_argument("--to-ref", metavar="B", help="with --from-ref: the merge base of A and B with B")

    fixing = parser.add_argument_group("fixing").add_mutually_exclusive_group()
    fixing.add_argument("--fix", action="store_true", help="write the fixes to the working tree")
    fixing.add_argument("--diff", action="store_true", help="print the fixes as a patch, and write nothing")

    model = parser.add_argument_group("model")
    encoder = model.add_mutually_exclusive_group()
    encoder.add_argument("--model", metavar="DIR", help="use the encoder in this folder, not the shipped one")
    encoder.add_argument("--no-model", dest="model", action="store_const", const=None, help="run the exact rules alone")
    model.add_argument(
        "--thorough",
        action="store_true",
        help="also ask a code language model where the encoder is unsure; slow, and needs the `fix` extra",
    )
    parser.set_defaults(model=SHIPPED_MODEL)
    return parser


def _complain(*lines: str) -> None:
    print(*map(printable, lines), sep="\n", file=sys.stderr)


def _flush_or_discard_output() -> None:
    """Keeps Python from retrying a failed write as it exits, which prints an error and changes the status."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
