from playwright.sync_api import expect

from snap.models import Table
from tests.browser.playing import (
    TAPS,
    button,
    come_to_rest,
    middle,
    press,
    pressing,
    reads,
    record_texts,
    stop_the_clock,
    tap,
)
from tests.scorer import let_pass, winners


def start(page, *names):
    page.goto("/")
    for number, name in enumerate(names, start=1):
        page.get_by_label(f"Player {number}", exact=True).fill(name)
    button(page, "Start").click()


def test_an_evening_outlasts_the_tab_and_the_server(new_phone, server):
    page = new_phone(timezone_id="Asia/Tokyo")
    start(page, "Alice", "Ben")
    assert not page.evaluate("isSecureContext")
    page.evaluate("window.sameLoad = true")
    tap(page, "Alice", "Ben", "Alice", "Ben", "Alice")
    reads(page, "3–2")
    assert page.evaluate("window.sameLoad")
    expect(page.locator("#match tbody td:last-child")).to_have_text(
        ["3–2", "2–2", "2–1", "1–1", "1–0"]
    )
    assert Table.objects.get().zone == "Asia/Tokyo"

    page.close()
    server.stop()
    server.start()
    page = page.context.new_page()
    page.goto("/")
    expect(page.get_by_text("3–2")).to_be_visible()
    page.get_by_role("link", name="Continue").click()
    reads(page, "3–2")


def test_it_all_works_without_script(new_phone):
    page = new_phone(java_script_enabled=False)
    start(page, "Alice", "Ben")
    tap(page, "Alice", "Ben")
    expect(page.get_by_role("status").first).to_have_text("Ben won game 2. Alice 1, Ben 1")
    press(page, "Undo")
    reads(page, "1–0")
    press(page, "Put back")
    page.get_by_role("link", name="Count cards").click()
    page.get_by_label("Alice").fill("26")
    page.get_by_label("Ben").fill("26")
    press(page, "Record result")
    press(page, "Share the win")
    reads(page, "2–2")
    press(page, "Finish")
    expect(page.locator("#result")).to_contain_text("Alice and Ben share the win!")
    expect(button(page, "Send picture")).to_be_hidden()
    press(page, "Rematch")
    reads(page, "0–0")
    press(page, "Carry on")
    tap(page, "Ben")
    reads(page, "2–3")


def test_teams_and_draws_work_without_script(new_phone, family):
    family.sit("Alice", "Ben", "Cara", kind="Chess")
    family.session.seats.exclude(player=family["Ben"]).update(side=1)
    page = new_phone(family.scorer, java_script_enabled=False)
    tap(page, "Alice and Cara")
    reads(page, "1–0")
    press(page, "Draw")
    expect(page.get_by_role("status").first).to_contain_text("Nobody won game 2.")
    assert [family.sheet.outcome(game) for game in family.sheet.games] == [
        "Alice and Cara won",
        "Nobody won",
    ]


def test_the_keyboard_keeps_its_place_and_each_change_is_announced_once(phone, family):
    phone.goto(family.scorer)
    said = record_texts(phone, "#say")
    button(phone, "Ben won").focus()
    for _ in range(2):
        with pressing(phone, "Ben won"):
            phone.keyboard.down("Enter")
    phone.keyboard.up("Enter")
    reads(phone, "0–1")
    expect(button(phone, "Ben won")).to_be_focused()
    phone.keyboard.press("Tab")
    phone.keyboard.press("Space")
    reads(phone, "0–0")
    expect(button(phone, "Undo")).to_be_focused()
    assert said() == ["Ben won game 1. Alice 0, Ben 1", "Taken back: Alice 0, Ben 0"]
    button(phone, "Put back").press("Enter")
    reads(phone, "0–1")
    expect(phone.locator("#details")).to_be_focused()


def test_a_bounce_counts_once_but_quick_taps_on_different_cards_all_count(phone, family):
    phone.goto(family.scorer)
    said = record_texts(phone, "#say")
    phone.evaluate(
        "() => [1, 0, 0].forEach(card => document.querySelectorAll('.card')[card].click())"
    )
    reads(phone, "1–1")
    assert said() == ["Counted once"]


def test_a_long_press_is_one_tap_even_if_the_score_changes_under_it(new_phone, family):
    phone, other = new_phone(family.scorer), new_phone(family.scorer)
    box = button(phone, "Ben won").bounding_box()
    touch = phone.context.new_cdp_session(phone)
    finger = [{"x": box["x"] + 60, "y": box["y"] + 100}]
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": finger})
    since = phone.evaluate("performance.now()")
    tap(other, "Alice")
    reads(phone, "1–0")
    let_pass(minutes=2)
    phone.wait_for_function("since => performance.now() - since > 1200", arg=since)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    reads(phone, "1–1")
    assert phone.evaluate("String(getSelection())") == ""


def test_a_burst_moves_nothing_and_can_be_cut_to_its_first_game(phone, family, still_clock):
    family.won("Ben")
    phone.clock.set_fixed_time(still_clock.now)
    phone.goto(family.scorer)
    steady = [button(phone, "Alice won"), button(phone, "Undo"), phone.locator("#match thead")]
    places = [part.bounding_box() for part in steady]
    tap(phone, "Alice", "Alice", "Alice")
    expect(phone.get_by_text("3 games just added")).to_be_visible()
    come_to_rest(phone)
    assert [part.bounding_box() for part in steady] == places
    press(phone, "Keep only the first")
    reads(phone, "1–1")
    expect(button(phone, "Keep only the first")).to_be_hidden()
    expect(button(phone, "Put back")).to_have_count(2)


