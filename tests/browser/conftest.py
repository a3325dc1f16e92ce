"""Chromium at phone size against the real server, which shares the tests' database."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from django.utils import timezone
from playwright.sync_api import expect, sync_playwright

from tests.clock import SharedClock
from tests.servers import PATIENCE, Server

# Playwright's sync API keeps an event loop running, which Django mistakes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
expect.set_options(timeout=PATIENCE * 1000)

CHROMIUM_FLAGS = [
    # `localhost` is a secure context, and would hide what phones lack on plain http.
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost,"
    " EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
]
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}


def launch(playwright, *flags):
    # The shell opens a page in a third of the whole browser's time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    installed = next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(executable_path=installed, args=[*CHROMIUM_FLAGS, *flags])


@pytest.fixture(scope="package")
def browser(django_db_setup):
    with sync_playwright() as playwright, launch(playwright) as browser:
        yield browser


@pytest.fixture(scope="package")
def shared_server(django_db_setup, tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    server = Server.on_test_database(folder, TEST_CLOCK=str(folder / "now"))
    server.program = (sys.executable, "-m", "tests.clock")
    with server:
        yield server


@pytest.fixture
def server(shared_server, transactional_db):
    """The running server. A test may stop it; the next one gets it back."""
    if not shared_server.running:
        shared_server.start()
    return shared_server


@pytest.fixture
def time_file(server):
    """While this file exists, it holds the server's time."""
    file = Path(server.env["TEST_CLOCK"])
    yield file
    file.unlink(missing_ok=True)


@pytest.fixture
def still_clock(time_file, monkeypatch):
    """The server's clock stands still, for taps that must come within seconds of each other."""
    return SharedClock(monkeypatch, timezone.now(), time_file)


@pytest.fixture
def new_phone(browser, server):
    """Opens a page in a browser of its own. A script error or a CSP breach fails the test."""
    contexts, errors = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_phone(path=None, **options):
        context = browser.new_context(**{"base_url": server.url, **PHONE, **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE * 1000)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", note_breach)
        page = context.new_page()
        if path:
            page.goto(path)
        return page

    yield open_phone
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def phone(new_phone):
    return new_phone()
