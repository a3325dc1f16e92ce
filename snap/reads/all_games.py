"""Every game that counts at a table: what records, crowns and moments are derived from."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.db.models import Case, Func, OuterRef, QuerySet, Subquery, TextField, Value, When
from django.db.models.functions import Concat

from snap.models import Game, Result, Seat, Session, Table
from snap.reads import history
from snap.reads.score_sheet import PlayerResult


class GameOutcome:
    """Who played and who won. Games that went alike share one, so each is worked out once."""

    def __init__(self, results: Iterable[PlayerResult]) -> None:
        self.results = {result.player: result for result in results}
        self.winners = [player for player, result in self.results.items() if result.won]
        self.others = [player for player, result in self.results.items() if not result.won]
        most, next_most = self._most_cards(self.winners), self._most_cards(self.others)
        self.by_one_card = next_most is not None and most == next_most + 1

    def partners(self, one: int, other: int) -> bool:
        side = self.results[one].side
        return side is not None and side == self.results[other].side

    def _most_cards(self, players: list[int]) -> int | None:
        counts = (self.results[player].cards for player in players)
        return max((cards for cards in counts if cards is not None), default=None)


@dataclass(eq=False, slots=True)
class PlayedSession:
    """`started_at` is in the table's zone. `sides` has the side of each player in a team."""

    id: int
    started_at: datetime
    target: int | None
    finished: bool
    in_play: bool
    sides: dict[int, int] = field(default_factory=dict)
    outcomes: list[GameOutcome] = field(default_factory=list)

    @property
    def took_part(self) -> set[int]:
        """The ids of those who played in any of its games."""
        return {player for outcome in set(self.outcomes) for player in outcome.results}


class AllGames(NamedTuple):
    """Sessions and games in order, and each carried score as wins by player."""

    sessions: list[PlayedSession]
    carried: list[dict[int, int]]
    # Side by side, because a pair for each of 100,000 games would treble the memory.
    session_of_each: list[PlayedSession]
    outcome_of_each: list[GameOutcome]

    @property
    def games(self) -> Iterator[tuple[PlayedSession, GameOutcome]]:
        return zip(self.session_of_each, self.outcome_of_each, strict=True)

    @property
    def carried_wins(self) -> Counter[int]:
        wins = Counter[int]()
        for score in self.carried:
            wins.update(score)
        return wins


class Joined(Func):
    """A subquery's values, with commas between. Django 5.2 has this only for PostgreSQL."""

    function = "STRING_AGG"
    template = "%(function)s(%(expressions)s, ',')"

    def as_sqlite(self, compiler: Any, connection: Any, *_: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, function="GROUP_CONCAT", **context)


def read(table: Table, *, kind: str = "") -> AllGames:
    """The games of one kind, or of every kind."""
    stored = table.sessions.filter(removed_at=None, **({"kind": kind} if kind else {}))
    sessions = _sessions(table, stored.filter(carried=False))
    played = AllGames(list(sessions.values()), _carried(stored.filter(carried=True)), [], [])
    outcome_of = cache(_outcome)
    for pk, results in _results(Game.objects.filter(session__in=stored, removed_at=None)):
        # A session may have begun since the sessions were read.
        if session := sessions.get(pk):
            outcome = outcome_of(results)
            session.outcomes.append(outcome)
            played.session_of_each.append(session)
            played.outcome_of_each.append(outcome)
    return played


def _sessions(table: Table, stored: QuerySet[Session]) -> dict[int, PlayedSession]:
    in_play, zone = history.in_play(table), table.tzinfo
    rows = stored.order_by("era", "started_at", "id").values_list(
        "id", "started_at", "target", "finished_at"
    )
    sessions = {
        pk: PlayedSession(pk, at.astimezone(zone), target, bool(finished), pk == in_play)
        for pk, at, target, finished in rows
    }
    in_teams = Seat.objects.filter(session__in=stored, side__isnull=False)
    for pk, player, side in in_teams.values_list("session", "player", "side"):
        if pk in sessions and side is not None:
            sessions[pk].sides[player] = side
    return sessions


def _carried(stored: QuerySet[Session]) -> list[dict[int, int]]:
    scores: defaultdict[int, dict[int, int]] = defaultdict(dict)
    seats = Seat.objects.filter(session__in=stored)
    for session, player, wins in seats.values_list("session", "player", "carried_wins"):
        scores[session][player] = wins
    return list(scores.values())


def _results(games: QuerySet[Game]) -> Iterable[tuple[int, str]]:
    """Each game's session and results, as text such as `7:1:27:,8:0:25:`.

    One short row for each game is twice as quick to read as a row for each result.
    """
    colon, won = Value(":"), Case(When(won=True, then=1), default=0)
    result = Concat("player", colon, won, colon, "cards", colon, "side", output_field=TextField())
    joined = Subquery(Result.objects.filter(game=OuterRef("pk")).values(text=Joined(result)))
    return (
        games.order_by("session__era", "played_at", "id").values_list("session", joined).iterator()
    )


def _outcome(results: str) -> GameOutcome:
    return GameOutcome(map(_result, results.split(",")))


# Shared, so that games of hundreds of players take little memory.
@lru_cache(maxsize=4096)
def _result(text: str) -> PlayerResult:
    player, won, *numbers = text.split(":")
    cards, side = (int(number) if number else None for number in numbers)
    return PlayerResult(int(player), won == "1", cards, side)
