"""Keeps other sites from using the page, and the page from using other sites."""

from collections.abc import Collection
from urllib.parse import urlsplit

from flask import Response, request

LOOPBACK_NAMES = frozenset({"localhost", "127.0.0.1", "::1"})
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; form-action 'self'; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",  # pages hold the user's code
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # under `no-referrer`, the page's own posts would have the origin `null`
    "X-Content-Type-Options": "nosniff",
}


def _host_name(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def _is_cross_site() -> bool:
    """Browsers send at least one of these headers with a post. Other programs send neither."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("Origin")
    return origin is not None and origin.partition("://")[2] != request.host


def refusal(host_names: Collection[str]) -> Response | None:
    # A site can point its own name at this machine, and the browser would then let it read the answers.
    if _host_name(request.host) not in host_names:
        return Response(
            "Unknown host name. Start the server with --allow-host NAME to use it.\n", 400, mimetype="text/plain"
        )
    if request.method not in ("GET", "HEAD") and _is_cross_site():
        return Response("Posts from other sites are refused.\n", 403, mimetype="text/plain")
    return None


def with_security_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
