"""A table with a year of invented games, for looking around."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from snap import sql
from snap.changes import writing
from snap.models import Game, Player, Receipt, Result, Seat, Session, Table, new_key
from snap.rules.house import SLAPJACK, SNAP
from snap.tables.settings.writes import table_with_key
from snap.text.looks import ANIMALS, COLOURS
from snap.text.names import name_key

# How often each wins, at the start of the year and at its end: the children catch up.
FORM = {"Alice": (5, 4), "Ben": (2, 7), "Cara": (2, 7), "Grandpa": (6, 4)}
GAME_LENGTH = timedelta(minutes=6)
TONIGHT = 6 * GAME_LENGTH
# An example's first revision. Any change replaces it with the time of that change.
UNTOUCHED = 1


class InventedGame(NamedTuple):
    key: str
    played_at: datetime
    winners: list[str]


class InventedSession(NamedTuple):
    at: datetime
    kind: str
    target: int | None
    names: list[str]
    games: list[InventedGame]


def make(*, zone: str, key: str | None = None) -> Table:
    """Create an example table, or return the one that already has `key` as its scorer key."""
    evenings = list(_evenings(timezone.localtime(timezone=ZoneInfo(zone))))
    with writing():
        table, made = table_with_key(key, zone=zone, name=_("Kitchen table"), example=True)
        if made:
            _store(table, evenings)
            table.revision = UNTOUCHED
            table.save(update_fields=["revision"])
    return table


def untouched(before: datetime) -> QuerySet[Table]:
    """The examples made before that time in which nothing has ever been changed."""
    examples = Table.objects.filter(example=True, revision=UNTOUCHED)
    return examples.exclude(sessions__started_at__gte=before - TONIGHT)


def _evenings(now: datetime) -> Iterator[InventedSession]:
    """A session a week for the past year, and one in play now. They are the same every time."""
    dice = Random(7)
    for week in range(52):
        at = now.replace(hour=17, minute=30) - timedelta(weeks=52 - week, days=dice.randrange(3))
        names = ["Alice", "Ben", *(name for name in ("Cara", "Grandpa") if dice.random() < 0.7)]
        form = [FORM[name][0] * (52 - week) + FORM[name][1] * week for name in names]
        target, length = dice.choice([None, 3, 5]), dice.randint(4, 9)
        winners: list[list[str]] = []
        wins: Counter[str] = Counter()
        while max(wins.values(), default=0) < target if target else len(winners) < length:
            winners.append(dice.choices(names, form, k=2 if dice.random() < 0.04 else 1))
            wins.update(set(winners[-1]))
        kind = SLAPJACK if dice.random() < 0.2 else SNAP
        yield InventedSession(at, kind, target, names, _games(at, winners))
    at, winners = now - TONIGHT, [["Alice"], ["Ben"], ["Ben"], ["Alice"], ["Alice"]]
    yield InventedSession(at, SNAP, 5, ["Alice", "Ben"], _games(at, winners))


def _games(start: datetime, winners: list[list[str]]) -> list[InventedGame]:
    return [
        InventedGame(new_key(), start + GAME_LENGTH * number, won)
        for number, won in enumerate(winners, start=1)
    ]


def _store(table: Table, evenings: list[InventedSession]) -> None:
    """Store the sessions with one statement for each kind of row, as other tables are waiting."""
    stored = connection.ops.adapt_datetimefield_value
    called = [_("Grandpa") if name == "Grandpa" else name for name in FORM]
    looks = zip(called, map(name_key, called), ANIMALS, COLOURS, strict=False)
    ids = sql.insert(Player, ("name", "name_key", "animal", "colour"), looks, table=table)
    player = dict(zip(FORM, ids, strict=True))

    plans = ((new_key(), stored(one.at), one.kind, one.target) for one in evenings)
    ids = sql.insert(Session, ("key", "started_at", "kind", "target"), plans, table=table)
    sessions = list(zip(ids, evenings, strict=True))
    seats = (
        (session, player[name], position)
        for session, evening in sessions
        for position, name in enumerate(evening.names, start=1)
    )
    sql.insert(Seat, ("session_id", "player_id", "position"), seats)

    games = [(session, one.names, game) for session, one in sessions for game in one.games]
    rows = ((session, game.key, stored(game.played_at)) for session, _names, game in games)
    ids = sql.insert(Game, ("session_id", "key", "played_at"), rows)
    results = (
        (pk, player[name], name in game.winners)
        for pk, (_session, names, game) in zip(ids, games, strict=True)
        for name in names
    )
    sql.insert(Result, ("game_id", "player_id", "won"), results)
    keys = (game.key for _session, _names, game in games)
    sql.insert(Receipt, ("game_id", "key"), zip(ids, keys, strict=True), table=table)
