"""A table's earlier imports, and whether a file might repeat their games.

An import holds only the games that were new in it, so a file that grew is several imports. Together
they are one log. Each import notes its log, and the logs that a person said are other games.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import Sum

from snap.exchange.checks import has_count
from snap.exchange.importing.preview import Preview
from snap.exchange.importing.sessions import key_of_day
from snap.exchange.log import LoggedGame, LoggedResult, Results
from snap.models import Import, Result, Table
from snap.text.names import name_key


class StoredGame(NamedTuple):
    key: str
    at: datetime
    kind: str
    session: str
    corrected: bool
    removed: bool
    # Without the players who were only assumed.
    results: Results


@dataclass
class EarlierLog:
    """Imports that are replaced or kept together, and how they compare with the file."""

    imports: list[Import] = field(default_factory=list)
    games: list[StoredGame] = field(default_factory=list)
    # The wins in each carried-over score, by its session's key.
    scores: dict[str, int] = field(default_factory=dict)

    shares_a_row: bool = False
    # It shares a row with the file, or has its name.
    is_a_version: bool = False
    # What it has and the file lacks, and how many games the file has with another result or day.
    extra_games: list[StoredGame] = field(default_factory=list)
    extra_wins: int = 0
    changed: int = 0
    reordered: bool = False
    # A person must choose between replacing it and keeping both.
    in_doubt: bool = False

    @property
    def id(self) -> int:
        """That of its latest import, so an answer lapses if the log grows."""
        return self.imports[-1].pk

    @property
    def filename(self) -> str:
        return self.imports[-1].filename


def notes(batch: Import) -> dict[str, Any]:
    return batch.reading or {}


def log_of(batch: Import) -> int:
    """The id of the first import of its log."""
    return notes(batch).get("log") or batch.pk


def kept_apart(imports: Iterable[Import]) -> set[int]:
    """The other logs of which a person said `Keep both` when making these imports."""
    return {log for batch in imports for log in notes(batch).get("apart", ())}


def earlier_logs(added: Preview, table: Table, filename: str) -> list[EarlierLog]:
    """All the table's logs, beside a preview that replaces nothing. The file's own comes first."""
    known = {game.key: game for game in added.known}
    carried = (session for session in added.log.sessions if session.carried)
    scores = {it.key: sum(seat.carried_wins for seat in it.seats) for it in carried}
    if not (logs := _logs(table, rows={*known, *scores})):
        return []
    own = logs[0].imports if logs[0].shares_a_row else []
    own_logs, apart = set(map(log_of, own)), kept_apart(own)

    new = [game for game in added.in_file if game.key not in known]
    days = {(_day(game.at, table), game.kind) for game in new}
    # A session that was moved still has the key of the day that its file gave.
    places = {*(day for day, _kind in days), *(key_of_day(*it) for it in days)}
    undated, new_scores = not all(it.dated for it in new), any(it.carried for it in added.sessions)

    for log in logs:
        standing = [game for game in log.games if not game.removed]
        names = {name_key(batch.filename) for batch in log.imports}
        log.is_a_version = log.shares_a_row or name_key(filename) in names
        log.extra_games = [game for game in standing if game.key not in known]
        log.extra_wins = sum(wins for key, wins in log.scores.items() if scores.get(key) != wins)
        if log.shares_a_row:
            shared = [game for game in standing if game.key in known and not game.corrected]
            log.changed = sum(_differs(game, known[game.key], table) for game in shared)
            log.reordered = _new_row_comes_first(added.in_file, {it.key for it in new})
            log.in_doubt = any((log.extra_games, log.extra_wins, log.changed, log.reordered))
        elif not (own_logs & kept_apart(log.imports) or log_of(log.imports[0]) in apart):
            same_day = any(_day(it.at, table) in places or it.session in places for it in standing)
            alike = log.is_a_version or same_day or undated or _is_undated(log, table)
            log.in_doubt = bool((new and standing and alike) or (new_scores and log.extra_wins))
    return logs


def _day(at: datetime, table: Table) -> date:
    return at.astimezone(table.tzinfo).date()


def _differs(stored: StoredGame, game: LoggedGame, table: Table) -> bool:
    """Whether a row has been edited in a way that left its key the same, as an id does."""
    counted = has_count(game.kind)
    was, now = (
        {(it.name, it.won, it.cards if counted else None) for it in each.results}
        for each in (stored, game)
    )
    return (
        not was <= now
        or any(won for _name, won, _cards in now - was)
        or name_key(stored.kind) != name_key(game.kind)
        or (game.dated and _day(stored.at, table) != _day(game.at, table))
    )


def _new_row_comes_first(in_file: list[LoggedGame], new: set[str]) -> bool:
    """Whether a new row is above a stored one of the same time. Added, it would follow that one."""
    new_times = set()
    for game in in_file:
        if game.key in new:
            new_times.add((game.at, game.kind))
        elif (game.at, game.kind) in new_times:
            return True
    return False


def _is_undated(log: EarlierLog, table: Table) -> bool:
    if all("undated" in notes(batch) for batch in log.imports):
        return any(notes(batch)["undated"] for batch in log.imports)
    # Releases before 2.0.0 only dated such games on the day of the import, in the zone of the time.
    days = {_day(it.created_at, table).toordinal() + n for it in log.imports for n in (-1, 0, 1)}
    return any(_day(game.at, table).toordinal() in days for game in log.games)


def _logs(table: Table, *, rows: set[str]) -> list[EarlierLog]:
    """Those with any of these keys are one log, and come first. Then the latest."""
    imports = list(table.imports.order_by("id"))
    games, scores = _stored_games(table), defaultdict[int, dict[str, int]](dict)
    carried = table.sessions.filter(carried=True, removed_at=None).values_list("imported", "key")
    for pk, key, wins in carried.annotate(wins=Sum("seats__carried_wins", default=0)):
        scores[pk][key] = wins
    sharing = {
        log_of(batch)
        for batch in imports
        if not rows.isdisjoint([*scores[batch.pk], *(game.key for game in games[batch.pk])])
    }
    noted = {log_of(batch) for batch in imports if "log" in notes(batch)}
    logs = defaultdict[object, EarlierLog](EarlierLog)
    for batch in imports:
        # Releases before 1.2.0 noted no log, so their imports go together by file name.
        name = log_of(batch) if log_of(batch) in noted else batch.filename
        log = logs[None if log_of(batch) in sharing else name]
        log.shares_a_row = log_of(batch) in sharing
        log.imports.append(batch)
        log.games += games[batch.pk]
        log.scores |= scores[batch.pk]
    return sorted(logs.values(), key=lambda log: (not log.shares_a_row, -log.id))


def _stored_games(table: Table) -> dict[int, list[StoredGame]]:
    """Every imported game, by its import's id."""
    fields = "imported", "key", "played_at", "session__kind", "session__key", "corrected_at"
    columns = [f"game__{name}" for name in (*fields, "removed_at", "session__removed_at")]
    results = Result.objects.filter(game__imported__table=table).order_by("game", "id")
    rows = results.values_list(*columns, "player__name", "won", "cards", "assumed_by").iterator()
    # A family has few line-ups, so each is kept once.
    lineup = cache(lambda rows: tuple(LoggedResult(*row) for row in rows))
    stored = defaultdict(list)
    for game, its_rows in groupby(rows, itemgetter(slice(len(columns)))):
        batch, key, at, kind, session, corrected, *removed = game
        played = lineup(tuple(row[-4:-1] for row in its_rows if row[-1] is None))
        stored[batch].append(
            StoredGame(key, at, kind, session, bool(corrected), any(removed), played)
        )
    return stored
