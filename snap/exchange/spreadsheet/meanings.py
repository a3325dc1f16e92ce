"""What a sheet's words and marks mean: as a person said, or the one thing that they can."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from snap.exchange.checks import quoted
from snap.exchange.log import Log, Unreadable
from snap.exchange.read_back import in_a_line, outcome
from snap.exchange.reading import MEANINGS, Answer, Question
from snap.exchange.spreadsheet import words
from snap.exchange.spreadsheet.grid import SheetRow
from snap.exchange.spreadsheet.layout import Layout
from snap.exchange.spreadsheet.names import Names, key
from snap.exchange.spreadsheet.worksheet import Column

# Past this many questions, a row with yet another word is one that cannot be read.
_MOST_QUESTIONS = 30
# A failed formula, a score or a sentence.
_NO_WORD = re.compile(r"^#\w|(?!^0-0$)\d[-–:]\d|.{41}")
SIDE_THAT_WON = {"win": 0, "first": 0, "loss": 1, "second": 1}


class NoGame(Unreadable):
    """A row that says that no game was played."""

    def __init__(self) -> None:
        super().__init__(_("it has no result"))


class Unanswered(Unreadable):
    """A row that waits for a person to say what one of its cells means."""


class Meanings:
    def __init__(self, layout: Layout, log: Log) -> None:
        self.layout, self.log, self.told = layout, log, log.reading.meanings
        # The row being read, as an example for any question.
        self.row = SheetRow(0, ())
        self.found = {_sign(cell) for it in layout.winners + layout.values for cell in it.cells}
        self._here = self._by_their_company(layout)

    def known(self, cell: str) -> str:
        return self.told.get(key(cell)) or self._here.get(_sign(cell), words.meaning(cell))

    def of(
        self, cell: str, possible: list[str], usual: str | None = None, pair: Sequence[Names] = ()
    ) -> str:
        """One of the `possible` meanings, or what a person said. Otherwise it asks, and raises.

        With a `pair` of sides, the answers say which of them would have won.
        """
        usual, possible = self.known(cell) if usual is None else usual, [*possible, "skip"]
        meaning = self.told.get(key(cell)) or (usual if usual in possible else "")
        asked = sum(option == "meanings" for option, _word in self.log.questions)
        room = asked < _MOST_QUESTIONS or ("meanings", key(cell)) in self.log.questions
        if not meaning and (self.log.reading.leave_out or not room or _NO_WORD.search(cell)):
            unclear = _("it is not clear what %(cell)s means") % {"cell": quoted(cell)}
            raise Unreadable(unclear if cell else _("it has no result"))
        if room:
            text = _("What does %(word)s mean?") % {"word": quoted(cell)}
            text = text if cell else _("What does a blank result mean?")
            games = {it: outcome(pair[n], pair[1 - n]) for it, n in SIDE_THAT_WON.items() if pair}
            offered = (it for it in MEANINGS if it in (*possible, meaning))
            options = [Answer(it, MEANINGS[it], games.get(it, "")) for it in offered]
            example = f"{self.layout.sheet.place(self.row)}: {in_a_line(self.row.cells)}"
            self.log.ask(Question("meanings", text, options, meaning, example, key(cell)))
        if meaning in ("", "skip"):
            raise NoGame if meaning else Unanswered
        return meaning

    def played(self, cell: str) -> bool:
        return bool(cell) and cell not in words.DASHES and self.known(cell) != "absent"

    def names(self, cell: str, column: Column) -> Names:
        """Those in a cell of players or losers."""
        if not self.played(cell) or (column.role == "loser" and words.meaning(cell) == "draw"):
            return ()
        names = self.layout.names.of(cell, column)
        plain = all(map(self.layout.names.is_plain, names))
        if words.number(cell) is not None:  # Players may go by their numbers.
            plain = column.mostly(words.number)
        return names if plain or self.of(cell, ["name", "absent"]) == "name" else ()

    def is_drawn(self, cell: str) -> bool:
        """What a cell in a `draw` column says. There a tick is a draw, whatever it is elsewhere."""
        usual = {"x": "win", "n": "loss", "-": "loss", "": "loss"}.get(
            key(cell), words.meaning(cell)
        )
        if usual and (not cell or key(cell) not in self.told.keys() - self.found):
            return usual in ("win", "draw")
        return self.of(cell, ["draw", "win"], usual="") == "draw"

    def _by_their_company(self, layout: Layout) -> dict[str, str]:
        """Marks such as `D` and `x`, which the sheet's other marks may make certain."""
        marks = {it for it in self.found if words.is_value(it) or it in self.told}
        signs, here = marks - words.DASHES, {}
        if signs & {"w", "l"} and (layout.sides or layout.owners):
            here["d"] = "draw"
        if signs == {"y", "n"}:
            here["n"] = "loss"
        if layout.winners:
            # Beside a 0, the numbers may be points, or the sides may be counted from it.
            if "0" in signs and ("2" in signs or layout.winners[0].role == "winner"):
                return here | {"1": "", "0": ""}
            return here | ({"1": "first", "2": "second"} if "2" in signs else {})
        if signs & words.TICKS and signs <= words.TICKS | words.CROSSES:
            here |= dict.fromkeys(words.CROSSES, "loss")
        meant = {self.told.get(it) or here.get(it) or words.meaning(it) for it in marks}
        if len(lone := signs & {*"x×+*•●|"}) == 1 and meant.isdisjoint(["win", "loss"]):
            here[lone.pop()] = "win"
        # A dash or a blank is a loss only where nothing else is.
        if "loss" in meant or any(words.number(it) not in (None, 0.5, 1) for it in signs):
            return here | dict.fromkeys(["", *words.DASHES], "absent")
        full = all(it.cells.total() == len(layout.sheet.rows) for it in layout.values)
        return here | dict.fromkeys(words.DASHES if full and marks - signs else [""], "loss")


def _sign(cell: str) -> str:
    number = words.number(cell)
    return key(cell).rstrip("\ufe0f") if number is None else f"{number:g}"
