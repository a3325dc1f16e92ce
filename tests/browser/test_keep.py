"""`Keep this table` and `Send link`."""

import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from snap.tables.share.writes import reset_watch_link
from tests.browser.checks import assert_accessible
from tests.browser.playing import at_once, button, press, reads, tap, until
from tests.browser.test_count import wait_for_the_count
from tests.family import Family

SHARE_SHEET = "navigator.share = async (sent) => (window.sent ??= []).push(sent)"


def card(page):
    return page.get_by_role("region", name="Keep this table")


def test_the_card_comes_with_an_ending_until_it_is_dismissed(phone, family):
    asked = []
    phone.on("request", lambda request: request.url.endswith("/keep/") and asked.append(request))
    family.sit("Alice", "Ben", target=2)
    phone.goto(family.scorer)
    tap(phone, "Alice")
    reads(phone, "1–0")
    assert asked == []
    tap(phone, "Alice")
    expect(card(phone)).to_be_visible()
    press(phone, "Rematch")
    expect(card(phone)).to_be_hidden()
    tap(phone, "Ben", "Ben")
    with phone.expect_response("**/keep/"):
        press(phone, "Dismiss")
    expect(card(phone)).to_be_hidden()
    # Safari clears what scripts have stored.
    phone.evaluate("localStorage.clear()")
    assert "keep-table" not in phone.reload().text()
    assert [request.method for request in asked] == ["GET", "POST"]


@pytest.mark.parametrize(("locale", "players"), [("en", 4), ("es", 3), ("fr", 2), ("de", 6)])
def test_its_buttons_are_above_the_tabs_on_a_small_phone(new_phone, locale, players):
    names = ["Mum", "Ella", "Theo", "Grandad", "Konstantinova", "Bartholomew"][:players]
    family = Family(*names)
    family.sit(*names, target=1)
    family.won("Mum")
    page = new_phone(family.scorer, locale=locale)
    expect(page.locator(".keep")).to_be_visible()
    buttons, tabs = (page.locator(part).bounding_box() for part in (".keep-actions", ".tabs"))
    assert buttons["y"] + buttons["height"] <= tabs["y"]


@pytest.mark.parametrize("locale", ["en", "de"])
def test_its_buttons_are_above_the_tabs_when_a_team_wins_on_stars(new_phone, locale):
    names = ("Mum", "Theo", "Ella", "Dad")
    family = Family(*names)
    mum, theo, ella, dad = (family[name].pk for name in names)
    family.sit(*names, target=2, teams=((mum, theo), (ella, dad)), head_starts=((theo, 1),))
    family.won(("Mum", "Theo"))
    page = new_phone(family.scorer, locale=locale)
    expect(page.locator(".keep")).to_be_visible()
    buttons, tabs = (page.locator(part).bounding_box() for part in (".keep-actions", ".tabs"))
    assert buttons["y"] + buttons["height"] <= tabs["y"]


def test_what_comes_after_the_page_arrives_when_the_network_returns(phone, ended):
    later = re.compile(r"/(keep|picture|count-panel)\.\w+\.js")
    lost = []
    phone.clock.install()
    phone.route(later, lambda route: (route.abort(), lost.append(route)))
    phone.goto(ended.scorer)
    until(phone, lambda: len(lost) >= 3)
    expect(button(phone, "Send picture")).to_be_hidden()
    phone.unroute(later)
    phone.clock.run_for(3000)
    expect(button(phone, "Send picture")).to_be_visible()
    expect(card(phone)).to_be_visible()
    press(phone, "Rematch")
    wait_for_the_count(phone)


def test_a_dismissal_with_no_network_is_sent_on_that_tables_next_visit(phone, ended):
    other = Family("Cara", "Dan")
    other.sit("Cara", "Dan", target=1)
    other.won("Dan")
    phone.goto(ended.scorer)
    expect(card(phone)).to_be_visible()
    phone.route("**/keep/", lambda route: route.abort())
    button(phone, "Dismiss").press("Enter")
    expect(card(phone)).to_be_hidden()
    expect(phone.locator("#board")).to_be_focused()
    phone.goto("about:blank")
    phone.unroute("**/keep/")
    phone.goto(other.scorer)
    expect(card(phone)).to_be_visible()
    with phone.expect_response("**/keep/") as reply:
        phone.goto(ended.scorer)
    assert reply.value.request.method == "POST"
    assert "keep-table" not in phone.reload().text()


