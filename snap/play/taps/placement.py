"""Which session a tap joins, and where in its order. Everything here runs inside a change.

A tap names the session that was on its phone's screen, and may arrive days after it was made. All
is judged by the time at which it was made. The tap joins the first of these that applies:

1. The session that it names, even if that has since ended or been followed by another, unless it
   has been removed, is dated in the future, or had been idle for six hours.
2. The rematch that its phone began with no network, which is started if nobody has yet.
3. The session that was being played at that time, in the same teams.
4. A session in the same teams that another phone began within the next six hours.
5. A new session, like the one that it names. It gets one too if it was made in a rematch that was
   taken back, and would otherwise change the ending before that.

A phone has no id for a rematch that it began with no network. It names the last session that it
knows, and says how many sessions `ahead` of that it is. Such a tap skips the first step.
docs/promise.md has the same list, under "Late presses".
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q, QuerySet

from snap import clock
from snap.models import Session, Table
from snap.play.sessions import sessions
from snap.play.sessions.sessions import Plan
from snap.score.activity import IDLE_AFTER, Activity
from snap.sheets import latest_sessions, score_sheet

# Two phones at one table press the same button up to about this far apart.
SAME_MOMENT = timedelta(seconds=60)
# How many sessions on each side of a late tap are searched for one in the same teams.
MOST_TRIED = 5


class Place(NamedTuple):
    """Where a tap is stored. `sides` has each seated player's team number, by player id."""

    session: int
    played_at: datetime
    sides: dict[int, int | None]


def place(
    table: Table,
    *,
    session: int,
    ahead: int,
    players: Sequence[int],
    device: str,
    seen: int,
    at: datetime,
) -> Place:
    """Choose the session for a tap made `at` that time, and seat any of its players who are new.

    The tap is dated no earlier than any game there that its phone had tapped, or had shown by the
    revision `seen`.
    """
    named = _named_session(table, session)
    chosen = None if ahead or not named or named.removed_at or named.added_later else named
    if chosen is None or not _is_open(table, activity := sessions.activity_of(chosen), at):
        chosen = _SessionSearch(table, named, ahead, players, at).find_or_start_session()
        activity = sessions.activity_of(chosen)
    sides = dict(chosen.seats.values_list("player", "side"))
    if not sides.keys() >= set(players):
        sessions.add_seats(chosen.pk, players)
    if activity.last_game_at and activity.last_game_at > at:
        known = chosen.games.filter(Q(device=device) | Q(revision__lte=seen), played_at__gt=at)
        at = known.order_by("played_at").values_list("played_at", flat=True).last() or at
    return Place(chosen.pk, at, sides)


def session_on_screen(table: Table, *, session: int, ahead: int, at: datetime) -> Session | None:
    """The session that a phone was showing at that time.

    None if it is removed, has been moved off the play page, or is not yet begun.
    """
    named = _named_session(table, session)
    if named is None:
        return None
    if not ahead:
        return None if named.removed_at or named.added_later else named
    rematches = _rematches(table, named, ahead, at)
    return rematches[-1] if len(rematches) == ahead else None


def start_rematch(table: Table, last: Session, players: Sequence[int], at: datetime) -> Session:
    """Start a session with the game, target, rules and teams of `last`, dated no earlier."""
    at = min(max(at, last.started_at), clock.now(table))
    return sessions.start_session(table, players=players, plan=Plan.of(last), at=at)


@dataclass
class _SessionSearch:
    """A tap that does not join the session that it names. `named` is None if that is deleted."""

    table: Table
    named: Session | None
    ahead: int
    players: Sequence[int]
    at: datetime

    def find_or_start_session(self) -> Session:
        """Steps 2 to 5 of the list at the top of this module."""
        session = self._own_rematch() or self._being_played_then() or self._begun_soon_after()
        if session and not self._would_change_an_ending(session):
            return session
        return sessions.start_session(self.table, players=self.players, plan=self._plan, at=self.at)

    def _own_rematch(self) -> Session | None:
        """The rematch that the phone was showing, which is started if it is the next to come.

        If the phone is further ahead still, the latest rematch that the table has will do.
        """
        if not (self.named and self.ahead):
            return None
        rematches = _rematches(self.table, self.named, self.ahead, self.at)
        latest = rematches[-1] if rematches else self.named
        if len(rematches) == self.ahead - 1:
            return start_rematch(self.table, latest, self.players, self.at)
        return self._open_in_same_teams([latest]) if rematches else None

    def _being_played_then(self) -> Session | None:
        """The last session in the same teams to begin before the tap, unless it had gone idle."""
        earlier = self._candidates.filter(started_at__lte=self.at + SAME_MOMENT)
        return self._open_in_same_teams(earlier.reverse()[:MOST_TRIED])

    def _begun_soon_after(self) -> Session | None:
        """The phone may have recorded an evening's first games before another phone began it."""
        later = self._candidates.filter(started_at__range=(self.at, self.at + IDLE_AFTER))
        return self._open_in_same_teams(later[:MOST_TRIED])

    def _would_change_an_ending(self, session: Session) -> bool:
        """Whether the tap was made in a rematch, since removed, of this session that has ended."""
        if not (self.named and self.named.removed_at):
            return False
        return session.pk < self.named.pk and score_sheet.read(session).ended

    def _open_in_same_teams(self, candidates: Iterable[Session]) -> Session | None:
        """The first candidate in which the tap's players have the same partners, if it is open."""
        teams = self._plan.teams_among(self.players)
        for session in candidates:
            if Plan.of(session).teams_among(self.players) == teams:
                is_open = _is_open(self.table, sessions.activity_of(session), self.at)
                return session if is_open else None
        return None

    @cached_property
    def _plan(self) -> Plan:
        """The game, target, rules and teams that the phone was showing."""
        shown = self.named or latest_sessions.current_session(self.table)
        return Plan.of(shown) if shown else Plan()

    @cached_property
    def _candidates(self) -> QuerySet[Session]:
        """The table's own sessions in order, less any from before a wrong clock was put right."""
        return self.table.sessions.started_here().filter(era=sessions.present_era(self.table))


def _is_open(table: Table, activity: Activity, at: datetime) -> bool:
    """Whether a session takes a tap made `at` that time."""
    return not (activity.is_idle(at) or activity.is_future(clock.now(table)))


def _named_session(table: Table, session: int) -> Session | None:
    """The session with the id that a phone sent, even if it has been removed."""
    return table.sessions.filter(pk=session, carried=False).first()


def _rematches(table: Table, named: Session, most: int, at: datetime) -> list[Session]:
    """The first few sessions of the same game that had followed `named` by that time."""
    later = sessions.started_after(table, named)
    return list(later.filter(kind=named.kind, started_at__lte=at + SAME_MOMENT)[:most])
