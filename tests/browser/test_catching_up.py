"""On a bad network a phone opens its own copy of the table, and then catches up."""

import pytest
from playwright.sync_api import expect

from snap.models import Game, Table
from snap.tables.settings import writes as tables
from snap.tables.share import writes as sharing
from tests.browser.checks import assert_accessible
from tests.browser.playing import button, press, reads, stop_the_clock, tap, until
from tests.browser.test_installed import kept, open_and_keep
from tests.scorer import winners

NEW_KEY = "N" * 22


@pytest.fixture
def page(new_phone, server, family):
    """A phone with a copy of the table at 1–0."""
    family.won("Alice")
    page = new_phone(base_url=server.local_url)
    open_and_keep(page, family.scorer)
    return page


def is_copy(page):
    return page.evaluate("'keptAt' in document.body.dataset")


def hold_pages(page, path):
    """Returns a list of the requests for a whole page there, which wait to be let through."""
    held = []

    def hold(route):
        for_a_person = route.request.method == "GET" and "hx-request" not in route.request.headers
        held.append(route) if for_a_person else route.continue_()

    page.context.route(f"**{path}", hold)
    return held


def test_the_copy_takes_winners_while_undo_and_finish_rest(page, family, server):
    page.goto("about:blank")
    family.won("Ben")
    stop_the_clock(page)
    with server.hanging():
        page.goto(family.scorer)
        reads(page, "1–0", "Catching up…")
        for name in ("Undo", "Finish"):
            expect(button(page, name)).to_be_disabled()
            button(page, name).click(force=True)
        page.clock.run_for(1000)
        tap(page, "Alice")
        reads(page, "2–0", "1 not saved yet")
        expect(page.locator("#alerts")).to_have_text("Catching up…")
        page.reload()
        reads(page, "2–0", "1 not saved yet")
    reads(page, "2–1")
    expect(page.locator("#alerts")).to_be_empty()
    expect(button(page, "Undo")).to_be_enabled()
    expect(button(page, "Finish")).to_be_enabled()
    assert winners(family.sheet) == ["Alice", "Ben", "Alice"]


def test_after_four_seconds_of_silence_it_plays_on_as_with_no_network(page, family, server):
    stop_the_clock(page)
    with server.hanging():
        page.reload()
        page.clock.run_for(3900)
        reads(page, "1–0", "Catching up…")
        page.clock.run_for(100)
        expect(page.locator("#alerts")).to_have_text("No connection. Keep tapping.")
        page.clock.resume()
        press(page, "Undo")
        reads(page, "0–0", "1 not saved yet")
    reads(page, "0–0")


def test_the_copy_opens_on_this_phones_latest_score_and_does_not_call_it_news(page, family, server):
    press(page, "Undo")
    reads(page, "0–0")
    stop_the_clock(page)
    with server.hanging():
        page.reload()
        reads(page, "0–0", "Catching up…")
        expect(page.locator("#taken-back")).to_be_hidden()
        expect(page.locator("#say")).to_be_empty()


def test_a_watchers_copy_says_so_too(new_phone, family, server):
    page = new_phone(base_url=server.local_url)
    open_and_keep(page, family.watch)
    stop_the_clock(page)
    with server.hanging():
        page.reload()
        expect(page.locator("#alerts")).to_have_text("Catching up…")
    expect(page.locator("#alerts")).to_be_empty()


def test_the_copy_gives_way_to_an_older_database_and_has_the_keep_card(page, family, server):
    page.goto("about:blank")
    Game.objects.all().delete()
    Table.objects.update(revision=1)
    with server.hanging():
        page.goto(family.scorer)
    reads(page, "0–0")
    tap(page, "Ben")
    press(page, "Finish")
    expect(page.get_by_role("region", name="Keep this table")).to_be_visible()


