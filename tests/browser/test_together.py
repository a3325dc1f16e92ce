"""Several phones at one table."""

import random

import pytest
from playwright.sync_api import expect

from snap.changes import change
from snap.models import Game, Table
from tests.browser import playing
from tests.browser.playing import TAPS, button, press, reads, record_texts, set_hidden, tap
from tests.scorer import Scorer


@pytest.mark.usefixtures("still_clock")
def test_two_phones_tap_the_same_winner_and_the_second_is_asked(new_phone, family):
    family.won("Alice", "Ben", "Alice", "Ben")
    mum, dad, gran = new_phone(family.scorer), new_phone(family.scorer), new_phone(family.watch)
    card = button(dad, "Alice won").bounding_box()
    tap(mum, "Alice")
    reads(mum, "3–2")
    tap(dad, "Alice")
    reads(dad, "3–2", "1 not saved yet")
    expect(dad.locator("#say")).to_contain_text("The score is now: Alice 3, Ben 2. Another phone")
    assert button(dad, "Same game").bounding_box()["y"] > card["y"] + card["height"]
    dad.reload()
    press(dad, "Same game")
    reads(dad, "3–2")
    reads(gran, "3–2", sync=None)
    assert family.tally == "3–2"


@pytest.mark.usefixtures("still_clock")
def test_a_double_tap_on_same_game_does_not_also_say_who_won(new_phone, family):
    mum, dad = new_phone(family.scorer), new_phone(family.scorer)
    tap(mum, "Ben")
    tap(dad, "Alice")
    expect(button(dad, "Same game")).to_be_visible()
    playing.stop_the_clock(dad)
    spot = playing.middle(button(dad, "Same game"))
    dad.touchscreen.tap(*spot)
    expect(dad.locator("#question")).to_contain_text("Who won")
    touch = dad.context.new_cdp_session(dad)
    finger = [{"x": spot[0], "y": spot[1]}]
    dad.clock.run_for(100)
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": finger})
    dad.clock.run_for(600)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    dad.clock.resume()
    press(dad, "Alice")
    reads(dad, "1–0")


def test_one_question_covers_a_phone_that_was_offline(new_phone, family):
    mum, dad = new_phone(family.scorer), new_phone(family.scorer)
    dad.context.set_offline(True)
    for name in ("Alice", "Ben"):
        tap(mum, name)
        tap(dad, name)
        reads(mum, "1–0" if name == "Alice" else "1–1")
    tap(dad, "Ben")
    dad.context.set_offline(False)
    expect(dad.locator("#question")).to_contain_text("recorded 2 games")
    press(dad, "Another game")
    for page in (mum, dad):
        reads(page, "2–3")


def test_other_pages_follow_without_losing_focus_or_typing(new_phone, family):
    mum = new_phone(family.scorer)
    dad, history = new_phone(family.scorer + "session/"), new_phone(family.watch + "history/")
    dad.get_by_label("Add a player").press_sequentially("Ca")
    tap(mum, "Ben")
    expect(history.locator("main")).to_contain_text("Ben 1")
    mum.goto(family.scorer + "players/")
    mum.get_by_label("New player’s name").fill("Dev")
    press(mum, "Add")
    expect(dad.get_by_role("checkbox", name="Dev")).to_be_attached()
    dad.keyboard.type("ra")
    expect(dad.get_by_label("Add a player")).to_have_value("Cara")


def test_a_phone_that_slept_catches_up(new_phone, family):
    mum, dad = new_phone(family.scorer), new_phone(family.scorer)
    set_hidden(dad, True)
    tap(mum, "Ben")
    reads(mum, "0–1")
    reads(dad, "0–0")
    set_hidden(dad, False)
    reads(dad, "0–1")


def test_pages_catch_up_after_a_restart_and_follow_again(new_phone, family, server):
    mum, gran = new_phone(family.scorer), new_phone(family.watch)
    server.stop()
    expect(gran.locator("#alerts")).to_contain_text("No connection.")
    tap(mum, "Alice")
    server.start()
    reads(gran, "1–0", sync=None)
    tap(mum, "Ben")
    reads(gran, "1–1", sync=None)


@pytest.mark.parametrize("status", [204, 502])
def test_with_no_stream_a_page_polls(phone, family, status):
    phone.route("**/events", lambda route: route.fulfill(status=status))
    phone.goto(family.watch)
    family.won("Ben")
    family.sit("Alice", "Ben", at=family.session.started_at.replace(year=2000))
    reads(phone, "0–1", sync=None)


def test_a_reply_that_arrives_late_does_not_turn_the_tally_back(phone, family):
    phone.goto(family.scorer)
    held = []
    phone.route(TAPS, lambda route: held.append((route, playing.forward(route))), times=1)
    tallies = record_texts(phone, "#tally")
    tap(phone, "Alice")
    playing.until(phone, lambda: held)
    with change(family.table):
        family.won("Ben")
    reads(phone, "1–1", "1 not saved yet")
    route, reply = held[0]
    route.fulfill(response=reply)
    reads(phone, "1–1")
    assert tallies() == ["1–0", "1–1"]


def test_resetting_a_link_stops_its_open_pages(new_phone, family):
    gran, mum = new_phone(family.watch), new_phone(family.scorer + "share/")
    mum.get_by_text("Sent a link to the wrong person?").click()
    press(mum, "Reset the watch link")
    expect(gran.locator("#alerts")).to_contain_text("This link has been reset")
    assert Table.objects.get().watch_key in mum.get_by_label("Watch link").input_value()


