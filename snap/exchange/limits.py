"""How much a file may hold. An import is one transaction, so these bound how long others wait."""

from dataclasses import dataclass

from django.utils.formats import number_format
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from snap.changes import Refused

MOST_IN_A_GAME = 100
MOST_NEW_PLAYERS = 5000
_CELLS_A_GAME = 30
_SPLIT = gettext_lazy("Split it into smaller files.")


class TooBig(Refused):
    """A file past its limits."""


@dataclass(frozen=True)
class FileLimits:
    megabytes: int = 50
    games: int = 200_000
    # Games × players, which is the work of storing them.
    results: int = 2_000_000
    # In one session.
    seats: int = MOST_NEW_PLAYERS
    advice: Promise = _SPLIT

    @property
    def size(self) -> int:
        return self.megabytes * 2**20

    @property
    def too_large(self) -> str:
        return self._past(_("The file holds more than %(most)s MB."), self.megabytes)

    def check(
        self, *, size: int = 0, games: int = 0, results: int = 0, seats: int = 0, cells: int = 0
    ) -> None:
        if size > self.size:
            raise TooBig(self.too_large)
        if games > self.games:
            raise TooBig(self._past(_("The file holds more than %(most)s games."), self.games))
        if results > self.results:
            message = _("The file holds more than %(most)s results, counting each game’s players.")
            raise TooBig(self._past(message, self.results))
        if seats > self.seats:
            message = _("The file has a session of more than %(most)s players.")
            raise TooBig(self._past(message, self.seats))
        if cells > self.games * _CELLS_A_GAME:
            raise TooBig(_("The file has too many cells. Delete the columns that are not needed."))

    def _past(self, message: str, most: int) -> str:
        return f"{message % {'most': figure(most)}} {self.advice}"


PAGE_LIMITS = FileLimits(
    megabytes=10,
    games=20_000,
    results=60_000,
    seats=MOST_IN_A_GAME,
    advice=gettext_lazy(
        "For more, run this on the computer that keeps your scores: squarescores import FILE"
    ),
)


def figure(number: int) -> str:
    """`20,000`, as the reader's language writes it."""
    return number_format(number, force_grouping=True)
