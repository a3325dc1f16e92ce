from playwright.sync_api import expect

from snap.rules.house import HouseRules
from tests.browser.checks import assert_accessible
from tests.browser.playing import TAPS, at_once, lose_request, reads, tap, wait_until_delivered
from tests.family import Family

LESSON = "/rules/snap/show-me/"
AT_A_TABLE = LESSON.removeprefix("/")


def title(page):
    return page.locator(".scene:visible h2")


def press(page, name):
    page.get_by_role("link", name=name, exact=True).tap()


def test_a_child_tries_it_with_no_script_and_no_network(new_phone, server):
    page = new_phone(LESSON, java_script_enabled=False, reduced_motion="reduce")
    page.context.set_offline(True)
    expect(title(page)).to_have_text("Deal the cards")
    for link, then in [
        ("Next", "Take turns to flip"),
        ("Next", "The same? Shout!"),
        ("Snap!", "Snap! Well done!"),
        ("Flip the next cards", "The same? Shout!"),
        ("Snap!", "Oops, not the same"),
        ("Flip the next cards", "The same? Shout!"),
        ("Next", "Win all the cards"),
        ("Again!", "Deal the cards"),
    ]:
        press(page, link)
        expect(title(page)).to_have_text(then)
        expect(page.get_by_role("link", name="Close")).to_be_in_viewport(ratio=1)
        expect(page.locator(".onward:visible")).to_be_in_viewport(ratio=1)
    page.context.set_offline(False)
    press(page, "Close")
    expect(page).to_have_url(f"{server.url}/")


def test_a_child_who_keeps_tapping_after_the_last_picture_stays_in_the_lesson(phone, family):
    phone.goto(f"{family.scorer}{AT_A_TABLE}#win")
    box = phone.locator(".onward:visible").bounding_box()
    for scene in ("deal", "flip", "shout", "win", "deal"):
        expect(phone.locator(".shield")).to_have_count(0)
        phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(phone.locator(f"#{scene}")).to_be_visible()


def test_it_is_followed_by_keyboard_and_one_back_leaves_it(new_phone, server):
    family = Family("Alice", "Ben", "Cara", rules=HouseRules(wrong_call="pay"))
    page = new_phone(f"{family.scorer}rules/", viewport={"width": 320, "height": 568})
    press(page, "Show me")
    press(page, "Next")
    press(page, "Next")
    expect(page.locator("#shout")).to_have_accessible_description(
        "Alice shows: 7 of hearts. Ben shows: 7 of clubs. The first to shout takes both stacks."
    )
    assert_accessible(page)
    for scene in ("#shout", "#shout-snap", "#shout-2", "#shout-3"):
        expect(page.locator(scene)).to_be_focused()
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    expect(page.locator("#shout-4")).to_be_focused()
    page.go_back()
    expect(page).to_have_url(f"{server.url}{family.scorer}rules/")


def test_a_picture_stops_within_five_seconds_and_a_tap_shows_it_again(new_phone):
    page = new_phone(LESSON)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})  # Or one could end unseen.
    ends = "document.getAnimations().map((each) => each.effect.getComputedTiming().endTime)"
    for scene in ("flip", "shout", "shout-snap", "shout-2-snap", "win", "deal"):
        page.evaluate("(scene) => location.replace(`#${scene}`)", scene)
        assert 0 < max(page.evaluate(ends)) <= 5000, scene
    page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    assert page.evaluate(ends) == []
    page.get_by_role("button", name="Show it again").tap()
    assert page.evaluate(ends)


def test_it_recovers_when_the_network_is_back_before_the_server(phone, family, server):
    phone.goto(family.scorer + AT_A_TABLE)
    phone.context.set_offline(True)
    server.stop()
    expect(phone.locator("#alerts")).to_contain_text("No connection")
    phone.context.set_offline(False)
    with at_once(phone):
        press(phone, "Close")
        expect(phone.get_by_text("That needs a connection")).to_be_in_viewport(ratio=0.9)
    server.start()
    expect(phone.locator("#alerts")).to_be_empty()
    press(phone, "Close")
    reads(phone, "0–0")


def test_it_sends_the_taps_that_were_waiting(phone, family):
    phone.goto(family.scorer)
    phone.route(TAPS, lose_request)
    tap(phone, "Ben")
    phone.goto(family.scorer + AT_A_TABLE)
    phone.unroute_all(behavior="wait")
    wait_until_delivered(phone)
    assert family.tally == "0–1"


def cast(page):
    """Every animal and description in the lesson, and who is marked as its learner."""
    return page.evaluate(
        """() => [...document.querySelectorAll(".animal, .picture, .learners a")].map(part => [
            [...part.classList].sort(), part.textContent, part.ariaLabel, part.ariaCurrent
        ])"""
    )


def test_another_learner_is_chosen_with_no_network(new_phone):
    family = Family("Alice", "Ben", "Cara")
    lesson = family.scorer + AT_A_TABLE
    page = new_phone(lesson)
    page.context.set_offline(True)
    for name in ("Cara", "Alice", "Ben"):
        press(page, "Next")
        press(page, name)
        expect(title(page)).to_have_text("Deal the cards")
        from_server = new_phone(f"{lesson}?player={family[name].pk}", java_script_enabled=False)
        assert cast(page) == cast(from_server)
