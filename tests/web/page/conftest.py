"""The page, in real Chromium. Each test runs against `make24 serve` and against the static site.

A test that meddles with requests to the server takes the mark `server_only`.
"""

import pytest
from file_host import FileHost
from needs import program
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    path = program("MAKE24_CHROMIUM", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


def pytest_generate_tests(metafunc):
    if "transport" in metafunc.fixturenames:
        transports = ["server", pytest.param("static", marks=pytest.mark.site)]
        is_server_only = metafunc.definition.get_closest_marker("server_only")
        metafunc.parametrize("transport", transports[:1] if is_server_only else transports)


@pytest.fixture(scope="session")
def static_address(site):
    with FileHost(site.parents[1]) as host:
        yield f"{host.address}school/maths%20club/"


@pytest.fixture
def address(transport, request):
    """Where the page is, with a closing slash. Go to "./?cards=1+2", and not to "/"."""
    if transport == "static":
        return request.getfixturevalue("static_address")
    return request.getfixturevalue("server") + "/"


@pytest.fixture
def page(browser, address):
    """It fails the test if the browser logs an error. Clear `page.errors` of any that is meant."""
    options = {"base_url": address, "locale": "en-GB", "permissions": ["clipboard-write"]}
    # Keeping the site offline takes time, and has tests of its own.
    with browser.new_context(**options, service_workers="block") as context:
        page = context.new_page()
        page.errors = []
        page.on("console", lambda note: note.type == "error" and page.errors.append(note.text))
        page.on("pageerror", lambda error: page.errors.append(error))
        yield page
        assert page.errors == []
