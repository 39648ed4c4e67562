"""Labels for mined examples. A label points at a change and holds none of its text."""

import csv
from pathlib import Path
from typing import NamedTuple


class Label(NamedTuple):
    verdict: str  # stale, incomplete, fine or unclear
    kind: str
    stale_spans: tuple[tuple[int, int], ...]  # characters of the old doc comment, markers included


def label_key(new_blob: str, new_line: int, on_class: bool) -> str:
    return f"{new_blob[:12]}:{new_line}{'c' * on_class}"


def read_labels(path: Path) -> dict[str, Label]:
    """From a table, or from every table in a folder."""
    labels = {}
    for file in sorted(path.glob("*.tsv")) if path.is_dir() else [path]:
        with file.open(encoding="utf-8-sig", newline="") as lines:
            for row in csv.DictReader(lines, delimiter="\t"):
                spans = (span.partition("-") for span in row["stale"].split())
                labels[row["function"]] = Label(row["label"], row["kind"], tuple((int(a), int(b)) for a, _, b in spans))
    return labels
