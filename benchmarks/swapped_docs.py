"""Swaps a tenth of a data set's docs within their language, and counts the swaps that `docchecker filter` finds.

It takes CodeSearchNet rows as JSON Lines. Further options, such as --threshold and --model, go to the command.
The docs that stay are not all right, so some of the others that are flagged deserve it.
"""

import argparse
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from docchecker_lint.datasets import json_lines
from docchecker_lint.datasets.cleaning import FLAG_COLUMN
from docchecker_lint.datasets.rows import Fields

SWAPPED_SHARE = 0.1
DOC_COLUMNS = ("docstring", "docstring_tokens")


def doc_of(row: Fields) -> Fields:
    return {column: row[column] for column in DOC_COLUMNS if column in row}


def with_swaps(rows: list[Fields], chance: random.Random) -> list[Fields]:
    """Each chosen row takes the doc of the next one chosen. One that gets its own words again is no swap."""
    by_language = defaultdict(list)
    for index, row in enumerate(rows):
        by_language[row["language"]].append(index)
    docs: dict[int, Fields] = {}
    for indexes in by_language.values():
        chosen = chance.sample(indexes, round(len(indexes) * SWAPPED_SHARE))
        docs |= {index: doc_of(rows[other]) for index, other in zip(chosen, chosen[1:] + chosen[:1], strict=True)}
    return [
        row | docs.get(index, {}) | {"is_swapped": index in docs and docs[index] != doc_of(row)}
        for index, row in enumerate(rows)
    ]


def scored(rows: list[Fields], options: list[str]) -> list[Fields]:
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "in.jsonl"), Path(folder, "out.jsonl")
        with json_lines.writing(source) as write:
            for row in rows:
                write(row, None)
        command = [sys.executable, "-m", "docchecker_lint.toolbox", "filter", str(source), str(target), "--mode=score"]
        done = subprocess.run([*command, *options], capture_output=True, text=True)
        if done.returncode:
            sys.exit(done.stderr)
        return [row.fields for row in json_lines.read(target)]


def share(part: int, whole: int) -> str:
    return f"{part / whole:.1%} ({part} of {whole})" if whole else "-"


def print_line(title: str, results: list[Fields]) -> None:
    groups = ([row[FLAG_COLUMN] for row in results if row["is_swapped"] is wanted] for wanted in (True, False))
    print(f"| {title} | {' | '.join(share(sum(flags), len(flags)) for flags in groups)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sample", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    options, passed_on = parser.parse_known_args()
    rows = with_swaps([row.fields for row in json_lines.read(options.sample)], random.Random(options.seed))
    results = scored([row | {"position": index} for index, row in enumerate(rows)], passed_on)
    print("| rows | swaps found | others flagged |\n|---|---|---|")
    for language in sorted({row["language"] for row in results}):
        print_line(language, [row for row in results if row["language"] == language])
    print_line("all that were scored", results)
    positions = {row["position"] for row in results}
    aside = [row | {FLAG_COLUMN: True} for index, row in enumerate(rows) if index not in positions]
    print_line(f"all, with the {len(aside)} bad rows counted as flagged", results + aside)


if __name__ == "__main__":
    main()
