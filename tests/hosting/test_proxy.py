"""Two servers on one PostgreSQL, behind nginx with https, in a real browser."""

import shutil
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import CHROMIUM_FLAGS, PHONE
from tests.homes import HURRIED, Home
from tests.hosting.nginx import nginx
from tests.server.clients import Client
from tests.servers import free_port

pytestmark = pytest.mark.hosting
expect.set_options(timeout=15_000)


@pytest.fixture
def site(postgres, tmp_path):
    port, plain_port = free_port(), free_port()
    url = f"https://snap.test:{port}"
    env = {"DATABASE_URL": postgres.new_database(), "SQUARESCORES_URL": url} | HURRIED
    with ExitStack() as stack:
        servers = [stack.enter_context(Home(tmp_path / name).server(**env)) for name in "ab"]
        stack.enter_context(nginx(tmp_path / "nginx", port, plain_port, servers))
        yield SimpleNamespace(url=url, plain_port=plain_port, servers=servers)


@pytest.fixture
def new_phone(site):
    with sync_playwright() as playwright:
        flags = [*CHROMIUM_FLAGS, "--ignore-certificate-errors"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        yield lambda: browser.new_context(base_url=site.url, **PHONE).new_page()
        browser.close()


def start(phone):
    phone.goto("/")
    phone.get_by_label("Player 1", exact=True).fill("Alice")
    phone.get_by_label("Player 2", exact=True).fill("Ben")
    phone.get_by_role("button", name="Start", exact=True).click()
    expect(phone.locator("#tally")).to_have_text("0–0")
    return phone.url


def test_https_is_kept_to_and_the_client_cannot_choose_its_address(site, new_phone):
    assert Client(site.plain_port).get("/count/").headers["Location"] == f"{site.url}/count/"
    phone = new_phone()
    link = start(phone)
    cookies = phone.context.cookies()
    assert {"csrftoken", "device", "tables"} <= {cookie["name"] for cookie in cookies}
    assert all(cookie["secure"] for cookie in cookies)
    assert phone.goto(link).headers["strict-transport-security"] == "max-age=31536000"
    other = new_phone()
    other.set_extra_http_headers({"X-Forwarded-For": "203.0.113.9"})
    assert other.goto("/echo/").text() == "https 127.0.0.1 0"


def test_phones_follow_each_other_live_while_a_server_goes_away(site, new_phone):
    scorer, watcher = new_phone(), new_phone()
    link = start(scorer)
    scorer.get_by_role("link", name="Share").click()
    watch_link = scorer.get_by_label("Watch link", exact=True).input_value()
    assert watch_link.startswith(f"{site.url}/w/")
    watcher.goto(watch_link)
    scorer.goto(link)
    # A stream of its own, because the page would cover for a buffered one by polling.
    watcher.evaluate(
        """() => new Promise((heard) => {
            window.revisions = new Set();
            new EventSource("events").onmessage = ({ data }) => heard(revisions.add(data).size);
        })"""
    )
    scorer.get_by_role("button", name="Alice won").tap()
    expect(watcher.locator("#tally")).to_have_text("1–0")
    watcher.wait_for_function("() => revisions.size == 2")
    site.servers[0].stop()
    scorer.get_by_role("button", name="Ben won").tap()
    expect(watcher.locator("#tally")).to_have_text("1–1")


def test_the_table_opens_with_every_server_down_and_no_log_holds_its_link(
    site, new_phone, tmp_path
):
    phone = new_phone()
    link = start(phone)
    phone.evaluate(
        """async () => {
            const { active } = await navigator.serviceWorker.ready;
            active.postMessage(location.pathname);
            await new Promise((kept) => (navigator.serviceWorker.onmessage = kept));
        }"""
    )
    for server in site.servers:
        server.stop()
    phone.reload()
    phone.get_by_role("button", name="Ben won").tap()
    expect(phone.locator("#sync")).to_have_text("1 not saved yet")
    site.servers[1].start()
    expect(phone.locator("#sync")).to_have_text("Saved", timeout=30_000)
    expect(phone.locator("#tally")).to_have_text("0–1")
    logs = list(tmp_path.glob("*/*.log"))
    assert len(logs) == 4
    assert [log for log in logs if link.split("/")[-2] in log.read_text()] == []
