"""The card count on a phone: it needs no network, and agrees with `snap.rules`."""

from playwright.sync_api import expect

from snap.models import Game
from tests.browser.checks import assert_accessible
from tests.browser.playing import at_once, button, reads, tap
from tests.family import Family
from tests.rules.test_count import CASES, fields_of
from tests.scorer import let_pass

COUNT_IS_READY = "[...document.styleSheets].some((sheet) => sheet.href?.includes('/count.'))"
TYPE = """([typed, shown]) => {
    const form = document.querySelector("#count").closest("form");
    const put = (input, value) => {
        input.value = value;
        input.dispatchEvent(new Event("input", { bubbles: true }));
    };
    for (const input of form.querySelectorAll("input")) put(input, "");
    for (const [name, value] of typed) put(form.elements[name], value);
    const parts = shown.map((selector) => form.querySelector(selector));
    return parts.map((part) => (part?.closest("[hidden]") ? null : (part?.textContent ?? "")));
}"""


def field(page, label):
    return page.get_by_role("textbox", name=label, exact=True)


def wait_for_the_count(page):
    """It is fetched after the page has loaded."""
    page.wait_for_function(f"() => {COUNT_IS_READY}")


def open_count(page):
    page.get_by_role("link", name="Count cards").click()
    expect(page.locator("#count-panel")).to_be_visible()


def test_without_a_table_or_a_network_the_script_agrees_with_the_rules(new_phone):
    page = new_phone("/count/")
    page.context.set_offline(True)
    for typed, read in CASES["typed"]:
        fields = [("cards1", typed), ("cards2", "0"), ("pack", "999")]
        mistake, verdict = page.evaluate(TYPE, [fields, ["#hand-1 .errorlist", "#winning"]])
        assert (mistake or int(verdict.removeprefix("Player 1 wins by ") or 0)) == read
    for case in CASES["counts"]:
        fields = list(fields_of(case).items())
        shown = page.evaluate(TYPE, [fields, ["#winning", "#remark", "#has-the-rest"]])
        assert shown == [case["verdict"], case["remark"], case.get("offer")], case
    expect(field(page, "Player 5")).to_be_empty()
    assert_accessible(page)


def test_a_count_is_typed_and_waits_like_a_tap_with_no_network(phone, transactional_db):
    family = Family("Alice", "Ben", "Cara")
    phone.goto(family.scorer)
    wait_for_the_count(phone)
    phone.context.set_offline(True)
    open_count(phone)
    phone.keyboard.type("16\n10\n")
    expect(phone.locator("#verdict")).to_contain_text("Now count Cara’s cards")
    expect(button(phone, "Record result")).to_be_disabled()
    phone.keyboard.type("22+4")
    expect(phone.locator("#verdict")).to_contain_text("Cara wins by 10")
    expect(phone.get_by_text("= 26")).to_be_visible()
    assert_accessible(phone)

    with at_once(phone):
        button(phone, "Record result").dblclick()
    reads(phone, "0–0–1", "1 not saved yet")
    assert phone.url.endswith(family.scorer)
    phone.context.set_offline(False)
    reads(phone, "0–0–1")
    assert sorted(Game.objects.get().results.values_list("cards", flat=True)) == [10, 16, 26]


def test_the_rest_follows_the_other_numbers_with_no_network(phone, family):
    phone.goto(family.scorer)
    wait_for_the_count(phone)
    phone.context.set_offline(True)
    open_count(phone)
    before = field(phone, "Ben").bounding_box()
    phone.keyboard.type("21")
    assert field(phone, "Ben").bounding_box() == before
    assert_accessible(phone)
    with at_once(phone):
        button(phone, "Ben has the rest: 31").dblclick()
    expect(phone.locator("#verdict")).to_contain_text("Ben wins by 10")
    field(phone, "Pool").fill("12")
    expect(field(phone, "Ben")).to_have_value("19")
    expect(phone.locator("#verdict")).to_contain_text("Alice wins by 2")
    button(phone, "Record result").click()
    reads(phone, "1–0", "1 not saved yet")
    phone.context.set_offline(False)
    reads(phone, "1–0")
    assert sorted(Game.objects.get().results.values_list("cards", flat=True)) == [19, 21]


