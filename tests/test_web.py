"""The page in headless Chromium, from the real server; and what it refuses."""

import io
import json
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from docchecker_lint import check_change
from docchecker_lint.web.app import create_app
from docchecker_lint.web.form import MAX_CODE_BYTES, MAX_REQUEST_BYTES
from tests.conftest import SOUND, STALE, run

SERVE = [sys.executable, "-m", "docchecker_lint.toolbox", "serve"]
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
FORM = {"language": "python", "code": STALE}


@pytest.fixture(scope="module")
def url():
    with subprocess.Popen([*SERVE, "--port=0", "--no-model"], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        pytest.skip("these tests need chromium on the PATH; .ci/install-browser installs it")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def page(browser, url):
    """Every test also shows that nothing is loaded from elsewhere, breaks the policy or throws."""
    problems = []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("request", lambda request: url in request.url or problems.append(request.url))
        page.on("console", lambda message: "Policy" in message.text and problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error))
        page.goto(url)
        yield page
    assert problems == []


@pytest.fixture
def client():
    return create_app(None, ["docs.example"]).test_client()


def submit(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Check").click()


def paste(page, code, earlier="", language="Python"):
    page.fill("#code", code)
    page.fill("#earlier", earlier)
    page.select_option("#language", label=language)
    submit(page)


def upload(page, field, name, data):
    page.set_input_files(f"[name={field}_file]", {"name": name, "mimeType": "text/plain", "buffer": data})


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def test_a_change_shows_the_stale_words_the_fix_and_the_json(page):
    paste(page, "\n" + STALE, SOUND)
    assert texts(page, ".verdict") == ["Inconsistent!"]
    assert texts(page, ".doc mark") == ["tax"]
    assert texts(page, ".doc .line:has(mark) .label") == ["7"]
    assert texts(page, ".diff .removed code") == ["        tax: The share to add on top."]
    assert texts(page, ".diff .added code") == ["        rate: The share to add on top."]
    assert texts(page, ".diff mark") == ["tax", "rate"]
    assert (page.input_value("#code"), page.input_value("#earlier")) == ("\n" + STALE, SOUND)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download JSON").click()
    expected = check_change(SOUND, STALE, "python", model=None).predictions()
    assert json.loads(Path(download.value.path()).read_text()) == expected


def test_the_example(page):
    page.get_by_role("link", name="example").click()
    submit(page)
    assert texts(page, ".verdict") == ["Inconsistent!", "Consistent!"]


def test_uploads_are_decoded_and_choose_the_language(page):
    before = "/**\r\n * Café.\r\n * @param tax The share.\r\n */\r\nint total(int tax) { return tax; }\r\n"
    upload(page, "earlier", "Shop.java", before.encode("utf-8-sig"))
    upload(page, "code", "Shop.JAVA", before.replace("tax)", "rate)").replace("tax;", "rate;").encode("utf-16"))
    submit(page)
    assert page.input_value("#language") == "java"
    assert "Café" in page.input_value("#code")
    assert texts(page, ".diff .added code") == [" * @param rate The share."]


def test_code_stays_text(page):
    markup = "</textarea></code>'><b id=made>{{ 7 * 7 }}</b><script>document.title=1</script>&amp;"
    code = STALE.replace("on top", f"{markup} \u202e")
    paste(page, code, SOUND)
    assert (page.locator("#made").count(), page.title()) == (0, "DocChecker")
    assert page.input_value("#code") == code
    assert f"{markup} \\u202e" in page.text_content(".diff .added")


def test_what_was_not_checked_says_so(page):
    same = "/** Gives one. */\nint one() { return 1; }\n"
    paste(page, same + "/** Adds. */\nint add(int a) { return a + ; }\nint two() { return 2; }", same, "Java")
    assert texts(page, ".verdict") == ["Not checked", "Unchanged", "Undocumented"]
    assert texts(page, ".skipped li") == ["add at line 4 does not parse"]
    paste(page, "total = 1", language="Go")
    assert "No function was found, so nothing was checked" in page.text_content("#result")


def test_a_large_upload_is_stopped_before_it_is_sent(page):
    upload(page, "code", "big.py", b"#" * (MAX_CODE_BYTES + 1))
    assert page.locator("[name=code_file]").evaluate("input => input.validationMessage") == "This is larger than 1 MiB."


def test_a_form_on_another_page_is_refused(page, url):
    page.goto("about:blank")
    page.set_content(f'<form method="post" action="{url}"><input name="code" value="a"><button>Check</button></form>')
    submit(page)
    assert "Posts from other sites are refused" in page.content()


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("127.0.0.1:8000", 200),
        ("[::1]:8000", 200),
        ("Docs.Example", 200),
        ("other.example:8000", 400),
        ("localhost.other.example", 400),
        ("[", 400),
    ],
)
@pytest.mark.parametrize("path", ["/", "/static/page.js"])
def test_only_known_host_names_are_served(client, path, host, status):
    with client.get(path, environ_overrides={"HTTP_HOST": host}) as response:
        assert response.status_code == status
        assert response.headers["Content-Security-Policy"].startswith("default-src 'none';")
        assert "unsafe" not in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Origin": "http://localhost"}, 200),
        ({"Origin": "http://localhost:9000"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-origin"}, 200),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_only_the_pages_own_posts_are_taken(client, headers, status):
    assert client.post("/", data=FORM, headers=headers).status_code == status


@pytest.mark.parametrize(
    ("data", "language", "status", "message"),
    [
        (b"#" * (MAX_CODE_BYTES + 1), "python", 422, "the code is larger than 1 MiB"),
        (b"#" * (MAX_REQUEST_BYTES + 1), "python", 413, "1 MiB at most"),
        (b"\x7fELF\0", "c", 422, "the code holds NUL bytes"),
        (b" \n", "python", 422, "there is no code"),
        (b"a", "cobol", 422, "unknown language"),
        (b"/** Caf\xe9. */\nint one() { return 1; }", "c", 200, "Caf\ufffd"),
    ],
    ids=["large", "huge", "binary", "empty", "language", "latin-1"],
)
def test_odd_uploads_get_a_clear_answer(client, data, language, status, message):
    response = client.post("/", data={"language": language, "code_file": (io.BytesIO(data), "upload")})
    assert response.status_code == status
    assert message in response.text


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run(*SERVE, f"--port={taken.getsockname()[1]}")
    assert done.returncode == 2
    assert "choose another --port" in done.stderr
