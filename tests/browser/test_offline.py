from datetime import timedelta

import pytest
from django.conf import settings
from django.utils import timezone
from playwright.sync_api import expect

from snap.models import Player, Table
from snap.tables.share import writes as sharing
from tests.browser import playing
from tests.browser.playing import TAPS, button, press, reads, record_texts, set_hidden, tap
from tests.scorer import let_pass, winners


def alerts(page):
    return page.locator("#alerts")


def two_offline_tabs(phone, family):
    tabs = [phone, phone.context.new_page()]
    for tab in tabs:
        tab.goto(family.scorer)
    phone.context.set_offline(True)
    return tabs


def tallies_while_saving(tabs, tally):
    """Go back online, and list what each tab's tally changed to until it read as saved."""
    tallies = [record_texts(tab, "#tally") for tab in tabs]
    tabs[0].context.set_offline(False)
    for tab in tabs:
        reads(tab, tally)
    return [seen() for seen in tallies]


def test_taps_with_no_network_never_look_saved_and_arrive_in_order(phone, family):
    phone.goto(family.scorer)
    tallies = record_texts(phone, "#tally")
    phone.context.set_offline(True)
    tap(phone, "Alice", "Ben", "Ben")
    press(phone, "Undo")
    tap(phone, "Alice")
    reads(phone, "2–1", "5 not saved yet")
    expect(phone.locator("#match tbody th")).to_have_text(["3 waiting", "2 waiting", "1 waiting"])
    expect(alerts(phone)).to_contain_text("Keep this page open and play on")
    assert family.tally == "0–0"

    phone.context.set_offline(False)
    reads(phone, "2–1")
    expect(alerts(phone)).to_be_empty()
    assert winners(family.sheet) == ["Alice", "Ben", "Alice"]
    assert tallies() == ["1–0", "1–1", "1–2", "1–1", "2–1"]


def test_no_network_is_one_line_above_the_match_table(new_phone, family, server):
    family.won("Alice")
    phone = new_phone(f"http://localhost:{server.port}{family.scorer}")
    phone.wait_for_function("() => navigator.serviceWorker.controller")
    phone.context.set_offline(True)
    tap(phone, "Ben")
    expect(alerts(phone)).to_have_text("No connection. Keep tapping.")
    line = alerts(phone).bounding_box()
    assert line["y"] + line["height"] <= phone.locator("#match").bounding_box()["y"]
    with playing.at_once(phone):
        phone.get_by_role("link", name="This session").click()
        expect(alerts(phone)).to_have_text("That needs a connection, and there is none just now.")


def test_the_tally_moves_before_the_server_answers(phone, family):
    phone.goto(family.scorer)
    tally_at_once = (
        """card => { card.click(); return document.getElementById("tally").textContent }"""
    )
    assert button(phone, "Ben won").evaluate(tally_at_once) == "0–1"


def test_waiting_taps_outlive_the_tab_and_join_their_own_session(phone, family, server):
    first = family.session
    phone.goto(family.scorer)
    server.stop()
    tap(phone, "Alice", "Ben")
    reads(phone, "1–1", "2 not saved yet")
    phone.close()
    family.sit("Alice", "Ben")
    server.start()
    page = phone.context.new_page()
    page.goto(family.scorer)
    expect(page.locator("#last-time")).to_contain_text("1–1")
    reads(page, "0–0")
    assert first.games.count() == 2


@pytest.mark.parametrize("fault", ["lose_request", "lose_reply", "bad_gateway", "hotel_login"])
def test_a_failed_tap_waits_through_a_reload_and_counts_once(phone, family, fault):
    phone.goto(family.scorer)
    phone.route(TAPS, getattr(playing, fault))
    tap(phone, "Alice", "Ben")
    reads(phone, "1–1", "2 not saved yet")
    expect(alerts(phone)).to_contain_text("No connection.")
    phone.reload()
    reads(phone, "1–1", "2 not saved yet")
    phone.unroute_all(behavior="wait")
    reads(phone, "1–1")
    assert family.tally == "1–1"


def test_a_lost_csrf_cookie_only_delays_a_tap(phone, family):
    phone.goto(family.scorer)
    phone.context.clear_cookies(name="csrftoken")
    tap(phone, "Ben")
    reads(phone, "0–1")


def test_two_tabs_drain_one_queue(phone, family):
    tabs = two_offline_tabs(phone, family)
    for tab, name in zip(tabs * 2, ["Alice", "Ben", "Ben", "Alice"], strict=True):
        tap(tab, name)
    for tab in tabs:
        reads(tab, "2–2", "4 not saved yet")
    assert tallies_while_saving(tabs, "2–2") == [[], []]
    assert winners(family.sheet) == ["Alice", "Ben", "Ben", "Alice"]


