"""The play page as a person uses it, and what poor Wi-Fi does to its requests."""

import time
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.servers import PATIENCE

TAPS = "**/t/*/tap/"
BOUNCE_SECONDS = 0.26

_last_pressed = {}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    with pressing(page, name):
        button(page, name).click()


@contextmanager
def pressing(page, name):
    """The same button twice in quick succession counts once, so a second press waits its turn."""
    until(page, lambda: time.monotonic() - _last_pressed.get((page, name), 0) > BOUNCE_SECONDS)
    yield
    _last_pressed[page, name] = time.monotonic()


def until(page, condition):
    """Wait for something on this side of the browser, while its routes go on being answered."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(20)


def tap(page, *names):
    for name in names:
        press(page, f"{name} won")


def reads(page, tally, sync="Saved"):
    if sync:
        expect(page.locator("#sync")).to_have_text(sync)
    expect(page.locator("#tally")).to_have_text(tally)


def middle(part, across=0.5):
    box = part.bounding_box()
    return box["x"] + box["width"] * across, box["y"] + box["height"] / 2


def stop_the_clock(page):
    """What lasts a moment then lasts until the test resumes the clock, however slow the machine."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + PATIENCE)


@contextmanager
def at_once(page):
    """No time passes on the page: a double tap is quick, and a brief message stays to be read."""
    stop_the_clock(page)
    yield
    page.clock.resume()


def come_to_rest(page):
    """End the movements that a press sets off. A style sheet's own animations go on."""
    page.evaluate(
        """() => document.getAnimations()
            .filter((each) => !(each instanceof CSSAnimation))
            .forEach((each) => each.finish())"""
    )


def record_texts(page, selector):
    """Returns a function that lists every text that has been shown there since."""
    texts = page.evaluate_handle(
        """selector => {
            const read = () => document.querySelector(selector).textContent;
            const texts = [];
            let shown = read();
            const options = { subtree: true, childList: true, characterData: true };
            new MutationObserver(() => read() === shown || texts.push((shown = read())))
                .observe(document.body, { ...options, attributes: true });
            return texts;
        }""",
        selector,
    )
    return texts.json_value


def wait_until_delivered(page):
    page.wait_for_function("() => !Object.keys(localStorage).some(n => /^squarescores:/.test(n))")


def forward(route):
    """Let the server answer a request, and keep the reply from the browser for now."""
    url = route.request.url.replace("snap.test", "127.0.0.1")
    return route.fetch(url=url, headers=route.request.all_headers())


def lose_request(route):
    route.abort()


def lose_reply(route):
    forward(route)
    route.abort()


def bad_gateway(route):
    route.fulfill(status=502, body="Bad gateway")


def hotel_login(route):
    route.fulfill(status=200, content_type="text/html", body="<p>Welcome to the hotel</p>")


def set_hidden(page, hidden):
    page.evaluate(
        """hidden => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )
