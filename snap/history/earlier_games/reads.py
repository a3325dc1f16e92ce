"""What `Add earlier games` shows: a day, the cards, and the games tapped on that page so far."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode

from django.db.models import QuerySet
from django.utils import timezone

from snap.history import listing
from snap.history.listing import ListedSession
from snap.models import Game, Session, Table, new_key
from snap.rules.house import SNAP
from snap.sheets import score_sheet
from snap.sheets.score_sheet import ScoreSheet
from snap.sheets.sides import MOST_SIDES, Seated, Side, names_of, sides_of

MOST_SHOWN = 60
MOST_ALREADY_THERE = 3


class Batch(NamedTuple):
    """The games tapped on one visit to the page. Its address and every press carry all of this.

    They join the session with the id `session` or, if that is None, make one on `day` whose key is
    `key`. `sides` has the ids of the players on each card.
    """

    key: str
    day: date
    kind: str
    sides: tuple[tuple[int, ...], ...]
    session: int | None = None

    @property
    def fields(self) -> dict[str, str]:
        sides = ",".join("-".join(map(str, side)) for side in self.sides)
        fields = {"batch": self.key, "day": str(self.day), "kind": self.kind, "sides": sides}
        return fields | {"session": str(self.session)} if self.session else fields

    @property
    def query(self) -> str:
        return urlencode(self.fields, safe=",")

    def query_for(self, day: date) -> str:
        """The address of a batch like this on another day, whose page says that this is saved."""
        return f"{self._replace(key=new_key(), day=day).query}&previous={self.key}"

    def game_key(self, press: str) -> str:
        """A game's key starts with its batch's, which is how the page finds its own games."""
        return f"{self.key}.{press}"

    def games_in(self, session: Session) -> QuerySet[Game]:
        return session.games.counting().filter(key__startswith=self.game_key(""))


def session_of(table: Table, batch: Batch) -> Session | None:
    """The session that the batch adds to. None if the batch has yet to make it, or it is gone."""
    named = {"pk": batch.session} if batch.session else {"key": batch.key}
    return table.sessions.filter(**named).first()


class Card(NamedTuple):
    side: Side
    wins: int


class Added(NamedTuple):
    """A game of the batch: the key of its press, and its winner, if it had one."""

    press: str
    side: Side | None


class SavedGames(NamedTuple):
    games: int
    day: date


@dataclass
class Adding:
    """The page for a batch. Whatever its address leaves out is as at the table's last session.

    `previous` is the key of the batch that was left by choosing this one's day.
    """

    table: Table
    asked: Batch
    previous: str = ""

    @cached_property
    def sheet(self) -> ScoreSheet | None:
        session = session_of(self.table, self.asked)
        return score_sheet.read(session) if session else None

    @cached_property
    def batch(self) -> Batch:
        """What a press on this page will add to."""
        sides = tuple(tuple(member.id for member in side.members) for side in self.sides)
        if self.sheet:
            session = self.sheet.session
            day = timezone.localdate(session.started_at, self.table.tzinfo)
            return self.asked._replace(day=day, kind=session.kind, sides=sides)
        kind = self.asked.kind or (self._latest.session.kind if self._latest else SNAP)
        return self.asked._replace(kind=kind, sides=sides)

    @cached_property
    def sides(self) -> list[Side]:
        if sheet := self.sheet:
            return (sheet.sides if sheet.short_handed else sheet.playing)[:MOST_SIDES]
        if not self.asked.sides:
            return self._latest.playing if self._latest else []
        players = self.table.players.unmerged().in_bulk(sum(self.asked.sides, ()))
        return sides_of(
            Seated(one.pk, one.name, one.animal, one.colour, side=number)
            for number, side in enumerate(self.asked.sides)
            for one in filter(None, map(players.get, side))
        )

    @property
    def line_up(self) -> str:
        """`Ann, Bob and Cy`, or with teams `Ann and Cy / Bob and Dee`."""
        if any(side.is_team for side in self.sides):
            return " / ".join(names_of([side]) for side in self.sides)
        return names_of(self.sides)

    @property
    def cards(self) -> list[Card]:
        return [Card(side, self.sheet.wins[side.id] if self.sheet else 0) for side in self.sides]

    @cached_property
    def added(self) -> list[Added]:
        """The batch's latest games, in order."""
        prefix = self.batch.game_key("")
        side_of = {member.id: side for side in self.sides for member in side.members}
        return [
            Added(game.key.removeprefix(prefix), side_of.get(min(game.winners, default=0)))
            for game in (self.sheet.games[-MOST_SHOWN:] if self.sheet else [])
            if game.key.startswith(prefix)
        ]

    @property
    def saved(self) -> int:
        return self.batch.games_in(self.sheet.session).count() if self.sheet else 0

    @property
    def saved_before(self) -> SavedGames | None:
        """What was tapped for the day chosen before, whose cards have just gone back to 0."""
        session = self.table.sessions.filter(key=self.previous, removed_at=None).first()
        if not session:
            return None
        day = timezone.localdate(session.started_at, self.table.tzinfo)
        return SavedGames(session.games.counting().count(), day)

    @property
    def already_there(self) -> list[ListedSession]:
        """The day's other sessions, so that nobody adds games which the table has."""
        start = datetime.combine(self.batch.day, time(), self.table.tzinfo)
        that_day = listing.sessions(self.table).filter(
            carried=False, started_at__gte=start, started_at__lt=start + timedelta(days=1)
        )
        others = that_day.exclude(key=self.batch.key).order_by("-started_at", "-id")
        found = list(others[:MOST_ALREADY_THERE])
        return listing.rows(self.table, found) if found else []

    @cached_property
    def _latest(self) -> ScoreSheet | None:
        return score_sheet.current(self.table)
