"""A session as a score sheet: its sides, its latest games, and all that follows from them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from snap import clock, queries
from snap.activity import Activity
from snap.dates import day_of
from snap.models import Result, Session, Table
from snap.names import isolated, listed
from snap.reads.latest_sessions import current_session
from snap.reads.sides import Seated, Side, members_of, names_of, sides_of

LATEST_GAMES = 20


class PlayerResult(NamedTuple):
    """One player's part in a game. Those with one `side` played as a team."""

    player: int
    won: bool
    cards: int | None = None
    side: int | None = None


class PlayedGame(NamedTuple):
    """A game on the sheet, standing or removed."""

    id: int
    key: str
    played_at: datetime
    removed_at: datetime | None
    pool: int | None
    device: str
    twin: int | None
    results: tuple[PlayerResult, ...]

    @property
    def removed(self) -> bool:
        return self.removed_at is not None

    @property
    def undone(self) -> bool:
        """Taken back by a person, rather than left out as a repeat of another phone's game."""
        return self.removed and self.twin is None

    @property
    def players(self) -> list[int]:
        return [result.player for result in self.results]

    @property
    def winners(self) -> list[int]:
        return [result.player for result in self.results if result.won]


@dataclass
class ScoreSheet:
    """A session with its seats, and its latest games in `entries`, removed ones included.

    The games before those are only totalled, in the `earlier_` fields, so that a long session
    costs little more than a short one.
    """

    session: Session
    seats: tuple[Seated, ...]
    entries: list[PlayedGame]
    earlier_games: int = 0
    earlier_wins: Mapping[int, int] = field(default_factory=dict)  # By side id.
    earlier_draws: int = 0

    @cached_property
    def games(self) -> list[PlayedGame]:
        """The latest games that count, in order."""
        return [entry for entry in self.entries if not entry.removed]

    @property
    def played(self) -> int:
        return self.earlier_games + len(self.games)

    @property
    def draws(self) -> int:
        return self.earlier_draws + sum(not game.winners for game in self.games)

    @cached_property
    def sides(self) -> list[Side]:
        return sides_of(self.seats)

    @cached_property
    def playing(self) -> list[Side]:
        """The sides that are dealt in, without any member who is sitting out."""
        return [side._replace(members=side.present) for side in self.sides if side.present]

    @cached_property
    def took_part(self) -> set[int]:
        """The ids of those who played in a game that counts."""
        players = {player for game in self.games for player in game.players}
        unseen = {seat.id for seat in self.seats} - players
        if unseen and self.earlier_games:
            games = self.session.games.counting()
            results = Result.objects.filter(game__in=games, player__in=unseen)
            players.update(results.values_list("player", flat=True).distinct())
        return players

    @cached_property
    def credited(self) -> list[Side]:
        """The sides as a result names them: a team is those of its members who took part."""
        return [self._credited(side) if side.is_team else side for side in self.sides]

    def _credited(self, team: Side) -> Side:
        played = tuple(member for member in team.members if member.id in self.took_part)
        return team._replace(members=played or team.present or team.members)

    @property
    def short_handed(self) -> bool:
        """Retiring or merging players can leave too few for a game."""
        return len(self.playing) < 2

    @cached_property
    def wins(self) -> dict[int, int]:
        """Wins by side id, in seat order."""
        won = Counter(self.earlier_wins)
        won.update(side for game in self.games for side in self._sides_of(game.winners))
        return {side.id: side.members[0].carried_wins + won[side.id] for side in self.sides}

    @cached_property
    def _side_ids(self) -> dict[int, int]:
        return {member.id: side.id for side in self.sides for member in side.members}

    def _sides_of(self, winners: Iterable[int]) -> set[int]:
        """A team wins when any of its members does."""
        return {self._side_ids.get(player, player) for player in winners}

    def _all_winners(self) -> Iterator[list[int]]:
        """The winners of each game from the first. The database is read only as far as needed."""
        if not self.earlier_games:
            return (game.winners for game in self.games)
        wins = Result.objects.filter(game__session=self.session, game__removed_at=None, won=True)
        rows = wins.order_by("game__played_at", "game").values_list("game", "player").iterator()
        return ([player for _, player in game] for _, game in groupby(rows, itemgetter(0)))

    @property
    def tally(self) -> str:
        return tally(self.wins.values())

    @cached_property
    def champions(self) -> list[Side]:
        """Whoever reached the target first, in game order. Later games cannot take that away."""
        target = self.session.target
        there = [side for side in self.credited if target and self.wins[side.id] >= target]
        if target and len(there) > 1:
            won = Counter[int]()
            for winners in self._all_winners():
                won.update(self._sides_of(winners))
                if first := [side for side in there if won[side.id] >= target]:
                    return first
        return there

    @cached_property
    def leaders(self) -> list[Side]:
        most = max(self.wins.values(), default=0)
        return self.champions or [side for side in self.credited if self.wins[side.id] == most > 0]

    @property
    def ended(self) -> bool:
        """Whether its target was reached or Finish pressed. One that was only left has not."""
        return bool(self.session.finished_at or self.champions)

    @property
    def awaits_rematch(self) -> bool:
        """Its ending is showing. Once it is idle, the next game starts a session by itself."""
        return self.ended and not self.idle

    @property
    def unfinished(self) -> bool:
        """Short of its target, and nobody has pressed Finish."""
        return bool(self.session.target) and not self.ended

    @property
    def winners(self) -> list[Side]:
        """Who is crowned, if the session is over."""
        return [] if self.unfinished or self.session.carried else self.leaders

    @property
    def result(self) -> str:
        """How it ended: `Alice won`, `Alice and Ben tied`, `Nobody won` or `Unfinished`."""
        if self.unfinished:
            return _("Unfinished")
        if len(self.leaders) > 1:
            return _("%(names)s tied") % {"names": names_of(self.leaders)}
        return _won(members_of(self.leaders))

    @property
    def scores(self) -> str:
        """`Alice 3, Ben 2`."""
        return ", ".join(f"{isolated(side.name)} {self.wins[side.id]}" for side in self.credited)

    @property
    def activity(self) -> Activity:
        session, last = self.session, self.entries[-1].played_at if self.entries else None
        return Activity(session.started_at, last, session.resumed_at, bool(session.imported_id))

    @property
    def idle(self) -> bool:
        """Whether the next tap starts a new session: after six hours, or before its date."""
        return self.activity.is_idle(clock.now(self.session.table)) or self.future

    @property
    def future(self) -> bool:
        return self.activity.is_future(clock.now(self.session.table))

    @property
    def day(self) -> str:
        """When it was last played: `Today`, `Sunday` or `30 Nov 2026`."""
        return day_of(self.played_at, self.session.table.tzinfo)

    @property
    def played_at(self) -> datetime:
        """The time of its last game that counts or, with none, of its start."""
        return self.games[-1].played_at if self.games else self.session.started_at

    def names(self, players: Iterable[int]) -> str:
        wanted = set(players)
        return listed(seat.name for seat in self.seats if seat.id in wanted)

    def outcome(self, game: PlayedGame) -> str:
        """`Alice won`, `Alice and Ben won` or `Nobody won`."""
        winners = game.winners
        return _won([seat for seat in self.seats if seat.id in winners])


