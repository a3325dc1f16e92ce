"""The https recipes in a real browser. nginx has two servers on PostgreSQL behind it."""

import http.client
import socket
import ssl
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import PHONE, launch
from tests.homes import HURRIED, Home
from tests.hosting.proxies import caddy, existing_caddy, nginx, traefik
from tests.server.clients import Client
from tests.servers import PATIENCE, free_port

pytestmark = pytest.mark.hosting


@pytest.fixture(params=[caddy, existing_caddy, traefik, nginx])
def site(request, tmp_path):
    proxy, port, plain_port = request.param, free_port(), free_port()
    url = f"https://snap.test:{port}"
    env, names = {"SQUARESCORES_URL": url} | HURRIED, "a"
    if proxy is nginx:
        env["DATABASE_URL"], names = request.getfixturevalue("postgres").new_database(), "ab"
    with ExitStack() as stack:
        servers = [stack.enter_context(Home(tmp_path / name).server(**env)) for name in names]
        ports = [server.port for server in servers]
        stack.enter_context(proxy(tmp_path / "proxy", port, plain_port, ports))
        yield SimpleNamespace(url=url, plain_port=plain_port, servers=servers)


@pytest.fixture
def new_phone(site):
    with sync_playwright() as playwright:
        browser = launch(playwright, "--ignore-certificate-errors")
        yield lambda: browser.new_context(base_url=site.url, **PHONE).new_page()
        browser.close()


def start(phone):
    phone.goto("/")
    phone.get_by_label("Player 1", exact=True).fill("Alice")
    phone.get_by_label("Player 2", exact=True).fill("Ben")
    phone.get_by_role("button", name="Start", exact=True).click()
    expect(phone.locator("#tally")).to_have_text("0–0")
    return phone.url


@pytest.mark.parametrize("site", [caddy, traefik, nginx], indirect=True)
def test_https_is_kept_to_and_the_client_cannot_choose_its_address(site, new_phone):
    moved = Client(site.plain_port, Host="snap.test").get("/count/").headers["Location"]
    # Caddy takes its own https port to be the usual one.
    assert moved in (f"{site.url}/count/", "https://snap.test/count/")
    phone = new_phone()
    link = start(phone)
    cookies = phone.context.cookies()
    assert {"csrftoken", "device", "tables"} <= {cookie["name"] for cookie in cookies}
    assert all(cookie["secure"] for cookie in cookies)
    assert phone.goto(link).headers["strict-transport-security"] == "max-age=31536000"
    other = new_phone()
    other.set_extra_http_headers({"X-Forwarded-For": "203.0.113.9"})
    assert other.goto("/echo/").text() == "https 127.0.0.1 0"


@pytest.mark.parametrize("site", [existing_caddy, traefik, nginx], indirect=True)
def test_phones_follow_each_other_live_while_one_server_is_left(site, new_phone):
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
    for server in site.servers[:-1]:
        server.stop()
    scorer.get_by_role("button", name="Ben won").tap()
    expect(watcher.locator("#tally")).to_have_text("1–1")


@pytest.mark.parametrize("site", [caddy], indirect=True)
def test_a_link_in_a_dashboards_tile_opens_its_page(site, new_phone):
    dashboard = new_phone()
    dashboard.goto("/static/snap/css/tile.css")
    # The permissions that Home Assistant gives a Webpage card.
    sandbox = "allow-forms allow-popups allow-same-origin allow-scripts"
    dashboard.set_content(f'<iframe src="/w/{"x" * 22}/" sandbox="{sandbox}">')
    with dashboard.context.expect_page() as opened:
        dashboard.frames[1].get_by_role("link", name="Go to your tables").click()
    expect(opened.value.get_by_role("button", name="Start", exact=True)).to_be_visible()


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
    site.servers[-1].start()
    expect(phone.locator("#sync")).to_have_text("Saved")
    expect(phone.locator("#tally")).to_have_text("0–1")
    logs = list(tmp_path.glob("*/*.log"))
    assert len(logs) == 2 * len(site.servers)
    assert [log for log in logs if link.split("/")[-2] in log.read_text()] == []


def test_nginx_does_not_wait_for_a_server_that_is_switched_off(new_home, tmp_path):
    port = free_port()
    with ExitStack() as stack:
        # With its queue full, a listener answers nothing at all, like a machine with no power.
        silent = stack.enter_context(socket.create_server(("127.0.0.1", 0), backlog=0))
        stack.enter_context(socket.create_connection(silent.getsockname()))
        upstreams = [silent.getsockname()[1], stack.enter_context(new_home.server()).port]
        stack.enter_context(nginx(tmp_path / "proxy", port, free_port(), upstreams))
        trusting = ssl.create_default_context(cafile=tmp_path / "proxy/fullchain.pem")
        trusting.check_hostname = False
        for _ in range(8):
            # Left to itself, nginx would wait for twice as long as this.
            phone = http.client.HTTPSConnection(
                "127.0.0.1", port, timeout=PATIENCE, context=trusting
            )
            phone.request("GET", "/healthz")
            assert phone.getresponse().status == 200
            phone.close()
