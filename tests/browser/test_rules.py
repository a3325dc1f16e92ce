import re

import pytest
from playwright.sync_api import expect

from snap.play.sessions import sessions
from snap.play.sessions.sessions import Plan
from snap.rules.house import HouseRules
from tests.browser.checks import assert_accessible, first_visit_bytes
from tests.family import Family

RULES = ["/rules/snap/", "/rules/snap/faq/", "/rules/slapjack/"]
PREFIXES = {"en-GB": "", "es": "/es", "fr": "/fr", "de": "/de"}
PIXELS_PER_MM = 96 / 25.4


def first_answer(page):
    return page.locator("#answers li").first


@pytest.mark.parametrize(
    "path",
    [*RULES, "/rules/snap/show-me/", "/es/rules/snap/", "/fr/rules/snap/", "/de/rules/snap/"],
)
def test_a_first_visit_is_light_and_leaves_no_cookie(phone, path):
    assert first_visit_bytes(phone, path) <= 50_000
    assert phone.context.cookies() == []


@pytest.mark.parametrize("path", RULES)
def test_a_page_and_its_search_are_accessible_on_the_narrowest_phone(new_phone, path):
    assert_accessible(new_phone(f"{path}?q=tie", viewport={"width": 320, "height": 568}))


def test_a_tables_rules_are_light_in_the_wordiest_languages(new_phone):
    family = Family("Alice", "Ben", rules=HouseRules("pay", "pool", False, True, 104))
    for language in ("de", "fr"):
        assert first_visit_bytes(new_phone(locale=language), f"{family.scorer}rules/") <= 50_000


def test_the_public_rules_open_on_a_picture_and_a_tables_settle_four_arguments(new_phone, family):
    page = new_phone()
    for path in ("/rules/snap/", "/rules/slapjack/"):
        page.goto(path)
        expect(page.get_by_role("img", name="Three steps")).to_be_in_viewport(ratio=1)
        expect(page.get_by_text("Deal out every card")).to_be_in_viewport(ratio=1)
        expect(page.get_by_role("searchbox")).to_be_in_viewport(ratio=1)
    page.get_by_role("searchbox").fill("two hands")
    expect(page.locator("#rules-top")).not_to_be_in_viewport(ratio=0.1)
    page.goto(f"{family.scorer}rules/")
    expect(page.locator("#settle-it h3")).to_have_count(4)
    expect(page.locator("#settle-it h3").last).to_be_in_viewport(ratio=1)


def test_answers_follow_the_typing_and_back_keeps_them(new_phone):
    page = new_phone("/rules/snap/faq/")
    box = page.get_by_role("searchbox")
    box.press_sequentially("same ti")
    expect(first_answer(page)).to_contain_text("An adult decides")
    expect(page.locator("#found")).to_contain_text("First: What if two people call")
    expect(box).to_be_focused()
    box.fill("cheating")
    first_answer(page).get_by_role("link", name="The fair flip").click()
    expect(page.locator("#fair-flip")).to_be_in_viewport()
    page.go_back()
    expect(box).to_have_value("cheating")
    expect(first_answer(page)).to_contain_text("The fair flip")


def test_emptying_the_box_clears_the_answers(new_phone):
    page = new_phone("/rules/snap/faq/?q=tie")
    expect(first_answer(page)).to_be_visible()
    page.get_by_role("searchbox").fill("")
    expect(page.locator("#answers li")).to_have_count(0)


def test_a_search_with_no_network_says_so_and_recovers(new_phone):
    page = new_phone("/rules/snap/faq/?q=tie")
    page.context.set_offline(True)
    page.get_by_role("searchbox").fill("how old")
    expect(page.locator("#search-away")).to_be_visible()
    expect(page.locator("#answers li")).to_have_count(0)
    page.context.set_offline(False)
    page.get_by_role("searchbox").press("Enter")
    expect(first_answer(page)).to_contain_text("About three")
    expect(page.locator("#search-away")).to_be_hidden()


def test_search_and_the_worked_game_need_no_javascript(new_phone):
    page = new_phone("/rules/snap/", java_script_enabled=False)
    expect(page.locator(".steps > li:visible")).to_have_count(8)
    page.get_by_role("searchbox").fill("ran out")
    page.get_by_role("button", name="Search").click()
    expect(first_answer(page)).to_contain_text("What if I run out of cards?")


