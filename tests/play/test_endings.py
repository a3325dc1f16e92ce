"""Finish, Carry on, Rematch and Go back: at once, twice, late, and without script."""

from datetime import timedelta

import pytest
from django.utils import timezone

from snap.models import Session, new_key
from tests.family import Family
from tests.scorer import let_pass


def press(phone, action, *, ago=0, **fields):
    sent = {"key": new_key(), "session": phone.family.session.pk, "age": ago * 1000} | fields
    assert phone.post(f"{action}/", **sent)["Snap-Saved"] == sent["key"]


def tallies(family):
    return family.tallies(removed_at=None)


@pytest.fixture
def last(family):
    """The key of the last game of a 2–1."""
    return family.won("Alice", "Ben", "Alice")[-1].key


def test_finish_ends_the_session_and_carry_on_takes_that_back(family, mum, last):
    press(mum, "finish", last=last, key="finish")
    assert (family.sheet.ended, family.sheet.result) == (True, "Alice won")
    press(mum, "carry-on")
    press(mum, "finish", last=last, key="finish")
    mum.tap("Ben")
    assert (family.sheet.ended, tallies(family)) == (False, ["2–2"])


def test_a_tap_that_had_not_seen_the_ending_counts_and_the_result_follows(family, mum, dad, last):
    press(mum, "finish", last=last)
    dad.tap("Ben")
    assert (family.sheet.ended, family.sheet.result) == (True, "Alice and Ben tied")


def test_two_phones_that_finish_and_rematch_get_one_new_session(family, mum, dad, last):
    for phone in (mum, dad):
        press(phone, "finish", last=last)
        press(phone, "rematch")
    assert tallies(family) == ["2–1", "0–0"]


def test_finish_does_nothing_once_another_phone_has_played_on(family, mum, dad, last):
    mum.tap("Ben", ago=600)
    press(dad, "finish", last=last, ago=900)
    press(dad, "rematch", ago=890)
    assert (family.sheet.ended, tallies(family)) == (False, ["2–2"])
    for ago in (300, 100):
        dad.tap("Ben", session=family.session.pk, ahead=1, ago=ago)
    assert tallies(family) == ["2–2", "0–2"]


def test_another_phones_record_of_the_last_game_is_not_playing_on(family, mum, dad):
    mum.tap("Alice", ago=100)
    dad.tap("Alice", ago=105, key="dads")
    press(dad, "finish", last="dads", ago=90)
    assert family.sheet.ended


def test_a_finish_that_overtakes_its_last_tap_still_ends_there(family, mum, last):
    press(mum, "finish", last="slow")
    mum.tap("Ben", key="slow", ago=5)
    assert (family.sheet.ended, family.tally) == (True, "2–2")


def test_a_late_press_does_not_undo_a_later_one(family, mum, dad, last):
    press(mum, "finish", last=last, ago=900)
    press(mum, "carry-on", ago=600)
    press(dad, "finish", last=last, ago=890)
    assert not family.sheet.ended
    press(mum, "finish", last=last)
    press(dad, "rematch", ago=880)
    press(dad, "carry-on", ago=300)
    assert (family.sheet.ended, tallies(family)) == (True, ["2–1"])


def test_carry_on_takes_back_a_finish_that_was_slow_on_its_way(family, mum, last):
    press(mum, "finish", last=last)
    press(mum, "carry-on", ago=5)
    assert not family.sheet.ended


def test_a_whole_evening_of_presses_waits_on_one_phone(family, mum, last):
    here = {"session": family.session.pk}
    press(mum, "finish", last=last, ago=1000)
    press(mum, "rematch", ago=990)
    press(mum, "go-back", ahead=1, ago=980)
    press(mum, "carry-on", ago=970)
    mum.tap("Alice", key="fourth", ago=800, **here)
    press(mum, "finish", last="fourth", ago=790)
    press(mum, "rematch", ago=780)
    mum.tap("Ben", key="first", ahead=1, ago=600, **here)
    press(mum, "finish", ahead=1, last="first", ago=590)
    assert (tallies(family), family.sheet.ended) == (["3–1", "0–1"], True)


