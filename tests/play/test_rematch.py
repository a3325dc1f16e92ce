from datetime import timedelta

import pytest
from django.utils import timezone

from snap.models import Session, new_key
from snap.play.sessions.sessions import Plan
from snap.rules.house import HouseRules
from tests.scorer import let_pass


def test_two_phones_asking_for_a_rematch_get_one(family, mum, dad):
    family.sit("Ben", "Alice", target=1, rules=HouseRules(speed=True))
    mum.tap("Alice")
    for phone in (mum, dad):
        phone.post("rematch/", key=phone.device, session=family.session.pk)
    assert Session.objects.count() == 3
    assert family.sheet.scores == "Ben 0, Alice 0"
    assert Plan.of(family.sheet.session) == Plan.of(family.session)


@pytest.fixture
def won(family):
    """The id of a first-to-1 that Alice won a quarter of an hour ago."""
    family.sit("Alice", "Ben", target=1)
    family.won("Alice")
    let_pass(minutes=15)
    return family.session.pk


def play_on_offline(phone, session, *winners):
    """Deliver a rematch and a win for each, made two minutes apart from ten minutes ago."""
    for ahead, winner in enumerate(winners):
        ago = 600 - 120 * ahead
        phone.post("rematch/", key=new_key(), session=session, ahead=ahead, age=ago * 1000)
        phone.tap(winner, session=session, ahead=ahead + 1, ago=ago - 30)


def test_two_offline_phones_agree_on_which_match_each_game_was_in(family, mum, dad, won):
    for phone in (mum, dad):
        play_on_offline(phone, won, "Ben", "Alice")
    assert family.tallies()[1:] == ["1–0", "0–1", "1–0"]
    dad.answer("another")
    assert family.tallies()[1:] == ["1–0", "0–2", "2–0"]


@pytest.mark.parametrize(("kind", "minutes"), [("Snap", 0), ("Slapjack", 0), ("Slapjack", 12)])
def test_offline_matches_stay_out_of_a_different_session(family, mum, won, kind, minutes):
    other = family.sit("Alice", "Ben", kind=kind, at=timezone.now() - timedelta(minutes=minutes))
    play_on_offline(mum, won, "Ben", "Ben")
    assert not other.games.exists()
    assert family.tallies()[1:].count("0–1") == 2
    assert (family.sheet.session == other) == (minutes == 0)


def test_a_late_rematch_spares_a_match_whose_win_was_undone(family, mum, dad, won):
    mum.undo()
    assert dad.post("rematch/", key="late", session=won)["Snap-Saved"] == "late"
    assert family.sheet.session == family.session


@pytest.mark.parametrize("age", [0, 10**12])
def test_a_rematch_follows_its_session_whatever_the_phones_clock_says(family, mum, won, age):
    seen = mum.revision
    mum.post("rematch/", key="again", session=won, age=age)
    mum.tap("Ben", session=won, ahead=1, seen=seen, ago=age / 1000)
    assert family.tallies()[1:] == ["1–0", "0–1"]


def test_a_rematch_needs_no_script(family, mum, won):
    page = mum.client.post(family.scorer + "rematch/", {"nonce": "n", "session": won}, follow=True)
    assert "Rematch. Alice 0, Ben 0" in page.text


def test_a_session_begun_by_mistake_can_be_left_until_it_has_a_game(family, mum):
    family.won("Alice")
    mistake = family.sit("Alice", "Ben")
    assert "Alice won 1–0" in mum.page().text
    mum.post("go-back/", key="mistake", session=mistake.pk)
    assert family.tally == "1–0"
    mum.post("go-back/", key="played", session=family.sheet.session.pk)
    assert family.tally == "1–0"
