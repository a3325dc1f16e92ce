"""Two people do the same thing on two phones, on pages that need no script."""

import pytest

from tests.scorer import Scorer


def offered(phone):
    """The games that `Keep only the first` would take back on this phone."""
    page = phone.page()
    keys = page.context["board"].repeated_keys
    assert ('id="repeat"' in page.text) == bool(keys)
    return keys.split(",") if keys else []


@pytest.mark.parametrize(
    ("first", "seconds_apart", "is_offered"),
    [("Alice", 11, True), ("Alice", 59, True), ("Alice", 62, False), ("Ben", 11, False)],
)
def test_the_same_winner_within_a_minute_is_offered_to_the_second_phone(
    family, mum, dad, first, seconds_apart, is_offered
):
    mum.tap(first, ago=seconds_apart)
    second = dad.tap("Alice", seen=dad.revision)["Snap-Saved"]
    assert family.sheet.played == 2
    assert (offered(mum), offered(dad)) == ([], [second] if is_offered else [])


def test_the_offer_ends_with_the_next_game(family, mum, dad):
    mum.tap("Alice", ago=30)
    dad.tap("Alice", seen=dad.revision)
    assert offered(dad)
    family.won("Ben")
    assert not offered(dad)


@pytest.mark.parametrize("taps_ago", [(4, 3), (7, 6)], ids=["after", "before"])
def test_what_is_left_of_a_double_tap_after_same_game_is_offered(family, mum, dad, taps_ago):
    mum.tap("Alice", ago=5)
    for ago in taps_ago:
        dad.tap("Alice", ago=ago)
    assert not offered(dad)
    dad.answer("same")
    assert family.tally == "2–0"
    dad.undo(*offered(dad))
    assert (family.tally, offered(dad), offered(mum)) == ("1–0", [], [])


def test_a_phone_that_answered_another_game_is_not_asked_again(family, mum, dad):
    mum.tap("Alice")
    dad.tap("Alice")
    dad.answer("another")
    assert (family.tally, offered(dad)) == ("2–0", [])


def test_the_second_undo_of_one_game_says_what_was_taken_back(family):
    *_, wrong = family.won("Ben", "Alice")
    pages = [
        Scorer(family).client.post(
            family.scorer + "undo/", {"nonce": nonce, "games": wrong.key}, follow=True
        )
        for nonce in ("mum", "dad")
    ]
    assert "Undone. Alice 0, Ben 1" in pages[0].text
    assert "Already taken back: Alice won. Alice 0, Ben 1" in pages[1].text
    assert family.tally == "0–1"