def test_what_follows_a_form_is_never_the_copy(page, family):
    page.goto(f"{family.scorer}games/{Game.objects.get().pk}/")
    held = hold_pages(page, family.scorer)
    page.get_by_role("button", name="Remove").click(no_wait_after=True)
    until(page, lambda: held)
    page.wait_for_timeout(500)
    held[0].continue_()
    reads(page, "0–0")
    assert not is_copy(page)


def test_a_copy_in_another_edition_is_reloaded_once_and_from_the_server(page, family, server):
    """Another language takes the same path as another version."""
    page.goto("about:blank")
    page.context.add_cookies([{"name": "django_language", "value": "es", "url": server.local_url}])
    page.add_init_script("ServiceWorker.prototype.postMessage = () => {}")
    held = hold_pages(page, family.scorer)
    page.goto(family.scorer, wait_until="commit")
    until(page, lambda: len(held) == 2)
    page.wait_for_timeout(500)
    held[1].continue_()
    expect(page.locator("html")).to_have_attribute("lang", "es")
    assert (is_copy(page), len(held)) == (False, 2)


@pytest.mark.parametrize(
    "end", [tables.delete, lambda table: sharing.reset_scorer_link(table, key=NEW_KEY)]
)
def test_a_dead_link_shows_as_soon_as_the_server_answers(page, family, server, end):
    link = family.scorer
    page.goto("about:blank")
    end(Table.objects.get())
    with server.hanging():
        page.goto(link)
        expect(page.locator("#tally")).to_have_text("1–0")
    expect(page.get_by_role("heading", name="This link doesn’t open a table")).to_be_visible()
    assert kept(page, link) is None


def test_a_tap_on_the_copy_of_a_reset_link_is_saved_under_the_new_one(page, family, server):
    link = family.scorer
    page.goto("about:blank")
    sharing.reset_scorer_link(Table.objects.get(), key=NEW_KEY)
    with server.hanging():
        page.goto(link)
        tap(page, "Ben")
    expect(page.locator("#alerts")).to_contain_text("Not saved: Ben won. This link has been reset")
    expect(page.locator("#say")).not_to_contain_text("Taken back")
    page.goto(f"/t/{NEW_KEY}/")
    until(page, lambda: Game.objects.count() == 2)


def test_a_dead_link_does_not_offer_to_take_games_back(page, family):
    stop_the_clock(page)
    tap(page, "Ben")
    tap(page, "Alice")
    reads(page, "2–1")
    expect(button(page, "Keep only the first")).to_be_visible()
    tables.delete(Table.objects.get())
    expect(page.locator("#alerts")).to_contain_text("This link has been reset")
    expect(button(page, "Keep only the first")).to_be_hidden()


def test_a_proxy_that_cannot_find_the_server_does_not_cost_the_copy(page, family):
    page.context.route(f"**{family.scorer}**", lambda route: route.fulfill(status=404))
    for _ in range(2):
        page.reload()
        expect(page.locator("#tally")).to_have_text("1–0")


def test_with_no_table_the_start_page_and_rules_open_and_start_waits_for_a_network(
    new_phone, server
):
    page = new_phone(base_url=server.local_url)
    open_and_keep(page, "/rules/snap/")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.context.set_offline(True)
    page.goto("/rules/snap/faq/")
    page.get_by_role("link", name="Keep score").first.click()
    nonce = page.locator("#plan [name=nonce]").input_value()
    for field, name in zip(page.get_by_role("textbox").all(), ["Mia", "Theo"], strict=False):
        field.fill(name)
    press(page, "Start")
    expect(page.get_by_role("alert")).to_contain_text("A new table needs a network")
    page.get_by_text("Already have a table?").click()
    assert_accessible(page)

    page.context.set_offline(False)
    with page.expect_request(lambda request: request.method == "POST") as sent:
        press(page, "Start")
    expect(button(page, "Theo won")).to_be_visible()
    assert nonce not in sent.value.post_data
    assert Table.objects.count() == 1
