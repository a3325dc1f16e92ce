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
# What a word or a mark in a column of results may mean.
MEANINGS = {
    "win": pgettext_lazy("meaning", "Won"),
    "loss": pgettext_lazy("meaning", "Lost"),
    "draw": pgettext_lazy("meaning", "Draw"),
    "absent": pgettext_lazy("meaning", "Did not play"),
    "first": pgettext_lazy("meaning", "First side won"),
    "second": pgettext_lazy("meaning", "Second side won"),
    "skip": pgettext_lazy("meaning", "Leave row out"),
}
NUMBERS = {
    "highest": _("Scores: the highest wins"),
    "lowest": _("Places or penalties: the lowest wins"),
    "wins": _("How many games each player won"),
    "totals": _("Running totals of games won"),
    "marks": _("1 for a win and 0 for a loss"),
}
# No sheet can have this name.
EVERY_SHEET = "*"
FUTURES = {"keep": _("Import them as they are"), "skip": _("Leave them out")}


@dataclass(frozen=True)
class Reading:
    """What a person has said about a file. Whatever is left empty is proposed."""

    zone: str = "UTC"
    encoding: str = ""
    sheet: str = ""
    columns: tuple[str, ...] = ()
    # Whether the first row is headings.
    headings: bool | None = None
    # One of `MEANINGS` for each word or mark, by its key. A blank cell's key is empty.
    meanings: dict[str, str] = field(default_factory=dict)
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


class Word(NamedTuple):
    """A word or mark in the results. Its meaning is empty if it is not known."""

    text: str
    times: int
    meaning: str


class Choice(NamedTuple):
    """A place where the file could be read in several ways. `option` is what settles it."""

    option: str
    question: str
    answers: Mapping[str, object]
    # The answer that was used. Without one, nothing is imported until a person gives it.
    taken: str = ""
    unsure: bool = False
