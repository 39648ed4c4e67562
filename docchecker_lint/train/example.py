"""One mined change to one documented function, and the JSON Lines files that hold them."""

import gzip
import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO, Any, Literal


@dataclass
class Example:
    id: str
    repo: str
    language: str
    commit: str
    path: str
    function: str
    old_blob: str
    new_blob: str
    old_line: int
    new_line: int
    on_class: bool  # a constructor's doc that stands on its class
    old_doc: str
    new_doc: str
    old_code: str
    new_code: str
    later_doc: str = ""  # what a later commit made of the doc, where that edit answers this change


def open_text(path: Path, mode: Literal["rt", "wt"]) -> IO[str]:
    return gzip.open(path, mode, encoding="utf-8") if path.suffix == ".gz" else path.open(mode, encoding="utf-8")


def read_rows(path: Path) -> Iterator[dict[str, Any]]:
    with open_text(path, "rt") as lines:
        yield from (json.loads(line) for line in lines if line.strip())


def read_examples(path: Path) -> Iterator[Example]:
    """From a file, or from every file of a folder that `docchecker mine` wrote."""
    for file in sorted(path.glob("[!.]*.jsonl.gz")) if path.is_dir() else [path]:
        yield from (Example(**row) for row in read_rows(file))


def write_examples(path: Path, examples: Iterable[Example]) -> None:
    partial = path.with_name(f".{path.name}.partial{path.suffix}")
    with open_text(partial, "wt") as lines:
        lines.writelines(json.dumps(asdict(example)) + "\n" for example in examples)
    partial.replace(path)
