"""A table as a `Log`, for an export. Read only, and it takes no lock."""

from collections import defaultdict
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from snap.exchange.log import (
    Log,
    LoggedGame,
    LoggedPlayer,
    LoggedResult,
    LoggedSeat,
    LoggedSession,
    Results,
)
from snap.models import Result, Seat, Table
from snap.play.sessions.sessions import Plan
from snap.sheets import latest_sessions

Stored = tuple[Any, ...]


def snapshot(table: Table) -> Log:
    # Games are read first, so that whatever they point to is there when it is read in its turn.
    games = _games(table)
    stored = list(table.sessions.filter(removed_at=None).order_by("started_at", "id"))
    seat_rows = list(
        Seat.objects.filter(session__table=table)
        .order_by("position")
        .values_list("session", "player", "sitting_out", "carried_wins", "side", "head_start")
    )
    players = list(table.players.select_related("merged_into").order_by("id"))

    names = {player.pk: (player.merged_into or player).name for player in players}
    merged, seats = defaultdict(list), defaultdict(list)
    for player in players:
        merged[player.merged_into_id].append(player.name)
    for session, pk, sitting_out, wins, side, stars in seat_rows:
        if pk in names:
            seats[session].append(LoggedSeat(names[pk], sitting_out, wins, side, stars))
    played_in = {session for _key, session, *_ in games}
    with_games = [it for it in reversed(stored) if it.pk in played_in]
    newest = min(with_games, key=lambda it: it.added_later, default=None)
    superseded = newest if newest != latest_sessions.current_session(table) else None
    sessions = {
        it.pk: LoggedSession(
            *(it.key, it.started_at, Plan(it.kind, it.target, it.house_rules), tuple(seats[it.pk])),
            *(it.carried, it.finished_at, it.resumed_at),
            superseded=it is superseded,
            added_later=it.added_later,
        )
        for it in stored
    }

    @cache
    def results(lineup: Stored, seated: tuple[LoggedSeat, ...]) -> Results:
        order = {seat.name: position for position, seat in enumerate(seated)}
        found = (
            LoggedResult(names[pk], won, cards, side, bool(assumed))
            for pk, won, cards, side, assumed in lineup
            if pk in names
        )
        return tuple(sorted(found, key=lambda result: order.get(result.name, len(order))))

    return Log(
        games=[
            LoggedGame("", key, at, it.plan.kind, played, it.key, pack, pool)
            for key, session, at, pack, pool, lineup in games
            if (it := sessions.get(session)) and (played := results(lineup, it.seats))
        ],
        sessions=list(sessions.values()),
        players=[
            LoggedPlayer(it.name, it.animal, it.colour, it.retired, tuple(merged[it.pk]))
            for it in players
            if not it.merged_into
        ],
        name=table.name,
        zone=table.zone,
        example=table.example,
    )


def _games(table: Table) -> list[Stored]:
    """Each game's columns, then its results. A family has few line-ups, so each is kept once."""
    game = [f"game__{name}" for name in ("key", "session", "played_at", "pack", "pool")]
    rows = (
        Result.objects.filter(game__session__table=table, game__removed_at=None)
        .order_by("game__played_at", "game", "player")
        .values_list(*game, "player", "won", "cards", "side", "assumed_by")
    )
    once = cache(lambda lineup: lineup)
    games = groupby(rows.iterator(), itemgetter(slice(len(game))))
    return [(*it, once(tuple(row[len(game) :] for row in its_rows))) for it, its_rows in games]
