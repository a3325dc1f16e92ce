from datetime import datetime, timedelta
from urllib.parse import unquote

import pytest
from django.db import connection
from django.test.signals import template_rendered
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from snap.models import Game, Player, Result, Session
from snap.play.taps import scoring
from snap.play.taps.forms import TapForm
from snap.tables.players import writes as players
from tests.family import Family
from tests.scorer import Scorer, let_pass, winners


def test_each_tap_stores_a_game_and_returns_the_board(family, mum):
    mum.taps("Alice", "Ben", "Alice", "Ben")
    response = mum.tap("Alice", key="fifth")
    assert response["Snap-Saved"] == "fifth"
    assert 'id="tally">3–2<' in response.text
    assert "Alice leads." in response.text
    assert "<html" not in response.text
    assert [row.tally for row in mum.page().context["board"].match.rows] == [
        "3–2",
        "2–2",
        "2–1",
        "1–1",
        "1–0",
    ]


def test_a_key_counts_once_even_after_its_game_is_undone(family, mum):
    mum.tap("Alice", key="one")
    assert mum.tap("Alice", key="one")["Snap-Saved"] == "one"
    assert family.tally == "1–0"
    mum.undo()
    mum.tap("Alice", key="one")
    assert family.tally == "0–0"


def test_without_script_a_form_sent_twice_is_one_game(family, mum):
    form = mum.fields("Ben") | {"nonce": mum.page().context["nonce"]}
    page = mum.client.post(family.scorer + "tap/", form, follow=True).text
    assert "Ben won game 1. Alice 0, Ben 1" in page
    let_pass(seconds=30)
    mum.client.post(family.scorer + "tap/", form)
    assert family.tally == "0–1"


def test_without_script_a_quick_second_touch_bounces(family, mum, monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)

    def press(name, nonce):
        form = mum.fields(name) | {"nonce": nonce}
        return mum.client.post(family.scorer + "tap/", form, follow=True).text

    press("Ben", "a")
    assert "Counted once" in press("Ben", "b")
    press("Alice", "c")
    let_pass(seconds=0.6)
    press("Ben", "d")
    assert family.tally == "1–2"


def test_a_backlog_never_bounces_and_keeps_its_order_whatever_the_clock_did(family, mum):
    for name, ago in [("Alice", 50), ("Alice", 50), ("Ben", 900), ("Alice", -900), ("Ben", 20)]:
        mum.tap(name, ago=ago)
    assert winners(family.sheet) == ["Alice", "Alice", "Ben", "Alice", "Ben"]
    # While the clock stands still, each change runs a millisecond further ahead of it.
    assert Game.objects.latest("played_at").played_at < timezone.now() + timedelta(seconds=1)


def test_a_tap_is_never_older_than_the_screen_it_was_made_on(family, mum):
    mum.tap("Alice", ago=400 * 86400, seen=mum.revision)
    assert timezone.now() - Game.objects.get().played_at < timedelta(hours=1)


def test_quick_taps_are_a_burst_that_one_undo_can_trim(family, mum):
    for ago in (50, 25, 16, 8):
        mum.tap("Alice", ago=ago)
    board = mum.page().context["board"]
    assert "3 games just added" in mum.page().text
    mum.undo(*board.extra_keys.split(","))
    assert family.tally == "2–0"
    assert not mum.page().context["board"].extra_keys


def test_after_six_idle_hours_a_tap_starts_a_copy_of_the_session(family, mum):
    old = family.sit("Alice", "Ben", kind="Slapjack", target=1)
    mum.tap("Alice")
    let_pass(hours=6, minutes=1)
    page = mum.page().text
    assert "Alice won 1–0" in page
    assert 'aria-label="Ben won" id=' in page
    for name in ("Ben", "Ben"):
        mum.tap(name, session=old.pk)
    new = family.sheet.session
    assert (new != old, new.kind, new.target, family.tally) == (True, "Slapjack", 1, "0–2")


def test_a_late_tap_joins_the_session_it_was_made_in(family, mum):
    let_pass(days=2)
    old = family.session
    family.sit("Alice", "Ben")
    mum.tap("Ben", ago=2 * 86400, session=old.pk)
    assert (old.games.count(), family.tally) == (1, "0–0")


def test_a_tap_whose_session_is_gone_joins_the_current_one(family, mum):
    mum.tap("Ben", session=family.session.pk + 999)
    assert (Session.objects.count(), family.tally) == (1, "0–1")


def test_an_evening_past_midnight_is_one_session_dated_by_the_tables_zone(db):
    family = Family("Alice", "Ben", zone="America/Los_Angeles")
    evening = datetime(2025, 11, 30, 22, tzinfo=family.table.tzinfo)
    Session.objects.update(started_at=evening)
    mum = Scorer(family)
    for hours in (0, 1.5, 2.5):
        mum.tap("Alice", ago=(timezone.now() - evening).total_seconds() - hours * 3600)
    assert (Session.objects.count(), family.tally) == (1, "3–0")
    assert "30 November 2025" in mum.page(f"sessions/{family.session.pk}/").text


def test_first_to_n_goes_to_whoever_got_there_first_in_game_order(family, mum, dad):
    family.sit("Alice", "Ben", target=2, at=timezone.now() - timedelta(minutes=30))
    mum.taps("Alice", "Alice")
    assert "Alice wins!" in mum.page().text
    dad.tap("Ben", ago=600)
    dad.tap("Ben", ago=300)
    mum.tap("Alice")
    assert (family.tally, family.sheet.result) == ("3–2", "Ben reached 2 first")


