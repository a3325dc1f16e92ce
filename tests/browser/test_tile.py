"""A watch link in a 300×200 frame on another site, which is given no cookies and no storage."""

import pytest
from playwright.sync_api import expect

from snap.changes import change
from tests.family import Family
from tests.scorer import let_pass

NAMES = ["Alice", "Ben", "Christopher", *(f"Cousin {letter}" for letter in "DEFGHIJKL")]
# The permissions that Home Assistant gives a Webpage card.
SANDBOX = "allow-forms allow-popups allow-same-origin allow-scripts"
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""
OUT_OF_SIGHT = """selector => [...document.querySelectorAll(selector)].filter((part) => {
    const { top, right, bottom, left } = part.getBoundingClientRect();
    return Math.min(top, left) < 0 || right > innerWidth || bottom > innerHeight;
}).map((part) => part.outerHTML)"""


@pytest.fixture
def open_tile(new_phone, server):
    def open_tile(path, **options):
        dashboard = new_phone(is_mobile=False, **options)
        dashboard.add_init_script(NO_STORAGE)
        # A real page on loopback, as a browser lets no other kind frame a local address.
        dashboard.goto(f"{server.local_url}/static/snap/css/tile.css")
        frame = f'<iframe src="{server.url}{path}" width=300 height=200 sandbox="{SANDBOX}">'
        dashboard.set_content(frame)
        return dashboard.frames[1]

    return open_tile


def assert_in_sight(tile, selector):
    expect(tile.locator(selector).first).to_be_visible()
    assert tile.evaluate(OUT_OF_SIGHT, selector) == []
    assert tile.evaluate("document.documentElement.scrollHeight <= innerHeight")


@pytest.mark.parametrize("players", [2, 3, 12])
def test_it_shows_last_time_and_then_follows_the_score(open_tile, players):
    family = Family(*NAMES[:players])
    family.won("Ben")
    let_pass(days=3)
    tile = open_tile(family.watch)
    expect(tile.locator("#verdict-of-session")).to_contain_text("Ben")
    assert_in_sight(tile, "#result h2, #result .wins, #result .hint")
    with change(family.table):
        family.sit(*NAMES[:players])
        family.won("Alice")
    expect(tile.locator("#lead")).to_have_text("Alice leads.")
    assert_in_sight(tile, ".card .wins, .card .name, #lead")
    assert tile.page.context.cookies() == []


def test_a_dead_link_says_so_and_its_button_opens_outside_the_tile(open_tile):
    tile = open_tile(f"/w/{'x' * 22}/")
    assert_in_sight(tile, "h1, .button")
    with tile.page.context.expect_page() as opened:
        tile.get_by_role("link", name="Go to your tables").click()
    expect(opened.value.get_by_role("button", name="Start")).to_be_visible()
