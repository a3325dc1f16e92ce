"""How a file is to be read: what a person has said, and what is left for them to say."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

# What a spreadsheet's column may hold. `docs/import-reference.md` says what each means.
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
# What a word or a mark in a spreadsheet may mean.
MEANINGS = {
    "win": pgettext_lazy("meaning", "Won"),
    "loss": pgettext_lazy("meaning", "Lost"),
    "first": pgettext_lazy("meaning", "First side won"),
    "second": pgettext_lazy("meaning", "Second side won"),
    "name": pgettext_lazy("meaning", "A player’s name"),
    "draw": pgettext_lazy("meaning", "Draw"),
    "absent": pgettext_lazy("meaning", "Did not play"),
    "skip": pgettext_lazy("meaning", "Leave row out"),
}
ORDERS = {"day-first": _("Day first"), "month-first": _("Month first")}
NUMBERS = {
    "highest": _("Scores: the highest wins"),
    "lowest": _("Places or penalties: the lowest wins"),
    "wins": _("How many games each player won"),
    "totals": _("Running totals of games won"),
    "marks": _("1 for a win and 0 for a loss"),
}
# No sheet can have this name.
EVERY_SHEET = "*"
NO_PARTNERS = "none"


@dataclass(frozen=True)
class Reading:
    """What a person has said about a file. None of it is questioned."""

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
    # The word that joins a team's names in a cell.
    partners: str = ""
    # Whether to leave out any row that cannot be read.
    leave_out: bool = False
    # Digests of the rows that were left out before. Only these are left out again unasked.
    rows_left_out: tuple[str, ...] = ()
    # Who played in every game, though the file does not say so.
    players: tuple[str, ...] = ()
    # Who each name stands for, by the name's key. An empty one is left out.
    names: dict[str, str] = field(default_factory=dict)
    # The games to keep, or the name of the game in a file that names none.
    kinds: tuple[str, ...] = ()

    def options(self) -> dict[str, Any]:
        """The fields that are not left empty."""
        said = {name: value for name, value in vars(self).items() if value}
        return said | ({"headings": False} if self.headings is False else {})

    def over(self, earlier: Mapping[str, Any]) -> "Reading":
        """With stored `options` filling in whatever this leaves empty."""
        options: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in earlier.items()
            if name in vars(self)
        }
        meanings = earlier.get("meanings", {}) | self.meanings
        return Reading(**options | self.options() | {"meanings": meanings})


class ReadColumn(NamedTuple):
    heading: str
    examples: str
    role: str


class Answer(NamedTuple):
    # As the question's option takes it.
    value: str
    label: object
    hint: object = ""
    likely: bool = True


class Question(NamedTuple):
    """A place where a file could be read in several ways. `option` is a field of `Reading`."""

    option: str
    text: str
    # Until a person chooses, the file is read by the first, so that its games can be shown.
    answers: Sequence[Answer] = ()
    # The answer, if the file or a person gives it. Without one, nothing is imported.
    taken: str = ""
    hint: str = ""
    # The key of the word that a question of `meanings` is about.
    word: str = ""


def answers(labels: Mapping[str, object]) -> list[Answer]:
    return [Answer(value, label) for value, label in labels.items()]
