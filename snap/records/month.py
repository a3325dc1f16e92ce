"""The latest month played, which the play and watch pages show between sessions."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from django.utils import timezone

from snap.models import Player, Table
from snap.records.moments import sentence
from snap.records.standings import Standings, standings_in
from snap.score import moments
from snap.sheets import all_games
from snap.sheets.latest_sessions import played_sessions
from snap.text.dates import day_of
from snap.text.names import isolated


class Month(NamedTuple):
    first_day: date
    standings: Standings

    @property
    def wins(self) -> list[tuple[Player, int]]:
        """Everyone who played in it, the most wins first."""
        return [(row.player, row.record.wins) for row in self.standings.rows.values()]


class RecentMoment(NamedTuple):
    player: Player
    sentence: str
    picture: str
    day: str


def latest_month(table: Table) -> Month | None:
    """The month that Records opens on, read from that month's games alone."""
    first_day = _latest_month_played(table)
    if first_day is None:
        return None
    start, end = _bounds(first_day, table)
    past = all_games.read(table, carried=False, started_at__gte=start, started_at__lt=end)
    return Month(first_day, standings_in(table, past))


def recent_moment(table: Table) -> RecentMoment | None:
    """That month's latest moment, if possible of somebody whom the last ending does not crown.

    It takes every game to know that a win was somebody's first.
    """
    first_day = _latest_month_played(table)
    played = all_games.read(table)
    earned = [
        moment
        for moment in moments.earned(played)
        if moment.session.started_at.date().replace(day=1) == first_day
    ]
    if not earned:
        return None
    last = next(session for session in reversed(played.sessions) if session.score.games)
    crowned = [] if last.in_play else last.score.crowned
    moment = min(earned, key=lambda one: one.player in crowned)
    player = table.players.get(pk=moment.player)
    day = day_of(moment.session.started_at, table.tzinfo)
    return RecentMoment(player, sentence(moment, isolated(player.name)), moment.feat.value, day)


def _latest_month_played(table: Table) -> date | None:
    """The first day of the latest month that has begun and has a game that counts."""
    _start, end = _bounds(timezone.localdate(timezone=table.tzinfo).replace(day=1), table)
    played = played_sessions(table).filter(started_at__lt=end)
    latest = played.order_by("started_at").values_list("started_at", flat=True).last()
    return timezone.localdate(latest, table.tzinfo).replace(day=1) if latest else None


def _bounds(first_day: date, table: Table) -> tuple[datetime, datetime]:
    """When a month begins at the table, and when the next one does."""
    start = datetime.combine(first_day, time.min, table.tzinfo)
    return start, (start + timedelta(days=31)).replace(day=1)
