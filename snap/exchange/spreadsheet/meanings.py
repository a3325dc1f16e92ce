"""What the words and marks in a sheet's results mean: as a person said, or else as proposed."""

from collections import Counter

from django.utils.translation import gettext as _

from snap.exchange.checks import is_a_note, quoted
from snap.exchange.log import Log, Unreadable
from snap.exchange.reading import Choice, Word
from snap.exchange.spreadsheet import words
from snap.exchange.spreadsheet.layout import Layout
from snap.exchange.spreadsheet.spelling import key
from snap.exchange.spreadsheet.words import Mark
from snap.text.names import listed

# More unknown words than this are a sign of a wrong column, and are not asked about one by one.
_MOST_WORDS = 20
_LONGEST_WORD = 100
_MARKS = {"win": Mark.WIN, "loss": Mark.LOSS, "draw": Mark.DRAW, "absent": Mark.ABSENT}
_MEANINGS = {mark: meaning for meaning, mark in _MARKS.items()} | {Mark.CROSS: "win"}
_MARKS |= {"first": Mark.WIN, "second": Mark.LOSS, "skip": Mark.ABSENT}


class NoResult(Unreadable):
    """A row that is no game, which says nothing against the reading."""

    def __init__(self) -> None:
        super().__init__(_("it has no result"))


class Meanings:
    """Gives one sheet's cells their meanings, and keeps those for the preview."""

    def __init__(self, layout: Layout, log: Log) -> None:
        self.layout, self.log, self.told = layout, log, log.reading.meanings
        self.given: dict[str, str] = {}
        self.in_results = {key(cell) for it in layout.winners + layout.values for cell in it.cells}
        columns = layout.winners + layout.values + layout.draws
        self._columns = [it for it in columns if it.role not in ("score", "place")]
        # In French, `D` is a loss and `N` a draw.
        three_ways = layout.winners and len(self.in_results - {"-"}) > 2
        self._unclear = {"n"} if three_ways and not self.in_results & {"y", "yes"} else set()
        self._unclear |= {"d", "n"} if "v" in self.in_results else set()

    def mark(self, cell: str) -> Mark | None:
        if key(cell) in self.told:
            return _MARKS[self.told[key(cell)]]
        return None if key(cell) in self._unclear else words.mark(cell)

    def proposal(self, cell: str) -> str:
        """The usual meaning of a mark or a note, or nothing."""
        mark = self.mark(cell)
        return _MEANINGS[mark] if mark else "skip" if is_a_note(cell) else ""

    def of(self, cell: str, proposal: str) -> str:
        """Empty if it is not known. Raises `NoResult` if it means that its row is left out."""
        meaning = self.given[key(cell)] = self.told.get(key(cell), proposal)
        if meaning == "skip":
            raise NoResult
        return meaning

    def report(self, *, may_ask: bool) -> None:
        """Lists the meanings in the log, and asks for those that more than a stray cell lacks."""
        found = self._words()
        unknown = [word for word in found.values() if not word.meaning]
        asking = 0 < len(unknown) <= _MOST_WORDS
        for rank, (its_key, word) in enumerate(found.items()):
            if rank >= _MOST_WORDS and (word.meaning or not asking):
                continue
            earlier = self.log.words.get(its_key, word._replace(times=0))
            self.log.words[its_key] = earlier._replace(times=earlier.times + word.times)
        if self.layout.winners and "" in found and found[""].meaning == "draw":
            self.log.remark(_("A row with a blank winner counts as a draw."))
        if asking:
            question = _("What is meant by %(words)s?")
            question %= {"words": listed(quoted(word.text) for word in unknown)}
            taken = "as proposed" if not may_ask or self._are_strays(unknown) else ""
            self.log.note(Choice("meanings", question, {}, taken, unsure=True))

    def _are_strays(self, unknown: list[Word]) -> bool:
        """Whether they are in only one row, or in no more than one in twenty."""
        rows, keys = self.layout.sheet.rows, {key(word.text) for word in unknown}
        holding = sum(any(key(row.cell(it.index)) in keys for it in self._columns) for row in rows)
        return holding <= max(1, len(rows) / 20)

    def _words(self) -> dict[str, Word]:
        """By their keys, the commonest first."""
        sheet, times = self.layout.sheet, Counter[str]()
        texts: dict[str, str] = {}
        with_blanks = self.layout.winners[:1] or self.layout.values
        for column in self._columns:
            blanks = len(sheet.rows) - column.cells.total() if column in with_blanks else 0
            for cell, count in (*column.cells.items(), ("", blanks)):
                if count and len(cell) <= _LONGEST_WORD and key(cell) in self.given:
                    texts.setdefault(key(cell), cell)
                    times[key(cell)] += count
        return {it: Word(texts[it], count, self.given[it]) for it, count in times.most_common()}
