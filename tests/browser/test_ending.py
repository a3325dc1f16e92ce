"""How an evening ends, and how the next begins."""

import random
import struct

import pytest
from playwright.sync_api import expect

from tests.browser import playing
from tests.browser.checks import assert_accessible
from tests.browser.playing import button, press, reads, record_texts, tap
from tests.records.reading import seat_teams
from tests.scorer import let_pass


def result(page):
    return page.locator("#result")


def test_finish_fills_the_stage_on_every_phone_and_carry_on_takes_it_back(new_phone, family):
    family.won("Alice", "Ben", "Alice")
    mum, gran = new_phone(family.scorer), new_phone(family.watch)
    press(mum, "Finish")
    for page in (mum, gran):
        expect(result(page).get_by_role("heading")).to_have_text("Alice wins!")
        expect(result(page)).to_contain_text("So close, Ben!")
        expect(result(page).locator(".crowned .tile:visible")).to_have_text(["🦊"])
        expect(page.locator(".card:visible")).to_have_count(0)
        expect(page.locator("#moments")).to_contain_text("Alice")
        reads(page, "2–1", sync=None)
    expect(button(mum, "Undo")).to_be_hidden()
    expect(mum.locator("#say")).to_contain_text("Alice wins!")
    assert_accessible(mum)
    press(mum, "Carry on")
    tap(mum, "Ben")
    reads(gran, "2–2", sync=None)
    expect(result(gran)).to_be_hidden()


def test_the_ending_comes_into_view_when_finish_was_below_the_fold(phone, family):
    family.sit("Alice", "Ben", *"CDEFG")
    family.won(*["Ben"] * 5)
    phone.set_viewport_size({"width": 320, "height": 568})
    phone.goto(family.scorer)
    button(phone, "Finish").evaluate("finish => finish.scrollIntoView({ block: 'center' })")
    press(phone, "Finish")
    expect(result(phone).locator(".crowned")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("target", "way_back"), [(None, "Carry on"), (1, "Go back to it")])
def test_there_is_one_way_back_from_a_rematch(phone, family, target, way_back):
    family.sit("Alice", "Ben", target=target)
    family.won("Alice")
    phone.goto(family.scorer)
    phone.context.set_offline(True)
    for name in ("Rematch",) if target else ("Finish", "Rematch"):
        press(phone, name)
    offered = phone.locator("#last-time button:visible")
    expect(offered).to_have_text([way_back])
    phone.context.set_offline(False)
    expect(phone.locator("#month b")).to_have_text(["1", "0"])
    expect(offered).to_have_text([way_back])


def test_an_ending_ranks_the_sides_and_says_the_draws_with_no_network_too(phone, family):
    family.sit("Alice", "Ben", "Cara", kind="Chess")
    family.won((), "Ben", *["Cara"] * 20)
    phone.goto(family.scorer)
    phone.context.set_offline(True)
    press(phone, "Draw")
    press(phone, "Finish")
    for sync in ("2 not saved yet", "Saved"):
        reads(phone, "0–1–20", sync)
        expect(result(phone).locator(".name")).to_have_text(["Cara", "Ben", "Alice"])
        expect(result(phone).locator(".draws")).to_have_text("2 draws")
        phone.context.set_offline(False)


def test_with_no_network_the_cards_rest_after_the_win(phone, family):
    family.sit("Alice", "Ben", target=2)
    phone.goto(family.scorer)
    phone.context.set_offline(True)
    tap(phone, "Alice")
    expect(phone.locator("#lead")).to_have_text("Alice needs one more.")
    tap(phone, "Alice")
    expect(result(phone)).to_contain_text("Alice wins!")
    phone.locator(".card").last.dispatch_event("click")
    reads(phone, "2–0", "2 not saved yet")
    expect(button(phone, "Carry on")).to_be_hidden()
    press(phone, "Undo")
    tap(phone, "Ben")
    phone.context.set_offline(False)
    reads(phone, "1–1")


def test_what_appears_under_a_finger_ignores_it_for_a_moment_and_until_it_lifts(phone, family):
    family.sit("Alice", "Ben", target=1)
    phone.goto(family.scorer)
    playing.stop_the_clock(phone)
    tap(phone, "Alice")
    x, y = playing.middle(button(phone, "Rematch"))
    phone.clock.run_for(300)
    phone.touchscreen.tap(x, y)
    phone.clock.run_for(250)
    finger = [{"x": x, "y": y}]
    touch = phone.context.new_cdp_session(phone)
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": finger})
    phone.clock.run_for(2000)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    phone.clock.resume()
    expect(phone.locator(".shield")).to_have_count(0)
    reads(phone, "1–0")
    phone.touchscreen.tap(x, y)
    reads(phone, "0–0")


def test_every_press_of_an_ending_is_made_and_taken_back_with_no_network(phone, family):
    family.won("Alice")
    phone.goto(family.scorer)
    phone.context.set_offline(True)
    for name in ("Finish", "Carry on", "Ben won", "Finish", "Rematch", "Ben won", "Undo"):
        press(phone, name)
    expect(phone.locator("#last-time")).to_contain_text("Alice and Ben tied 1–1")
    for name in ("Carry on", "Ben won", "Finish", "Rematch", "Alice won"):
        press(phone, name)
    reads(phone, "1–0", "12 not saved yet")
    tallies = record_texts(phone, "#tally")
    phone.context.set_offline(False)
    reads(phone, "1–0")
    assert (tallies(), family.tallies(removed_at=None)) == ([], ["1–2", "1–0"])


