"""`docchecker serve`."""

import argparse
import ipaddress
import socket
import sys

from waitress import create_server

from docchecker_lint.errors import CannotCheckError
from docchecker_lint.fix.generator import SHIPPED_ADAPTER
from docchecker_lint.model import SHIPPED_MODEL
from docchecker_lint.model.settings import read_settings
from docchecker_lint.web.app import create_app
from docchecker_lint.web.form import MAX_REQUEST_BYTES

_MAX_BUFFERED_BYTES = 4 * MAX_REQUEST_BYTES  # up to here the page explains the limit; past it the server hangs up


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 65535")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=_port, default=8000, help="0 takes any free one (default: %(default)s)")
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="another name or address under which the page may be opened; can be repeated",
    )
    encoder = parser.add_mutually_exclusive_group()
    encoder.add_argument("--model", metavar="DIR", help="use the encoder in this folder, not the shipped one")
    encoder.add_argument("--no-model", dest="model", action="store_const", const=None, help="run the exact rules alone")
    generator = parser.add_mutually_exclusive_group()
    generator.add_argument("--generator", metavar="NAME_OR_DIR", help="write fixes with this model or adapter")
    generator.add_argument(
        "--no-generator", dest="generator", action="store_const", const=None, help="show the exact fixes alone"
    )
    parser.set_defaults(model=SHIPPED_MODEL, generator=SHIPPED_ADAPTER)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise CannotCheckError(f"cannot listen ({error.strerror}); choose another --port or --host") from None


def run(options: argparse.Namespace) -> None:
    if options.model:
        read_settings(options.model)  # a wrong folder is better reported now than on the page
    with _listen(options.host, options.port) as listener:
        address, port = listener.getsockname()[:2]
        server = create_server(
            create_app(options.model, [options.host, address, *options.allow_host], options.generator),
            sockets=[listener],
            max_request_body_size=_MAX_BUFFERED_BYTES,
        )
        if not ipaddress.ip_address(address).is_loopback:
            print("docchecker: warning: the page has no login, and other machines can reach it", file=sys.stderr)
        host = f"[{address}]" if ":" in address else address
        print(f"The page is at http://{host}:{port}/ (Ctrl+C stops it)", flush=True)
        server.run()