@pytest.mark.parametrize("seed", [1, 2])
def test_after_any_mix_of_faults_every_phone_and_the_database_agree(
    new_phone, family, server, seed
):
    steps, network = random.Random(seed), random.Random(-seed)
    faults = [playing.lose_request, playing.lose_reply, playing.bad_gateway, playing.hotel_login]
    faults += [lambda route: route.continue_()] * 4
    mum, dad, gran = new_phone(family.scorer), new_phone(family.scorer), new_phone(family.watch)
    second_tab = mum.context.new_page()
    second_tab.goto(family.scorer)
    pages = [mum, second_tab, dad]
    dad.clock.set_system_time("2011-11-11")
    for phone in (mum, dad):
        phone.context.route(TAPS, lambda route: network.choice(faults)(route))

    wins, offline = {"Alice": 0, "Ben": 0}, set()
    for _ in range(30):
        page, step = steps.choice(pages), steps.random()
        if step < 0.15:
            offline ^= {page.context}
            page.context.set_offline(page.context in offline)
        elif step < 0.25 and page.context not in offline:
            page.reload()
        elif step < 0.35:
            set_hidden(page, True)
            set_hidden(page, False)
        elif step < 0.45:
            # In one go, so that the Undo is sure to name this tap and no other phone's.
            with playing.pressing(page, "Alice won"):
                page.evaluate(
                    "() => ['.card', '#undo'].forEach(s => document.querySelector(s).click())"
                )
        else:
            name = steps.choice(list(wins))
            tap(page, name)
            wins[name] += 1

    for phone in (mum, dad):
        phone.context.unroute_all(behavior="wait")
    server.stop()
    server.start()
    for phone in (mum, dad):
        phone.context.set_offline(False)
    for page in pages:
        playing.wait_until_delivered(page)
    for phone in (mum, dad):
        phone.reload()
        if button(phone, "Another game").count():
            press(phone, "Another game")
    tally = f"{wins['Alice']}–{wins['Ben']}"
    for page in pages:
        reads(page, tally)
    reads(gran, tally, sync=None)
    assert (family.tally, Game.objects.standing().count()) == (tally, sum(wins.values()))


def test_a_game_that_two_phones_tapped_is_not_said_to_be_taken_back(new_phone, family):
    mum, dad = new_phone(family.scorer), new_phone(family.scorer)
    playing.stop_the_clock(dad)
    tap(mum, "Alice")
    reads(dad, "1–0")
    tap(dad, "Alice")
    expect(dad.locator("#question")).to_be_visible()
    press(mum, "Undo")
    expect(dad.locator("#question")).to_be_hidden()
    reads(dad, "1–0")
    expect(dad.locator("#taken-back")).to_be_hidden()
    expect(button(dad, "Undo")).to_be_disabled()


def test_two_parents_undo_one_wrong_game_and_only_that_one_goes(new_phone, family):
    family.won("Ben", "Ben", "Alice")
    mum, dad = new_phone(family.scorer), new_phone(family.scorer)
    playing.stop_the_clock(dad)
    press(mum, "Undo")
    expect(dad.locator("#taken-back")).to_have_text("Already taken back: Alice won game 3.")
    dad.clock.run_for(1000)
    dad.touchscreen.tap(*playing.middle(button(dad, "Undo")))
    reads(dad, "0–2")
    reads(mum, "0–2")
    assert family.tally == "0–2"
    expect(mum.locator("#taken-back")).to_be_hidden()

    dad.clock.run_for(3000)
    expect(dad.locator("#taken-back")).to_be_hidden()
    press(dad, "Undo")
    reads(mum, "0–1")


def test_a_resting_undo_still_takes_back_this_phones_next_tap(new_phone, family):
    family.won("Ben", "Alice")
    mum, dad = new_phone(family.scorer), new_phone(family.scorer)
    playing.stop_the_clock(dad)
    press(mum, "Undo")
    expect(button(dad, "Undo")).to_be_disabled()
    tap(dad, "Ben")
    reads(dad, "0–2")
    press(dad, "Undo")
    reads(dad, "0–1")


@pytest.mark.usefixtures("still_clock")
def test_the_same_winner_on_a_second_phone_is_offered_keep_only_the_first(new_phone, family):
    Scorer(family).tap("Alice", ago=11)
    dad = new_phone(family.scorer)
    tap(dad, "Alice")
    reads(dad, "2–0")
    expect(dad.locator("#say")).to_contain_text("Another phone recorded the same result")
    tap(dad, "Alice")
    reads(dad, "3–0")
    press(dad, "Keep only the first")
    reads(dad, "1–0")
    expect(button(dad, "Keep only the first")).to_be_hidden()
    expect(dad.locator("#taken-back")).to_be_hidden()


@pytest.mark.usefixtures("still_clock")
def test_a_double_tap_that_is_the_same_game_can_be_cut_to_one(new_phone, family):
    mum, dad = new_phone(family.scorer), new_phone(family.scorer)
    tap(mum, "Alice")
    reads(mum, "1–0")
    tap(dad, "Alice", "Alice")
    reads(dad, "2–0", "1 not saved yet")
    expect(dad.locator("#taken-back")).to_be_hidden()
    press(dad, "Same game")
    reads(dad, "2–0")
    press(dad, "Keep only the first")
    reads(mum, "1–0")