@pytest.mark.parametrize(("seed", "target", "days"), [(1, None, 0), (2, 2, 7)])
def test_whatever_is_pressed_with_no_network_the_board_is_the_one_that_is_then_saved(
    phone, family, seed, target, days
):
    family.sit("Alice", "Ben", kind="Chess", target=target)
    family.won("Ben")
    let_pass(days=days)
    phone.goto(family.scorer)
    phone.wait_for_selector(".draws-pictures")
    phone.context.set_offline(True)
    toddler = random.Random(seed)
    offered = phone.locator("[data-queue]:not([aria-disabled=true]):not(#keep):visible")
    for _ in range(30):
        control = toddler.choice(offered.all())
        with playing.pressing(phone, control.get_attribute("id")):
            control.dispatch_event("click")
    parts = phone.locator("#board, #last-time:visible strong, #match:visible td:last-child")

    def shown():
        # A browser and Django disagree about the comma in a date.
        return [text.replace(",", "") for text in parts.all_inner_texts()]

    foreseen, tallies = shown(), record_texts(phone, "#tally")
    phone.context.set_offline(False)
    expect(phone.locator("#sync")).to_have_text("Saved")
    assert (shown(), tallies()) == (foreseen, [])


def test_an_unfinished_match_of_other_players_is_carried_on_with_no_network(phone, family):
    last = family.sit("Kit", "Ben", "Cara", target=5)
    family.won("Kit", "Ben", "Ben")
    let_pass(days=1)
    family.sit("Alice", "Ben")
    phone.goto(family.scorer)
    reads(phone, "0–0")
    expect(phone.locator("#last-time")).to_contain_text("unfinished")
    expect(phone.locator("#last-time")).to_contain_text("Ben led, with 2 of 3 games")
    assert_accessible(phone)
    phone.context.set_offline(True)
    press(phone, "Carry on")
    tap(phone, "Cara")
    reads(phone, "1–2–1", "2 not saved yet")
    expect(phone.locator("#match tbody tr")).to_have_count(4)
    phone.context.set_offline(False)
    reads(phone, "1–2–1")
    assert family.sheet.session == last


def test_send_picture_shares_a_png_or_else_saves_it(phone, family):
    family.sit("Alice", "Ben", target=1)
    phone.goto(family.scorer)
    phone.wait_for_selector(".draws-pictures")
    phone.context.set_offline(True)
    phone.evaluate(
        """() => {
            window.written = [];
            const { fillText } = CanvasRenderingContext2D.prototype;
            CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
                written.push(text);
                fillText.call(this, text, ...place);
            };
        }"""
    )
    tap(phone, "Ben")
    with phone.expect_download() as saving:
        press(phone, "Send picture")
    png = saving.value.path().read_bytes()
    assert (png[1:4], struct.unpack(">II", png[16:24])) == (b"PNG", (1080, 1080))
    *written, footer = phone.evaluate("written")
    scores = ["🐳", "1", "Ben", "🦊", "0", "Alice"]
    assert written == ["🐳", "👑", "Ben wins!", *scores, "Well played, Alice!"]
    assert footer.startswith("Snap · ") and "/" not in footer

    phone.evaluate(
        """() => Object.assign(navigator, {
            canShare: () => true,
            share: async (what) => (window.shared = [Object.keys(what), what.files[0].size]),
        })"""
    )
    press(phone, "Send picture")
    assert phone.evaluate("shared") == [["files"], len(png)]


def test_a_home_screen_app_with_no_share_sheet_shows_the_picture(phone, family):
    family.sit("Alice", "Ben", target=1)
    family.won("Ben")
    phone.add_init_script("navigator.standalone = true")
    for route in ("", f"sessions/{family.session.pk}/"):
        phone.goto(family.scorer + route)
        press(phone, "Send picture")
        picture = phone.get_by_role("img", name="Ben wins!")
        expect(picture).to_have_js_property("naturalWidth", 1080)
        expect(picture).to_be_in_viewport(ratio=1)
        assert_accessible(phone)
        phone.keyboard.press("Enter")
        expect(picture).to_have_count(0)
        expect(button(phone, "Send picture")).to_be_focused()


def test_in_the_picture_long_names_are_legible_and_the_sides_apart(phone, family):
    names = ["Great-grandma Wilhelmina", "Bartholomew", "Uncle Maximilian", "Anastasia Rose"]
    family.sit(*names, "Cy", "Dee", target=1)
    seat_teams(family, names[:2], names[2:], ["Cy", "Dee"])
    family.won(names[:2])
    phone.goto(family.scorer)
    phone.evaluate(
        """() => {
            window.written = [];
            CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
                written.push([text, y, Number(this.font.match(/([\\d.]+)px/)[1])]);
            };
        }"""
    )
    press(phone, "Send picture")
    written = phone.evaluate("written")
    assert min(size for _text, _y, size in written) >= 28
    assert not any("…" in text for text, _y, _size in written)
    heights = {word: y for text, y, _size in written for word in text.split()}
    assert heights["Bartholomew"] + 50 < heights["Uncle"] < heights["Cy"] - 50