def test_an_ending_with_no_network_gets_the_card_when_it_is_back(phone, family):
    family.sit("Alice", "Ben", target=1)
    with phone.expect_response(re.compile(r"/keep\.\w+\.js")) as script:
        phone.goto(family.scorer)
    script.value.finished()
    phone.context.set_offline(True)
    tap(phone, "Ben")
    reads(phone, "0–1", "1 not saved yet")
    phone.context.set_offline(False)
    expect(card(phone)).to_be_visible()


def test_on_plain_http_the_link_goes_by_message_or_copy(new_phone, ended, server):
    page = new_phone(ended.scorer, viewport={"width": 320, "height": 568})
    press(page, "Send link")
    for way in ("Message", "Email"):
        address = unquote(page.get_by_role("link", name=way).get_attribute("href"))
        assert "body=The scorer link" in address
        assert address.endswith(f" {server.url}{ended.scorer}")
    with at_once(page):
        press(page, "Copy")
        expect(page.locator("#copied")).to_have_text("Copied")
    assert_accessible(page)
    pad = page.evaluate_handle("document.body.appendChild(document.createElement('textarea'))")
    pad.press("Control+V")
    assert pad.input_value() == server.url + ended.scorer


@pytest.mark.parametrize(
    ("browser_name", "steps"),
    [("iPhone", "On an iPhone"), ("Macintosh", "or iPad"), ("Android 10", "On Android")],
)
def test_the_steps_to_the_home_screen_are_this_phones(new_phone, ended, browser_name, steps):
    page = new_phone(user_agent=f"Mozilla/5.0 ({browser_name})")
    page.add_init_script("Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })")
    page.goto(ended.scorer)
    press(page, "Add to home screen")
    expect(page.locator("#home-screen p:visible")).to_contain_text(steps)


def test_the_share_sheet_is_told_which_link_it_has(phone, ended, server):
    phone.add_init_script(SHARE_SHEET)
    phone.goto(ended.scorer)
    press(phone, "Send link")
    sent = phone.evaluate("sent")
    phone.goto(ended.scorer + "share/")
    for way, says in (("Watch", "They can look"), ("Score too", "They can change")):
        phone.get_by_role("link", name=way).click()
        expect(button(phone, "Send link")).to_have_accessible_description(re.compile(says))
        phone.wait_for_load_state()
        button(phone, "Send link").click()
        sent += phone.evaluate("sent")
    assert [(one["text"].split()[1], one["url"].removeprefix(server.url)) for one in sent] == [
        ("scorer", ended.scorer),
        ("watch", ended.watch),
        ("scorer", ended.scorer),
    ]
    expect(phone.get_by_role("link", name="Message")).to_have_count(0)


def test_shares_ways_to_send_stay_open_while_the_table_changes(phone, family):
    phone.goto(family.scorer + "share/")
    button(phone, "Send link").first.click()
    reset_watch_link(family.table)
    family.table.refresh_from_db()
    watch = f"/w/{family.table.watch_key}/"
    expect(phone.get_by_label("Watch link")).to_have_value(re.compile(watch))
    message = phone.get_by_role("link", name="Message")
    assert unquote(message.get_attribute("href")).endswith(watch)
    assert_accessible(phone)


def test_it_is_dismissed_while_the_page_knows_that_it_has_no_network(phone, ended):
    phone.goto(ended.scorer)
    dismiss = phone.get_by_role("button", name="Dismiss")
    expect(dismiss).to_be_visible()
    phone.context.set_offline(True)
    expect(phone.locator("#alerts")).to_contain_text("No connection")
    dismiss.click()
    expect(dismiss).to_be_hidden()
