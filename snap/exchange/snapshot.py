"""A table as a `Log`, for an export. Read only, and it takes no lock."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db import connection

from snap import sql
from snap.exchange.log import Log, Part, Person, Place, Play, Sitting
from snap.models import Seat, Table
from snap.writes.sessions import Plan


def snapshot(table: Table) -> Log:
    # Games are read first, so that whatever they point to is there when it is read in its turn.
    lineups: dict[tuple[Any, ...], tuple[Any, ...]] = {}
    games: list[tuple[Any, ...]] = []
    for game, rows in groupby(_results(table), itemgetter(slice(5))):
        lineup = tuple(row[5:] for row in rows)
        games.append((*game, lineups.setdefault(lineup, lineup)))
    sessions = list(table.sessions.filter(removed_at=None).order_by("started_at", "id"))
    seats = list(
        Seat.objects.filter(session__table=table)
        .order_by("position")
        .values_list("session", "player", "sitting_out", "carried_wins")
    )
    players = list(table.players.select_related("merged_into").order_by("id"))

    names = {player.pk: (player.merged_into or player).name for player in players}
    merged, places = defaultdict(list), defaultdict(list)
    for player in players:
        merged[player.merged_into_id].append(player.name)
    for session, pk, sitting_out, wins in seats:
        if pk in names:
            places[session].append(Place(names[pk], sitting_out, wins))
    sittings = {
        it.pk: Sitting(it.key, it.started_at, Plan.of(it), tuple(places[it.pk]), it.carried)
        for it in sessions
    }

    @cache
    def parts(lineup: tuple[Any, ...], seated: tuple[Place, ...]) -> tuple[Part, ...]:
        order = {place.name: position for position, place in enumerate(seated)}
        found = (Part(names[pk], bool(won), cards) for pk, won, cards in lineup if pk in names)
        return tuple(sorted(found, key=lambda part: order.get(part.name, len(order))))

    return Log(
        plays=[
            Play("", key, sql.aware(at), it.plan.kind, played, it.key, pack, pool)
            for key, session, at, pack, pool, lineup in games
            if (it := sittings.get(session)) and (played := parts(lineup, it.places))
        ],
        sittings=list(sittings.values()),
        people=[
            Person(it.name, it.animal, it.colour, it.retired, tuple(merged[it.pk]))
            for it in players
            if not it.merged_into
        ],
        name=table.name,
        zone=table.zone,
        example=table.example,
    )


def _results(table: Table) -> Iterator[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT g.key, g.session_id, g.played_at, g.pack, g.pool, r.player_id, r.won, r.cards"
            " FROM snap_session s JOIN snap_game g ON g.session_id = s.id"
            " JOIN snap_result r ON r.game_id = g.id"
            " WHERE s.table_id = %s AND s.removed_at IS NULL AND g.removed_at IS NULL"
            " ORDER BY g.played_at, g.id, r.player_id",
            [table.pk],
        )
        while rows := cursor.fetchmany(2000):
            yield from rows
