import argparse
from functools import partial
from pathlib import Path

from docchecker_lint.errors import CannotCheckError
from docchecker_lint.train.example import write_examples
from docchecker_lint.train.history import folder_name
from docchecker_lint.train.mining import Miner, MiningLimits
from docchecker_lint.train.parallel import in_parallel
from docchecker_lint.train.repositories import Repository, from_location, read_list


def add_arguments(parser: argparse.ArgumentParser) -> None:
    limits = MiningLimits()
    parser.add_argument("sources", nargs="*", metavar="SOURCE", help="a local clone or a URL")
    parser.add_argument("--list", type=Path, help="a table of repositories with pinned commits")
    parser.add_argument("--clones", type=Path, default=Path("clones"), help="holds each repository as OWNER+NAME")
    parser.add_argument("--out", type=Path, required=True, help="gets a file for each repository; a rerun keeps them")
    parser.add_argument("--commits", type=int, default=limits.commits, help="how far back to look (%(default)s)")
    parser.add_argument(
        "--examples", type=int, default=limits.examples, help="enough from one repository (%(default)s)"
    )
    parser.add_argument("--jobs", type=int, help="processes (one for each core)")


def _target(options: argparse.Namespace, repository: Repository) -> Path:
    return Path(options.out, f"{folder_name(repository.name)}.jsonl.gz")


def _mine(options: argparse.Namespace, repository: Repository) -> int:
    limits = MiningLimits(options.commits, options.examples)
    examples = Miner(repository.name, repository.history(options.clones), limits).examples(repository.commit)
    write_examples(_target(options, repository), examples)
    return len(examples)


def run(options: argparse.Namespace) -> None:
    repositories = [*map(from_location, options.sources), *(read_list(options.list) if options.list else [])]
    if not repositories:
        raise CannotCheckError("nothing to mine; name a clone or a URL, or pass --list")
    options.out.mkdir(parents=True, exist_ok=True)
    pending = [repository for repository in repositories if not _target(options, repository).exists()]
    mined = sum(in_parallel(partial(_mine, options), pending, "Mining", options.jobs))
    print(f"{mined} examples from {len(pending)} repositories; {len(repositories) - len(pending)} were already mined")
