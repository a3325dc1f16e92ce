"""History and Records stay small, whatever a session or a table holds."""

import re
from datetime import timedelta

import pytest

from snap import sql
from snap.models import Game, Player, Result, Seat
from tests.records.reading import text


@pytest.fixture
def crowd(family):
    """One session of 500 players and 500 games, of which everyone has won one."""
    table, session = family.table, family.session
    session.seats.all().delete()
    names = [(f"Player {number}", f"player {number}") for number in range(500)]
    ids = sql.insert(Player, ("name", "name_key"), names, table=table, animal="fox", colour="red")
    sql.insert(Seat, ("position", "player_id"), enumerate(ids), session=session)
    keys = [(f"game-{number}",) for number in range(500)]
    session.started_at -= timedelta(days=1)
    session.save()
    games = sql.insert(Game, ("key",), keys, session=session, played_at=session.started_at)
    results = [
        (game, player, player == winner)
        for number, (game, winner) in enumerate(zip(games, ids, strict=True))
        for player in (ids if number % 25 == 0 else {winner, ids[number - 1]})
    ]
    sql.insert(Result, ("game_id", "player_id", "won"), results)
    return family


def test_every_page_is_small_with_500_seats(crowd, client):
    session, player = crowd.session.pk, crowd["Player 7"].pk
    for path in (
        *("history/", f"sessions/{session}/", f"sessions/{session}/moments/", "carry/"),
        *("records/", "records/?year=all&page=9", f"records/{player}/"),
    ):
        page = client.get(crowd.scorer + path)
        assert page.status_code == 200
        assert len(page.content) < 60_000, path
    assert "488 more players" in text(client.get(f"{crowd.watch}history/"))
    assert "Player 499" in client.get(f"{crowd.scorer}carry/?page=99").text


def test_a_long_sessions_games_come_in_pages_with_their_own_numbers_and_tallies(family, client):
    family.won(*["Alice", "Alice", "Ben"] * 35)
    url = f"{family.scorer}sessions/{family.session.pk}/"
    pages = [client.get(url, {"page": number}) for number in (1, 2, 3)]
    numbers = [int(n) for page in pages for n in re.findall(r"Correct game (\d+)", page.text)]
    assert numbers == list(range(105, 0, -1))
    assert "4–1" in text(pages[2])
    assert all("Alice leads 70–35" in text(page) for page in pages)
    assert 'href="?page=2#match"' in pages[0].text
