"""Every game that counts at a table, read for `snap.score` in as little memory as will do."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from django.db.models import Case, Func, OuterRef, QuerySet, Subquery, TextField, Value, When
from django.db.models.functions import Concat

from snap.models import Game, Result, Table
from snap.score.game import GameOutcome, PlayerResult
from snap.score.past import Past, PlayedSession
from snap.score.records import CarriedScore
from snap.score.session import Score
from snap.sheets import score_sheet
from snap.sheets.sides import sides_of


class Joined(Func):
    """A subquery's values, with commas between. Django 5.2 has this only for PostgreSQL."""

    function = "STRING_AGG"
    template = "%(function)s(%(expressions)s, ',')"

    def as_sqlite(self, compiler: Any, connection: Any, *_: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, function="GROUP_CONCAT", **context)


def read(table: Table, **filters: Any) -> Past:
    """The table's past, or that part of it whose sessions pass these queryset filters."""
    stored = table.sessions.filter(removed_at=None, **filters)
    # Games come first, so that each has its session and its seats, whatever is played meanwhile.
    outcome_of = cache(_outcome)
    games: defaultdict[int, list[GameOutcome]] = defaultdict(list)
    for pk, results in _results(Game.objects.counting().filter(session__in=stored)):
        games[pk].append(outcome_of(results))

    seats, in_play, zone = score_sheet.seats_of(stored), score_sheet.in_play(table), table.tzinfo
    sessions: list[PlayedSession] = []
    carried: list[CarriedScore] = []
    rows = stored.order_by("era", "started_at", "id").values_list(
        "id", "started_at", "target", "finished_at", "carried"
    )
    for pk, started_at, target, finished_at, is_carried in rows:
        if is_carried:
            carried.append({seat.id: seat.carried_wins for seat in seats[pk]})
        else:
            score = Score(sides_of(seats[pk]), games[pk], target=target, finished=bool(finished_at))
            sessions.append(PlayedSession(pk, started_at.astimezone(zone), pk == in_play, score))
    return Past(sessions, carried)


def _results(games: QuerySet[Game]) -> Iterable[tuple[int, str]]:
    """Each game's session and results, as text such as `7:1:27:,8:0:25:`.

    One short row for each game is twice as quick to read as a row for each result.
    """
    colon, won = Value(":"), Case(When(won=True, then=1), default=0)
    result = Concat("player", colon, won, colon, "cards", colon, "side", output_field=TextField())
    joined = Subquery(Result.objects.filter(game=OuterRef("pk")).values(text=Joined(result)))
    return games.order_by("session", "played_at", "id").values_list("session", joined).iterator()


def _outcome(results: str) -> GameOutcome:
    return GameOutcome(map(_result, results.split(",")))


# Shared, so that games of hundreds of players take little memory.
@lru_cache(maxsize=4096)
def _result(text: str) -> PlayerResult:
    player, won, *numbers = text.split(":")
    cards, side = (int(number) if number else None for number in numbers)
    return PlayerResult(int(player), won == "1", cards, side)
