"""Who gets one card on the play page: a player, or a team."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from snap.text.looks import ANIMALS
from snap.text.names import listed

# More than this many sides are not each given a column, a tile or a number in a sentence.
MOST_SIDES = 12
MOST_STARS = 4


class Seated(NamedTuple):
    """A player in their seat. `id` is the player's, and seats with one `side` are a team."""

    id: int
    name: str
    animal: str
    colour: str
    sitting_out: bool = False
    carried_wins: int = 0
    side: int | None = None
    head_start: int = 0

    @property
    def emoji(self) -> str:
        return ANIMALS[self.animal]


class Side(NamedTuple):
    """A player or a team, in the colour of its first seat.

    Its `id` names it within one page, and is that of its first member who is not sitting out, or
    of its first if all are. Whatever a phone sends back may name the side by any member's id.
    """

    id: int
    colour: str
    members: tuple[Seated, ...]

    @property
    def players(self) -> list[int]:
        return [member.id for member in self.members]

    @property
    def carried_wins(self) -> int:
        return self.members[0].carried_wins

    @property
    def head_start(self) -> int:
        return max(member.head_start for member in self.members)

    @property
    def stars(self) -> str:
        return stars(self.head_start)

    @property
    def is_team(self) -> bool:
        return len(self.members) > 1

    @property
    def name(self) -> str:
        return names_of([self]) if self.is_team else self.members[0].name

    @property
    def emoji(self) -> str:
        return "".join(member.emoji for member in self.members)

    @property
    def sitting_out(self) -> bool:
        return all(member.sitting_out for member in self.members)

    @property
    def present(self) -> tuple[Seated, ...]:
        """The members who are not sitting out."""
        return tuple(member for member in self.members if not member.sitting_out)


def sides_of(seats: Iterable[Seated]) -> list[Side]:
    """In seat order."""
    teams: dict[int, list[Seated]] = {}
    for seat in seats:
        teams.setdefault(-seat.id if seat.side is None else seat.side, []).append(seat)
    return [
        Side(min(team, key=attrgetter("sitting_out")).id, team[0].colour, tuple(team))
        for team in teams.values()
    ]


def stars(head_start: int) -> str:
    """`⭐⭐`, or `⭐×7` for more than can be told at a glance."""
    return "⭐" * head_start if head_start <= MOST_STARS else f"⭐×{head_start}"


def members_of(sides: Iterable[Side]) -> list[Seated]:
    return [member for side in sides for member in side.members]


def names_of(sides: Iterable[Side]) -> str:
    return listed(member.name for member in members_of(sides))
