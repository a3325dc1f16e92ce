"""One game on its own: its number, its result, and who was on which side."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import Q

from snap.models import Game, Seat, Table
from snap.score.game import PlayerResult
from snap.sheets import score_sheet
from snap.sheets.sides import Side, sides_of


class GameResult(NamedTuple):
    """All that a correction can change. `results` are in order of id, so that two compare."""

    results: list[PlayerResult]
    pack: int | None = None
    pool: int | None = None


def result_of(game: Game) -> GameResult:
    rows = game.results.order_by("player_id").values_list("player_id", "won", "cards", "side")
    return GameResult([PlayerResult(*row) for row in rows], game.pack, game.pool)


def sides_for(game: Game, result: GameResult) -> list[Side]:
    """Everyone in the session, on the side that they had in this game if they played in it."""
    played = {each.player: each.side for each in result.results}
    seats = score_sheet.read(game.session).seats
    # Who sits out today is beside the point, and must not change a side's id under an open page.
    return sides_of(
        seat._replace(side=played.get(seat.id, seat.side), sitting_out=False) for seat in seats
    )


def partners_of(table: Table, *, session: int, player: int) -> set[int]:
    """The ids of a player's team in a session, whether or not they have since been merged."""
    seats = Seat.objects.filter(session=session, session__table=table)
    team = seats.filter(Q(player=player) | Q(player__aliases=player)).values("side")
    return set(seats.filter(side__in=team).values_list("player", flat=True))


def with_only(sides: Iterable[Side], players: Collection[int]) -> list[Side]:
    """The sides as they are with just these players. Each keeps its id."""
    reduced = (
        side._replace(members=tuple(seat for seat in side.members if seat.id in players))
        for side in sides
    )
    return [side for side in reduced if side.members]


def number_of(game: Game) -> int:
    earlier = Q(played_at__lt=game.played_at) | Q(played_at=game.played_at, pk__lt=game.pk)
    return Game.objects.filter(earlier, session=game.session, removed_at=None).count() + 1
