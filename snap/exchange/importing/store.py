"""Writes an import: all of it, or none. Its rows go in as plain SQL, for the reason in `bulk`."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.db import connection

from snap import sql
from snap.changes import change, writing
from snap.exchange.importing import take_back
from snap.exchange.importing.offer import Offer
from snap.exchange.importing.preview import Preview, preview
from snap.exchange.importing.sessions import store_sessions
from snap.exchange.keys import digest
from snap.exchange.log import LoggedGame
from snap.models import Game, Import, Result, Table
from snap.names import tidy
from snap.writes import bulk
from snap.writes.tables import open_table

_GAMES_A_STEP = 5000
_REMEMBERED = ("columns", "headings", "dates", "numbers", "players", "names")

# Told how many games have been stored, and how many there are.
Progress = Callable[[int, int], None]


def remembered(table: Table | None) -> dict[str, dict[str, Any]]:
    """What was last said about how to read a file of each layout."""
    imports = table.imports.filter(reading__isnull=False).order_by("id") if table else ()
    return {batch.reading["layout"]: batch.reading["said"] for batch in imports if batch.reading}


def accept(
    offer: Offer, *, filename: str, progress: Progress | None = None
) -> tuple[Table, Preview]:
    """Import into the offer's table, or into a new one."""
    log = offer.log
    with writing():
        table = offer.table or open_table(zone=log.own_zone, name=log.name, example=log.example)
        with change(table):
            for old in offer.replacing:
                take_back.remove_games(old)
            # Again under the lock, so that two imports of one file cannot both find it new.
            added = preview(log, table, again=offer.again) if offer.table else offer.added
            if added.adds_something or offer.replacing:
                name, options = tidy(filename)[-255:] or "A file", log.reading.options(*_REMEMBERED)
                reading = {"layout": log.layout, "said": options} if log.layout else None
                batch = table.imports.create(filename=name, reading=reading)
                _store(batch, added, offer.again, progress)
                for old in offer.replacing:
                    take_back.hand_over(old, to=batch)
        return table, added


def _store(batch: Import, added: Preview, again: bool, progress: Progress | None) -> None:
    players = _store_players(batch, added)
    sessions = store_sessions(batch, added, players, again=again)
    used = set(batch.table.receipts.values_list("key", flat=True)) if again else set()
    total = len(added.games)
    for start in range(0, total, _GAMES_A_STEP):
        _store_games(batch, added.games[start : start + _GAMES_A_STEP], used, sessions, players)
        if progress:
            progress(min(start + _GAMES_A_STEP, total), total)
    late = ((it.game, players[it.name]) for it in added.latecomers)
    bulk.insert(Result, ("game_id", "player_id"), late, won=False, assumed_by=batch)
    sql.run(
        "INSERT INTO snap_receipt (table_id, key, game_id)"
        " SELECT %s, key, id FROM snap_game WHERE imported_id = %s ORDER BY key",
        *(batch.table_id, batch.pk),
    )
    if total > _GAMES_A_STEP and connection.vendor == "postgresql":
        # Until it next looked for itself, it would plan queries for the tables as they were.
        sql.run("ANALYZE snap_session, snap_seat, snap_game, snap_result, snap_receipt")


def _store_players(batch: Import, added: Preview) -> dict[str, int]:
    """Returns players' ids by the names that the file uses."""
    growing = {game.session for game in added.games} | {session.key for session in added.sessions}
    names = [player.name for player in added.log.players]
    names += [seat.name for it in added.log.sessions if it.key in growing for seat in it.seats]
    names += [result.name for results in added.lineups for result in results]
    names += [it.name for it in added.latecomers]
    added.finder.save(batch, names)
    return {name: added.finder[name].pk for name in names}


def _store_games(
    batch: Import,
    games: list[LoggedGame],
    used: set[str],
    sessions: dict[str, int],
    players: dict[str, int],
) -> None:
    stored = cache(connection.ops.adapt_datetimefield_value)
    keys = (
        digest(game.key, batch.table.revision) if game.key in used else game.key for game in games
    )
    rows = (
        (sessions[game.key], key, stored(game.at), game.pack, game.pool)
        for game, key in zip(games, keys, strict=True)
    )
    columns = "session_id", "key", "played_at", "pack", "pool"
    ids = bulk.insert(Game, columns, rows, imported=batch, revision=batch.table.revision)
    results = (
        (pk, players[it.name], it.won, it.cards, it.side, batch.pk if it.assumed else None)
        for pk, game in zip(ids, games, strict=True)
        for it in game.results
    )
    bulk.insert(Result, ("game_id", "player_id", "won", "cards", "side", "assumed_by_id"), results)
