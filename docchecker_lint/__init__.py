"""Finds the doc comments that a change made wrong."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from docchecker_lint.api import NotCheckedWarning, check_change, check_code, inference
    from docchecker_lint.errors import CannotCheckError
    from docchecker_lint.finding import Finding
    from docchecker_lint.review.result import FunctionReview, Prediction, Review, Verdict

__version__ = "0.1.0"
__all__ = [
    "CannotCheckError",
    "Finding",
    "FunctionReview",
    "NotCheckedWarning",
    "Prediction",
    "Review",
    "Verdict",
    "check_change",
    "check_code",
    "inference",
]

if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        """The command imports this module on every commit, so the API is loaded when it is first asked for."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from docchecker_lint import api, finding
        from docchecker_lint.review import result

        return next(getattr(module, name) for module in (api, result, finding) if hasattr(module, name))

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
