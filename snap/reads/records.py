"""A table's records, counted afresh from its games. Read only."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Case, Exists, F, Func, OuterRef, QuerySet, Subquery, TextField, When
from django.db.models.functions import Cast
from django.utils import timezone

from snap.models import Game, Player, Result, Seat, Session, Table

MOST_TOTALS = 80


@dataclass(slots=True)
class Record:
    """One player's figures. Only `wins` includes what was carried over."""

    played: int = 0
    won: int = 0
    carried: int = 0
    run: int = 0
    best_run: int = 0

    @property
    def wins(self) -> int:
        return self.won + self.carried

    @property
    def rate(self) -> int | None:
        """The percentage of recorded games won, with halves rounded up."""
        return (200 * self.won + self.played) // (2 * self.played) if self.played else None


class RunningTotal(NamedTuple):
    """Everyone's wins after so many games, the last of which has the id `game`."""

    games: int
    game: int
    wins: dict[int, int]


class Rivalry(NamedTuple):
    """Two players' wins in the games that both played, and in scores between just them."""

    player: Player
    rival: Player
    wins: int
    rival_wins: int
    games: int


@dataclass
class Standings:
    players: list[Player] = field(default_factory=list)
    records: defaultdict[int, Record] = field(default_factory=lambda: defaultdict(Record))
    totals: list[RunningTotal] = field(default_factory=list)
    outcomes: Counter[str] = field(default_factory=Counter)
    carried: list[dict[int, int]] = field(default_factory=list)

    @property
    def games(self) -> int:
        return self.outcomes.total()

    def rivalries(self, players: Collection[Player], rivals: Collection[Player]) -> list[Rivalry]:
        """Each pair that has met, once, with the busiest first."""
        ours, theirs = {player.pk for player in players}, {rival.pk for rival in rivals}
        met: defaultdict[tuple[int, int], list[int]] = defaultdict(lambda: [0, 0, 0])

        def add(wins: dict[int, int], games: int, times: int) -> None:
            for one in ours.intersection(wins):
                for other in theirs.intersection(wins):
                    score = met[one, other]
                    score[0] += wins[one] * times
                    score[1] += wins[other] * times
                    score[2] += games

        for outcome, times in self.outcomes.items():
            add(_parts(outcome), times, times)
        for wins in self.carried:
            if len(wins) == 2:
                add(wins, 0, 1)

        found = []
        for player in players:
            theirs.discard(player.pk)
            found += [
                Rivalry(player, rival, *met[player.pk, rival.pk])
                for rival in rivals
                if rival.pk in theirs and (player.pk, rival.pk) in met
            ]
        return sorted(found, key=lambda pair: -max(pair.games, pair.wins + pair.rival_wins))


def count(table: Table, *, kind: str = "", year: int | None = None) -> Standings:
    """The records for one game or all, in one year or all. `players` has most wins first."""
    standings = Standings()
    sessions = table.sessions.filter(removed_at=None, **({"kind": kind} if kind else {}))
    if year is None:
        standings.carried = _carried(sessions)
    for wins in standings.carried:
        for player, carried in wins.items():
            standings.records[player].carried += carried

    # A year's records hold the sessions that History dates in it, so New Year's Eve stays whole.
    with timezone.override(table.tzinfo):
        if year is not None:
            sessions = sessions.filter(started_at__year=year)
        _count_games(standings, _outcomes(Game.objects.standing().filter(session__in=sessions)))

    players = [player for player in table.players.order_by("id") if player.pk in standings.records]
    standings.players = sorted(players, key=lambda player: -standings.records[player.pk].wins)
    return standings


def kinds_and_years(table: Table) -> tuple[list[str], list[int]]:
    """What there are records for: games, the most played first, and years, the latest first."""
    sessions = table.sessions.filter(removed_at=None)
    games = Game.objects.filter(session=OuterRef("pk"), removed_at=None)
    played = list(sessions.filter(Exists(games)).values_list("kind", "started_at"))
    kinds = Counter(kind for kind, _ in played)
    kinds.update(sessions.filter(carried=True).values_list("kind", flat=True))
    zone = table.tzinfo
    years = {started_at.astimezone(zone).year for _, started_at in played}
    return sorted(kinds, key=lambda kind: (-kinds[kind], kind)), sorted(years, reverse=True)


def _carried(sessions: QuerySet[Session]) -> list[dict[int, int]]:
    scores: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for seat in Seat.objects.filter(session__in=sessions.filter(carried=True)):
        scores[seat.session_id][seat.player_id] = seat.carried_wins
    return list(scores.values())


def _count_games(standings: Standings, games: Iterable[tuple[int, str]]) -> None:
    """One pass that keeps evenly spaced totals for the chart, thinning them as it goes."""
    records, totals = standings.records, standings.totals

    def total(number: int, game: int) -> RunningTotal:
        return RunningTotal(
            number, game, {player: record.wins for player, record in records.items()}
        )

    step, number, game = 1, 0, 0
    for number, (game, outcome) in enumerate(games, start=1):
        if number == 1:
            totals.append(total(0, game))
        standings.outcomes[outcome] += 1
        for player, won in _parts(outcome).items():
            record = records[player]
            record.played += 1
            if won:
                record.won += 1
                record.run += 1
                record.best_run = max(record.best_run, record.run)
            else:
                record.run = 0
        if number % step == 0:
            totals.append(total(number, game))
            if len(totals) > MOST_TOTALS:
                del totals[1::2]
                step *= 2
    if totals and totals[-1].games < number:
        totals.append(total(number, game))


class Joined(Func):
    """A subquery's values, with commas between. Django 5.2 has this only for PostgreSQL."""

    function = "STRING_AGG"
    template = "%(function)s(%(expressions)s, ',')"

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, function="GROUP_CONCAT", **context)


def _outcomes(games: QuerySet[Game]) -> Iterable[tuple[int, str]]:
    """Each game's id and outcome, in order. `7,-8` means that player 7 won and 8 did not.

    One short row per game is twice as quick to read as a row per result.
    """
    signed = Case(When(won=True, then=F("player")), default=-F("player"))
    results = Result.objects.filter(game=OuterRef("pk"))
    outcome = Subquery(results.values(outcome=Joined(Cast(signed, TextField()))))
    return games.order_by("played_at", "id").values_list("id", outcome).iterator()


@lru_cache(maxsize=1024)
def _parts(outcome: str) -> dict[int, int]:
    """1 or 0 wins for each player of a game."""
    return {abs(player): int(player > 0) for player in map(int, outcome.split(","))}
