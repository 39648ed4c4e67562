"""The options of `docchecker-lint`, and its help."""

import argparse
import os
from collections.abc import Sequence
from typing import NoReturn

from docchecker_lint import __version__
from docchecker_lint.errors import CannotCheckError
from docchecker_lint.model import SHIPPED_MODEL
from docchecker_lint.output import FORMATS
from docchecker_lint.source.selection import Request

_DESCRIPTION = """\
Report the doc comments that a change made wrong.

Checks the functions that differ between HEAD and the working tree, staged or
not, new files included."""

_EPILOG = """\
examples:
  docchecker-lint                       what you have changed since HEAD
  docchecker-lint --staged              what `git commit` would record
  docchecker-lint --from-ref main       everything on this branch
  docchecker-lint --all src             what went stale under src, and when
  docchecker-lint --fix                 repair what can be repaired
  docchecker-lint --explain stale-name  what a rule reports, with an example

silencing:
  A comment `docchecker: ignore[RULE]` in or right above a function silences
  that rule there; without `[RULE]`, every rule. Generated and vendored files
  are skipped.

settings, in .docchecker-lint.toml or pyproject.toml's [tool.docchecker-lint]:
  exclude = ["docs/", "*_pb2.py"]       files to skip, as in .gitignore
  ignore = ["missing-parameter"]        rules to turn off; or `select` some
  min-confidence = 0.9                  hide the less certain findings

exit status:
  0 nothing found, 1 findings or files changed, 2 could not check,
  130 interrupted"""


def parse_options(argv: Sequence[str] | None) -> argparse.Namespace:
    options = _parser().parse_args(argv)
    if options.model not in (None, SHIPPED_MODEL) and not os.path.isdir(options.model):
        raise CannotCheckError(f"no model folder at '{options.model}'; name one with --model, or pass --no-model")
    if options.thorough:
        _require_language_model(options.model)
    if options.diff and options.format:
        raise CannotCheckError("--diff prints a patch, not a report; leave out --format")
    if (options.unsafe_fixes or options.generator) and not (options.fix or options.diff):
        raise CannotCheckError(f"{'--generator' if options.generator else '--unsafe-fixes'} needs --fix or --diff")
    if options.jobs is not None and options.jobs < 1:
        raise CannotCheckError("--jobs must be 1 or more")
    return options


def request_of(options: argparse.Namespace) -> Request:
    from_ref, to_ref = options.from_ref, options.to_ref
    if from_ref is None and to_ref is not None:
        raise CannotCheckError("--to-ref needs a start; add --from-ref")
    if from_ref is None and not options.staged and not options.all and os.environ.get("PRE_COMMIT_FROM_REF"):
        from_ref, to_ref = os.environ["PRE_COMMIT_FROM_REF"], os.environ.get("PRE_COMMIT_TO_REF") or None
    return Request(options.paths, options.staged, from_ref, to_ref, options.all)


def _require_language_model(model: str | None) -> None:
    """Checked at once, or a run in which the encoder is sure of everything would hide that it is missing."""
    from importlib.util import find_spec

    if model is None:
        raise CannotCheckError("--thorough builds on the encoder; leave out --no-model")
    if not (find_spec("torch") and find_spec("transformers")):
        raise CannotCheckError(
            "--thorough needs PyTorch and transformers; install docchecker-lint with its `fix` extra"
        )


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CannotCheckError(f"{message}; see `docchecker-lint --help`")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="docchecker-lint",
        usage="%(prog)s [OPTION ...] [PATH ...]",
        description=_DESCRIPTION,
        epilog=_EPILOG,
        allow_abbrev=False,
        add_help=False,
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=79),
    )
    # Every argument is in a group: for any other, argparse builds a formatter, which on Python 3.14 takes 20 ms.
    parser.add_argument_group("positional arguments").add_argument(
        "paths",
        nargs="*",
        metavar="PATH",
        help="check only within these paths; a named file that is unchanged, and whatever is named outside the "
        "repository, is audited whole",
    )
    general = parser.add_argument_group("options")
    general.add_argument("-h", "--help", action="help", help="show this help message and exit")
    general.add_argument("--format", choices=FORMATS, help="the form of the report (default: text)")
    general.add_argument("--explain", metavar="RULE", nargs="?", const="", help="describe a rule, or list them all")
    general.add_argument("--version", action="version", version=f"%(prog)s {__version__}")

    compared = parser.add_argument_group("what to compare")
    mode = compared.add_mutually_exclusive_group()
    mode.add_argument("--staged", action="store_true", help="HEAD with the index")
    mode.add_argument(
        "--all",
        action="store_true",
        help="audit every tracked file: today's code with the code that each doc was written for",
    )
    mode.add_argument("--from-ref", metavar="A", help="the merge base of A and HEAD with the working tree")
    compared.add_argument("--to-ref", metavar="B", help="with --from-ref: the merge base of A and B with B")

    audit = parser.add_argument_group("auditing")
    audit.add_argument(
        "--no-history", action="store_true", help="hold docs against today's code alone; quicker, and finds less"
    )
    audit.add_argument("--jobs", metavar="N", type=int, help="the most processes to use (default: one for each core)")

    fixing = parser.add_argument_group("fixing")
    delivery = fixing.add_mutually_exclusive_group()
    delivery.add_argument("--fix", action="store_true", help="write the fixes to the working tree")
    delivery.add_argument("--diff", action="store_true", help="print the fixes as a patch, and write nothing")
    fixing.add_argument("--unsafe-fixes", action="store_true", help="include the doubtful generated fixes")
    generator = fixing.add_mutually_exclusive_group()
    generator.add_argument(
        "--generator",
        metavar="NAME_OR_DIR",
        help="write with this instruction model or trained adapter, not the shipped one; needs the `fix` extra",
    )
    generator.add_argument("--no-generator", action="store_true", help="make the exact fixes alone")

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
