"""The page, in real Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("MAKE24_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if path is None:
        stop = pytest.fail if os.environ.get("MAKE24_EXPECT") else pytest.skip
        stop("no Chromium on PATH or in MAKE24_CHROMIUM, so the page is not tested")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def address(server):
    """Where the page is, with a closing slash. Go to "./?cards=1+2", and not to "/"."""
    return f"{server}/"


@pytest.fixture
def page(browser, address):
    """It fails the test if the browser logs an error. Clear `page.errors` of any that is meant."""
    options = {"base_url": address, "locale": "en-GB", "permissions": ["clipboard-write"]}
    with browser.new_context(**options) as context:
        page = context.new_page()
        page.errors = []
        page.on("console", lambda note: note.type == "error" and page.errors.append(note.text))
        page.on("pageerror", lambda error: page.errors.append(error))
        yield page
        assert page.errors == []
