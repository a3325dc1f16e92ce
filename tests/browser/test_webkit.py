"""The main journeys in WebKit, on plain http. The other tests go deeper, in Chromium."""

import shutil

import pytest
from selenium.webdriver import Keys

from snap.models import Game
from tests.browser.test_count import COUNT_IS_READY
from tests.browser.webkit import DRIVER, open_webkit

pytestmark = [pytest.mark.browser, pytest.mark.webkit]

# WebKit counts the legend twice in a fieldset that is a flex box.
GAPS_UNDER_PICKERS = """const foot = (part) => Math.round(part.getBoundingClientRect().bottom);
    return [...document.querySelectorAll("fieldset")]
        .map((picker) => foot(picker) - foot(picker.lastElementChild));"""


@pytest.fixture
def iphone(server, tmp_path):
    assert shutil.which(DRIVER), "Install webkit2gtk-driver and xvfb."
    with open_webkit(server, tmp_path) as phone:
        yield phone


def test_an_evening_from_two_names_to_the_records(iphone, server):
    iphone.open("/")
    assert not iphone.driver.execute_script("return isSecureContext")
    iphone.type("Player 1", "Alice")
    iphone.type("Player 2", "Ben")
    iphone.press("Start")
    iphone.press("Alice won")
    iphone.reads("1–0")

    iphone.until(lambda: iphone.driver.execute_script(f"return {COUNT_IS_READY}"), "the count")
    server.stop()
    iphone.press("Ben won")
    iphone.reads("1–1", "1 not saved yet")
    iphone.press("Count cards")
    iphone.type("Alice", f"22+4{Keys.ENTER}")
    iphone.driver.switch_to.active_element.send_keys("20")
    iphone.sees("= 26")
    iphone.sees("Alice wins by 6")
    iphone.press("Record result")
    iphone.reads("2–1", "2 not saved yet")
    server.start()
    iphone.reads("2–1")
    assert [game.pack for game in Game.objects.order_by("played_at")] == [None, None, 52]

    iphone.press("Rules")
    iphone.sees("Settle it")
    iphone.press("Records")
    iphone.sees("won 2 of 3 games")

    iphone.press("Settings")
    iphone.press("Players")
    iphone.sees("Add")
    iphone.press("Alice", within="main")
    iphone.sees("Colour")
    assert iphone.driver.execute_script(GAPS_UNDER_PICKERS) == [0, 0]


@pytest.mark.usefixtures("still_clock")
def test_two_phones_follow_each_other_and_count_a_game_once(iphone, family, mum):
    iphone.open(family.scorer)
    iphone.reads("0–0")
    mum.tap("Ben")
    iphone.reads("0–1")
    iphone.press("Ben won")
    iphone.press("Same game")
    iphone.reads("0–1")
    assert (family.tally, Game.objects.count()) == ("0–1", 2)
