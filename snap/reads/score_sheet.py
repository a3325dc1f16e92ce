"""A session as a score sheet: its seats, its games and all that follows from them. Read only."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone
from django.utils.formats import date_format

from snap import queries
from snap.looks import ANIMALS
from snap.models import Session, Table
from snap.names import isolated, listed

IDLE_AFTER = timedelta(hours=6)


class Seated(NamedTuple):
    """A player in their seat. `id` is the player's."""

    id: int
    name: str
    animal: str
    colour: str
    sitting_out: bool = False
    carried_wins: int = 0

    @property
    def emoji(self) -> str:
        return ANIMALS[self.animal]


class PlayerResult(NamedTuple):
    """One player's part in a game."""

    player: int
    won: bool
    cards: int | None = None


class PlayedGame(NamedTuple):
    """A game on the sheet, standing or removed."""

    id: int
    key: str
    played_at: datetime
    removed_at: datetime | None
    pool: int | None
    device: str
    twin: int | None
    parts: tuple[PlayerResult, ...]

    @property
    def removed(self) -> bool:
        return self.removed_at is not None

    @property
    def winners(self) -> list[int]:
        return [part.player for part in self.parts if part.won]


@dataclass
class ScoreSheet:
    session: Session
    seats: tuple[Seated, ...]
    entries: list[PlayedGame]

    @cached_property
    def games(self) -> list[PlayedGame]:
        """The games that count, in order."""
        return [entry for entry in self.entries if not entry.removed]

    @cached_property
    def playing(self) -> list[Seated]:
        return [seat for seat in self.seats if not seat.sitting_out]

    @cached_property
    def wins(self) -> dict[int, int]:
        """Wins by player id, in seat order."""
        won = Counter(part.player for game in self.games for part in game.parts if part.won)
        return {seat.id: seat.carried_wins + won[seat.id] for seat in self.seats}

    @property
    def tally(self) -> str:
        return tally(self.wins.values())

    @cached_property
    def champions(self) -> list[Seated]:
        """Whoever reached the target first, in game order. Later games cannot take that away."""
        if self.session.target is None:
            return []
        won: Counter[int] = Counter()
        for game in self.games:
            won.update(game.winners)
            if there := [seat for seat in self.seats if won[seat.id] >= self.session.target]:
                return there
        return []

    @cached_property
    def leaders(self) -> list[Seated]:
        """Who has won the session, or would if it ended now."""
        most = max(self.wins.values(), default=0)
        return self.champions or [seat for seat in self.seats if self.wins[seat.id] == most > 0]

    @property
    def result(self) -> str:
        """How the session ended: `Alice won`, `Alice and Ben tied` or `Nobody won`."""
        names = listed(seat.name for seat in self.leaders) or "Nobody"
        return f"{names} {'tied' if len(self.leaders) > 1 else 'won'}"

    @property
    def scores(self) -> str:
        """`Alice 3, Ben 2`."""
        return ", ".join(f"{isolated(seat.name)} {self.wins[seat.id]}" for seat in self.seats)

    @property
    def active_at(self) -> datetime:
        return self.entries[-1].played_at if self.entries else self.session.started_at

    @property
    def idle(self) -> bool:
        return timezone.now() - self.active_at > IDLE_AFTER

    @property
    def day(self) -> str:
        """When it began, in the table's zone: `Today`, `Sunday` or `30 Nov 2026`."""
        zone = self.session.table.tzinfo
        then = self.session.started_at.astimezone(zone).date()
        days_ago = (timezone.localdate(timezone=zone) - then).days
        usual = date_format(then, "l" if days_ago < 7 else "j M Y")
        return {0: "Today", 1: "Yesterday"}.get(days_ago, usual)

    def names(self, players: Iterable[int]) -> str:
        wanted = set(players)
        return listed(seat.name for seat in self.seats if seat.id in wanted)

    def outcome(self, game: PlayedGame) -> str:
        """`Alice won`, `Alice and Ben won` or `Nobody won`."""
        return f"{self.names(game.winners) or 'Nobody'} won"


def tally(wins: Iterable[int]) -> str:
    return "–".join(map(str, wins))


def read(session: Session) -> ScoreSheet:
    """Two queries, however long the session."""
    # Games come first: a player who joins between the queries then has a seat and no game,
    # rather than a game and no seat.
    entries = [
        PlayedGame(*game[:-1], tuple(PlayerResult(*result) for result in game.results))
        for game in queries.games_of(session)
    ]
    return ScoreSheet(session, tuple(Seated(*seat) for seat in queries.seats_of(session)), entries)


def current_session(table: Table, *, other_than: int = 0) -> Session | None:
    """The session on the play page: the latest, but an import never displaces the table's own."""
    for imported in (False, True):
        if session := queries.latest_session(table, other_than=other_than, with_imported=imported):
            session.table = table
            return session
    return None


def current(table: Table, *, other_than: int = 0) -> ScoreSheet | None:
    session = current_session(table, other_than=other_than)
    return read(session) if session else None
