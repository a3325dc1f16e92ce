"""A table's records, counted afresh from its games."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from snap.models import Game, Player, Table
from snap.reads import all_games, crowns, moments
from snap.reads.all_games import GameOutcome, PlayedSession
from snap.reads.moments import Moment

MOST_TOTALS = 80


@dataclass(slots=True)
class Record:
    """One player's figures. Only `wins` and `wins_ever` include what was carried over."""

    played: int = 0
    won: int = 0
    drawn: int = 0
    carried: int = 0
    run: int = 0
    best_run: int = 0
    wins_ever: int = 0
    crowns: int = 0
    moments: list[Moment] = field(default_factory=list)

    @property
    def wins(self) -> int:
        return self.won + self.carried

    @property
    def rate(self) -> int | None:
        """The percentage of recorded games won, with halves rounded up."""
        return (200 * self.won + self.played) // (2 * self.played) if self.played else None

    @property
    def summary(self) -> str:
        if self.carried:
            return ngettext(
                "%(wins)s win, with %(carried)s carried over",
                "%(wins)s wins, with %(carried)s carried over",
                self.wins,
            ) % {"wins": self.wins, "carried": self.carried}
        # Translators: games, as in "won 12 of 31 games".
        return ngettext(
            "won %(won)s of %(played)s game", "won %(won)s of %(played)s games", self.played
        ) % {"won": self.won, "played": self.played}

    @property
    def highlight(self) -> str:
        """The latest moment, or the next best thing, if there is one."""
        if self.moments:
            return self.moments[0].caption
        if self.best_run > 1:
            return _("%(number)s wins in a row") % {"number": self.best_run}
        if self.wins_ever > self.wins:
            words = ngettext("%(number)s win in all", "%(number)s wins in all", self.wins_ever)
            return words % {"number": self.wins_ever}
        return ""

    @property
    def badges(self) -> list[Moment]:
        """The latest of each moment, so that many runs of three do not crowd out a first win."""
        latest: dict[str, Moment] = {}
        for moment in self.moments:
            latest.setdefault(moment.caption, moment)
        return list(latest.values())


class RunningTotal(NamedTuple):
    """Everyone's wins after so many games, the last of them in a session begun `at`."""

    games: int
    at: datetime
    wins: dict[int, int]


@dataclass
class Standings:
    """`players` has the most wins first. `outcomes` says how many games went each way."""

    players: list[Player] = field(default_factory=list)
    records: defaultdict[int, Record] = field(default_factory=lambda: defaultdict(Record))
    totals: list[RunningTotal] = field(default_factory=list)
    outcomes: Counter[GameOutcome] = field(default_factory=Counter)
    carried: list[dict[int, int]] = field(default_factory=list)

    @property
    def games(self) -> int:
        return self.outcomes.total()


def count(
    table: Table, *, kind: str = "", year: int | None = None, month: int | None = None
) -> Standings:
    """The records for one game or all; in a year, a month of it, or all time."""

    def in_period(session: PlayedSession) -> bool:
        """By the day that History gives it, so that New Year's Eve stays in one piece."""
        return year in (None, session.started_at.year) and month in (None, session.started_at.month)

    played = all_games.read(table, kind=kind)
    sessions = set(filter(in_period, played.sessions))
    standings = Standings()
    records = standings.records
    if year is None:
        standings.carried = played.carried
        for player, wins in played.carried_wins.items():
            records[player].carried = wins
    _count_games(standings, (game for game in played.games if game[0] in sessions))

    wins_ever = played.carried_wins
    wins_ever.update(player for _session, outcome in played.games for player in outcome.winners)
    for player, record in records.items():
        record.wins_ever = wins_ever[player]

    # A tenth crown is the tenth ever, so these are found in all time and then picked out.
    won = crowns.won(played.sessions)
    for crown in won:
        if crown.session in sessions:
            records[crown.player].crowns += 1
    for moment in moments.earned(played, won):
        if moment.session in sessions:
            records[moment.player].moments.append(moment)

    players = [player for player in table.players.order_by("id") if player.pk in records]
    standings.players = sorted(players, key=lambda player: -records[player.pk].wins)
    return standings


def kinds_and_months(table: Table) -> tuple[list[str], list[date]]:
    """What there are records for: games, the most played first, and months, the latest first."""
    sessions = table.sessions.filter(removed_at=None)
    games = Game.objects.filter(session=OuterRef("pk"), removed_at=None)
    played = list(sessions.filter(Exists(games)).values_list("kind", "started_at"))
    kinds = Counter(kind for kind, _at in played)
    kinds.update(sessions.filter(carried=True).values_list("kind", flat=True))
    zone = table.tzinfo
    months = {started_at.astimezone(zone).date().replace(day=1) for _kind, started_at in played}
    return sorted(kinds, key=lambda kind: (-kinds[kind], kind)), sorted(months, reverse=True)


def _count_games(standings: Standings, games: Iterable[tuple[PlayedSession, GameOutcome]]) -> None:
    """One pass that keeps evenly spaced totals for the chart, thinning them as it goes."""
    records, totals = standings.records, standings.totals

    def total(number: int, session: PlayedSession) -> RunningTotal:
        wins = {player: record.wins for player, record in records.items()}
        return RunningTotal(number, session.started_at, wins)

    step = 1
    for number, (session, outcome) in enumerate(games, start=1):
        if number == 1:
            totals.append(total(0, session))
        standings.outcomes[outcome] += 1
        for player in outcome.winners:
            record = records[player]
            record.played += 1
            record.won += 1
            record.run += 1
            record.best_run = max(record.best_run, record.run)
        for player in outcome.others:
            record = records[player]
            record.played += 1
            record.drawn += not outcome.winners
            record.run = 0
        if number % step == 0:
            totals.append(total(number, session))
            if len(totals) > MOST_TOTALS:
                del totals[1::2]
                step *= 2
    if totals and totals[-1].games < number:
        totals.append(total(number, session))
