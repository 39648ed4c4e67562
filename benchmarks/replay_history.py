"""Replays real commits, one after another, through `docchecker-lint --staged --fix`.

Fails on a crash, a hang, or a byte that a fix changed outside a doc comment. Prints, for each language, the share of
the changed documented functions that were skipped because they do not parse.
"""

import argparse
import contextlib
import faulthandler
import io
import json
import os
import re
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from harness import ENVIRONMENT, borrow, git, latest_commits, stage_commit

from docchecker_lint import cli
from docchecker_lint.languages import SUFFIXES, language_for
from docchecker_lint.source.file import SourceFile
from docchecker_lint.source.text import codec_of, line_number

HANG_SECONDS = 120
COLUMNS = ("commits", "checked", "findings", "fixed", "unparsed functions", "unparsed stretches")


def main_language(root: Path) -> str:
    """A `.h` file gets the C++ grammar, but does not tell C from C++."""
    suffixes = (os.path.splitext(path)[1] for path in git(root, "ls-tree", "-rz", "--name-only", "HEAD").split("\0"))
    return Counter(SUFFIXES[suffix] for suffix in suffixes if suffix in SUFFIXES.keys() - {".h"}).most_common(1)[0][0]


def outside_docs(path: str, data: bytes) -> bytes:
    """The file's own bytes without its docs. Where a doc has its lines to itself, they go with it."""
    language = language_for(path)
    assert language is not None
    file, codec = SourceFile(path, data, language), codec_of(data, language)
    lines = data.decode(codec, "surrogateescape").encode("utf-8", "surrogateescape").splitlines(keepends=True)
    for doc in sorted({function.doc_span for function in file.functions if function.doc_span}, reverse=True):
        first, last = line_number(file.source, doc.start) - 1, line_number(file.source, doc.end - 1) - 1
        column, end_column = (offset - file.source.rfind(b"\n", 0, offset) - 1 for offset in doc)
        mark = len(lines[0]) - len(lines[0].removeprefix(b"\xef\xbb\xbf"))
        rest = lines[first][: column + mark * (first == 0)] + lines[last][end_column + mark * (last == 0) :]
        lines[first : last + 1] = [rest if rest.strip() else b""]
    return b"".join(lines)


def lint(options: list[str]) -> dict | None:
    """The report, or None after a crash or an error, which the command has printed."""
    faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        status = cli.main(["--staged", "--fix", "--no-generator", "--format", "json", *options])
    faulthandler.cancel_dump_traceback_later()
    return None if status == cli.CANNOT_CHECK else json.loads(output.getvalue())


def replay(root: Path, commit: str, counts: Counter[str], encoder: bool, verbose: bool) -> list[str]:
    """Returns what went wrong."""
    stage_commit(root, commit)
    counts["commits"] += 1
    if (report := lint([] if encoder else ["--no-model"])) is None:
        return ["could not check"]
    counts.update(checked=report["checked"], findings=len(report["findings"]))
    for skip in report["skipped"]:
        if re.search("do(es)? not parse", skip["reason"]):
            counts["unparsed functions" if skip["reason"].startswith("`") else "unparsed stretches"] += 1
            if verbose:
                print(f"{commit[:10]} {skip['path']}: {skip['reason']}", file=sys.stderr)
    fixed = git(root, "diff", "--name-only", "-z").split("\0")[:-1] if report["findings"] else []
    faults = []
    for path in fixed:
        counts["fixed"] += 1
        after = (root / path).read_bytes()
        git(root, "checkout-index", "--force", "-u", "--", path)
        if language_for(path) and outside_docs(path, after) != outside_docs(path, (root / path).read_bytes()):
            faults.append(f"{path} changed outside its doc comments")
    return faults


def print_table(by_language: dict[str, Counter[str]]) -> None:
    print(f"| language | {' | '.join(COLUMNS).replace('fixed', 'files fixed')} | skipped |")
    print(f"|---|{'--:|' * (len(COLUMNS) + 1)}")
    for language, counts in [*sorted(by_language.items()), ("all", sum(by_language.values(), Counter()))]:
        skipped = counts["unparsed functions"] + counts["unparsed stretches"]  # a stretch counts as one function
        share = skipped / (counts["checked"] + skipped or 1)
        print(f"| {language} | {' | '.join(f'{counts[column]:,}' for column in COLUMNS)} | {share:.1%} |")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", nargs="+", type=Path, help="clones in any of the languages, bare or not")
    parser.add_argument("--commits", type=int, default=250, help="from each clone (default: 250)")
    parser.add_argument("--encoder", action="store_true", help="ask it too; by default the rules run alone")
    parser.add_argument("--verbose", action="store_true", help="name what does not parse")
    options = parser.parse_args()
    os.environ.clear()
    os.environ.update(ENVIRONMENT)
    by_language: dict[str, Counter[str]] = defaultdict(Counter)
    failures = 0
    for clone in options.clones:
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(root := borrow(clone, Path(scratch, "clone"))):
            language, started = main_language(root), time.perf_counter()
            suffixes = [suffix for suffix, module in SUFFIXES.items() if module == language]
            for commit in latest_commits(root, options.commits, suffixes):
                for fault in replay(root, commit, by_language[language], options.encoder, options.verbose):
                    print(f"FAILED {clone} {commit}: {fault}", file=sys.stderr)
                    failures += 1
        print(f"{clone}: {time.perf_counter() - started:.0f} s", file=sys.stderr)
    print_table(by_language)
    print(f"\n{failures} failures.")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
