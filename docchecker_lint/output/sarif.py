"""The report as a SARIF 2.1.0 log, for code scanning services and editors."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import TextIO
from urllib.parse import quote

from docchecker_lint import __version__
from docchecker_lint.finding import Excerpt, Finding, Report
from docchecker_lint.output.escaping import printable
from docchecker_lint.output.rooted import rooted
from docchecker_lint.output.sarif_fixes import replacements
from docchecker_lint.rules.explanations import explanations

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

Json = dict[str, object]


def write(report: Report, description: str, stream: TextIO) -> None:
    report, root = rooted(report)
    rules = [_rule(name, explanation) for name, explanation in explanations().items()]
    skips = [
        {
            "level": "warning",
            "message": _message(f"skipped: {skip.reason}"),
            "locations": [{"physicalLocation": {"artifactLocation": _artifact(root, skip.path)}}],
        }
        for skip in report.skipped
    ]
    fingerprinted = zip(report.findings, _fingerprints(report.findings), strict=True)
    run = {
        "tool": {"driver": {"name": "docchecker-lint", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": skips}],
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, fingerprint, root) for finding, fingerprint in fingerprinted],
        "properties": {"compared": printable(description), "checked": report.checked},
    }
    stream.write(json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n")


def _rule(name: str, explanation: str) -> Json:
    summary = _message(" ".join(explanation.partition("\n\n")[0].split()))
    return {
        "id": name,
        "shortDescription": summary,
        "fullDescription": summary,
        "help": {"text": explanation, "markdown": explanation},
        "defaultConfiguration": {"level": "warning"},
        "properties": {"tags": ["documentation", "maintainability"]},
    }


def _result(finding: Finding, fingerprint: str, root: str) -> Json:
    artifact = _artifact(root, finding.path)
    function = {"fullyQualifiedName": printable(finding.function), "kind": "function"}
    blame = {"staleSince": finding.commit.id} if finding.commit and finding.commit.id else {}
    result: Json = {
        "ruleId": finding.rule,
        "level": "warning",
        "message": _message(finding.message),
        "locations": [{**_location(artifact, finding.words), "logicalLocations": [function]}],
        "partialFingerprints": {"staleWords/v1": fingerprint},
        "properties": {"confidence": round(float(finding.confidence), 4), **blame},
    }
    if (cause := finding.cause) and not cause.removed:  # a removed line has no place in the file that was checked
        result["relatedLocations"] = [{"id": 1, **_location(artifact, cause.excerpt), "message": _message(cause.label)}]
    if finding.fix and (edits := replacements(finding.fix, os.path.join(root, finding.path))):
        result["fixes"] = [
            {
                "description": _message(f"Repair the doc of `{finding.function}`"),
                "artifactChanges": [{"artifactLocation": artifact, "replacements": edits}],
            }
        ]
    return result


def _fingerprints(findings: list[Finding]) -> Iterator[str]:
    """Free of line numbers and of the message, so that they outlast edits elsewhere and new releases."""
    seen: Counter[str] = Counter()
    for finding in findings:
        words = finding.words.text[finding.words.column - 1 : finding.words.end_column - 1]
        digest = sha256(json.dumps([finding.path, finding.function, finding.rule, words]).encode()).hexdigest()[:32]
        seen[digest] += 1
        yield f"{digest}:{seen[digest]}"


def _artifact(root: str, path: str) -> Json:
    if path.startswith("../"):
        return {"uri": Path(root, path).resolve().as_uri()}
    return {"uri": quote(os.fsencode(path)), "uriBaseId": "%SRCROOT%"}


def _location(artifact: Json, excerpt: Excerpt) -> Json:
    line = excerpt.line
    region = {"startLine": line, "startColumn": excerpt.column, "endLine": line, "endColumn": excerpt.end_column}
    return {"physicalLocation": {"artifactLocation": artifact, "region": region}}


def _message(text: str) -> Json:
    """Even in plain text, SARIF takes `{0}` for a placeholder and `[words](target)` for a link."""
    text = printable(text).replace("{", "{{").replace("}", "}}")
    return {"text": re.sub(r"[][\\]", r"\\\g<0>", text) if "](" in text else text}
