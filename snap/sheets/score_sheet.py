"""A session as a score sheet: its seats and games as stored, and their score with names to it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from snap import clock
from snap.models import Game, Result, Seat, Session, Table
from snap.score.activity import Activity
from snap.score.game import GameOutcome, PlayerResult
from snap.score.session import Score
from snap.sheets.latest_sessions import current_session
from snap.sheets.sides import MOST_SIDES, Seated, Side, members_of, names_of, sides_of
from snap.text.dates import day_of
from snap.text.names import isolated, listed
from snap.text.words import say

# How many of a session's games the play page lists, and so how far Undo reaches with no network.
LATEST_GAMES = 20

# Querysets on a tap's path are built once, since building one costs more than running it.
_GAMES = Game.objects.order_by("played_at", "id").values_list(
    "session", "id", "key", "played_at", "removed_at", "pool", "device", "twin"
)
_RESULTS = Result.objects.order_by("id").values_list("game", "player", "won", "cards", "side")
_SEATS = Seat.objects.order_by("position").values_list(
    *("session", "player", "player__name", "player__animal", "player__colour"),
    *("sitting_out", "carried_wins", "side", "head_start"),
)


class PlayedGame(NamedTuple):
    """A game on the sheet, standing or removed."""

    id: int
    key: str
    played_at: datetime
    removed_at: datetime | None
    pool: int | None
    device: str
    twin: int | None
    outcome: GameOutcome

    @property
    def removed(self) -> bool:
        return self.removed_at is not None

    @property
    def undone(self) -> bool:
        """Taken back by a person, rather than left out as a repeat of another phone's game."""
        return self.removed and self.twin is None

    @property
    def results(self) -> tuple[PlayerResult, ...]:
        return tuple(self.outcome.results.values())

    @property
    def players(self) -> list[int]:
        return list(self.outcome.results)

    @property
    def winners(self) -> list[int]:
        return self.outcome.winners


@dataclass
class ScoreSheet:
    """A session with its seats, and all its games in `entries`, removed ones included."""

    session: Session
    seats: Sequence[Seated]
    entries: list[PlayedGame]

    @cached_property
    def games(self) -> list[PlayedGame]:
        """The games that count, in order."""
        return [entry for entry in self.entries if not entry.removed]

    @property
    def latest_games(self) -> list[PlayedGame]:
        return self.games[-LATEST_GAMES:]

    @cached_property
    def sides(self) -> list[Side]:
        return sides_of(self.seats)

    @cached_property
    def score(self) -> Score:
        session, games = self.session, [game.outcome for game in self.games]
        return Score(self.sides, games, target=session.target, finished=bool(session.finished_at))

    @property
    def played(self) -> int:
        return self.score.played

    @property
    def wins(self) -> dict[int, int]:
        """Wins by side id, in seat order."""
        return self.score.wins

    @property
    def ended(self) -> bool:
        return self.score.ended

    @cached_property
    def playing(self) -> list[Side]:
        """The sides that are dealt in, without any member who is sitting out."""
        return [side._replace(members=side.present) for side in self.sides if side.present]

    @cached_property
    def credited(self) -> list[Side]:
        """The sides as a result names them: a team is those of its members who took part."""
        return [self._credited(side) if side.is_team else side for side in self.sides]

    def _credited(self, team: Side) -> Side:
        played = tuple(member for member in team.members if member.id in self.score.took_part)
        return team._replace(members=played or team.present or team.members)

    def _named(self, ids: Iterable[int]) -> list[Side]:
        by_id = {side.id: side for side in self.credited}
        return [by_id[side] for side in ids]

    @property
    def leaders(self) -> list[Side]:
        return self._named(self.score.leaders)

    @property
    def winners(self) -> list[Side]:
        return self._named(self.score.winners)

    @property
    def ranked(self) -> list[Side]:
        """As many sides as a page has room for, the leaders first."""
        return self._named(self.score.ranked[:MOST_SIDES])

    @property
    def short_handed(self) -> bool:
        """Retiring or merging players can leave too few for a game."""
        return len(self.playing) < 2

    @property
    def tally(self) -> str:
        return tally(self.wins.values())

    @property
    def awaits_rematch(self) -> bool:
        """Its ending is showing. Once it is idle, the next game starts a session by itself."""
        return self.ended and not self.idle

    @property
    def result(self) -> str:
        """How it ended: `Alice won`, `Alice and Ben tied`, `Ben reached 3 first` and so on."""
        if self.score.unfinished:
            return _("Unfinished")
        if self.score.overtaken:
            champions = members_of(self.leaders)
            words = {"names": names_of(self.leaders), "target": self.session.target}
            return say("reached_first", count=len(champions), **words)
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
        return _won([seat for seat in self.seats if seat.id in game.winners])


def tally(wins: Iterable[int]) -> str:
    return "–".join(map(str, wins))


def read(session: Session) -> ScoreSheet:
    return read_each([session])[0]


def read_each(sessions: Sequence[Session]) -> list[ScoreSheet]:
    """A sheet for each session, in three queries however many there are."""
    ids = [session.pk for session in sessions]
    # Games come first: a player who joins between the queries then has a seat and no game,
    # rather than a game and no seat.
    entries, seats = _games_of(ids), seats_of(ids)
    return [ScoreSheet(session, seats[session.pk], entries[session.pk]) for session in sessions]


def current(table: Table) -> ScoreSheet | None:
    session = current_session(table)
    return read(session) if session else None


def in_play(table: Table) -> int | None:
    """The id of the session that is still being played, if one is. Every other is over."""
    sheet = current(table)
    return sheet.session.pk if sheet and not sheet.ended and not sheet.idle else None


def seats_of(sessions: Iterable[Session | int]) -> defaultdict[int, list[Seated]]:
    """The seats of each of these sessions, in order, by its id."""
    seats = defaultdict(list)
    for session, *seat in _SEATS.filter(session__in=sessions):
        seats[session].append(Seated(*seat))
    return seats


def _games_of(sessions: Sequence[int]) -> defaultdict[int, list[PlayedGame]]:
    """The games of each of these sessions, in the order played, by its id."""
    rows = list(_GAMES.filter(session__in=sessions))
    results = defaultdict(list)
    for row in _RESULTS.filter(game__session__in=sessions):
        results[row[0]].append(row[1:])

    @cache
    def outcome(*results: tuple[Any, ...]) -> GameOutcome:
        return GameOutcome(map(PlayerResult._make, results))

    games = defaultdict(list)
    for session, pk, *columns in rows:
        if pk in results:  # Or it was deleted between the two queries.
            games[session].append(PlayedGame._make((pk, *columns, outcome(*results[pk]))))
    return games


def _won(winners: list[Seated]) -> str:
    if not winners:
        return _("Nobody won")
    names = listed(winner.name for winner in winners)
    return ngettext("%(names)s won", "%(names)s won", len(winners)) % {"names": names}
