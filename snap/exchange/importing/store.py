"""Writes an import: all of it, or none. Its rows go in as plain SQL, for the reason in `sql`."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from django.db import connection
from django.utils.translation import gettext as _

from snap import sql
from snap.changes import Refused, change, writing
from snap.exchange.importing import take_back
from snap.exchange.importing.earlier import kept_apart, log_of, notes
from snap.exchange.importing.offer import Offer
from snap.exchange.importing.preview import Preview, preview
from snap.exchange.importing.sessions import store_sessions
from snap.exchange.importing.teams import seat_teams
from snap.exchange.keys import digest
from snap.exchange.log import Log, LoggedGame
from snap.models import Game, Import, Result, Table
from snap.tables.settings.writes import open_table

_GAMES_A_STEP = 5000

# Told how many games have been stored, and how many there are.
Progress = Callable[[int, int], None]


def remembered(table: Table | None) -> dict[str, dict[str, Any]]:
    """The options that a person last chose for a file, by its layout and by its first line."""
    options = {}
    for noted in map(notes, table.imports.order_by("id") if table else ()):
        if noted.get("layout"):
            options[noted["layout"]] = noted["said"]
        if noted.get("encoding"):
            options[noted["first_line"]] = {"encoding": noted["encoding"]}
    return options


def accept(offer: Offer, *, progress: Progress | None = None) -> tuple[Table, Preview]:
    """Import into the offer's table, or into a new one."""
    log = offer.log
    with writing():
        table = offer.table or open_table(zone=log.own_zone, name=log.name, example=log.example)
        with change(table):
            compared = {batch.pk for earlier in offer.earlier for batch in earlier.imports}
            if offer.table and compared != set(table.imports.values_list("id", flat=True)):
                offer = replace(offer)  # Compare again: another import has come or gone.
            if offer.undecided:
                raise Refused(_("Another file has been imported meanwhile. Try this one again."))
            going = [batch for earlier in offer.replacing for batch in earlier.imports]
            old = take_back.combine(going) if going else None
            if old:
                take_back.remove_games(old)
            added = preview(offer.log, table, again=offer.again) if offer.table else offer.added
            if added.adds_something or old:
                noted = _notes_on(offer.log) | _join_logs(offer)
                batch = table.imports.create(filename=offer.filename, reading=noted)
                _store(batch, added, offer.again, progress)
                if old:
                    take_back.hand_over(old, to=batch)
        return table, added


def _notes_on(log: Log) -> dict[str, Any]:
    """What a person said about a file, filed by what each part holds for."""
    options = log.reading.options()
    del options["zone"]
    # Of this log alone. A name for its game needs no note, as its sessions have it.
    kinds = options.pop("kinds", ())
    wanted = {"kinds": kinds} if kinds and log.kinds else {}
    encoding = {"first_line": log.first_line, "encoding": options.pop("encoding", "")}
    undated = not all(game.dated for game in log.games)
    return {"layout": log.layout, "said": options, "wanted": wanted, "undated": undated, **encoding}


def _join_logs(offer: Offer) -> dict[str, Any]:
    """Make one log of those that the file continues or replaces. Returns the new import's notes."""
    # Games that are added a second time only look like those of the log that they share rows with.
    sharing = [log for log in offer.earlier if log.shares_a_row]
    joined = [it for log in offer.replacing + sharing * (not offer.again) for it in log.imports]
    first = min(map(log_of, joined), default=None)
    for batch in joined:
        if log_of(batch) != first:
            Import.objects.filter(pk=batch.pk).update(reading=notes(batch) | {"log": first})
    others = {log_of(it) for log in offer.keeping + sharing for it in log.imports}
    return {"log": first, "apart": sorted((others | kept_apart(joined)) - {*map(log_of, joined)})}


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
    sql.insert(Result, ("game_id", "player_id"), late, won=False, assumed_by=batch)
    sql.run(
        "INSERT INTO snap_receipt (table_id, key, game_id)"
        " SELECT %s, key, id FROM snap_game WHERE imported_id = %s ORDER BY key",
        *(batch.table_id, batch.pk),
    )
    if total > _GAMES_A_STEP and connection.vendor == "postgresql":
        # Until it next looked for itself, it would plan queries for the tables as they were.
        sql.run("ANALYZE snap_session, snap_seat, snap_game, snap_result, snap_receipt")
    if not added.log.is_an_export:  # Our own exports say who sat together.
        seat_teams(batch)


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
    ids = sql.insert(Game, columns, rows, imported=batch, revision=batch.table.revision)
    results = (
        (pk, players[it.name], it.won, it.cards, it.side, batch.pk if it.assumed else None)
        for pk, game in zip(ids, games, strict=True)
        for it in game.results
    )
    sql.insert(Result, ("game_id", "player_id", "won", "cards", "side", "assumed_by_id"), results)
