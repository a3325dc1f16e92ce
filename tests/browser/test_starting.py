"""The start page, This session and Share, where a script or the screen's size matters."""

import re

import pytest
from playwright.sync_api import expect

from snap.models import Player, Session, Table
from snap.play.sessions.sessions import Plan
from snap.rules.house import HouseRules
from snap.tables.settings import writes as tables
from snap.tables.share import writes as sharing
from tests.browser.checks import assert_accessible
from tests.browser.playing import TAPS, at_once, button, lose_request, press, reads, tap, until


def type_names(page, *names):
    for number, name in enumerate(names, 1):
        page.get_by_label(f"Player {number}", exact=True).fill(name)


def put_in_teams(page, **letters):
    for name, letter in letters.items():
        page.get_by_role("group", name=name).get_by_label(letter, exact=True).check()


def test_fields_appear_as_needed_and_a_tap_changes_an_animal(phone):
    phone.goto("/")
    expect(button(phone, "Start")).to_be_in_viewport(ratio=1)
    phone.get_by_label("Change animal: Fox").click()
    phone.get_by_role("radio", name="Owl").click()
    expect(phone.get_by_label("Change animal: Owl")).to_have_text("🦉")
    expect(phone.locator(".picker")).to_have_count(0)
    for number in range(3, 13):
        expect(phone.get_by_role("textbox", name="Player")).to_have_count(number)
        phone.get_by_label(f"Player {number}", exact=True).fill(f"P{number}")
    shown = phone.locator(".player button").all_inner_texts()
    del shown[1]  # With no name and no animal picked, nobody sits in the second row.
    phone.keyboard.press("Enter")
    expect(button(phone, "Owl won")).to_be_visible()
    assert [player.emoji for player in Player.objects.order_by("id")] == shown


def test_the_picker_takes_keys_and_gives_away_only_an_animal_that_nobody_picked(phone):
    phone.goto("/")
    phone.get_by_label("Change animal: Fox").press("Enter")
    expect(phone.get_by_role("radio", name="Fox")).to_be_focused()
    assert_accessible(phone)
    phone.keyboard.press("ArrowRight")
    phone.keyboard.press("Enter")
    expect(phone.get_by_label("Change animal: Whale")).to_be_focused()
    assert phone.locator(".player button").all_inner_texts() == ["🐳", "🦊", "🐸"]
    phone.get_by_label("Change animal: Fox").click()
    expect(phone.get_by_role("radio", name="Whale")).to_be_disabled()
    phone.keyboard.press("Escape")
    press(phone, "Start")
    expect(button(phone, "Whale won")).to_be_visible()


def test_this_session_fits_the_screen_and_opens_one_row_at_a_time(phone, family):
    family.sit("Alice", "Ben", "Cara", target=3)
    family.won("Alice", "Alice")
    phone.goto(family.scorer)
    phone.get_by_role("link", name="This session").click()
    save, last_row = button(phone, "Save"), phone.locator("#game summary")
    assert last_row.bounding_box()["y"] + 44 <= save.bounding_box()["y"]
    for row in ("house-rules", "game", "teams", "head-start"):
        phone.locator(f"#{row} summary").click()
        expect(phone.locator("details[open]")).to_have_id(row)
        expect(save).to_be_in_viewport(ratio=1)
    for _ in range(3):  # The third would reach the target.
        phone.get_by_role("group", name="Cara").get_by_label("One more").click()
    expect(phone.locator("#head-start summary")).to_have_text("Head start Cara, 2")
    assert_accessible(phone)

    phone.get_by_label("Just play").check()
    expect(phone.locator("#head-start summary")).not_to_contain_text("Cara")
    phone.get_by_label("First to 3").check()

    phone.locator("#teams summary").click()
    put_in_teams(phone, Ben="A", Cara="A")
    expect(save).to_be_hidden()
    expect(phone.locator("#starts-again")).to_contain_text("start again at 0")
    put_in_teams(phone, Ben="Alone")
    press(phone, "Save")
    expect(phone.locator("#lead")).to_have_text("Alice and Cara need one more.")

    phone.route(TAPS, lose_request)
    expect(button(phone, "Cara won").locator(".star")).to_have_count(2)
    tap(phone, "Cara")
    expect(phone.locator("#result h2")).to_have_text("Cara wins!")
    expect(phone.locator("#result li").first).to_contain_text("⭐⭐")
    press(phone, "Rematch")
    reads(phone, "0–0–0", sync="2 not saved yet")
    expect(button(phone, "Cara won").locator(".star")).to_have_count(2)


@pytest.mark.parametrize(("players", "tied"), [(6, 1), (12, 1), (12, 12)])
def test_rematch_is_in_view_however_many_long_names_finish(phone, family, players, tied):
    names = [f"Konstantinova {letter}" for letter in "ABCDEFGHIJKL"[:players]]
    family.sit(*names, target=1)
    family.won(names[:tied])
    phone.goto(family.scorer)
    rematch = button(phone, "Rematch").bounding_box()
    assert rematch["y"] + rematch["height"] <= phone.locator(".tabs").bounding_box()["y"]