def tally(wins: Iterable[int]) -> str:
    return "–".join(map(str, wins))


def has_ended(session: Session) -> bool:
    """`ScoreSheet.ended`, reading the games only when they decide it."""
    return bool(session.finished_at or (session.target and read(session).champions))


def read(session: Session, *, limit: int | None = LATEST_GAMES, skip: int = 0) -> ScoreSheet:
    """The sheet with its last `limit` games, as it stood `skip` games ago."""
    # Games come first: a player who joins between the queries then has a seat and no game,
    # rather than a game and no seat.
    entries = [
        PlayedGame._make((*game, tuple(map(PlayerResult._make, results))))
        for *game, results in queries.games_of(session, limit=limit, skip=skip)
    ]
    seats = tuple(Seated(*seat) for seat in queries.seats_of(session))
    standing = [entry for entry in entries if not entry.removed]
    earlier: tuple[int, dict[int, int], int] = (0, {}, 0)
    if standing and len(standing) == limit:
        teams = [side for side in sides_of(seats) if side.is_team]
        partners = {member.id: team.id for team in teams for member in team.members}
        earlier = queries.totals_before(session, standing[0].played_at, standing[0].id, partners)
    return ScoreSheet(session, seats, entries, *earlier)


def current(table: Table) -> ScoreSheet | None:
    session = current_session(table)
    return read(session) if session else None


def _won(winners: list[Seated]) -> str:
    if not winners:
        return _("Nobody won")
    names = listed(winner.name for winner in winners)
    return ngettext("%(names)s won", "%(names)s won", len(winners)) % {"names": names}
