"""A table's records, counted afresh from its games."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.utils.translation import ngettext

from snap.models import Game, Player, Table
from snap.score.game import GameOutcome
from snap.score.past import Past, PlayedSession
from snap.score.records import CarriedScore, Record, Records
from snap.sheets import all_games

MOST_TOTALS = 80


class PlayerRow(NamedTuple):
    """What Records shows of a player in a period."""

    player: Player
    record: Record
    crowns: int

    @property
    def summary(self) -> str:
        record = self.record
        if record.carried:
            return ngettext(
                "%(wins)s win, with %(carried)s carried over",
                "%(wins)s wins, with %(carried)s carried over",
                record.wins,
            ) % {"wins": record.wins, "carried": record.carried}
        if not record.won:
            words = ngettext("played %(number)s game", "played %(number)s games", record.played)
            return words % {"number": record.played}
        # Translators: games, as in "won 12 of 31 games".
        return ngettext(
            "won %(won)s of %(played)s game", "won %(won)s of %(played)s games", record.played
        ) % {"won": record.won, "played": record.played}


class RunningTotal(NamedTuple):
    """Everyone's wins after so many games, the last of them in a session begun `at`."""

    games: int
    at: datetime
    wins: dict[int, int]


@dataclass
class Standings:
    """A period of the `past`, and what its games make. `rows` has the most wins first."""

    past: Past
    sessions: list[PlayedSession]
    outcomes: list[GameOutcome]
    carried: list[CarriedScore]
    records: Records
    totals: list[RunningTotal] = field(default_factory=list)
    rows: dict[int, PlayerRow] = field(default_factory=dict)

    @property
    def players(self) -> list[Player]:
        return [row.player for row in self.rows.values()]

    @property
    def games(self) -> int:
        return len(self.outcomes)


def count(
    table: Table, *, kind: str = "", year: int | None = None, month: int | None = None
) -> Standings:
    """The records for one game or all; in a year, a month of it, or all time."""
    past = all_games.read(table, **({"kind": kind} if kind else {}))
    return standings_in(table, past, year=year, month=month)


def standings_in(
    table: Table, past: Past, *, year: int | None = None, month: int | None = None
) -> Standings:
    """Sessions go by the day that History gives them, so New Year's Eve stays in one piece."""
    sessions = [
        session
        for session in past.sessions
        if year in (None, session.started_at.year) and month in (None, session.started_at.month)
    ]
    carried = past.carried if year is None else []
    outcomes = [game for session in sessions for game in session.score.games]
    standings = Standings(past, sessions, outcomes, carried, Records(carried=carried))
    _count_games(standings)

    crowns = Counter(crown.player for crown in past._replace(sessions=sessions).crowns)
    records = standings.records
    players = table.players.in_bulk()
    standings.rows = {
        pk: PlayerRow(players[pk], records[pk], crowns[pk])
        for pk in records.ranked()
        if pk in players
    }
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


def _count_games(standings: Standings) -> None:
    """One pass that keeps evenly spaced totals for the chart, thinning them as it goes."""
    records, totals = standings.records, standings.totals

    def total(number: int, session: PlayedSession) -> RunningTotal:
        wins = {player: record.wins for player, record in records.items()}
        return RunningTotal(number, session.started_at, wins)

    step = 1
    games = ((session, game) for session in standings.sessions for game in session.score.games)
    for number, (session, outcome) in enumerate(games, start=1):
        if number == 1:
            totals.append(total(0, session))
        records.add(outcome)
        if number % step == 0:
            totals.append(total(number, session))
            if len(totals) > MOST_TOTALS:
                del totals[1::2]
                step *= 2
    if totals and totals[-1].games < number:
        totals.append(total(number, session))
