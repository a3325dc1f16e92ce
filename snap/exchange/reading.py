"""How a file is to be read: what a person has said, and what is left for them to say."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

# What a spreadsheet's column may hold. `docs/importing.md` says what each means.
ROLES = {
    "date": pgettext_lazy("column", "Date"),
    "time": pgettext_lazy("column", "Time"),
    "player": pgettext_lazy("column", "Player"),
    "opponent": pgettext_lazy("column", "Opponent"),
    "winner": pgettext_lazy("column", "Winner"),
    "loser": pgettext_lazy("column", "Loser"),
    "result": pgettext_lazy("column", "Won or lost"),
    "score": pgettext_lazy("column", "Score"),
    # Translators: first, second, third and so on.
    "place": pgettext_lazy("column", "Place"),
    # Translators: the column's heading is a player's name, and its cells are their results.
    "own": pgettext_lazy("column", "Their results"),
    "draw": pgettext_lazy("column", "Draw"),
    # Translators: which game was played, such as Snap or chess.
    "game": pgettext_lazy("column", "Game’s name"),
    "number": pgettext_lazy("column", "Game’s number"),
    "id": pgettext_lazy("column", "Game’s ID"),
    "month": pgettext_lazy("column", "Month"),
    "year": pgettext_lazy("column", "Year"),
    "skip": pgettext_lazy("column", "Leave out"),
}
ORDERS = {"day-first": _("Day first"), "month-first": _("Month first")}
MEANINGS = {
    "highest": _("Scores: the highest wins"),
    "lowest": _("Places or penalties: the lowest wins"),
    "wins": _("How many games each player won"),
    "totals": _("Running totals of games won"),
    "marks": _("1 for a win and 0 for a loss"),
}
FUTURES = {"keep": _("Import them as they are"), "skip": _("Leave them out")}


@dataclass(frozen=True)
class Reading:
    """What a person has said about a file. Whatever is left empty is proposed."""

    zone: str = "UTC"
    encoding: str = ""
    columns: tuple[str, ...] = ()
    # Whether the first row is headings.
    headings: bool | None = None
    dates: str = ""
    numbers: str = ""
    future: str = ""
    # Who played in every game, though the file does not say so.
    players: tuple[str, ...] = ()
    # Who each name stands for, by the name's key. An empty one is left out.
    names: dict[str, str] = field(default_factory=dict)
    # The games to keep, or the name of the game in a file that names none.
    kinds: tuple[str, ...] = ()

    def options(self, *fields: str) -> dict[str, Any]:
        """Those of these fields, or of all, that are not left empty."""
        every = {name: getattr(self, name) for name in fields} or vars(self)
        return {name: value for name, value in every.items() if value or value is False}


class ReadColumn(NamedTuple):
    heading: str
    examples: str
    role: str


class Choice(NamedTuple):
    """A place where the file could be read in several ways. `option` is what settles it."""

    option: str
    question: str
    answers: Mapping[str, object]
    # The answer that was used. Without one, nothing is imported until a person gives it.
    taken: str = ""
    unsure: bool = False
