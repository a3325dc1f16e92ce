"""Makes teams of those who kept the same partners for a whole imported session."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from django.db import connection

from snap.models import Import, Result, Seat


def seat_teams(batch: Import) -> None:
    """Inside its change, settle the teams of each session that the import has added games to."""
    with_teams = Result.objects.filter(game__session__in=batch.games.values("session"), side__gt=0)
    sessions = with_teams.values("game__session")
    results = Result.objects.filter(game__session__in=sessions, game__imported__isnull=False)
    rows = results.order_by("game__session", "id")
    seats = [
        (number, session, player)
        for session, its_rows in groupby(
            rows.values_list("game__session", "game", "side", "player"), itemgetter(0)
        )
        for number, team in enumerate(_fixed_teams(row[1:] for row in its_rows), start=1)
        for player in team
    ]
    Seat.objects.filter(session__in=sessions).update(side=None)
    with connection.cursor() as cursor:
        seat = "UPDATE snap_seat SET side = %s WHERE session_id = %s AND player_id = %s"
        cursor.executemany(seat, seats)


def _fixed_teams(results: Iterable[tuple[int, int | None, int]]) -> list[frozenset[int]]:
    """From each result's game, side and player. There are none if anyone changed partners."""
    members = defaultdict(set)
    for game, side, player in results:
        members[game, side or -player].add(player)
    sides = dict.fromkeys(map(frozenset, members.values()))
    if len(sides) < 2 or sum(map(len, sides)) > len(frozenset().union(*sides)):
        return []
    return [side for side in sides if len(side) > 1]
