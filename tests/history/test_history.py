from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from snap.history import listing as history
from snap.play.sessions import sessions
from snap.tables.settings import writes as tables
from tests.family import Family
from tests.records.reading import carry, finish, play_in_teams, seat_teams, text, undo

LONG_AGO = datetime(2020, 3, 1, 18, tzinfo=UTC)


def play_sessions(family, count, *, a_day=1):
    """Their ids, newest first."""
    ids = []
    for number in range(count):
        ids.append(family.sit("Alice", "Ben", at=LONG_AGO + timedelta(days=number // a_day)).pk)
        family.won("Alice")
    return ids[::-1]


def ids(page):
    return [row.sheet.session.pk for row in page.rows]


def test_a_row_has_the_date_game_players_tally_and_winner(family, client):
    family.sit("Ben", "Alice", kind="Slapjack", at=LONG_AGO)
    family.won("Alice", "Ben", "Alice")
    page = client.get(f"{family.watch}history/")
    assert "Sun 1 Mar 2020 · Slapjack Alice won 2–1 🦊 Alice 2 🐳 Ben 1" in text(page)
    assert f'href="{family.watch}sessions/{family.session.pk}/"' in page.text


def test_a_session_past_midnight_is_one_row_dated_by_the_tables_zone(db, client):
    family = Family("Mia", "Ben", zone="America/Los_Angeles")
    family.sit("Mia", "Ben", at=datetime(2024, 11, 30, 22, tzinfo=ZoneInfo(family.table.zone)))
    _, late = family.won("Mia", "Mia")
    late.played_at += timedelta(hours=3)
    late.save()
    assert text(client.get(f"{family.watch}history/")).count("2024") == 1
    assert "Sat 30 Nov 2024 · Snap Mia won" in text(client.get(f"{family.watch}history/"))
    tables.configure(family.table, name="", zone="Europe/London")
    assert "Sun 1 Dec 2024" in text(client.get(f"{family.watch}history/"))


def test_whoever_reached_the_target_first_won_whatever_came_after(family, client):
    family.sit("Alice", "Ben", target=2, at=LONG_AGO)
    family.won("Ben", "Ben", "Alice", "Alice", "Alice")
    listed = text(client.get(f"{family.watch}history/"))
    assert "first to 2 Ben reached 2 first 🐳 Ben 2 🦊 Alice 3" in listed


@pytest.mark.parametrize(
    ("winners", "headline"),
    [
        (["Ben"], "Ben leads 1–0"),
        (["Ben", "Alice"], "Alice and Ben are level"),
        ([()], "No wins yet"),
    ],
)
def test_the_session_in_play_has_no_winner_yet(family, client, winners, headline):
    family.won(*winners)
    assert f"Playing now · Snap {headline}" in text(client.get(f"{family.watch}history/"))


def test_a_session_is_listed_once_it_has_had_a_game_even_an_undone_one(family, client):
    assert "Every session will appear here" in text(client.get(f"{family.scorer}history/"))
    undo(*family.won("Ben"))
    assert [row.sheet.tally for row in history.page(family.table).rows] == ["0–0"]


def test_pages_hold_every_session_once_in_both_directions(family):
    newest_first = play_sessions(family, 2 * history.PAGE_SIZE + 3, a_day=5)
    pages = [history.page(family.table)]
    while pages[-1].older:
        pages.append(history.page(family.table, before=pages[-1].older))
    assert [pk for page in pages for pk in ids(page)] == newest_first
    back = [history.page(family.table, after=page.newer) for page in pages[1:]]
    assert [ids(page) for page in back] == [ids(page) for page in pages[:-1]]
    assert back[0].newer is None


def test_a_date_goes_back_to_that_day(family, client):
    newest_first = play_sessions(family, 4)
    page = history.page(family.table, until=date(2020, 3, 2))
    assert (ids(page), page.newer) == (newest_first[2:], newest_first[2])
    assert "Nothing that long ago" in text(client.get(f"{family.watch}history/?until=2019-01-01"))
    assert "That isn’t a date" in text(client.get(f"{family.watch}history/?until=9999-12-31"))


def test_a_place_that_is_not_this_tables_gives_the_first_page(family, client):
    elsewhere = play_sessions(Family("Alice", "Ben"), 1)[0]
    family.won("Ben")
    for query in (f"before={elsewhere}", f"after={10**30}", "before=x"):
        assert "Ben leads" in text(client.get(f"{family.watch}history/?{query}"))


def test_a_page_takes_the_same_queries_however_many_sessions(family, client):
    counts = []
    for more in (1, 20):
        play_sessions(family, more)
        with CaptureQueriesContext(connection) as queries:
            client.get(f"{family.watch}history/")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_removed_session_waits_for_scorers_to_put_it_back(family, client):
    family.won("Ben")
    sessions.remove_session(family.table, session=family.session)
    assert history.page(family.table).rows == []
    assert client.get(f"{family.watch}history/removed/").status_code == 403
    page = client.get(f"{family.scorer}history/removed/")
    put_back = f"{family.scorer}sessions/{family.session.pk}/restore/"
    assert f'action="{put_back}"' in page.text
    client.post(put_back)
    assert ids(history.page(family.table)) == [family.session.pk]


def test_a_carried_score_is_listed_and_only_scorers_can_open_it(family, client):
    score = carry(family, Alice=212, Ben=187)
    watched = client.get(f"{family.watch}history/")
    assert "Carried over 212–187 🦊 Alice 212 🐳 Ben 187" in text(watched)
    assert "carry/" not in watched.text
    assert f"{family.scorer}carry/{score.pk}/" in client.get(f"{family.scorer}history/").text


def test_a_match_left_short_of_its_target_is_unfinished(family, client):
    family.sit("Alice", "Ben", target=5, at=LONG_AGO)
    family.won("Alice", "Ben", "Ben")
    page = client.get(f"{family.watch}history/")
    assert "first to 5 Unfinished 🐳 Ben 2 🦊 Alice 1" in text(page)
    assert "score winner" not in page.text


def test_finish_gives_the_session_to_its_leader_at_once(family, client):
    family.sit("Alice", "Ben", target=5)
    family.won("Ben")
    finish(family)
    page = client.get(f"{family.watch}history/")
    assert "first to 5 Ben won 1–0" in text(page)
    assert "Playing now" not in page.text
    assert page.text.count("score winner") == 1


def test_teams_have_one_score_and_draws_are_counted(family, client):
    teams = ("Alice", "Cara"), ("Ben", "Dan")
    family.sit("Alice", "Ben", "Cara", "Dan", kind="Table football", at=LONG_AGO)
    seat_teams(family, *teams)
    play_in_teams(family, teams, teams[1], (), teams[0], (), teams[1])
    assert "Ben and Dan won 2–1 🐳🦉 Ben and Dan 2 🦊🐸 Alice and Cara 1 2 draws" in text(
        client.get(f"{family.watch}history/")
    )
