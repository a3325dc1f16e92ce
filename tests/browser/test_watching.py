"""The watch page on a television."""

import pytest
from playwright.sync_api import expect

from snap.changes import change
from snap.models import Table
from snap.tables.share import writes as sharing
from tests.browser.checks import assert_accessible
from tests.browser.playing import reads
from tests.clock import zone_where_it_is_noon
from tests.family import Family
from tests.records.reading import play_in_teams, seat_teams
from tests.scorer import Scorer, let_pass

TELEVISION = {"viewport": {"width": 1920, "height": 1080}, "is_mobile": False}
# The words that reach past their panel, or under the tabs.
CUT_OFF = """() => [...board.querySelectorAll("h2, p, span, bdi, b")].filter(part => {
    if (part.closest(".unseen, [hidden]") || !part.textContent) return false;
    const words = new Range();
    words.selectNodeContents(part);
    const { top, right, bottom, left } = words.getBoundingClientRect();
    const panel = part.closest(".clip, .felt, .panel").getBoundingClientRect();
    const tabs = document.querySelector(".tabs").getBoundingClientRect();
    return left < panel.left - 1 || right > panel.right + 1 || top < 0 || bottom > tabs.top;
}).map(part => part.textContent)"""


def test_three_or_more_are_ranked_and_all_in_view(new_phone, family):
    names = ["Alice", "Ben", "Cara", *"DEFGHIJKL"]
    television = new_phone(**TELEVISION)
    for players in (4, 6, 12):
        family.sit(*names[:players])
        family.won("Ben")
        television.goto(family.watch)
        last = television.locator(".card").last.bounding_box()
        assert last["y"] + last["height"] <= television.locator(".tabs").bounding_box()["y"]
    with change(family.table):
        family.won("Cara", "Cara")
    expect(television.locator("#lead")).to_have_text("Cara leads.")
    cards = television.locator(".card")
    assert cards.locator(".name").all_inner_texts()[:3] == ["Cara", "Ben", "Alice"]
    assert cards.first.inner_text().split() == ["🐸", "2", "Cara"]
    family.sit(*names[:3])
    family.won("Cara")
    television.reload()
    assert television.locator("#match thead").inner_text().split()[-1] == "Cara"
    expect(television.locator("#match").get_by_text("0–0–1")).to_be_hidden()


def test_the_ending_of_twelve_is_all_in_view(new_phone, family):
    family.sit("Alice", "Ben", *(f"Cousin {letter}" for letter in "CDEFGHIJKL"), target=1)
    family.won("Ben")
    television = new_phone(family.watch, **TELEVISION)
    ending = television.locator("#result").bounding_box()
    assert ending["y"] + ending["height"] <= television.locator(".tabs").bounding_box()["y"]


@pytest.mark.parametrize("old", [False, True], ids=["new", "too old for the script"])
def test_between_sessions_it_shows_the_month_until_the_first_tap(new_phone, family, old):
    family.sit("Alice", "Ben", "Cara")
    family.won("Ben", "Alice", "Ben")
    let_pass(days=2)
    television = new_phone(**TELEVISION)
    if old:
        television.route("**/{play,htmx}*.js", lambda route: route.abort())
    television.goto(family.watch)
    expect(television.locator("#result h2")).to_have_text("Ben won")
    expect(television.locator(".place-1")).to_contain_text("2 wins")
    expect(television.locator("#recent-moment")).to_contain_text("Alice’s first win")
    for part in ("#result", ".podium", "#recent-moment"):
        expect(television.locator(part)).to_be_in_viewport(ratio=1)
    if not old:
        expect(television).to_have_title(family.table.title)
        assert_accessible(television)
    Scorer(family).tap("Cara")
    expect(television.locator("#lead")).to_have_text("Cara leads.")


def test_everything_fits_a_small_television_between_sessions(new_phone):
    names = ["Konstantinova", "Maximilian-Alexander", "Grandma Josephine", "W" * 40]
    tied, teams, helped = Family(*names), Family(*names), Family(*names, target=5)
    tied.won(*names)
    seat_teams(teams, pair := tuple(names[:2]), others := tuple(names[2:]))
    play_in_teams(teams, [pair, others], others, pair, others, ())
    helped.session.seats.update(head_start=3)
    helped.won(*names[1:], names[3])
    let_pass(days=2)
    television = new_phone(viewport={"width": 1280, "height": 720}, is_mobile=False)
    for family in (tied, teams, helped):
        television.goto(family.watch)
        expect(television.locator(".place-1")).to_be_visible()
        expect(television.locator("#recent-moment p")).to_be_visible()
        assert television.evaluate(CUT_OFF) == []


def test_the_page_for_the_code_is_read_from_across_the_room(new_phone):
    television = new_phone("/tv", **TELEVISION)
    code = television.get_by_label("Code")
    assert code.evaluate("code => parseFloat(getComputedStyle(code).fontSize)") >= 36
    expect(television.get_by_role("button", name="Show the score")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("old", [False, True], ids=["new", "too old for the script"])
def test_it_follows_and_says_across_the_room_when_it_cannot(new_phone, family, old):
    television = new_phone(**TELEVISION)
    if old:
        television.route("**/{play,htmx}*.js", lambda route: route.abort())
    television.goto(family.watch)
    expect(television.locator("#lead")).to_have_text("No games yet.")
    with change(family.table):
        family.won("Ben")
    reads(television, "0–1", sync=None)
    assert television.locator("#tally").bounding_box()["height"] > 200

    notice = television.locator("#alerts .prompt")
    television.wait_for_load_state()
    television.context.set_offline(True)
    expect(notice).to_contain_text("No connection.")
    expect(notice).to_be_in_viewport(ratio=1)
    assert notice.evaluate("notice => parseFloat(getComputedStyle(notice).fontSize)") >= 54
    sharing.reset_watch_link(Table.objects.get(), key=family.table.watch_key)
    television.context.set_offline(False)
    expect(notice).to_contain_text("This link has been reset")
    expect(television.get_by_role("link", name="Type a new code")).to_be_focused()
    television.keyboard.press("Enter")
    expect(television.get_by_label("Code")).to_be_focused()


@pytest.mark.parametrize("old", [False, True], ids=["new", "too old for the script"])
def test_left_open_it_names_the_right_day_after_midnight(new_phone, server, old):
    family = Family("Alice", "Ben", zone=zone_where_it_is_noon())
    family.won("Ben")
    let_pass(hours=7)
    television = new_phone(timezone_id="Pacific/Chatham", **TELEVISION)
    television.clock.install()
    if old:
        television.route("**/{play,htmx}*.js", lambda route: route.abort())
    television.goto(family.watch)
    expect(television.locator(".recalled")).to_have_text("Last time · Today")
    let_pass(days=1)
    television.clock.fast_forward("12:00:00")
    expect(television.locator(".recalled")).to_have_text("Last time · Yesterday")