def test_a_correction_has_its_count_above_its_one_save(phone, family):
    [game] = family.won("Alice")
    phone.goto(f"{family.scorer}games/{game.pk}/")
    phone.get_by_text("Card count", exact=True).click()
    field(phone, "Alice").fill("21")
    offer, save = button(phone, "Ben has the rest: 31"), button(phone, "Save")
    assert offer.bounding_box()["y"] < save.bounding_box()["y"]
    offer.click()
    expect(save).to_be_focused()
    field(phone, "Ben").fill("30")
    field(phone, "Alice").fill("20")
    save.click()
    reads(phone, "0–1")
    assert sorted(game.results.values_list("cards", flat=True)) == [20, 30]


def test_with_no_network_only_a_certain_count_is_recorded(phone, family):
    phone.goto(family.scorer)
    wait_for_the_count(phone)
    phone.context.set_offline(True)
    open_count(phone)
    phone.keyboard.type("10")
    button(phone, "Record result").click(force=True)
    expect(field(phone, "Ben")).to_be_focused()
    field(phone, "Alice").fill("40")
    button(phone, "Record result").click()
    reads(phone, "1–0", "1 not saved yet")
    phone.context.set_offline(False)
    reads(phone, "1–0")
    assert set(Game.objects.get().results.values_list("cards", flat=True)) == {40, None}


def test_twelve_long_names_move_nothing_and_leave_the_button_in_view(phone, transactional_db):
    names = [f"Konstantinova Alexandropoulou {letter}" for letter in "ABCDEFGHIJKL"]
    phone.goto(Family(*names).scorer)
    wait_for_the_count(phone)
    open_count(phone)
    places = """() => [...document.querySelectorAll(".hand")].map((row) => row.offsetTop)"""
    before = phone.evaluate(places)
    for name, cards in [*((name, "2+2") for name in names), (names[0], "3+2"), (names[0], "99")]:
        field(phone, name).fill(cards)
        assert phone.evaluate(places) == before
        expect(phone.locator("#verdict")).to_be_in_viewport(ratio=1)
        expect(phone.locator("#settle button:visible")).to_be_in_viewport(ratio=1)


def test_a_count_can_be_left_mended_and_shared(phone, family, dad):
    family.sit("Alice", "Ben", target=1)
    phone.goto(family.scorer)
    wait_for_the_count(phone)
    open_count(phone)
    dad.tap("Ben")
    dad.post("rematch/", key="again", session=family.session.pk)
    # Until the page has heard of the rematch, its link may be hidden by the ending.
    expect(phone.locator("#last-time")).to_contain_text("Ben won")
    phone.go_back()
    reads(phone, "0–0")
    expect(phone.get_by_role("link", name="Count cards")).to_be_focused()
    expect(phone.get_by_text("Tap Rematch")).to_have_count(0)

    let_pass(minutes=5)
    family.sit("Alice", "Ben", "Cara")
    expect(button(phone, "Cara won")).to_be_visible()
    open_count(phone)
    field(phone, "Alice").fill("26")
    field(phone, "Cara").fill("2 6")
    button(phone, "Record result").click(force=True)
    expect(field(phone, "Cara")).to_be_focused()
    expect(field(phone, "Cara")).to_have_accessible_description(
        "Type a whole number, or a sum such as 22+4."
    )
    field(phone, "Cara").fill("26")
    expect(phone.get_by_role("link", name="Play on")).to_be_visible()
    button(phone, "Share the win").click()
    reads(phone, "1–0–1")
    tap(phone, "Ben")
    reads(phone, "1–1–1")


def test_tapping_another_winner_moves_the_win(phone, family):
    games = family.won("Alice", "Ben", "Alice", "Ben", "Alice")
    phone.goto(f"{family.scorer}games/{games[1].pk}/")
    phone.get_by_text("Who took part").click()
    phone.get_by_role("checkbox", name="Alice").uncheck()
    button(phone, "Save").click()
    expect(phone.locator("#problems")).to_be_focused()
    assert_accessible(phone)
    phone.get_by_role("checkbox", name="Alice").check()
    phone.get_by_role("radio", name="Alice").check()
    button(phone, "Save").click()
    reads(phone, "4–1")
