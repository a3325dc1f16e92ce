"""Spanish, French and German on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import button, press, reads
from tests.browser.slow_link import first_visit
from tests.browser.test_play_layout import NAMES, bottom

LANGUAGES = ["es", "fr", "de"]


def test_two_phones_at_one_table_keep_their_own_languages_offline_too(new_phone, family):
    family.sit("Alice", "Ben", target=2)
    spanish, german = (new_phone(family.scorer, locale=code) for code in ("es-MX", "de-AT"))
    press(spanish, "Ganó Alice")
    reads(spanish, "1–0", "Guardado")
    expect(german.locator("#lead")).to_have_text("Alice braucht noch einen Sieg.")
    expect(spanish.locator("#lead")).to_have_text("A Alice le falta una.")

    german.context.set_offline(True)
    press(german, "Alice hat gewonnen")
    expect(german.locator("#result")).to_contain_text("Alice gewinnt!")
    expect(german.locator("#sync")).to_have_text("1 ungespeichert")
    expect(button(german, "Revanche")).to_be_visible()


def test_an_open_page_follows_a_language_chosen_in_another_tab(phone, family):
    phone.goto(family.scorer)
    other = phone.context.new_page()
    other.goto(family.scorer + "settings/")
    press(other, "Deutsch")
    expect(other.locator("html")).to_have_attribute("lang", "de")
    phone.locator(".card").first.click()
    reads(phone, "1–0", "Gespeichert")
    expect(phone.locator(".tabs")).to_contain_text("Regeln")


def test_a_language_chosen_on_a_public_page_is_set_by_the_server(phone, family):
    phone.goto("/rules/snap/")
    with phone.expect_request("**/language/"):
        phone.get_by_role("link", name="Deutsch").click()
    phone.wait_for_function("() => document.cookie.includes('django_language=de')")
    phone.goto(family.scorer)
    expect(phone.locator(".tabs")).to_contain_text("Regeln")


def test_the_phone_lists_spanish_names_as_the_server_does(new_phone, family):
    family.sit("Ana", "Inés")
    family.won("Ana", "Inés")
    page = new_phone(family.scorer, locale="es")
    page.context.set_offline(True)
    page.locator("#finish").click()
    expect(page.locator("#result")).to_contain_text("Ana e Inés")


@pytest.mark.parametrize("language", LANGUAGES)
def test_up_to_four_see_the_cards_the_buttons_and_the_newest_rows(new_phone, family, language):
    page = new_phone(locale=language)
    for players in (2, 3, 4):
        family.sit(*NAMES[:players], target=3)
        family.won("Grandma", "Grandpa", "Grandma")
        page.goto(family.scorer)
        floor = page.locator(".tabs").bounding_box()["y"]
        assert bottom(page.locator("#match tbody tr").nth(1)) <= floor
        assert bottom(page.locator("#finish")) == bottom(page.locator("#undo"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_pages_are_as_light_as_promised(new_phone, family, language):
    family.won(*["Alice", "Ben"] * 15)
    for path in ("/", f"/{language}/count/"):
        assert first_visit(new_phone(locale=language), path).bytes_in_all <= 30_000
    for page in ("snap", "snap/faq"):
        assert first_visit(new_phone(), f"/{language}/rules/{page}/").bytes_in_all <= 50_000
    visit = first_visit(new_phone(locale=language), family.scorer)
    assert visit.bytes_until_load <= 50_000
    assert visit.bytes_in_all <= 70_000
