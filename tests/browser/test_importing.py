import json
import re

import pytest
from playwright.sync_api import expect

from snap.exchange.importing import store
from snap.exchange.importing.offer import Offer
from snap.models import Table
from tests.browser.checks import assert_accessible
from tests.exchange.bringing import SAMPLES, read, winners
from tests.family import Family

AWKWARD = (
    "Date,Game,Winner,Loser\n"
    f"1/2/2026,{'W' * 60},{'M' * 40},محمد\n2/3/2026,Snap,李明,Zoë 🎉\nsoon,Snap,Al,Bo"
)


def choose(page, content, name="scores.csv"):
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    page.get_by_label("File of scores").set_input_files(file)


def press(page, name):
    page.get_by_role("button", name=name).click()


@pytest.mark.parametrize("script", [True, False])
def test_a_family_starts_from_its_old_scores_and_can_take_them_back(new_phone, script):
    page = new_phone("/", java_script_enabled=script, timezone_id="Asia/Tokyo")
    page.get_by_role("link", name="Import scores").click()
    page.get_by_label("File of scores").set_input_files(SAMPLES / "bg-stats.json")
    press(page, "Preview")
    page.get_by_label("Snap").check()
    if not script:
        press(page, "Update the preview")
    press(page, "Import 5 games")
    expect(page.get_by_text("Imported 5 games.")).to_be_visible()
    assert Table.objects.get().zone == ("Asia/Tokyo" if script else "UTC")

    page.get_by_role("link", name="Settings").click()
    page.get_by_role("link", name="Import").click()
    page.get_by_text("Take back…").click()
    press(page, "Take back this import")
    expect(page.get_by_text("Took back 5 games.")).to_be_visible()


def test_every_step_is_accessible_on_a_narrow_phone(new_phone, family):
    page = new_phone(f"{family.scorer}import/", viewport={"width": 320, "height": 568})
    choose(page, AWKWARD.encode(), f"{'long' * 30}.csv")
    press(page, "Preview")
    assert_accessible(page)
    page.get_by_label("1 February 2026").check()
    press(page, "Next")
    expect(page.get_by_text("“soon” is not a date")).to_be_visible()
    assert_accessible(page)
    press(page, "Yes, leave out")
    page.get_by_text("How it was read").click()
    assert_accessible(page)
    press(page, "Import 2 games")
    expect(page.get_by_text("Imported 2 games.")).to_be_visible()
    page.goto(Family("Dad", "Teddy").watch)
    page.goto(f"{family.scorer}import/")
    page.get_by_text("Take back…").click()
    page.get_by_text("What should a spreadsheet look like?").click()
    assert_accessible(page)
    choose(page, b"Winner,Loser\nCy,Dee")
    press(page, "Preview")
    page.get_by_label("Keep both").check()
    assert_accessible(page)
    press(page, "Next")
    expect(page.get_by_role("button", name="Import 1 game")).to_be_visible()


def test_the_reading_is_changed_on_a_phone_and_back_asks_nothing(new_phone):
    page = new_phone("/import/")
    page.get_by_label("File of scores").set_input_files(SAMPLES / "doubles-winners-losers.csv")
    press(page, "Preview")
    press(page, "No, choose the columns")
    for heading, role in {"W1": "Loser", "W2": "Loser", "L1": "Winner", "L2": "Winner"}.items():
        page.get_by_label(heading, exact=True).select_option(role)
    assert_accessible(page)
    press(page, "Next")
    expect(page.get_by_text("Zoë and Otis beat Mia and Ben")).to_be_visible()
    page.get_by_text("Match names, or leave them out").click()
    page.get_by_label("Otis").select_option("Leave out")
    expect(page.get_by_text("Zoë beat Mia and Ben")).to_be_visible()
    page.get_by_label("Game played").fill("Uno")
    page.get_by_role("button", name="Import 3 games").click(delay=300)
    expect(page.get_by_text("Imported 3 games.")).to_be_visible()
    assert set(Table.objects.get().sessions.values_list("kind", flat=True)) == {"Uno"}
    page.go_back()
    expect(page.get_by_label("File of scores")).to_be_visible()


def test_too_large_a_file_is_refused_before_it_is_sent(new_phone):
    page = new_phone("/import/")
    choose(page, b" " * (10 * 2**20 + 1))
    expect(page.get_by_role("alert")).to_contain_text("squarescores import FILE")
    assert_accessible(page)


def test_a_slow_form_shows_that_it_is_working(new_phone):
    page = new_phone("/import/")
    # An answer with no content leaves the page as it stood while it waited.
    page.route("**/import/", lambda route: route.fulfill(status=204))
    choose(page, b"Winner\nMia")
    press(page, "Preview")
    expect(page.get_by_role("progressbar")).to_be_visible()


def test_a_tap_made_during_an_import_is_saved_after_it(new_phone, family):
    page = new_phone(family.scorer)

    def tap_meanwhile(done, total):
        page.get_by_role("button", name="Alice won").click()
        page.wait_for_event("response", lambda reply: reply.status == 503)
        expect(page.locator("#sync")).to_have_text("1 not saved yet")

    log = read("Date,Winner / 2026-03-14,Ben")
    store.accept(Offer(log, family.table, "old.csv"), progress=tap_meanwhile)
    expect(page.locator("#sync")).to_have_text("Saved")
    assert winners(family.table) == ["Ben", "Alice"]


def test_settings_downloads_an_export(new_phone, family):
    family.won("Ben")
    page = new_phone(f"{family.scorer}settings/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export everything").click()
    assert json.loads(download.value.path().read_bytes())["games"][0]["winners"] == ["Ben"]


def test_a_home_screen_app_shares_an_export_or_else_says_to_use_safari(new_phone, family):
    page = new_phone(f"{family.scorer}settings/")
    page.evaluate("navigator.standalone = true")
    downloads = []
    page.on("download", downloads.append)
    advice = page.get_by_role("alert").filter(has_text="open it in Safari")
    page.get_by_role("link", name="Export everything").click()
    expect(advice).to_be_in_viewport()

    page.evaluate("() => { navigator.share = async ({ files }) => document.title = files[0].name }")
    page.get_by_role("link", name="Export a spreadsheet").click()
    expect(page).to_have_title(re.compile(r"squarescores-.*\.csv"))
    expect(advice).to_have_count(0)

    page.evaluate("() => { navigator.share = () => Promise.reject(new DOMException('Too late')) }")
    page.get_by_role("link", name="Export everything").click()
    expect(advice).to_be_in_viewport()
    assert downloads == []
