"""Commits real changes that left a doc stale, and counts how many of them an audit finds and blames rightly.

    python benchmarks/audit_recall.py labelled.jsonl --clones DIR

A case points into a clone named OWNER+NAME. It has the ids of a file before and after a change (`old_blob`,
`new_blob`), the bytes that one function's doc takes in each (`old_doc_span`, `new_doc_span`), that function's `lines`
afterwards, and a `label`. Its history is the old file, then the new file with the old doc put back.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

Case = dict[str, Any]
ENCODER = "stale-claim"


def git(folder: Path, *arguments: str) -> bytes:
    settings = ("user.name=Benchmark", "user.email=benchmark@example.invalid", "core.autocrlf=false")
    options = [word for setting in settings for word in ("-c", setting)]
    return subprocess.check_output(["git", "-C", folder, *options, *arguments])


def commit(root: Path, files: dict[str, bytes]) -> str:
    for path, content in files.items():
        (root / path).parent.mkdir(exist_ok=True)
        (root / path).write_bytes(content)
    git(root, "add", "--all", "--force")
    git(root, "commit", "--quiet", "--message=Change")
    return git(root, "rev-parse", "HEAD").decode().strip()


def audit(cases: list[Case], clones: Path, options: list[str]) -> tuple[list[list[dict[str, Any]]], str]:
    """The findings within each case's function, and the commit that is to blame."""
    before, after, lines = {}, {}, {}
    for case in cases:
        path = f"{case['id']}/{Path(case['path']).name}"
        clone = clones / case["repo"].replace("/", "+")
        old, new = (git(clone, "cat-file", "blob", case[side]) for side in ("old_blob", "new_blob"))
        (start, end), (first, last) = case["new_doc_span"], case["lines"]
        before[path], after[path] = old, new[:start] + old[slice(*case["old_doc_span"])] + new[end:]
        lines[path] = range(first, last + 1 + after[path].count(b"\n") - new.count(b"\n"))
    with tempfile.TemporaryDirectory() as folder:
        git(Path(folder), "init", "--quiet")
        commit(Path(folder), before)
        culprit = commit(Path(folder), after)
        command = [sys.executable, "-m", "docchecker_lint", "--all", "--format=json", *options]
        done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE)
    if done.returncode not in (0, 1):
        sys.exit(done.returncode)
    findings = json.loads(done.stdout)["findings"]
    return [[f for f in findings if f["path"] == path and f["line"] in own] for path, own in lines.items()], culprit


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other options go to the audit.", formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("cases", type=Path)
    parser.add_argument("--clones", type=Path, required=True)
    parser.add_argument("--label", default="stale", help="the cases to commit; `fine` measures false alarms")
    options, passed_on = parser.parse_known_args()
    rows = map(json.loads, options.cases.read_text("utf-8").splitlines())
    cases = [case for case in rows if case["label"] == options.label]
    found, culprit = audit(cases, options.clones, passed_on)
    counts: Counter[str] = Counter()
    for findings in found:
        rules = {finding["rule"] for finding in findings}
        counts["flagged"] += bool(rules)
        counts["by an exact rule"] += bool(rules - {ENCODER})
        counts[f"by {ENCODER} alone"] += rules == {ENCODER}
        counts["with the commit named"] += any(f["commit"] and f["commit"]["id"] == culprit for f in findings)
    for name, number in counts.items():
        print(f"{name:24}{number:4} of {len(cases)}  {number / len(cases):6.1%}")


if __name__ == "__main__":
    main()
