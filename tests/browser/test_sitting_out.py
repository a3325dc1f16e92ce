"""A team plays on while its first partner sits out."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.playing import TAPS, lose_request, press, reads, tap
from tests.family import Family
from tests.scorer import let_pass, winners


@pytest.fixture
def teams(server):
    """Mum and Kit play Dad and Zoe, who lead 1–0. Mum is now sitting out."""
    family = Family("Mum", "Kit", "Dad", "Zoe")
    seats = family.session.seats
    for side, team in enumerate([("Mum", "Kit"), ("Dad", "Zoe")], start=1):
        seats.filter(player__name__in=team).update(side=side)
    family.won(("Dad", "Zoe"))
    seats.filter(player__name="Mum").update(sitting_out=True)
    return family


def open_then_lose_the_network(page, family):
    page.goto(family.scorer)
    # The count opens inside the page only once its script and its styles have come.
    page.wait_for_function("() => [...document.styleSheets].some(s => /count/.test(s.href))")
    page.context.set_offline(True)


def count_for_kit(page):
    page.get_by_role("link", name="Count cards").click()
    page.get_by_role("textbox", name="Kit", exact=True).fill("30")
    page.get_by_role("textbox", name="Dad and Zoe").fill("22")
    expect(page.locator("#winning")).to_have_text("Kit wins by 8")
    press(page, "Record result")


def test_a_teams_field_stays_beside_its_names_when_it_has_the_rest(phone, teams):
    open_then_lose_the_network(phone, teams)
    phone.get_by_role("link", name="Count cards").click()
    phone.get_by_role("textbox", name="Kit", exact=True).fill("20")
    row = phone.locator(".hand", has_text="Dad and Zoe")
    height = row.bounding_box()["height"]
    press(phone, "Dad and Zoe have the rest: 32")
    assert row.bounding_box()["height"] == pytest.approx(height, abs=4)


def shown(page):
    parts = page.locator("#tally, #lead, .card .wins, #match tbody td:last-child")
    return parts.all_text_contents()


def test_with_no_network_the_phone_shows_what_the_server_shows_afterwards(phone, teams):
    open_then_lose_the_network(phone, teams)
    count_for_kit(phone)
    tap(phone, "Kit")
    reads(phone, "2–1", "2 not saved yet")
    offline = shown(phone)
    phone.context.set_offline(False)
    reads(phone, "2–1")
    assert shown(phone) == offline
    assert winners(teams.sheet) == ["Dad and Zoe", "Kit", "Kit"]


def test_a_rematch_with_no_network_keeps_the_teams_card(phone, teams):
    open_then_lose_the_network(phone, teams)
    press(phone, "Finish")
    press(phone, "Rematch")
    count_for_kit(phone)
    tap(phone, "Kit")
    reads(phone, "2–0", "4 not saved yet")
    phone.context.set_offline(False)
    reads(phone, "2–0")
    assert teams.tallies() == ["0–1", "2–0"]


def test_a_week_later_the_cards_are_counted_on_the_empty_board(phone, teams):
    let_pass(days=7)
    open_then_lose_the_network(phone, teams)
    count_for_kit(phone)
    reads(phone, "1–0", "1 not saved yet")
    phone.context.set_offline(False)
    reads(phone, "1–0")
    assert teams.tallies() == ["0–1", "1–0"]


def test_what_release_1_1_0_left_waiting_under_the_absent_partners_id_counts(phone, teams):
    mum, kit, dad, zoe = (teams[name].pk for name in ("Mum", "Kit", "Dad", "Zoe"))
    here = {"session": str(teams.session.pk), "ahead": "0", "players": f"{kit},{dad},{zoe}"}
    here |= {"seen": "0", "device": "old-phone"}
    cards = {f"cards{mum}": "30", f"cards{dad}": "22", "pack": "52", "open_for": 0}
    left = [
        {"action": "tap", "fields": here | {"winner": str(mum)}},
        {"action": "count", "fields": here | cards, "winners": [mum]},
    ]
    phone.goto(teams.scorer)
    for order, action in enumerate(left, start=1):
        stored = {"format": 1, "key": f"k{order}", "order": order, "says": "", "opens": False}
        stored |= action | {"at": phone.evaluate("Date.now()")}
        item = [f"squarescores:{teams.table.uuid}:k{order}", json.dumps(stored)]
        phone.evaluate("item => localStorage.setItem(...item)", item)
    phone.route(TAPS, lose_request)
    phone.reload()
    reads(phone, "2–1", "2 not saved yet")
    phone.unroute_all(behavior="wait")
    reads(phone, "2–1")
    assert winners(teams.sheet) == ["Dad and Zoe", "Kit", "Kit"]


def test_a_session_begun_with_no_network_has_no_column_for_those_who_sat_out(phone, server):
    family = Family("Ann", "Bob", "Cy", "Dee", "Eve")
    family.won("Eve")
    family.session.seats.filter(player__name__in=["Bob", "Eve"]).update(sitting_out=True)
    open_then_lose_the_network(phone, family)
    press(phone, "Finish")
    press(phone, "Rematch")
    tap(phone, "Cy")
    headings = phone.locator("#match thead th:visible")
    expect(headings).to_contain_text(["Game", "Ann", "Cy", "Dee", "Tally"])
    expect(headings).to_have_count(5)
    expect(phone.locator("#match tbody td")).to_have_text(["", "", "", "0–1–0"])
    expect(phone.get_by_text("Sitting out")).to_be_hidden()