def test_a_waiting_tap_follows_a_merge(family, mum):
    waiting = mum.fields("Ben")
    family.sit("Alice", "Benjamin")
    Player.objects.filter(name="Ben").update(merged_into=family["Benjamin"])
    mum.post("tap/", **waiting | {"key": "late", "session": family.session.pk})
    assert family.tally == "0–1"


@pytest.mark.parametrize(
    ("names", "winner", "saved"),
    [("Alice Ben Guest", "Ben", 1), ("Alice Ben Guest", "Guest", 0), ("Ben Guest", "Ben", 0)],
)
def test_a_waiting_tap_outlives_a_removed_guest_who_did_not_decide_it(
    family, mum, names, winner, saved
):
    family.sit(*names.split())
    waiting = mum.fields(winner)
    players.remove(family.table, player=family["Guest"])
    mum.post("tap/", key="late", **waiting)
    assert Game.objects.count() == saved


def test_a_player_from_another_table_is_refused_even_as_a_loser(family, mum):
    players = f"{mum.fields('Alice')['players']},{Family('Cara', 'Dev')['Cara'].pk}"
    assert "Snap-Refused" in mum.tap("Alice", players=players)


def test_without_script_a_tap_that_joins_an_earlier_session_says_so(family, mum):
    stale = mum.fields("Ben")
    family.sit("Alice", "Ben")
    page = mum.client.post(family.scorer + "tap/", stale | {"nonce": "n"}, follow=True)
    assert "Saved in the session before this one" in page.text


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"players": "999998,999999", "winner": "999999"}, "no longer at this table"),
        ({"winner": "999999"}, "not among"),
        ({"players": "1", "winner": "draw"}, "two players"),
        ({"session": "x"}, "“session”"),
        ({"seen": "9" * 30}, "“seen”"),
        ({"key": "a\r\nb"}, "“key”"),
        ({"key": "k" * 65}, "“key”"),
        ({"age": "soon"}, "“age”"),
    ],
)
def test_a_tap_that_cannot_count_is_refused_with_its_reason(mum, fields, reason):
    response = mum.tap("Alice", **fields)
    assert reason in unquote(response["Snap-Refused"])
    assert "Snap-Saved" not in response
    assert not Game.objects.exists()


def test_an_ordinary_tap_runs_few_statements_under_the_lock(family, mum):
    mum.tap("Alice")
    tap = TapForm.tap(
        family.table, {name: str(value) for name, value in mum.fields("Ben").items()} | {"key": "k"}
    )
    with CaptureQueriesContext(connection) as captured:
        scoring.record(family.table, tap)
    assert len([query for query in captured if "SAVEPOINT" not in query["sql"]]) <= 12
    assert family.tally == "1–1"


def test_a_taps_reply_is_rendered_after_the_lock_is_let_go(family, mum):
    outside, depths = len(connection.atomic_blocks), []

    def note_depth(**signal):
        depths.append(len(connection.atomic_blocks))

    template_rendered.connect(note_depth)
    mum.tap("Alice")
    template_rendered.disconnect(note_depth)
    assert set(depths) == {outside}


@pytest.mark.skipif(connection.vendor != "sqlite", reason="counts SQLite's own steps")
@pytest.mark.parametrize("apart", [timedelta(minutes=3), timedelta(milliseconds=2)])
@pytest.mark.parametrize("phone", ["same", "another"])
def test_the_work_under_a_taps_lock_does_not_grow_with_its_session(db, apart, phone):
    def steps(games):
        family, now = Family("Alice", "Ben", target=999), timezone.now()
        stored = Game.objects.bulk_create(
            Game(session=family.session, key=n, played_at=now - n * apart, device="same")
            for n in range(1, games)
        )
        alice = family["Alice"]
        Result.objects.bulk_create(Result(game=game, player=alice, won=True) for game in stored)
        fields = Scorer(family).fields("Ben") | {"key": "k", "device": phone}
        tap = TapForm.tap(family.table, {name: str(value) for name, value in fields.items()})
        taken = []
        connection.connection.set_progress_handler(lambda: taken.append(1), 1)
        scoring.record(family.table, tap)
        scoring.undo(family.table, key="undo", games=["k"], seen=0, may_bounce=True)
        connection.connection.set_progress_handler(None, 1)
        return len(taken)

    assert steps(4000) < 1.1 * steps(600)


def test_a_long_session_costs_no_more_queries_and_shows_its_last_twenty_rows(family, mum):
    def queries():
        fields = mum.fields("Ben")
        with CaptureQueriesContext(connection) as captured:
            mum.post("tap/", key=f"key{Game.objects.count()}", **fields)
        return len(captured)

    family.won(*["Alice"] * 20)
    short = queries()
    mum.taps(*["Alice"] * 24)
    assert queries() <= short
    page = mum.page().text
    assert page.count("Correct game") == 20
    assert "See every game" in page
    assert mum.page(f"sessions/{family.session.pk}/").text.count("Correct game") == 46


def test_a_tap_never_vanishes_into_an_import_that_the_page_does_not_show(family, mum):
    family.won("Alice")
    let_pass(days=1)
    stale = family.session
    family.sit("Alice", "Ben", kind="Uno")
    family.session.imported = family.table.imports.create(filename="today.csv")
    family.session.save()
    mum.tap("Ben", session=stale.pk)
    assert (family.sheet.session.kind, family.tally) == ("Snap", "0–1")
