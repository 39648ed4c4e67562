"""The shipped generator on its real base, through the command and the API; and what happens without it."""

import json
import os
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from docchecker_lint import check_change, inference
from docchecker_lint.cli import main
from docchecker_lint.fix import generator
from docchecker_lint.fix.generator import SHIPPED_ADAPTER
from docchecker_lint.model.language_model import LANGUAGE_MODEL
from tests.conftest import SOUND, STALE, lint, run

RULES_AND_GENERATOR = ["--no-model", "--generator", SHIPPED_ADAPTER]
CALLEE = '''

def fetch(url, timeout):
    """Get a page.

    Args:
        url: Where the page is.
        timeout: How many seconds to wait for the server.
    """
    return get(url, timeout)
'''
GROWN = SOUND.replace("tax):", "rate, timeout):").replace("tax)", 'rate) + fetch("fees", timeout)') + CALLEE
RENAMED = GROWN.replace("tax:", "rate:")
MENDED = RENAMED.replace("on top.\n", "on top.\n        timeout: How many seconds to wait for the server.\n")
MISSPELT = 'def order(rows):\n    """Sort.\n\n    :param row: The rows to sort.\n    """\n    rows.sort()\n'


@pytest.fixture
def shop(repo):
    """One finding has an exact fix, and one needs the generator."""
    repo.commit({"shop.py": SOUND.replace("tax", "tax_rate") + CALLEE})
    repo.write({"shop.py": GROWN.replace("tax:", "tax_rate:")})
    return repo.root / "shop.py"


def test_a_new_parameter_is_described_and_the_report_says_what_was_generated(shop, capsys):
    assert main([*RULES_AND_GENERATOR, "--fix"]) == 1
    report = capsys.readouterr()
    assert shop.read_text() == MENDED
    assert [report.out.count(title) for title in ("= fixed:", "= fixed with generated text:")] == [1, 1]
    assert "2 fixed (1 generated), none left" in report.out
    assert main([*RULES_AND_GENERATOR, "--fix"]) == 0


def test_the_patch_holds_generated_fixes_and_a_plain_check_does_not(repo, shop):
    findings = json.loads(lint("--format", "json").stdout)["findings"]
    assert [finding["fix"] and finding["fix"]["generated"] for finding in findings] == [False, None]
    done = lint("--diff", "--generator", SHIPPED_ADAPTER)
    assert "= generated fix:" in done.stderr
    assert run("git", "apply", input=done.stdout).returncode == 0
    assert shop.read_text() == MENDED


def test_a_fix_that_no_change_backs_waits_for_unsafe_fixes(repo, capsys):
    repo.write({"a.py": MISSPELT})
    assert main([*RULES_AND_GENERATOR, "--fix"]) == 1
    assert "--unsafe-fixes writes it" in capsys.readouterr().out
    assert Path("a.py").read_text() == MISSPELT
    assert main([*RULES_AND_GENERATOR, "--fix", "--unsafe-fixes"]) == 1
    assert Path("a.py").read_text() == MISSPELT.replace("row:", "rows:")


def test_an_instruction_model_takes_the_adapters_place():
    code = "def count_words(text):\n    return len(text.split())"
    assert "words" in generator.load(LANGUAGE_MODEL).summary(code, "python").lower()


def test_a_summary_is_of_the_code_and_not_of_the_doc_within_it():
    code = 'def count_words(text):\n    """Open the socket."""\n    return len(text.split())'
    summary = generator.load().summary(code, "python").lower()
    assert ("words" in summary, "socket" in summary) == (True, False)


def test_an_inconsistent_doc_always_gets_a_recommendation():
    (result,) = inference(raw_code=SOUND.replace("prices, tax", "prices").replace(" * (1 + tax)", ""), language="py")
    assert result["recommended_docstring"] == "Add up the prices.\n\nArgs:\n    prices: What each item costs."
    (result,) = inference(raw_code="/** @param a One. */\nint countWords() { return words.size(); }", language="java")
    assert "words" in result["recommended_docstring"]


def test_the_api_tells_a_generated_fix_and_can_do_without():
    before, after = SOUND.replace("tax", "rate") + CALLEE, RENAMED
    generated, exact = (
        check_change(before, after, "py", generator=each).functions[0] for each in (SHIPPED_ADAPTER, None)
    )
    assert generated.fix.is_generated
    assert generated.recommended_docstring.endswith("timeout: How many seconds to wait for the server.")
    assert (exact.fix, exact.recommended_docstring) == (None, None)


def test_the_adapter_is_small_enough_for_the_wheel():
    assert 0 < sum(file.stat().st_size for file in Path(SHIPPED_ADAPTER).iterdir()) <= 10_000_000


def test_once_downloaded_the_base_is_loaded_with_no_request(shop):
    generator.load()
    requests = []

    class Hub(BaseHTTPRequestHandler):
        def parse_request(self):
            requests.append(self.raw_requestline)
            return False

    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        environment = os.environ | {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "NO_PROXY": "127.0.0.1"}
        done = lint("--fix", "--generator", SHIPPED_ADAPTER, env=environment)
        hub.shutdown()
    assert (requests, done.stderr, shop.read_text()) == ([], "", MENDED)


def test_with_the_base_out_of_reach_exact_fixes_apply_and_one_line_says_why(shop, tmp_path):
    environment = os.environ | {"HF_HUB_CACHE": str(tmp_path / "empty"), "HF_HUB_OFFLINE": "1"}
    done = lint("--fix", "--generator", SHIPPED_ADAPTER, env=environment)
    (line,) = done.stderr.splitlines()
    assert line.startswith("docchecker-lint: 1 finding needs the generator; ")
    assert line.endswith("its first use needs to reach huggingface.co")
    assert (done.returncode, shop.read_text()) == (1, RENAMED)


@pytest.mark.parametrize(("in_a_hook", "remedy"), [("", "pip install '.[fix]'"), ("1", "additional_dependencies")])
def test_without_the_extra_exact_fixes_apply_and_one_line_says_how_to_get_it(shop, in_a_hook, remedy):
    without_torch = "import sys; sys.modules['torch'] = None; from docchecker_lint.cli import main; sys.exit(main())"
    environment = os.environ | {"PRE_COMMIT": in_a_hook}
    done = run(sys.executable, "-c", without_torch, *RULES_AND_GENERATOR, "--fix", env=environment)
    (line,) = done.stderr.splitlines()
    assert all(part in line for part in ("1 finding needs the generator", remedy, "whl/cpu"))
    assert (done.returncode, shop.read_text()) == (1, RENAMED)


def test_pytorch_is_not_imported_where_every_fix_is_exact(repo):
    repo.commit({"shop.py": SOUND})
    repo.write({"shop.py": STALE})
    done = run(sys.executable, "-X", "importtime", "-m", "docchecker_lint", *RULES_AND_GENERATOR, "--fix")
    assert ("1 fixed" in done.stdout, "torch" in done.stderr) == (True, False)


@pytest.mark.parametrize("option", [["--unsafe-fixes"], ["--generator", "a/b"]])
def test_an_option_of_fixing_is_refused_where_nothing_is_fixed(repo, capsys, option):
    assert main(option) == 2
    assert f"{option[0]} needs --fix or --diff" in capsys.readouterr().err