def test_a_look_at_another_game_changes_nothing_about_this_one(phone, family):
    family.sit("Alice", "Ben", "Dan")
    alice, ben, dan = (family[name].pk for name in ("Alice", "Ben", "Dan"))
    family.sit("Alice", "Ben", "Dan", kind="Whist", teams=((alice, dan),))
    plan = Plan.of(family.sit("Alice", "Ben", "Cara", target=3, head_starts=((ben, 2),)))
    phone.goto(family.scorer + "session/")
    phone.locator("#game summary").click()
    phone.get_by_label("Whist").check()
    expect(phone.locator("#teams summary")).to_contain_text("Alice and Dan")
    phone.get_by_label("Snap", exact=True).check()
    press(phone, "Save")
    expect(button(phone, "Cara won")).to_be_visible()
    assert (Plan.of(family.sheet.session), len(family.sheet.seats)) == (plan, 3)


def test_settings_leads_to_the_house_rules_and_folds_the_time_zone_away(phone, family):
    phone.goto(family.scorer + "settings/")
    expect(phone.get_by_label("Time zone")).to_be_hidden()
    phone.get_by_text("Time zone · UTC").click()
    phone.get_by_label("Time zone").select_option("Europe/Madrid")
    press(phone, "Save")
    expect(phone.get_by_text("Time zone · Europe/Madrid")).to_be_visible()
    phone.get_by_role("link", name="House rules").click()
    expect(phone.get_by_text("They give everyone a card")).to_be_in_viewport()
    phone.get_by_label("They give everyone a card").check()
    press(phone, "Save")
    reads(phone, "0–0")
    assert family.sheet.session.wrong_call == "pay"


def test_enter_moves_to_the_second_name_and_another_table_is_two_taps_away(phone):
    for first, second in (("Alice", "Ben"), ("Gran", "Zed")):
        phone.goto("/")
        phone.get_by_label("Player 1").fill(first)
        phone.keyboard.press("Enter")
        expect(phone.get_by_label("Player 2")).to_be_focused()
        phone.keyboard.type(second)
        phone.keyboard.press("Enter")
        expect(button(phone, f"{second} won")).to_be_visible()
    phone.get_by_role("link", name="Gran & Zed").click()
    phone.get_by_role("link", name="Continue").nth(1).click()
    expect(button(phone, "Alice won")).to_be_visible()


def test_a_family_sets_up_a_game_once_and_finds_it_again(phone):
    phone.goto("/")
    type_names(phone, "Mum", "Ben", "Kit")
    phone.get_by_label("First to 3").check()
    phone.locator("#teams summary").click()
    put_in_teams(phone, Mum="A", Kit="A")
    phone.locator("#house-rules summary").click()
    phone.get_by_label("Little ones").check()
    expect(phone.locator("#house-rules summary")).to_have_text("House rules Little ones")
    expect(phone.get_by_label("No penalty")).to_be_checked()
    phone.get_by_label("Play on").check()
    expect(phone.get_by_label("Little ones")).not_to_be_checked()
    assert_accessible(phone)
    press(phone, "Start")
    reads(phone, "0–0")
    first = Session.objects.get()
    assert (first.target, first.house_rules) == (3, HouseRules(wrong_call="free"))
    new_session = phone.url + "session/"

    phone.goto(new_session)
    phone.locator("#game summary").click()
    phone.get_by_label("Or type another game").fill("Chess")
    phone.get_by_label("Or first to another number").fill("2")
    expect(phone.get_by_label("First to 3")).not_to_be_checked()
    phone.get_by_role("checkbox", name="Kit").uncheck()
    press(phone, "New session")
    expect(button(phone, "Mum won")).to_be_visible()

    phone.goto(new_session)
    phone.locator("#game summary").click()
    expect(phone.get_by_label("Chess")).to_be_checked()
    phone.get_by_label("Snap", exact=True).check()
    expect(phone.get_by_label("First to 3")).to_be_checked()
    expect(phone.locator("#teams summary")).to_have_text("Teams Mum and Kit")
    phone.get_by_label("First to 2").check()
    assert_accessible(phone)
    press(phone, "New session")
    expect(button(phone, "Mum and Kit won")).to_be_visible()
    plans = Session.objects.order_by("id").values_list("kind", "target", "wrong_call")
    assert list(plans) == [("Snap", 3, "free"), ("Chess", 2, "free"), ("Snap", 2, "free")]


@pytest.mark.parametrize("script", [True, False])
def test_an_error_is_in_view_and_focused(new_phone, family, script):
    family.sit(*"ABCDEFGHIJKL")
    page = new_phone(java_script_enabled=script)
    for route, field, typed in (
        ("session/", "Add a player", "M"),
        ("session/", "Or first to another number", "0"),
    ):
        page.goto(family.scorer + route)
        page.get_by_label(field).fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator(".errorlist:focus, [aria-invalid]:focus")).to_have_count(1)
        expect(page.locator(".errorlist")).to_be_in_viewport(ratio=1)
        page.locator(".errorlist").hover(trial=True)  # Nothing covers it.


