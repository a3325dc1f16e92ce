"""A phone that has been to a table opens it again on a bad network, in Chromium, at localhost."""

import asyncio
from contextlib import nullcontext
from statistics import median

from playwright.sync_api import Page, expect, sync_playwright

from bench.phones import Phone, serving
from bench.relay import SlowRelay
from bench.report import report
from tests.browser.conftest import PHONE, launch
from tests.servers import Server

GAMES, VISITS = 30, 9
# Seconds from asking for the page until the script has shown the board, and until it caught up.
WATCH = """
navigator.serviceWorker?.addEventListener("message", () => (window.kept = true));
const after = (event, test) => new Promise((resolve) => {
    const note = () => setTimeout(() => resolve(performance.now() / 1000));
    document.addEventListener(event, () => test() && requestAnimationFrame(note));
});
window.ready = after("snap:status", () => "scripted" in document.documentElement.dataset);
window.caughtUp = after("snap:received", () => true);
"""


async def run() -> None:
    with serving() as server:
        phone = await Phone(server.port).connect()
        for _ in range(GAMES):
            await phone.tap()
        relay = SlowRelay(server.port, latency=0.4, bytes_a_second=50_000)
        async with await relay.listen() as listener:
            url = f"http://localhost:{listener.sockets[0].getsockname()[1]}{phone.link}"
            await asyncio.to_thread(_measure, server, url)


def _measure(server: Server, url: str) -> None:
    with (
        sync_playwright() as playwright,
        launch(playwright) as browser,
        browser.new_page(**PHONE) as page,
    ):
        page.add_init_script(WATCH)
        page.goto(url)
        page.wait_for_function("() => window.kept", timeout=120_000)
        slow = [_visit(page, url) for _ in range(VISITS)]
        hanging = [_visit(page, url, hanging=server) for _ in range(VISITS)]
        print("A return visit, with the service worker stopped beforehand")
        for link, visits in (("the slow link", slow), ("a network that hangs", hanging)):
            ready = median(ready for ready, _ in visits)
            report(f"Board ready for a winner's tap, on {link}", ready, "s", at_most=0.4)
        report("Caught up, on the slow link", median(done for _, done in slow), "s", at_most=4)
        page.reload()
        expect(page.locator("#sync")).to_have_text("Saved")
        wins = sum(map(int, page.locator("#tally").inner_text().split("–")))
        if wins != GAMES + 2 * VISITS:
            raise RuntimeError(f"{GAMES + 2 * VISITS} games were tapped, but {wins} count.")


def _visit(page: Page, url: str, hanging: Server | None = None) -> tuple[float, float]:
    """Open the table and tap a winner. Returns when the board was ready, and when it caught up."""
    page.goto("about:blank")
    page.wait_for_timeout(2000)  # For the worker to finish what the last visit began.
    devtools = page.context.new_cdp_session(page)
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")
    devtools.detach()
    with hanging.hanging() if hanging else nullcontext():
        page.goto(url, wait_until="commit")
        ready = page.evaluate("ready")
        page.get_by_role("button", name="Ben won").click()
    caught_up = page.evaluate("caughtUp")
    # The first tap is asked about, as the games before it were another phone's, and just now.
    page.locator("#another, #sync:not(.waiting)").click()
    expect(page.locator("#sync")).to_have_text("Saved")
    return ready, caught_up
