"""A table's records, counted afresh from its games."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from snap.models import Game, Player, Table
from snap.records.moments import caption
from snap.score import moments
from snap.score.game import GameOutcome
from snap.score.moments import Moment
from snap.score.past import Past, PlayedSession
from snap.score.records import CarriedScore, Record, Records
from snap.sheets import all_games

MOST_TOTALS = 80


class PlayerRow(NamedTuple):
    """What Records shows of a player in a period. The latest of their `moments` comes first."""

    player: Player
    record: Record
    crowns: int
    moments: list[Moment]
    wins_ever: int

    @property
    def summary(self) -> str:
        record = self.record
        if record.carried:
            return ngettext(
                "%(wins)s win, with %(carried)s carried over",
                "%(wins)s wins, with %(carried)s carried over",
                record.wins,
            ) % {"wins": record.wins, "carried": record.carried}
        # Translators: games, as in "won 12 of 31 games".
        return ngettext(
            "won %(won)s of %(played)s game", "won %(won)s of %(played)s games", record.played
        ) % {"won": record.won, "played": record.played}

    @property
    def highlight(self) -> str:
        """The latest moment, or the next best thing, if there is one."""
        if self.moments:
            return caption(self.moments[0])
        if self.record.best_run > 1:
            return _("%(number)s wins in a row") % {"number": self.record.best_run}
        if self.wins_ever > self.record.wins:
            words = ngettext("%(number)s win in all", "%(number)s wins in all", self.wins_ever)
            return words % {"number": self.wins_ever}
        return ""

    @property
    def badges(self) -> list[tuple[str, Moment]]:
        """The latest moment with each caption, so that runs of three hide no first win."""
        latest: dict[str, Moment] = {}
        for moment in self.moments:
            latest.setdefault(caption(moment), moment)
        return list(latest.items())


class RunningTotal(NamedTuple):
    """Everyone's wins after so many games, the last of them in a session begun `at`."""

    games: int
    at: datetime
    wins: dict[int, int]


@dataclass
class Standings:
    """A period's games and carried scores, and what they make. `rows` has the most wins first."""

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
    sessions = {
        session
        for session in past.sessions
        if year in (None, session.started_at.year) and month in (None, session.started_at.month)
    }
    carried = past.carried if year is None else []
    outcomes = [game for session, game in past.games if session in sessions]
    standings = Standings(outcomes, carried, Records(carried=carried))
    _count_games(standings, [session for session, _game in past.games if session in sessions])

    # A tenth crown is the tenth ever, so moments are found in all time and then picked out.
    proud = defaultdict(list)
    for moment in moments.earned(past):
        if moment.session in sessions:
            proud[moment.player].append(moment)
    crowns = Counter(crown.player for crown in past.crowns if crown.session in sessions)
    records = standings.records
    ever = records if year is None else Records((game for _, game in past.games), past.carried)
    players = table.players.in_bulk()
    standings.rows = {
        pk: PlayerRow(players[pk], records[pk], crowns[pk], proud[pk], ever[pk].wins)
        for pk in records.places()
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


def _count_games(standings: Standings, session_of_each: Sequence[PlayedSession]) -> None:
    """One pass that keeps evenly spaced totals for the chart, thinning them as it goes."""
    records, totals = standings.records, standings.totals

    def total(number: int, session: PlayedSession) -> RunningTotal:
        wins = {player: record.wins for player, record in records.items()}
        return RunningTotal(number, session.started_at, wins)

    step = 1
    games = zip(session_of_each, standings.outcomes, strict=True)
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
