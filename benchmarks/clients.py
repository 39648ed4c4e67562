"""Programs that use the API and the page as a user's would, for `interfaces.py` to time.

python benchmarks/clients.py api|page OLD_FOLDER FILE...
"""

import re
import signal
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

Versions = Iterable[tuple[bytes, bytes]]


def through_the_api(versions: Versions) -> None:
    from docchecker_lint import check_change

    for before, after in versions:
        check_change(before, after, "python", generator=None)


def through_the_page(versions: Versions) -> None:
    from http.client import HTTPConnection
    from urllib.parse import urlencode

    command = [sys.executable, "-m", "docchecker_lint.toolbox", "serve", "--port=0", "--no-generator"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            connection = HTTPConnection(re.findall(r"http://([^/]+)", server.stdout.readline())[0])
            for before, after in versions:
                form = urlencode({"language": "python", "earlier": before, "code": after})
                connection.request("POST", "/", form, {"Content-Type": "application/x-www-form-urlencoded"})
                with connection.getresponse() as response:
                    response.read()
                    if response.status != 200:
                        sys.exit(2)
        finally:
            server.send_signal(signal.SIGINT)


if __name__ == "__main__":
    client, old_folder, *files = sys.argv[1:]
    pairs = ((Path(old_folder, file).read_bytes(), Path(file).read_bytes()) for file in files)
    {"api": through_the_api, "page": through_the_page}[client](pairs)
    print("Done")