def test_the_start_page_never_hides_waiting_taps(phone, family):
    phone.goto(family.scorer)
    phone.route(TAPS, lose_request)
    tap(phone, "Ben", "Alice", "Ben")
    phone.goto("/")
    expect(phone.get_by_text("3 not saved yet. Open the table")).to_be_visible()

    sharing.reset_scorer_link(Table.objects.get(), key="N" * 22)
    phone.reload()
    expect(phone.get_by_text("Ben won · Alice won · Ben won")).to_be_visible()
    assert_accessible(phone)
    phone.unroute_all()
    phone.goto(f"/t/{'N' * 22}/history/")
    until(phone, lambda: family.tally == "1–2")


def test_waiting_taps_of_a_deleted_table_go_only_when_thrown_away(phone, family):
    phone.goto(family.scorer)
    phone.route(TAPS, lose_request)
    tap(phone, "Ben")
    phone.goto("/")
    tables.delete(family.table)
    phone.reload()
    phone.get_by_text("I don’t want them").click()
    press(phone, "Throw these games away for good")
    expect(phone.get_by_text("not saved yet")).to_have_count(0)
    assert "Ben" not in phone.evaluate("JSON.stringify(localStorage)")


def test_a_player_who_joins_on_one_phone_is_not_benched_by_another(new_phone, family):
    family.sit("Alice", "Ben", "Cara")
    mum, dad = new_phone(family.scorer + "session/"), new_phone(family.scorer + "session/")
    dad.get_by_label("Cara").uncheck()
    mum.get_by_label("Add a player").fill("Dev")
    press(mum, "Save")
    expect(dad.get_by_label("Dev")).to_be_checked()
    press(dad, "Save")
    expect(button(dad, "Dev won")).to_be_visible()
    assert [side.name for side in family.sheet.playing] == ["Alice", "Ben", "Dev"]


def test_share_shows_one_link_and_copies_it_on_plain_http(phone, family):
    phone.goto(family.scorer + "share/")
    expect(phone.get_by_label("Watch link")).to_be_in_viewport(ratio=1)
    expect(phone.get_by_label("Scorer link")).to_be_hidden()
    phone.get_by_role("link", name="Score too").click()
    expect(phone.get_by_label("Watch link")).to_be_hidden()
    phone.wait_for_load_state()
    with at_once(phone):
        button(phone, "Copy").click()
        expect(phone.locator("#copied")).to_have_text("Copied")
    pad = phone.evaluate_handle("document.body.appendChild(document.createElement('textarea'))")
    pad.press("Control+V")
    assert pad.input_value().endswith(family.scorer)


def test_at_home_share_sends_a_picture_to_somebody_far_away(
    new_phone, family, live_server, settings
):
    settings.PUBLIC_URL = "http://kitchen.local:8000"
    family.won("Ben")
    phone = new_phone(family.scorer + "share/", base_url=live_server.url)
    expect(button(phone, "Send picture")).to_be_in_viewport(ratio=1)
    with phone.expect_download() as saved:
        press(phone, "Send picture")
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_television_shows_the_score_after_a_short_code(new_phone, family):
    mum = new_phone(family.scorer + "share/")
    mum.get_by_role("link", name="Television").click()
    press(mum, "Get a code")
    television = new_phone("/tv", viewport={"width": 1920, "height": 1080}, is_mobile=False)
    television.get_by_label("Code").fill(mum.locator(".code").inner_text())
    television.keyboard.press("Enter")
    reads(television, "0–0", sync=None)
    assert television.locator("#tally").bounding_box()["height"] > 200
    expect(television.get_by_role("button")).to_have_count(0)
    expect(mum.locator(".code")).to_have_count(0)


@pytest.mark.parametrize(
    "rules",
    [HouseRules(), HouseRules("free", "split"), HouseRules("free"), HouseRules(pack=48)],
    ids=["usual", "little ones", "own", "own pack"],
)
def test_the_script_sums_up_each_row_as_the_server_does(new_phone, family, rules):
    names = ("Alice", "Ben", "Cara", "Dan", "Eve")
    family.sit(*names)
    alice, ben, cara, dan, eve = (family[name].pk for name in names)
    teams, stars = ((alice, ben), (cara, dan)), ((alice, 1), (eve, 2))
    family.sit(*names, kind="Slapjack", target=3, rules=rules, teams=teams, head_starts=stars)
    by_server, by_script = (
        new_phone(family.scorer + "session/", java_script_enabled=script).locator("summary .value")
        for script in (False, True)
    )
    expect(by_script.page.get_by_label("One more").first).to_be_attached()
    unmarked = [re.sub("[\u2068\u2069]", "", text) for text in by_server.all_text_contents()]
    assert by_script.all_text_contents() == unmarked
    assert {"Alice and Ben / Cara and Dan", "Alice and Ben, 1 · Eve, 2"} < set(unmarked)
