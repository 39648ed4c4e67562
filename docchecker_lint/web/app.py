"""The Flask application. It keeps nothing between requests but the model."""

import re
from collections.abc import Iterable

from flask import Flask, Response, make_response, render_template, request
from werkzeug.exceptions import RequestEntityTooLarge

from docchecker_lint.api import check_change, check_code
from docchecker_lint.errors import CannotCheckError
from docchecker_lint.fix.generator import SHIPPED_ADAPTER
from docchecker_lint.languages import SUFFIXES
from docchecker_lint.languages.names import TITLES
from docchecker_lint.model import SHIPPED_MODEL
from docchecker_lint.review.result import Review
from docchecker_lint.web import guards, view
from docchecker_lint.web.example import EXAMPLE
from docchecker_lint.web.form import LIMIT, MAX_CODE_BYTES, MAX_REQUEST_BYTES, Form

_UNDECODED = re.compile("[\ud800-\udfff]")


def _page(form: Form, review: Review | None = None, error: str | None = None, status: int = 200) -> Response:
    html = render_template("page.html", form=form, review=review, error=error)
    return make_response(_UNDECODED.sub("\ufffd", html), status)


def _checked(form: Form, model: str | None, generator: str | None) -> Response:
    if not form.code.strip():
        raise CannotCheckError("there is no code; paste some, or choose a file")
    if form.earlier.strip():
        return _page(form, check_change(form.earlier, form.code, form.language, model=model, generator=generator))
    return _page(form, check_code(form.code, form.language, model=model, generator=generator))


def create_app(
    model: str | None = SHIPPED_MODEL, host_names: Iterable[str] = (), generator: str | None = SHIPPED_ADAPTER
) -> Flask:
    """The page answers under the loopback names and `host_names`."""
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES, MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(view=view, titles=TITLES, suffixes=SUFFIXES, limit=LIMIT, max_bytes=MAX_CODE_BYTES)
    allowed = guards.LOOPBACK_NAMES | {name.lower() for name in host_names}
    app.before_request(lambda: guards.refusal(allowed))
    app.after_request(guards.with_security_headers)

    @app.get("/")
    def blank() -> Response:
        return _page(Form())

    @app.get("/example")
    def example() -> Response:
        return _page(EXAMPLE)

    @app.post("/")
    def check() -> Response:
        form = Form.typed_in(request)
        try:
            form = form.with_uploads(request)
            return _checked(form, model, generator)
        except CannotCheckError as error:
            return _page(form, error=str(error), status=422)

    @app.errorhandler(RequestEntityTooLarge)
    def too_large(_: RequestEntityTooLarge) -> Response:
        return _page(Form(), error=f"each version can be {LIMIT} at most", status=413)

    return app
