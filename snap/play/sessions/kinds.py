"""The kinds of game that a table plays, each as it was last played."""

from typing import NamedTuple

from django.db.models import F, Window
from django.db.models.functions import RowNumber

from snap.models import Seat, Table
from snap.sheets.sides import Seated, Side, sides_of

MOST_KINDS = 12


class LastPlayed(NamedTuple):
    """`sides` is empty unless there were teams."""

    kind: str
    target: int | None = None
    sides: tuple[Side, ...] = ()

    @property
    def ids(self) -> list[list[int]]:
        return [[member.id for member in side.members] for side in self.sides]

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(side) for side in self.ids if len(side) > 1)


def last_played(table: Table) -> list[LastPlayed]:
    """Most recent first. Games added later say nothing of the usual finish, so they come last."""
    newest_first = ("added_later", "-era", "-started_at", "-id")
    sessions = list(
        table.sessions.filter(removed_at=None, carried=False)
        .alias(nth=Window(RowNumber(), partition_by=F("kind"), order_by=newest_first))
        .filter(nth=1)
        .order_by(*newest_first)
        .values_list("id", "kind", "target")[:MOST_KINDS]
    )
    seated: dict[int, list[Seated]] = {pk: [] for pk, _, _ in sessions}
    with_teams = Seat.objects.filter(session__in=seated, side__isnull=False).values("session")
    seats = Seat.objects.filter(session__in=with_teams, sitting_out=False, player__retired=False)
    for seat in seats.select_related("player").order_by("position"):
        player = seat.player
        seated[seat.session_id].append(
            Seated(player.pk, player.name, player.animal, player.colour, side=seat.side)
        )
    return [LastPlayed(kind, target, _if_teams(seated[pk])) for pk, kind, target in sessions]


def _if_teams(seats: list[Seated]) -> tuple[Side, ...]:
    sides = tuple(sides_of(seats))
    return sides if 1 < len(sides) < len(seats) else ()
