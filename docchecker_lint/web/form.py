"""What the user sent."""

from typing import NamedTuple

from flask import Request

from docchecker_lint.errors import CannotCheckError, UnreadableSourceError
from docchecker_lint.languages.names import snippet_path
from docchecker_lint.source.fragments import snippet_text
from docchecker_lint.source.text import encode

MAX_CODE_BYTES = 1024 * 1024
MAX_REQUEST_BYTES = 5 * MAX_CODE_BYTES  # a text and a file for each version, and what the form adds
LIMIT = f"{MAX_CODE_BYTES // 2**20} MiB"


class Form(NamedTuple):
    language: str = "python"
    code: str = ""
    earlier: str = ""

    @classmethod
    def typed_in(cls, request: Request) -> "Form":
        """Browsers send each line end of a text box as CRLF."""
        code, earlier = (request.form.get(name, "").replace("\r\n", "\n") for name in ("code", "earlier"))
        return cls(request.form.get("language", ""), code, earlier)

    def with_uploads(self, request: Request) -> "Form":
        """A file takes the place of the text above it."""
        return self._replace(
            code=self._version(request, "code_file", self.code, "the code"),
            earlier=self._version(request, "earlier_file", self.earlier, "the earlier version"),
        )

    def _version(self, request: Request, file_field: str, typed: str, description: str) -> str:
        upload = request.files.get(file_field)
        data = upload.read() if upload else encode(typed)
        if len(data) > MAX_CODE_BYTES:
            raise CannotCheckError(f"{description} is larger than {LIMIT}; check it with the docchecker-lint command")
        try:
            return snippet_text(data, snippet_path(self.language)) if upload else typed
        except UnreadableSourceError as reason:
            raise CannotCheckError(f"{description} {reason}") from None
