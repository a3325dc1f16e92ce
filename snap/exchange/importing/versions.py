"""Finds a table's earlier imports of the log that a file is a version of.

Versions share a row, directly or through another version, or cover the same days with as many
games. An import holds only the games that were new in it, so each notes which log it is part of.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from datetime import date, datetime
from functools import lru_cache
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from django.utils import timezone

from snap.exchange.importing.preview import Preview
from snap.exchange.log import Log, LoggedGame
from snap.models import Import, Result, Table
from snap.rules.house import SNAP
from snap.text.names import name_key


class Outline(NamedTuple):
    """Enough of a game to know it again after an edit."""

    day: date
    kind: str
    players: frozenset[str]
    winners: frozenset[str]
    cards: frozenset[tuple[str, int]]


class StoredGame(NamedTuple):
    key: str
    at: datetime
    kind: str
    corrected: bool
    removed: bool
    outline: Outline


class Versions(NamedTuple):
    """Earlier imports, oldest first, and their games, in the order in which they were stored."""

    imports: list[Import]
    games: list[StoredGame]

    def options_for(self, log: Log) -> dict[str, Any]:
        """What a person said of these imports about which games to take, and has not said again."""
        wanted = [notes(batch).get("wanted", {}) for batch in self.imports]
        kinds: Iterable[str] = ()
        if not log.kinds:  # The file names no game, so it is of the one that they were.
            kinds = [game.kind for game in self.games if game.kind != SNAP][-1:]
        elif all("kinds" in options for options in wanted):
            chosen = {name_key(kind) for options in wanted for kind in options["kinds"]}
            kinds = (kind for kind in log.kinds if name_key(kind) in chosen)
        future = wanted[-1].get("future") if wanted and "future" in log.choices else ""
        options = {"kinds": tuple(kinds), "future": future}
        return {name: it for name, it in options.items() if it and not getattr(log.reading, name)}


def notes(batch: Import) -> dict[str, Any]:
    return batch.reading or {}


def log_of(batch: Import) -> int:
    """The id of the first import of its log."""
    return notes(batch).get("log") or batch.pk


def find(added: Preview, table: Table) -> Versions:
    """`added` is a preview that replaces nothing."""
    if not (imports := list(table.imports.order_by("id"))):
        return Versions([], [])
    stored, known = _stored(added.log, table), {game.key for game in added.known}
    new = [outline(game, table) for game in added.in_file if game.key not in known]
    resembles = _resemblance(new, by_kind=bool(added.log.kinds))

    def games(batches: Iterable[Import]) -> list[StoredGame]:
        return [game for batch in batches for game in stored[batch.pk]]

    logs = {log_of(it) for it in imports if any(game.key in known for game in stored[it.pk])}
    # Releases up to 1.1.0 noted no log, so their imports are also tried together by file name.
    unnoted = [batch for batch in imports if "log" not in notes(batch)]
    for group in [*_grouped(imports, log_of), *_grouped(unnoted, attrgetter("filename"))]:
        if resembles([game.outline for game in games(group)]):
            logs.update(map(log_of, group))

    found = [batch for batch in imports if log_of(batch) in logs]
    spare = len(new) - sum(game.key not in known for game in games(found))
    logs.update(it.pk for it in unnoted if _was_rewritten(it, stored[it.pk], found, new, spare))
    found = [batch for batch in imports if log_of(batch) in logs]
    return Versions(found, games(found))


def _was_rewritten(
    batch: Import, games: list[StoredGame], found: list[Import], new: list[Outline], spare: int
) -> bool:
    """Whether an import that noted no log only grew this one, and all its rows were then edited.

    `spare` is how many of the file's new games take the place of no game in the imports `found`.
    """
    earlier_names = {it.filename for it in found if it.pk < batch.pk}
    if batch.filename in earlier_names:
        return 0 < len(games) <= spare
    wins = Counter(game.outline.winners for game in games)
    redated = 0 < len(games) == spare and wins <= Counter(it.winners for it in new)
    return bool(earlier_names) and redated


def outline(game: LoggedGame, table: Table) -> Outline:
    results = tuple((it.name, it.won, it.cards) for it in game.results)
    return _outline(game.at.astimezone(table.tzinfo).date(), game.kind, results)


@lru_cache(maxsize=256)  # A day's games repeat, and then share one outline.
def _outline(day: date, kind: str, results: tuple[tuple[str, bool, int | None], ...]) -> Outline:
    return Outline(
        day,
        name_key(kind),
        frozenset(name for name, _won, _cards in results),
        frozenset(name for name, won, _cards in results if won),
        frozenset((name, cards) for name, _won, cards in results if cards is not None),
    )


def _grouped(imports: list[Import], key: Callable[[Import], object]) -> Iterable[list[Import]]:
    groups = defaultdict(list)
    for batch in imports:
        groups[key(batch)].append(batch)
    return groups.values()


def _resemblance(new: list[Outline], *, by_kind: bool) -> Callable[[list[Outline]], bool]:
    """A test of whether old games are among the new ones, though no row of theirs is the same."""

    def days(games: list[Outline]) -> Counter[tuple[date, str]]:
        return Counter((it.day, it.kind if by_kind else "") for it in games)

    new_days, new_wins = days(new), Counter((it.day, it.winners) for it in new)
    new_players = {name for it in new for name in it.players}

    def resembles(old: list[Outline]) -> bool:
        counts = [new_days[day] for day in days(old)]
        as_many = all(counts) and sum(counts) == len(old)
        # With other days too, it is the same log grown only if someone is in both.
        related = len(old) == len(new) or any(it.players & new_players for it in old)
        wins = Counter((it.day, it.winners) for it in old)
        wins_come_again = all(new_wins[win] >= count for win, count in wins.items())
        return bool(old) and ((as_many and related) or wins_come_again)

    return resembles


def _stored(log: Log, table: Table) -> dict[int, list[StoredGame]]:
    """Every imported game, by its import's id. Players who were only assumed are left out."""
    zone = table.tzinfo
    imported_on = {it.pk: it.created_at.astimezone(zone).date() for it in table.imports.all()}
    # Games with no date were dated on the day of their import, as the file's are today.
    today = None if all(game.dated for game in log.games) else timezone.localdate(timezone=zone)
    fields = "imported", "key", "played_at", "session__kind", "corrected_at", "removed_at"
    columns = [f"game__{name}" for name in (*fields, "session__removed_at")]
    results = Result.objects.filter(game__imported__table=table).order_by("game")
    rows = results.values_list(*columns, "player__name", "won", "cards", "assumed_by").iterator()
    stored = defaultdict(list)
    for game, its_rows in groupby(rows, itemgetter(slice(len(columns)))):
        batch, key, at, kind, corrected, *removals = game
        day = at.astimezone(zone).date()
        day = today if today and day == imported_on.get(batch) else day
        was = _outline(day, kind, tuple(row[-4:-1] for row in its_rows if row[-1] is None))
        stored[batch].append(StoredGame(key, at, kind, bool(corrected), any(removals), was))
    return stored
