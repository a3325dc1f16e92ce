"""Writes an import: all of it, or none."""

from collections.abc import Callable
from functools import cache

from django.db import connection

from snap import sql
from snap.changes import change, writing
from snap.exchange.importing.preview import Preview, keys_in_use, preview
from snap.exchange.importing.sessions import store_sessions
from snap.exchange.log import Log, LoggedGame, digest
from snap.models import Game, Import, Receipt, Result, Table
from snap.names import tidy
from snap.writes import bulk
from snap.writes.tables import open_table
from snap.zones import zone_or_utc

_GAMES_A_STEP = 5000

# Told how many games have been stored, and how many there are.
Progress = Callable[[int, int], None]


def into_new_table(
    log: Log, *, filename: str, zone: str, progress: Progress | None = None
) -> tuple[Table, Preview]:
    with writing():
        zone = zone_or_utc(log.zone or zone)
        table = open_table(zone=zone, name=log.name, example=log.example)
        return table, into_table(table, log, filename=filename, progress=progress)


def into_table(
    table: Table, log: Log, *, filename: str, again: bool = False, progress: Progress | None = None
) -> Preview:
    with change(table):
        # Under the lock, so that two imports of one file cannot both find it new.
        added = preview(log, table, again=again)
        if not added.adds_something:
            return added
        batch = table.imports.create(filename=tidy(filename)[-255:] or "A file")
        players = _store_players(batch, added)
        sessions = store_sessions(batch, added, players, again=again)
        used = keys_in_use(table, Receipt) if again else set()
        total = len(added.games)
        for start in range(0, total, _GAMES_A_STEP):
            _store_games(batch, added.games[start : start + _GAMES_A_STEP], used, sessions, players)
            if progress:
                progress(min(start + _GAMES_A_STEP, total), total)
        sql.run(
            "INSERT INTO snap_receipt (table_id, key, game_id)"
            " SELECT %s, key, id FROM snap_game WHERE imported_id = %s ORDER BY key",
            *(table.pk, batch.pk),
        )
        if total > _GAMES_A_STEP and connection.vendor == "postgresql":
            # Until it next looked for itself, it would plan queries for the tables as they were.
            sql.run("ANALYZE snap_session, snap_seat, snap_game, snap_result, snap_receipt")
        return added


def _store_players(batch: Import, added: Preview) -> dict[str, int]:
    """Returns players' ids by the names that the file uses."""
    growing = {game.session for game in added.games} | {session.key for session in added.sessions}
    names = [player.name for player in added.log.players]
    names += [seat.name for it in added.log.sessions if it.key in growing for seat in it.seats]
    names += [result.name for results in added.lineups for result in results]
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
        (pk, players[result.name], result.won, result.cards)
        for pk, game in zip(ids, games, strict=True)
        for result in game.results
    )
    bulk.insert(Result, ("game_id", "player_id", "won", "cards"), results)