def test_next_day_the_tally_starts_again_without_a_flicker(phone, family):
    family.won("Alice", "Alice")
    let_pass(days=1)
    phone.goto(family.scorer)
    reads(phone, "0–0")
    expect(phone.locator("#last-time")).to_contain_text("Alice won 2–0")
    tallies = record_texts(phone, "#tally")
    phone.route(TAPS, lambda route: route.abort())
    tap(phone, "Ben", "Alice", "Ben")
    phone.unroute(TAPS)
    reads(phone, "1–2")
    assert tallies() == ["0–1", "1–1", "1–2"]


def test_the_verdict_appears_as_you_type(phone, family):
    phone.goto(family.scorer + "count/")
    verdict = phone.locator("#verdict")
    phone.get_by_label("Ben").fill("26")
    phone.get_by_label("Alice").press_sequentially("22+4", delay=90)
    expect(verdict).to_contain_text("Alice and Ben are level on 26")
    expect(phone.get_by_role("link", name="Play on")).to_be_visible()
    phone.keyboard.type("+1")
    expect(verdict).to_contain_text("Which is wrong")
    phone.get_by_label("Ben").fill("20")
    phone.get_by_label("Pool").fill("3")
    expect(verdict).to_contain_text("Alice wins by 7")
    expect(verdict).to_contain_text("2 of the 52 cards are missing")
    press(phone, "Record result")
    reads(phone, "1–0")
    expect(phone.locator("#match tbody")).to_contain_text("27")


def test_leaving_the_count_and_going_back_doubles_nothing(phone, family):
    phone.goto(family.scorer)
    tap(phone, "Alice")
    phone.get_by_role("link", name="Count cards").click()
    phone.get_by_role("textbox", name="Ben").fill("30")
    phone.go_back()
    reads(phone, "1–0")
    tap(phone, "Ben")
    reads(phone, "1–1")
    assert family.tally == "1–1"


def test_the_count_without_a_table_makes_room_for_more_players(phone):
    phone.goto("/count/")
    for number, cards in enumerate((10, 11, 12, 19), start=1):
        phone.get_by_label(f"Player {number}").fill(str(cards))
    expect(phone.locator("#verdict")).to_contain_text("Player 4 wins by 7")
    expect(phone.get_by_label("Player 4")).to_be_focused()
    assert phone.context.cookies() == []


def test_save_on_a_games_page_stores_a_count_that_was_typed(phone, family):
    [game] = family.won("Alice")
    phone.goto(f"{family.scorer}games/{game.pk}/")
    phone.get_by_text("Card count", exact=True).click()
    phone.get_by_role("textbox", name="Ben").fill("32")
    expect(phone.locator("#verdict")).to_contain_text("The 20 cards left can’t change that.")
    phone.get_by_role("textbox", name="Alice").fill("20")
    press(phone, "Save")
    reads(phone, "0–1")
    phone.get_by_label("Correct game 1").click()
    phone.get_by_role("radio", name="Alice").check()
    press(phone, "Save")
    reads(phone, "1–0")


def test_the_next_tap_clears_a_message_that_holds_the_old_score(phone, family):
    [game] = family.won("Alice")
    phone.goto(f"{family.scorer}games/{game.pk}/")
    press(phone, "Save")
    expect(phone.get_by_text("Corrected")).to_be_visible()
    tap(phone, "Ben")
    expect(phone.get_by_text("Corrected")).to_be_hidden()


def test_a_double_tap_does_not_land_on_a_card_of_the_next_page(phone, family):
    family.sit("Alice", "Ben", "Cara", "Dev")
    phone.set_viewport_size({"width": 375, "height": 812})
    phone.goto(family.scorer)
    phone.goto("/")
    stop_the_clock(phone)
    spot = middle(phone.get_by_text("Continue", exact=True), across=0.75)
    with phone.expect_navigation():
        phone.touchscreen.tap(*spot)
    phone.touchscreen.tap(*spot)
    reads(phone, "0–0–0–0")
    phone.clock.resume()
    expect(phone.locator(".shield")).to_have_count(0)
    phone.touchscreen.tap(*spot)
    expect(phone.locator("#stage")).to_have_text("game 2")


def test_teams_and_draws_need_no_network(phone, family):
    family.sit("Alice", "Ben", "Cara", "Dev", kind="Table football", target=2)
    for side, team in enumerate([("Alice", "Cara"), ("Ben", "Dev")], start=1):
        family.session.seats.filter(player__name__in=team).update(side=side)
    phone.goto(family.scorer)
    phone.context.set_offline(True)
    tap(phone, "Alice and Cara")
    press(phone, "Draw")
    expect(phone.locator("#say")).to_contain_text("Game 2 was a draw.")
    tap(phone, "Ben and Dev")
    press(phone, "Undo")
    expect(phone.locator("#lead")).to_have_text("Alice and Cara need one more.")
    tap(phone, "Alice and Cara")
    expect(phone.locator("#result")).to_contain_text("Alice and Cara win!")
    phone.context.set_offline(False)
    reads(phone, "2–0")
    assert winners(family.sheet) == ["Alice and Cara", "", "Alice and Cara"]


OLD_PHONE = """
    delete SubmitEvent.prototype.submitter;
    delete HTMLFormElement.prototype.requestSubmit;
    for (const name of ["at", "findLast"]) delete Array.prototype[name];
    Object.defineProperty(document, "cookie", { get: () => "" });
"""


def test_a_tap_counts_on_ios_15_and_where_cookies_cannot_be_read(phone, family):
    phone.add_init_script(OLD_PHONE)
    phone.goto(family.scorer)
    phone.evaluate("window.sameLoad = true")
    tap(phone, "Alice", "Ben", "Alice")
    press(phone, "Undo")
    reads(phone, "1–1")
    assert (family.tally, phone.evaluate("window.sameLoad")) == ("1–1", True)
