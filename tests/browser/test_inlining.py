"""A first visit paints from the page alone, and a phone that has been there pays nothing for it."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import button, reads, tap
from tests.browser.slow_link import first_visit

BLOCKING = 'link[rel=stylesheet]:not([media=print]), script[src]:not([defer], [type="module"])'
BLOCKING += ", script[src][blocking]"
INLINED = re.compile(r"<(style|script) data-file=.*?</\1>", re.DOTALL)
PAPER = "rgb(250, 246, 236)"


def assert_paints_from_itself(page, response):
    waited_for = """([html, css]) => [...new DOMParser().parseFromString(html, "text/html")
        .querySelectorAll(css)].map((file) => file.outerHTML)"""
    assert page.evaluate(waited_for, [response.text(), BLOCKING]) == []
    expect(page.locator("body")).to_have_css("background-color", PAPER)
    assert "unsafe" not in response.headers["content-security-policy"]


def assert_nothing_inlined(response):
    assert response.ok
    assert not INLINED.search(response.text())
    assert "sha256" not in response.headers["content-security-policy"]
    assert "build=" not in response.all_headers().get("set-cookie", "")


@pytest.mark.parametrize(
    "path", ["/", "/de/rules/snap/", "/rules/snap/faq/", "/rules/snap/show-me/"]
)
def test_a_public_page_carries_its_styles_in_under_8_kb(phone, path):
    response = phone.goto(path)
    assert_paints_from_itself(phone, response)
    whole, bare = response.text(), INLINED.sub("", response.text())
    gain = len(gzip.compress(whole.encode())) - len(gzip.compress(bare.encode()))
    assert gain + len(response.headers["content-security-policy"]) <= 8_000


def test_the_rules_set_no_cookie_and_keep_their_styles_when_revalidated(phone, server):
    first = phone.goto("/rules/snap/")
    unchanged = {"If-None-Match": first.headers["etag"], "Host": server.url.removeprefix("http://")}
    again = phone.request.get(server.local_url + "/rules/snap/", headers=unchanged)
    assert again.status == 304
    assert again.headers["content-security-policy"] == first.headers["content-security-policy"]
    assert phone.context.cookies() == []


def test_a_shared_link_paints_from_itself(new_phone, family):
    for path in (family.scorer, family.watch, family.scorer + "rules/"):
        page = new_phone()
        assert_paints_from_itself(page, page.goto(path))


def test_so_does_a_table_begun_on_the_start_page_and_the_double_tap_is_guarded(phone):
    phone.goto("/")
    phone.add_init_script(
        """new MutationObserver(() => {
            if (document.body) window.guarded ??= !!document.querySelector(".shield");
        }).observe(document, { childList: true, subtree: true })"""
    )
    with phone.expect_navigation() as navigation:
        button(phone, "Start").click()
    assert_paints_from_itself(phone, navigation.value)
    assert phone.evaluate("window.guarded")


def test_a_phone_that_has_been_there_gets_only_the_page(phone, family):
    first_visit(phone, family.scorer)
    with phone.expect_response("**/tap/") as reply:
        tap(phone, "Alice")
    assert_nothing_inlined(reply.value)
    reads(phone, "1–0")
    assert_nothing_inlined(phone.goto(family.scorer))
    fetched = """() => performance.getEntriesByType("resource")
        .filter((file) => file.transferSize && /\\.(css|js)$/.test(file.name)).map((x) => x.name)"""
    assert phone.evaluate(fetched) == []
    for path in ("history/", "rules/"):
        assert_nothing_inlined(phone.goto(family.scorer + path))


def test_after_an_upgrade_a_refresh_stays_light_and_the_next_page_paints_from_itself(
    phone, family, server
):
    phone.goto(family.scorer)
    phone.context.add_cookies([{"name": "build", "value": "0123456789ab", "url": server.url}])
    with phone.expect_response(f"**{family.scorer}") as refresh:
        phone.evaluate("document.dispatchEvent(new Event('snap:stale'))")
    assert_nothing_inlined(refresh.value)
    assert_paints_from_itself(phone, phone.reload())
    assert_nothing_inlined(phone.reload())
