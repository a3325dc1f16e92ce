"""Who stands on the podium at the top of Records, and the words over them."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from snap.models import Player
from snap.records.standings import Standings
from snap.text.names import listed

PLACES = 3
MOST_STEPS = 6


class PodiumStep(NamedTuple):
    """Players with equal wins have the same place."""

    player: Player
    wins: int
    place: int


def steps(standings: Standings) -> list[PodiumStep]:
    """Those who have a place, as far as there is room."""
    return _placed(standings)[:MOST_STEPS]


def left_off(standings: Standings) -> int:
    """How many more have a place, but no room on the podium."""
    return len(_placed(standings)[MOST_STEPS:])


def _placed(standings: Standings) -> list[PodiumStep]:
    """The first three, and any winner who is level with one of them."""
    places = standings.records.places()
    found = [
        PodiumStep(row.player, row.record.wins, places[pk]) for pk, row in standings.rows.items()
    ]
    return found[:PLACES] + [step for step in found[PLACES:] if step.wins and step.place <= PLACES]


def headline(standings: Standings, *, over: bool) -> str:
    """`over` says that the month or year has ended."""
    leaders = [standings.rows[player].player.name for player in standings.records.leaders()]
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
