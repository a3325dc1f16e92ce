"""Games and rows in words, so that a person can check how a file was read."""

from collections.abc import Sequence
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from snap.exchange.dates import spelt
from snap.exchange.log import LoggedGame
from snap.text.names import listed, tidy


class Example(NamedTuple):
    outcome: str
    day: str
    row: str


def examples(games: Sequence[LoggedGame], zone: ZoneInfo) -> list[Example]:
    found = []
    for game in games[:3]:
        won, rest = ([it.name for it in game.results if it.won == way] for way in (True, False))
        day = spelt(game.at.astimezone(zone)) if game.dated else ""
        found.append(Example(outcome(won, rest), day, in_a_line(game.cells)))
    return found


def outcome(winners: Sequence[str], others: Sequence[str]) -> str:
    names = {"winners": listed(winners), "others": listed(others)}
    if not winners:
        return _("A draw between %(others)s") % names
    if not others:
        return ngettext("%(winners)s won", "%(winners)s won", len(winners)) % names
    beat = ngettext("%(winners)s beat %(others)s", "%(winners)s beat %(others)s", len(winners))
    return beat % names


def in_a_line(cells: Sequence[str]) -> str:
    """A row of a spreadsheet, short enough to show."""
    line = " | ".join(tidy(cell[:200]) for cell in cells[:40]).strip(" |")
    return f"{line[:120]}…" if len(line) > 120 else line
