"""A table with a year of invented games, for looking around."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from snap.changes import change, writing
from snap.models import Game, Receipt, Result, Seat, Session, Table, new_key
from snap.rules.house import SLAPJACK, SNAP
from snap.writes.players import enrol
from snap.writes.tables import open_table

# How often each wins, at the start of the year and at its end: the children catch up.
FORM = {"Alice": (5, 4), "Ben": (2, 7), "Cara": (2, 7), "Grandpa": (6, 4)}
GAME_LENGTH = timedelta(minutes=6)


class Evening(NamedTuple):
    at: datetime
    kind: str
    target: int | None
    names: list[str]
    winners: list[list[str]]


def make(*, zone: str) -> Table:
    with writing():
        table = open_table(zone=zone, name=_("Kitchen table"), example=True)
        with change(table):
            _store(table, list(_evenings(timezone.localtime(timezone=table.tzinfo))))
    return table


def _evenings(now: datetime) -> Iterator[Evening]:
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
        yield Evening(at, SLAPJACK if dice.random() < 0.2 else SNAP, target, names, winners)
    tonight = [["Alice"], ["Ben"], ["Ben"], ["Alice"], ["Alice"]]
    yield Evening(now - GAME_LENGTH * 6, SNAP, 5, ["Alice", "Ben"], tonight)


def _store(table: Table, evenings: list[Evening]) -> None:
    players = {name: enrol(table, name=name) for name in FORM}
    sessions, seats, games, results = [], [], [], []
    for at, kind, target, names, winners in evenings:
        session = Session(table=table, kind=kind, target=target, started_at=at)
        sessions.append(session)
        seats += [
            Seat(session=session, player=players[name], position=position)
            for position, name in enumerate(names, start=1)
        ]
        for number, won in enumerate(winners, start=1):
            game = Game(session=session, key=new_key(), played_at=at + GAME_LENGTH * number)
            games.append(game)
            results += [Result(game=game, player=players[name], won=name in won) for name in names]
    Session.objects.bulk_create(sessions)
    Seat.objects.bulk_create(seats)
    Game.objects.bulk_create(games)
    Result.objects.bulk_create(results)
    Receipt.objects.bulk_create(Receipt(table=table, key=game.key, game=game) for game in games)