@pytest.mark.parametrize(("language", "prefix"), PREFIXES.items())
def test_the_rules_print_on_one_sheet_and_fold_to_fit_the_box(new_phone, language, prefix):
    wordiest = Family("Alice", "Ben", rules=HouseRules("pay", "pool", False, True, 104))
    barred = Family("Alice", "Ben", rules=HouseRules("pay", "pool", False, False, 104))
    tables = [f"{family.scorer}rules/" for family in (wordiest, barred)]
    page = new_phone(locale=language)
    page.emulate_media(media="print", color_scheme="dark")
    for path in (f"{prefix}/rules/snap/", f"{prefix}/rules/slapjack/", *tables):
        page.goto(path)
        card = page.locator("main").bounding_box()
        assert card["width"] / 3 <= 58 * PIXELS_PER_MM
        assert card["height"] <= 89 * PIXELS_PER_MM, path
        expect(page.locator("#rules-text > section:visible")).to_have_count(3)
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1


def unfolded(page):
    shown = page.locator("section:has(.answer:visible)")
    return shown.evaluate_all("all => all.map((section) => section.id)")


def test_the_questions_page_opens_on_its_questions_and_each_unfolds_in_place(new_phone):
    page = new_phone("/rules/snap/faq/", viewport={"width": 320, "height": 568})
    expect(page.locator("#wrong-call summary")).to_be_in_viewport(ratio=1)
    assert unfolded(page) == []
    page.locator("#equal-counts summary").click()
    page.get_by_role("link", name="calls at the same time").click()
    assert unfolded(page) == ["same-time", "equal-counts"]
    assert_accessible(page)
    page.goto("/rules/snap/")
    page.goto("/rules/snap/faq/#jokers")
    expect(page.get_by_text("Take them out")).to_be_in_viewport()
    page.locator("#jokers summary").click()
    assert unfolded(page) == []


def test_questions_unfold_and_print_with_no_javascript(new_phone):
    page = new_phone("/rules/snap/faq/#jokers", java_script_enabled=False)

    def is_unfolded(anchor):
        whole, title = (page.locator(f"#{anchor} {tag}") for tag in ("details", "summary"))
        return whole.bounding_box()["height"] > title.bounding_box()["height"] + 10

    assert (is_unfolded("jokers"), is_unfolded("age")) == (True, False)
    page.locator("#age summary").click()
    assert is_unfolded("age")
    page.emulate_media(media="print")
    assert is_unfolded("suits")


def test_a_search_for_printing_leads_to_the_button(new_phone):
    page = new_phone("/rules/snap/?q=print")
    page.evaluate("() => { window.print = () => (document.title = 'printed'); }")
    first_answer(page).get_by_role("link").click()
    expect(page.get_by_role("button", name="Print a card")).to_be_in_viewport()
    page.get_by_role("button", name="Print a card").click()
    expect(page).to_have_title("printed")


def test_a_table_searches_its_own_rules_and_is_one_tap_from_the_game(new_phone, server):
    family = Family("Alice", "Ben", rules=HouseRules(wrong_call="pay"))
    page = new_phone(f"{family.scorer}rules/")
    page.get_by_role("link", name="Questions").click()
    page.get_by_role("searchbox").fill("wrong snap")
    expect(page.locator("#answers .prose li:has(mark)")).to_contain_text("A card each")
    assert_accessible(page)
    page.get_by_role("link", name="Back to the game").click()
    expect(page).to_have_url(server.url + family.scorer)


def test_choosing_speed_snap_or_the_ban_lets_go_of_the_other(new_phone, family):
    page = new_phone(f"{family.scorer}session/")
    page.evaluate("() => document.querySelectorAll('details').forEach((d) => (d.open = true))")
    speed, ban = page.get_by_label("Speed Snap"), page.get_by_label("May not shout")
    for chosen, other in ((ban, speed), (speed, ban), (ban, speed)):
        chosen.check()
        expect(other).not_to_be_checked()


def test_open_rules_follow_a_new_session(new_phone, family):
    page = new_phone(f"{family.watch}rules/")
    page.get_by_role("searchbox").fill("ti")
    players = [family["Alice"].pk, family["Ben"].pk]
    sessions.start_session(family.table, players=players, plan=Plan(kind="Slapjack"))
    expect(page.locator("h1")).to_have_text("How to play Slapjack")
    expect(page.get_by_role("searchbox")).to_have_value("ti")
