"""The `docchecker` program: everything that is not linting."""

import argparse
import sys
from importlib import import_module

from docchecker_lint import __version__
from docchecker_lint.errors import CannotCheckError
from docchecker_lint.extras import needing_extra
from docchecker_lint.output.streams import complain, flush_or_discard

# For each subcommand: its module, the extra that it needs, and its line in the help.
_SUBCOMMANDS = {
    "mine": ("train.commands.mine", "train", "turn git histories into training examples"),
    "train": ("train.commands.train", "train", "train an encoder from a recipe"),
    "export": ("train.commands.export", "train", "write a checkpoint as an int8 ONNX model folder"),
    "evaluate": ("train.commands.evaluate", "train", "score a model folder on labelled examples"),
    "filter": ("datasets.command", "parquet", "score, drop or re-summarise a data set's inconsistent pairs"),
    "serve": ("web.command", "web", "check code on a local web page"),
}


def _run(arguments: list[str]) -> None:
    listing = "\n".join(f"  {name:10}{summary}" for name, (_, _, summary) in _SUBCOMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="docchecker", description=f"commands:\n{listing}", formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("command", choices=_SUBCOMMANDS, metavar="COMMAND", help="add --help to see its options")
    name = parser.parse_args(arguments[:1]).command
    path, extra, summary = _SUBCOMMANDS[name]
    with needing_extra(extra, name):
        module = import_module(f"docchecker_lint.{path}")
    subparser = argparse.ArgumentParser(prog=f"docchecker {name}", description=summary)
    module.add_arguments(subparser)
    module.run(subparser.parse_args(arguments[1:]))


def main(arguments: list[str] | None = None) -> int:
    try:
        _run(sys.argv[1:] if arguments is None else arguments)
    except (CannotCheckError, OSError) as error:
        complain(*f"docchecker: error: {error}".split("\n"))
        return 2
    except KeyboardInterrupt:
        return 130
    finally:
        flush_or_discard()
    return 0


if __name__ == "__main__":
    sys.exit(main())
