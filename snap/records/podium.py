"""Who stands on the podium at the top of Records, and the words over them."""

from typing import NamedTuple

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from snap.models import Player
from snap.records.standings import Standings
from snap.text.names import listed

PLACES = 3
MOST_FACES = 6
MOST_NAMED = 2


class PodiumStep(NamedTuple):
    """Everyone who has this many wins."""

    players: list[Player]
    wins: int

    @property
    def faces(self) -> list[Player]:
        return self.players[:MOST_FACES]

    @property
    def names(self) -> list[str]:
        """A line for each player, or else one that counts them."""
        if (number := len(self.players)) > MOST_NAMED:
            return [
                ngettext("%(number)s player", "%(number)s players", number) % {"number": number}
            ]
        return [player.name for player in self.players]

    @property
    def label(self) -> str:
        if len(self.players) > 1:
            words = ngettext("%(number)s win each", "%(number)s wins each", self.wins)
        else:
            words = ngettext("%(number)s win", "%(number)s wins", self.wins)
        return words % {"number": floatformat(self.wins, "0g")}


def steps(standings: Standings) -> list[PodiumStep]:
    """The first three places, as far as anybody holds them."""
    rows = standings.rows
    return [
        PodiumStep([rows[pk].player for pk in place], rows[place[0]].record.wins)
        for place in standings.records.places()[:PLACES]
    ]


def headline(standings: Standings, *, over: bool) -> str:
    """`over` says that the month or year has ended."""
    leaders = [player.name for step in steps(standings)[:1] for player in step.players]
    if not leaders:
        return _("Nobody won") if over else _("No wins yet")
    if len(leaders) > PLACES:
        words = ngettext(
            "%(number)s player shares first place",
            "%(number)s players share first place",
            len(leaders),
        )
    elif over:
        words = ngettext("%(names)s came top", "%(names)s came top", len(leaders))
    elif len(leaders) > 1:
        words = _("%(names)s are level")
    else:
        words = ngettext("%(names)s leads", "%(names)s lead", 1)
    return words % {"names": listed(leaders[:PLACES]), "number": len(leaders)}