@pytest.mark.parametrize(
    "breakage",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException() } })",
    ],
    ids=["full", "disabled"],
)
def test_without_storage_taps_still_count_and_the_page_says_what_is_at_risk(
    phone, family, breakage
):
    phone.add_init_script(breakage)
    phone.goto(family.scorer)
    phone.context.set_offline(True)
    tap(phone, "Alice", "Alice")
    expect(alerts(phone)).to_contain_text("closing the page would lose them")
    phone.context.set_offline(False)
    reads(phone, "2–0")
    assert family.tally == "2–0"


def test_a_wrong_clock_changes_neither_the_order_nor_the_session(phone, family):
    phone.clock.set_fixed_time("2001-01-01")
    phone.goto(family.scorer)
    phone.context.set_offline(True)
    for name, clock in [("Alice", "2001-01-01"), ("Ben", "2099-01-01"), ("Alice", "1999-01-01")]:
        phone.clock.set_fixed_time(clock)
        tap(phone, name)
    phone.clock.set_fixed_time("2030-01-01")
    phone.context.set_offline(False)
    reads(phone, "2–1")
    assert (family.sheet.session, winners(family.sheet)) == (
        family.session,
        ["Alice", "Ben", "Alice"],
    )


def test_a_page_left_open_overnight_starts_afresh_with_the_server_off(phone, family):
    family.sit("Alice", "Ben", target=2)
    family.won("Alice", "Alice")
    phone.goto(family.scorer)
    set_hidden(phone, True)
    phone.context.set_offline(True)
    let_pass(days=1)
    phone.clock.set_system_time(timezone.now() + timedelta(days=1))
    set_hidden(phone, False)
    reads(phone, "0–0")
    expect(phone.locator("#last-time")).to_contain_text("Alice won 2–0")
    tallies = record_texts(phone, "#tally")
    tap(phone, "Ben", "Alice")
    reads(phone, "1–1", "2 not saved yet")
    phone.context.set_offline(False)
    reads(phone, "1–1")
    assert tallies() == ["0–1", "1–1"]


def test_a_session_that_only_looks_idle_is_not_split(phone, family):
    phone.goto(family.scorer)
    set_hidden(phone, True)
    phone.context.set_offline(True)
    phone.clock.set_system_time(timezone.now() + timedelta(days=1))
    set_hidden(phone, False)
    tap(phone, "Ben", "Ben")
    phone.context.set_offline(False)
    reads(phone, "0–2")
    assert family.sheet.session == family.session


def test_a_new_days_first_match_and_its_rematch_need_no_server(phone, family):
    family.sit("Alice", "Ben", target=1)
    let_pass(days=1)
    phone.goto(family.scorer)
    phone.context.set_offline(True)
    tap(phone, "Alice")
    press(phone, "Rematch")
    tap(phone, "Ben")
    phone.context.set_offline(False)
    reads(phone, "0–1")
    assert family.tallies(target=1) == ["0–0", "1–0", "0–1"]


def test_a_refused_tap_shows_its_reason_and_holds_up_nothing(phone, family):
    family.sit("Alice", "Ben", "Guest")
    phone.goto(family.scorer)
    phone.route(TAPS, playing.lose_request)
    tap(phone, "Guest")
    Player.objects.filter(name="Guest").delete()
    phone.reload()
    tap(phone, "Ben")
    phone.unroute_all(behavior="wait")
    expect(alerts(phone)).to_contain_text(
        "Not saved: Guest won. A player in that game is no longer"
    )
    reads(phone, "0–1", "1 not saved yet")
    assert family.tally == "0–1"
    expect(alerts(phone)).to_contain_text("What you throw away is lost for good.")
    press(phone, "Throw away")
    phone.reload()
    reads(phone, "0–1")


def test_a_tap_refused_by_a_reset_link_is_saved_under_the_new_one(phone, family):
    phone.goto(family.scorer)
    phone.context.set_offline(True)
    tap(phone, "Alice")
    sharing.reset_scorer_link(Table.objects.get(), key="N" * 22)
    phone.context.set_offline(False)
    expect(alerts(phone)).to_contain_text("Not saved: Alice won. This link has been reset")
    reads(phone, "0–0", "1 not saved yet")
    phone.goto(f"/t/{'N' * 22}/")
    reads(phone, "1–0")


def test_what_needs_a_connection_says_so_and_keeps_the_page(phone, family):
    family.won("Alice")
    phone.goto(family.scorer)
    press(phone, "Undo")
    reads(phone, "0–0")
    phone.context.set_offline(True)
    for control in (button(phone, "Put back"), phone.get_by_role("link", name="This session")):
        with playing.at_once(phone):
            control.click()
            expect(alerts(phone)).to_contain_text("That needs a connection")
    tap(phone, "Ben")
    reads(phone, "0–1", "1 not saved yet")
    playing.stop_the_clock(phone)
    phone.get_by_role("link", name="This session").click()
    phone.context.set_offline(False)
    reads(phone, "0–1")
    expect(alerts(phone)).to_be_empty()