def test_carry_on_restarts_the_six_hours_of_an_unfinished_match(family, mum):
    family.sit("Alice", "Ben", target=5, at=timezone.now() - timedelta(minutes=30))
    family.won("Alice", "Ben", "Ben")
    let_pass(days=7)
    assert (family.sheet.idle, family.sheet.result) == (True, "Unfinished")
    press(mum, "carry-on")
    let_pass(hours=5)
    mum.tap("Alice")
    assert (family.sheet.session, family.tally) == (family.session, "2–2")


def test_carry_on_and_its_taps_may_arrive_days_later(family, mum, last):
    let_pass(days=7)
    press(mum, "carry-on", ago=2 * 86400)
    mum.tap("Ben", ago=2 * 86400 - 200)
    assert (tallies(family), family.sheet.idle) == (["2–2"], True)


@pytest.mark.parametrize(("undone", "expected"), [(True, ["2–1"]), (False, ["2–1", "0–1"])])
def test_carry_on_works_until_the_next_session_has_a_game_that_counts(
    family, mum, last, undone, expected
):
    let_pass(days=7)
    mum.tap("Ben")
    if undone:
        mum.undo()
    press(mum, "carry-on")
    assert (tallies(family), family.sheet.idle) == (expected, False)


def test_a_late_carry_on_spares_a_session_begun_since(family, mum, last):
    first = family.session
    begun = family.sit("Alice", "Ben", kind="Chess")
    press(mum, "carry-on", session=first.pk, ago=600)
    assert family.sheet.session == begun


@pytest.mark.parametrize(("undone", "expected"), [(True, ["2–1"]), (False, ["2–1", "0–1"])])
def test_a_rematch_can_be_taken_back_until_it_has_a_game_that_counts(
    family, mum, dad, last, undone, expected
):
    press(mum, "finish", last=last)
    press(mum, "rematch")
    rematch = family.sheet.session.pk
    mum.tap("Ben")
    if undone:
        mum.undo()
    for phone in (mum, dad):
        press(phone, "go-back", session=rematch)
    assert (tallies(family), family.sheet.ended) == (expected, undone)


def test_taps_in_a_rematch_that_was_taken_back_leave_the_result_alone(family, mum, dad, last):
    press(mum, "finish", last=last)
    press(mum, "rematch")
    waiting = dad.fields("Ben")
    press(mum, "go-back", ahead=1)
    for key in ("one", "two"):
        dad.post("tap/", key=key, **waiting)
    assert tallies(family) == ["2–1", "0–2"]


def test_after_idling_a_late_tap_joins_the_match_that_was_being_played(family, mum, dad, last):
    let_pass(days=7)
    mum.tap("Alice", key="first", ago=1000)
    press(mum, "finish", ahead=1, last="first", ago=500)
    press(mum, "rematch", ahead=1, ago=490)
    for ago in (1200, 800):
        dad.tap("Ben", session=family.session.pk, ago=ago)
    assert tallies(family) == ["2–1", "1–2", "0–0"]


@pytest.mark.parametrize("action", ["finish", "carry-on", "rematch", "go-back"])
def test_another_tables_session_is_left_alone(family, mum, action):
    other = Family("Cara", "Dev", target=1)
    if action != "go-back":
        other.won("Cara")
    before = list(Session.objects.order_by("id").values())
    press(mum, action, session=other.session.pk)
    assert list(Session.objects.order_by("id").values()) == before


def test_every_press_works_without_script_and_does_not_mind_coming_twice(family, mum, last):
    def submit(action, **fields):
        form = {"nonce": new_key(), "session": family.sheet.session.pk} | fields
        pages = [mum.client.post(f"{family.scorer}{action}/", form, follow=True) for _ in range(2)]
        assert "That was already done" in pages[1].text
        return pages[0].text

    assert "Finished. Alice 2, Ben 1" in submit("finish", last=last)
    assert "Rematch. Alice 0, Ben 0" in submit("rematch")
    assert "Back to the last session. Alice 2, Ben 1" in submit("go-back")
    assert "Carrying on. Alice 2, Ben 1" in submit("carry-on")
    assert (tallies(family), family.sheet.ended) == (["2–1"], False)
