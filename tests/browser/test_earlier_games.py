"""`Add earlier games` with its script: instant, and safe with no network."""

import pytest
from playwright.sync_api import expect

from snap.models import Session
from snap.sheets import score_sheet
from tests.browser.checks import assert_accessible
from tests.family import Family
from tests.scorer import winners


@pytest.fixture
def family(server):
    return Family("Alice", "Ben")


@pytest.fixture
def adding(family, phone):
    phone.goto(family.scorer + "history/add/")
    phone.wait_for_url("**/?batch=*")
    return phone


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name).click()
        page.wait_for_timeout(260)


def stored():
    return winners(score_sheet.read(Session.objects.get(added_later=True)))


def test_a_double_tap_counts_once_and_a_reload_keeps_the_page(adding):
    adding.get_by_role("button", name="Ben won").evaluate("card => (card.click(), card.click())")
    adding.wait_for_timeout(260)
    press(adding, "Ben won", "Draw")
    adding.get_by_role("button", name="Alice won").focus()
    adding.keyboard.press("Enter")
    expect(adding.locator("#progress")).to_contain_text("4 games saved")
    expect(adding.get_by_role("button", name="Alice won")).to_be_focused()
    assert stored() == ["Ben", "Ben", "", "Alice"]
    adding.reload()
    expect(adding.locator(".card .wins")).to_have_text(["1", "2"])
    assert_accessible(adding)


def test_with_no_network_presses_show_at_once_and_any_page_sends_them(adding, family):
    adding.route("**/history/add/**", lambda route: route.abort())
    press(adding, "Alice won", "Ben won", "Undo", "Alice won")
    expect(adding.locator(".card .wins")).to_have_text(["2", "0"])
    expect(adding.locator("#progress")).to_have_text("4 not saved yet")

    adding.goto(family.scorer)
    expect(adding.locator("#sync")).to_have_text("4 not saved yet")
    expect(adding.locator("#tally")).to_have_text("0–0")
    adding.unroute("**/history/add/**")
    expect(adding.locator("#last-time")).to_contain_text("Alice won 2–0")
    expect(adding.locator("#sync")).to_have_text("Saved")
    assert stored() == ["Alice", "Alice"]
