"""Layout, accessibility and weight of the pages used in play."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.playing import button, press, reads, tap

AWKWARD = ["W" * 40, "李明", "محمد عبد الله", "👨‍👩‍👧 <b>", "Zoë", "Jo, Jr", *"GHIJKL"]


@pytest.mark.parametrize("size", [(375, 667), (667, 375)], ids=["upright", "sideways"])
def test_up_to_six_big_cards_and_the_tally_fit_the_screen(new_phone, family, size):
    page = new_phone(viewport={"width": size[0], "height": size[1]})
    for players in range(2, 7):
        family.sit(*AWKWARD[:players])
        family.won(*AWKWARD[:players] * 10)
        page.goto(family.scorer)
        floor = min(size[1], page.locator(".tabs").bounding_box()["y"])
        for part in [*page.locator(".card").all(), page.locator("#tally"), button(page, "Undo")]:
            box = part.bounding_box()
            assert box["y"] + box["height"] <= floor, players
            assert 0 <= box["x"] <= size[0] - box["width"], players
        sides = [
            card.bounding_box()[side]
            for card in page.locator(".card").all()
            for side in ("width", "height")
        ]
        # Three may share a row, if they are taller for it.
        assert min(sides) >= (110 if players == 3 and min(sides[1::2]) >= 150 else 120), players


@pytest.mark.parametrize("players", [2, 12])
def test_every_page_is_accessible_on_the_smallest_phone(new_phone, family, players):
    family.sit(*AWKWARD[:players], kind="W" * 60 if players > 2 else "Snap")
    game, *_ = family.won(AWKWARD[0], AWKWARD[:2], ())
    page = new_phone(viewport={"width": 320, "height": 568})
    routes = ["", "count/", "session/", "share/", "share/?way=tv", f"games/{game.pk}/"]
    routes += [f"sessions/{family.session.pk}/"]
    for path in [*(family.scorer + route for route in routes), family.watch, "/"]:
        page.goto(path)
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        assert_accessible(page)


def test_the_remaining_pages_are_accessible(phone, family):
    count = "/count/?pack=52&cards1=30&cards2=-1"
    paths = ["/", count, "/tv", "/offline/", "/nowhere/", family.watch + "count/"]
    for path in [*paths, family.scorer + "share/reset-scorer/", f"/t/{'x' * 22}/"]:
        phone.goto(path)
        assert_accessible(phone)


@pytest.mark.usefixtures("still_clock")
def test_every_state_of_the_play_page_is_accessible(new_phone, family):
    family.sit("Alice", "Ben", target=2)
    mum, dad = new_phone(family.scorer), new_phone(family.scorer)
    tap(mum, "Alice")
    tap(dad, "Ben")
    expect(button(dad, "Same game")).to_be_visible()
    assert_accessible(dad)
    tap(mum, "Alice")
    expect(button(mum, "Rematch")).to_be_visible()
    assert_accessible(mum)
    assert mum.evaluate("document.getAnimations().length") == 0
    mum.context.set_offline(True)
    press(mum, "Undo")
    tap(mum, "Ben")
    reads(mum, "1–1", "2 not saved yet")
    assert_accessible(mum)