@pytest.mark.parametrize(("route", "link"), [("", "Play"), ("records/", "This month")])
def test_a_link_to_the_same_page_needs_a_connection_too(phone, family, route, link):
    family.won("Alice")
    phone.goto(family.scorer + route)
    phone.context.set_offline(True)
    expect(alerts(phone)).to_contain_text("No connection")
    with playing.at_once(phone):
        phone.get_by_role("link", name=link, exact=True).click()
        expect(alerts(phone)).to_contain_text("That needs a connection")


def test_until_the_script_has_come_a_tap_posts_the_plain_form(phone, family):
    held = []
    phone.route("**/play.*.js", lambda route: held.append(route))
    phone.goto(family.scorer, wait_until="commit")
    tap(phone, "Ben")
    reads(phone, "0–1")
    assert held
    phone.unroute_all(behavior="ignoreErrors")


@pytest.mark.parametrize("fault", ["lose_request", "lose_reply"])
def test_match_after_match_is_played_with_no_server(phone, family, fault):
    family.sit("Alice", "Ben", target=2)
    family.won("Alice", "Alice")
    phone.goto(family.scorer)
    phone.route("**/rematch/", getattr(playing, fault))
    tallies = record_texts(phone, "#tally")
    press(phone, "Rematch")
    tap(phone, "Ben", "Alice", "Ben")
    expect(phone.locator("#result h2")).to_have_text("Ben wins!")
    press(phone, "Rematch")
    expect(phone.locator("#say")).to_have_text("New session. Alice 0, Ben 0")
    expect(button(phone, "Rematch")).to_be_hidden()
    tap(phone, "Alice")
    reads(phone, "1–0", "6 not saved yet")
    phone.unroute_all(behavior="wait")
    reads(phone, "1–0")
    assert tallies() == ["0–0", "0–1", "1–1", "1–2", "0–0", "1–0"]
    assert family.tallies(target=2) == ["2–0", "1–2", "1–0"]


def test_two_tabs_deliver_offline_matches_without_a_flicker(phone, family):
    family.sit("Alice", "Ben", target=1)
    tabs = two_offline_tabs(phone, family)
    for winner in ("Alice", "Ben"):
        tap(phone, winner)
        press(phone, "Rematch")
    tap(phone, "Ben")
    for tab in tabs:
        reads(tab, "0–1", "5 not saved yet")
    assert tallies_while_saving(tabs, "0–1") == [[], []]


def deliver_from_the_rules_and_go_back(new_phone, family, server, meanwhile=lambda phone: None):
    phone = new_phone(family.scorer, base_url=f"http://localhost:{server.port}")
    phone.wait_for_function("() => navigator.serviceWorker.controller")
    kept = "path => caches.match(path, { ignoreVary: true }).then(Boolean)"
    playing.until(phone, lambda: phone.evaluate(kept, family.scorer + "rules/"))
    server.stop()
    tap(phone, "Alice", "Ben", "Alice", "Ben", "Alice")
    # The worker is told nothing more, so its copy stays at 0–0.
    phone.add_init_script("ServiceWorker.prototype.postMessage = () => {}")
    phone.get_by_role("link", name="Rules").click()
    phone.wait_for_url("**/rules/**")
    meanwhile(phone)
    server.start()
    playing.wait_until_delivered(phone)
    server.stop()
    phone.go_back()
    return phone


def test_the_kept_page_shows_taps_that_another_page_delivered(new_phone, family, server):
    phone = deliver_from_the_rules_and_go_back(new_phone, family, server)
    reads(phone, "3–2")
    assert phone.evaluate("document.body.dataset.revision") != str(Table.objects.get().revision)


def test_a_kept_page_that_cannot_show_those_taps_does_not_say_saved(new_phone, family, server):
    def change_language(phone):
        chosen = {"name": settings.LANGUAGE_COOKIE_NAME, "value": "de", "domain": "localhost"}
        phone.context.add_cookies([chosen | {"path": "/"}])

    phone = deliver_from_the_rules_and_go_back(new_phone, family, server, change_language)
    reads(phone, "0–0", "Catching up…")
    server.start()
    expect(phone.locator("#tally")).to_have_text("3–2")


def test_a_page_that_is_still_retrying_goes_back_to_nothing_after_six_hours(phone, family):
    phone.clock.install()
    phone.goto(family.scorer)
    phone.context.set_offline(True)
    with phone.expect_event("requestfailed"):
        tap(phone, "Alice")
    expect(phone.locator("#alerts")).to_contain_text("No connection")
    phone.clock.fast_forward("07:00:00")
    reads(phone, "0–0", "1 not saved yet")
