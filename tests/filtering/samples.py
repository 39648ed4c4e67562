"""Small data sets, and the command. A threshold of 0 finds every pair inconsistent, whatever the weights are."""

import gzip
import json
import sys

from tests.conftest import run

FILTER = [sys.executable, "-m", "docchecker_lint.toolbox", "filter"]
FUNCTIONS = [
    ("python", "Read the settings from a JSON file.", "def read_settings(path):\n    return json.load(open(path))"),
    ("java", "Closes the socket connection.", "public void closeConnection() { socket.close(); connected = false; }"),
    ("go", "Area returns the area of the circle.", "func (c Circle) Area() float64 { return math.Pi * c.r * c.r }"),
    ("ruby", "Sends the welcome email to a user.", "def send_welcome(user)\n  Mailer.welcome(user.email).deliver\nend"),
    ("php", "Deletes expired cache entries.", "function purgeExpired() { $this->cache->delete($this->expired()); }"),
    ("javascript", "Hides the dialog’s button.", "function hideButton(dialog) { dialog.button.hidden = true; }"),  # noqa: RUF001
]


def pairs(count):
    """Rows whose docs go round more slowly than their functions, so that some fit and most do not."""
    return [
        {"id": i, "language": FUNCTIONS[i % 6][0], "code": FUNCTIONS[i % 6][2], "docstring": FUNCTIONS[i // 6 % 6][1]}
        for i in range(count)
    ]


def as_bytes(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()


def save(path, rows):
    path.write_bytes(gzip.compress(as_bytes(rows)) if path.suffix == ".gz" else as_bytes(rows))
    return path


def load(path):
    data = path.read_bytes()
    return [json.loads(line) for line in (gzip.decompress(data) if path.suffix == ".gz" else data).splitlines()]


def in_a_process(*arguments, **options):
    return run(*FILTER, *arguments, **options)
