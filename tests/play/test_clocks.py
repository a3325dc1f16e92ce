"""No change of the server's clock, either way, reorders games or hides a session."""

from datetime import timedelta

import pytest
from django.utils import timezone

from snap.models import Game, Session
from snap.play.sessions import sessions
from snap.play.sessions.sessions import Plan
from tests.scorer import Scorer, winners

HOUR, DAY, YEAR = timedelta(hours=1), timedelta(days=1), timedelta(days=365)


@pytest.fixture
def move_clock(monkeypatch):
    real, moves = timezone.now, []
    monkeypatch.setattr(timezone, "now", lambda: sum(moves, real()))
    return moves.append


def new_session(family):
    players = [family[name].pk for name in ("Alice", "Ben")]
    return sessions.start_session(family.table, players=players, plan=Plan())


@pytest.mark.parametrize("move", [-5 * HOUR, -HOUR, -HOUR / 60, HOUR])
def test_undo_takes_back_the_last_tap(family, mum, move_clock, move):
    mum.taps("Alice", "Alice")
    move_clock(move)
    assert not family.sheet.idle
    mum.tap("Ben")
    assert winners(family.sheet) == ["Alice", "Alice", "Ben"]
    mum.undo()
    assert family.tally == "2–0"


def test_games_keep_their_spacing_after_the_clock_goes_back(family, mum, dad, move_clock):
    mum.tap("Alice")
    move_clock(-HOUR)
    for phone, name in ((mum, "Ben"), (dad, "Alice"), (mum, "Ben")):
        move_clock(timedelta(minutes=3))
        phone.tap(name)
    assert (winners(family.sheet), mum.question) == (["Alice", "Ben", "Alice", "Ben"], None)
    move_clock(timedelta(minutes=5))
    dad.tap("Ben", ago=298)
    assert dad.question.number == 4


@pytest.mark.parametrize("move", [-YEAR, -DAY, -HOUR, HOUR, YEAR])
def test_the_session_last_begun_stays_on_the_play_page(family, mum, move_clock, move):
    new_session(family)
    mum.tap("Alice")
    move_clock(move)
    begun = new_session(family)
    mum.tap("Ben")
    assert (family.sheet.session, family.tally) == (begun, "0–1")
    move_clock(-move)
    assert family.sheet.session == begun
    assert new_session(family) == family.sheet.session


@pytest.mark.parametrize("later", [HOUR / 60, 7 * DAY])
def test_one_tap_dated_next_year_does_no_lasting_harm(family, mum, move_clock, later):
    move_clock(YEAR)
    mum.tap("Alice")
    wrong = family.sheet.session
    move_clock(later - YEAR)
    assert (family.sheet.idle, family.sheet.future) == (True, True)
    for name in ("Ben", "Ben", "Alice"):
        mum.tap(name, session=wrong.pk, seen=mum.revision)
    mum.undo()
    today = family.sheet.session
    assert (family.tally, wrong.games.count()) == ("0–2", 1)
    assert abs(today.started_at - timezone.now()) < HOUR

    move_clock(YEAR - later - HOUR)
    assert family.sheet.session == today
    mum.tap("Ben")
    assert (family.tally, wrong.games.count()) == ("0–1", 1)


def test_a_future_session_cannot_be_carried_on(family, mum, move_clock):
    move_clock(YEAR)
    mum.tap("Alice")
    move_clock(-YEAR)
    mum.post("carry-on/", key="on", session=family.sheet.session.pk)
    assert family.sheet.session.resumed_at is None


@pytest.mark.parametrize("move", [HOUR, DAY, YEAR])
def test_two_phones_are_still_asked_after_a_change_made_ahead(family, mum, dad, move_clock, move):
    move_clock(move)
    sessions.restore_session(family.table, session=family.session)
    move_clock(-move)
    seen = mum.revision
    mum.tap("Alice", seen=seen)
    move_clock(timedelta(minutes=5))
    dad.tap("Alice", seen=seen, ago=300)
    assert (family.tally, bool(dad.question)) == ("1–0", True)


def test_a_tap_follows_what_it_saw_even_while_the_date_is_wrong(family, mum, dad, move_clock):
    move_clock(YEAR)
    sessions.restore_session(family.table, session=family.session)
    move_clock(-YEAR)
    mum.tap("Alice")
    move_clock(-HOUR)
    dad.tap("Ben", seen=dad.revision)
    if dad.question:
        dad.answer("another")
    assert winners(family.sheet) == ["Alice", "Ben"]


@pytest.mark.parametrize("ahead", [2 * HOUR, YEAR])
def test_an_import_dated_in_the_future_takes_no_tap(family, mum, ahead):
    family.session.started_at = timezone.now() + ahead
    family.session.imported = family.table.imports.create(filename="log.csv")
    family.session.save()
    [imported] = family.won("Alice")
    assert family.sheet.idle
    Scorer(family).tap("Ben")
    assert (Session.objects.count(), family.tally) == (2, "0–1")
    assert timezone.now() - family.sheet.games[0].played_at < HOUR
    mum.undo()
    assert list(Game.objects.standing()) == [imported]
