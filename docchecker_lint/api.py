"""The Python API. Import its names from `docchecker_lint`."""

import os
import warnings
from pathlib import Path

from docchecker_lint.errors import CannotCheckError
from docchecker_lint.fix.generator import SHIPPED_ADAPTER
from docchecker_lint.languages import is_source
from docchecker_lint.languages.names import snippet_path
from docchecker_lint.model import SHIPPED_MODEL
from docchecker_lint.review.result import Prediction, Review
from docchecker_lint.review.reviewing import review
from docchecker_lint.source.versions import MAX_FILE_BYTES

StrPath = str | os.PathLike[str]


class NotCheckedWarning(UserWarning):
    """`inference` could not check a function or some lines."""


def inference(
    input_file_path: StrPath | None = None,
    raw_code: str | bytes | None = None,
    language: str | None = None,
    output_file_path: StrPath | None = None,
) -> list[Prediction]:
    """Check each function's doc against its code, as in the DocChecker paper.

    What could not be checked is named in a `NotCheckedWarning`, and has None for `predict`.

    Args:
        input_file_path: A source file to check.
        raw_code: The code to check instead: a whole file, an indented snippet or bare methods.
        language: Such as "python", "golang" or "c++". A file's suffix is enough without it.
        output_file_path: Where to write the result as JSON too.

    Returns:
        A dictionary for each function, in the order of the source.

    Raises:
        CannotCheckError: The language is unknown, the code is not text, or the model cannot run.
    """
    if input_file_path is not None and raw_code is None:
        result = review(
            _read(input_file_path), None, _path_of(input_file_path, language), SHIPPED_MODEL, SHIPPED_ADAPTER
        )
    elif raw_code is not None and input_file_path is None:
        if language is None:
            raise ValueError("raw_code needs a language, such as language='python'")
        result = check_code(raw_code, language)
    else:
        raise ValueError("pass either input_file_path or raw_code")
    for reason in result.skipped:
        warnings.warn(f"not checked: {reason}", NotCheckedWarning, stacklevel=2)
    if output_file_path is not None:
        Path(output_file_path).write_text(result.to_json(), encoding="utf-8")
    return result.predictions()


def check_code(
    code: str | bytes,
    language: str,
    *,
    model: StrPath | None = SHIPPED_MODEL,
    generator: StrPath | None = SHIPPED_ADAPTER,
) -> Review:
    """Check each function's doc against its code alone.

    Args:
        code: A whole file, an indented snippet or bare methods.
        language: Its name or its suffix.
        model: An encoder's folder, or None for the exact rules and the exact fixes alone.
        generator: An adapter's folder or an instruction model, or None for the exact fixes alone.
    """
    return review(code, None, snippet_path(language), _folder(model), _folder(generator))


def check_change(
    before: str | bytes,
    after: str | bytes,
    language: str,
    *,
    model: StrPath | None = SHIPPED_MODEL,
    generator: StrPath | None = SHIPPED_ADAPTER,
) -> Review:
    """Find the docs that a change made wrong. The evidence of the change finds much more than the code alone does.

    Args:
        before: The code as it was.
        after: The code as it is, whose functions are listed.
        language: Its name or its suffix.
        model: An encoder's folder, or None for the exact rules and the exact fixes alone.
        generator: An adapter's folder or an instruction model, or None for the exact fixes alone.
    """
    return review(after, before, snippet_path(language), _folder(model), _folder(generator))


def _folder(model: StrPath | None) -> str | None:
    return None if model is None else os.fspath(model)


def _read(path: StrPath) -> bytes:
    with open(path, "rb") as file:
        return file.read(MAX_FILE_BYTES + 1)  # enough to tell that it is too large


def _path_of(file: StrPath, language: str | None) -> str:
    """The name under which a file is checked."""
    if language is not None:
        return snippet_path(language)
    if not is_source(os.fspath(file)):
        raise CannotCheckError(f"cannot tell the language of {os.fspath(file)!r} from its suffix; pass `language`")
    return os.fspath(file)
