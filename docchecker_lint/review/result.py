"""What the Python API returns and the web page shows."""

import json
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, TypedDict

from docchecker_lint.finding import Finding, Fix


class Verdict(StrEnum):
    INCONSISTENT = "inconsistent"
    NOT_CHECKED = "not checked"
    CONSISTENT = "consistent"
    UNCHANGED = "unchanged"
    UNDOCUMENTED = "undocumented"


class Prediction(TypedDict):
    """One function, in the form of the DocChecker paper."""

    function_name: str
    code: str
    docstring: str | None
    predict: Literal["Consistent!", "Inconsistent!"] | None
    recommended_docstring: str | None


_PREDICTIONS: dict[Verdict, Literal["Consistent!", "Inconsistent!"]] = {
    Verdict.CONSISTENT: "Consistent!",
    Verdict.INCONSISTENT: "Inconsistent!",
}


@dataclass(frozen=True)
class FunctionReview:
    name: str
    qualified_name: str
    line: int
    code: str  # without its doc
    docstring: str | None  # without comment markers and indentation
    doc_lines: range
    verdict: Verdict
    reason: str | None  # why it was not checked
    is_compared: bool  # it was checked against its earlier version, not against its code alone
    findings: tuple[Finding, ...]
    fix: Fix | None  # all of its fixes together, which may leave some findings standing
    recommended_docstring: str | None

    def prediction(self) -> Prediction:
        return Prediction(
            function_name=self.name,
            code=self.code,
            docstring=self.docstring,
            predict=_PREDICTIONS.get(self.verdict),
            recommended_docstring=self.recommended_docstring,
        )


@dataclass(frozen=True)
class Review:
    functions: list[FunctionReview]
    skipped: list[str]  # each function or stretch of lines that could not be checked, with the reason
    text: str = field(repr=False)  # the code that the positions refer to

    @property
    def findings(self) -> list[Finding]:
        return [finding for function in self.functions for finding in function.findings]

    def predictions(self) -> list[Prediction]:
        return [function.prediction() for function in self.functions]

    def to_json(self) -> str:
        return json.dumps(self.predictions(), indent=2) + "\n"
