"""What is in view on the play page, and what stays whole."""

import pytest
from playwright.sync_api import expect

from snap.models import Table
from tests.browser.playing import button, come_to_rest, press, reads, tap
from tests.records.reading import count_cards

NAMES = ["Grandma", "Grandpa", "Mohammed", "Christopher", *"EFGHIJKL"]
LINES = """name => {
    const range = document.createRange();
    range.selectNodeContents(name);
    return range.getClientRects().length;
}"""


def bottom(part):
    box = part.bounding_box()
    return box["y"] + box["height"]


def test_up_to_four_see_the_cards_the_buttons_and_the_newest_rows(phone, family):
    for players in (2, 3, 4):
        family.sit(*NAMES[:players], target=5)
        family.won("Grandma", "Grandpa", "Grandma")
        phone.goto(family.scorer)
        floor = phone.locator(".tabs").bounding_box()["y"]
        assert bottom(phone.locator("#match tbody tr").nth(1)) <= floor
        assert bottom(button(phone, "Finish")) == bottom(button(phone, "Undo"))
        assert phone.locator(".pips i").first.bounding_box()["width"] >= 20


def test_a_long_headline_keeps_its_verb_and_moves_no_card(phone, family):
    family.sit(*NAMES[:4], target=2)
    phone.goto(family.scorer)
    card = button(phone, "Christopher won").bounding_box()
    tap(phone, "Christopher")
    lead = phone.locator("#lead")
    expect(lead).to_have_text("Christopher needs one more.")
    assert lead.evaluate("lead => lead.scrollWidth <= lead.clientWidth")
    reads(phone, "0–0–0–1")
    come_to_rest(phone)
    assert button(phone, "Christopher won").bounding_box() == card


def test_names_of_eight_letters_stay_whole_among_many_on_a_small_phone(new_phone, family):
    family.sit(*NAMES[:7])
    for width, height in [(320, 568), (360, 640), (568, 320)]:
        page = new_phone(family.scorer, viewport={"width": width, "height": height})
        lines = [name.evaluate(LINES) for name in page.locator(".card bdi").all()[:3]]
        assert lines == [1, 1, 1], width


def test_twelve_on_a_small_phone_on_its_side_are_legible_and_in_reach(new_phone, family):
    family.sit(*NAMES)
    family.won(*["Grandma"] * 10)
    page = new_phone(family.scorer, viewport={"width": 568, "height": 320})
    for part in (page.locator(".card").last, page.locator("#lead"), button(page, "Undo")):
        expect(part).to_be_in_viewport(ratio=0.9)
    animal, wins = (page.locator(part).first.bounding_box() for part in (".animal", ".wins"))
    assert animal["x"] + animal["width"] <= wins["x"]
    press(page, "Finish")
    reads(page, "10" + "–0" * 11)
    page.evaluate("scrollTo(0, 0)")
    expect(button(page, "Rematch")).to_be_in_viewport(ratio=1)
    number = page.get_by_label("Correct game 10")
    number.scroll_into_view_if_needed()
    page.locator("#match").evaluate("table => table.scrollLeft = 9999")
    expect(number).to_be_in_viewport(ratio=1)


def test_every_animal_stands_on_a_pale_disc(phone, family):
    family.sit(*NAMES)
    phone.goto(family.scorer)
    discs = phone.evaluate(
        """() => [...document.querySelectorAll(".card .animal, .tile")].map(
            part => getComputedStyle(part, part.matches(".tile") ? "::after" : null).backgroundColor
        )"""
    )
    assert discs == ["rgb(255, 248, 233)"] * 36


def test_large_text_on_a_small_phone_keeps_every_column_and_the_header_legible(new_phone, family):
    Table.objects.update(name="La mesa de los abuelos en la casa del pueblo")
    family.sit(*NAMES[:3])
    [game] = family.won(NAMES[:2])
    count_cards(game, Grandma=20, Grandpa=20, Mohammed=12)
    page = new_phone(viewport={"width": 320, "height": 568}, locale="es")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Page.enable")
    for size in (16, 20, 32):
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": size}})
        page.goto(family.scorer)
        name, sync = (page.locator(part).bounding_box() for part in ("#table-name", "#sync"))
        assert name["x"] + name["width"] <= sync["x"] or name["y"] + name["height"] <= sync["y"]
        last = page.locator("[data-column]").last.bounding_box()
        assert last["x"] + last["width"] <= 320 - 14
    expect(page.locator(".card .wins").first).to_have_css("font-size", "56px")


@pytest.mark.parametrize("players", [3, 6, 12])
def test_a_long_name_stays_on_one_line_of_its_card(phone, family, players):
    family.sit("Konstantinova", "Maximiliana", *"ABCDEFGHIJ"[: players - 2])
    phone.goto(family.scorer)
    lines = """name => {
        const range = new Range();
        range.selectNodeContents(name);
        return range.getClientRects().length;
    }"""
    assert [phone.locator(".card bdi").nth(seat).evaluate(lines) for seat in (0, 1)] == [1, 1]
