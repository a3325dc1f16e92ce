"""The match table: a sheet's games, newest first, each with the tally after it."""

from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from snap.score.game import PlayerResult
from snap.sheets.score_sheet import ScoreSheet, tally
from snap.sheets.sides import MOST_SIDES, Side

COLUMNS_IN_VIEW = 6
# A tally of more numbers than this cannot be read at a glance.
MOST_TALLIED = 4


class MatchCell(NamedTuple):
    colour: str
    played: bool
    won: bool
    cards: int | None


class MatchRow(NamedTuple):
    """`winners` names them where their columns may be out of sight."""

    id: int
    key: str
    number: int
    sides: tuple[Side, ...]
    results: tuple[PlayerResult, ...]
    wins: tuple[int, ...]
    pool: int | None
    winners: str

    @property
    def cells(self) -> list[MatchCell]:
        return [self._cell(side) for side in self.sides]

    @property
    def tally(self) -> str:
        return tally(self.wins)

    @property
    def counted(self) -> bool:
        return any(result.cards is not None for result in self.results)

    @property
    def drawn(self) -> bool:
        return not any(result.won for result in self.results)

    @property
    def shared(self) -> bool:
        return sum(cell.won for cell in self.cells) > 1

    @property
    def notes(self) -> list[str]:
        """What stands beside the game's number."""
        notes = (
            self.winners,
            self.counted and _("counted"),
            self.pool and _("pool %(cards)s") % {"cards": self.pool},
            self.drawn and pgettext("a game that nobody won", "draw"),
            self.shared and _("shared"),
        )
        return [str(note) for note in notes if note]

    def _cell(self, side: Side) -> MatchCell:
        members = {member.id for member in side.members}
        results = [result for result in self.results if result.player in members]
        cards = next((result.cards for result in results if result.cards is not None), None)
        return MatchCell(side.colour, bool(results), any(result.won for result in results), cards)


class MatchTable(NamedTuple):
    sides: tuple[Side, ...]
    rows: list[MatchRow]

    @property
    def tallied(self) -> bool:
        return 0 < len(self.sides) <= MOST_TALLIED


def match_table(sheet: ScoreSheet, *, most: int, skip: int = 0) -> MatchTable:
    """The `most` latest games, after leaving out the last `skip`.

    Every tap reads this, so a row works out nothing more until it is rendered.
    """
    sides = tuple(sheet.sides) if len(sheet.sides) <= MOST_SIDES else ()
    numbers = range(sheet.played, 0, -1)
    games = zip(numbers, reversed(sheet.games), sheet.score.tallies_backwards(), strict=True)
    rows = []
    for number, game, wins in islice(games, skip, skip + most):
        named = sheet.names(game.winners) if len(sheet.sides) > COLUMNS_IN_VIEW else ""
        tallied = wins if 0 < len(sides) <= MOST_TALLIED else ()
        rows.append(
            MatchRow(game.id, game.key, number, sides, game.results, tallied, game.pool, named)
        )
    return MatchTable(sides, rows)
