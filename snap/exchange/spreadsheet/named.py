"""Sheets whose cells hold names: a winner, perhaps losers or players, perhaps a result."""

import re
from functools import cache

from snap.exchange.log import Log, Unreadable, checked_name, quoted
from snap.exchange.spreadsheet import words
from snap.exchange.spreadsheet.assumed_players import EVERYONE, with_players
from snap.exchange.spreadsheet.columns import Column, Worksheet
from snap.exchange.spreadsheet.row_games import RowGame, RowGames, by_score, check_size
from snap.exchange.spreadsheet.spelling import bare, key, split
from snap.exchange.spreadsheet.words import Mark
from snap.names import listed

Names = tuple[str, ...]

_EVERYONE = re.compile(r"both|all|everyone|everybody|shared")
_NOBODY = re.compile(r"|no winner|unknown|unfinished|abandoned|(a )?(draw|tie) .*")
_A_REPORT = re.compile(r"(?i) (beats?|defeated|lost) |[\d½] ?[-–—:] ?[\d½]|\d [^\W\d]+ \d")
_POINTS: dict[Mark | None, float] = {Mark.WIN: 1, Mark.CROSS: 1, Mark.LOSS: 0, Mark.DRAW: 0.5}


def read(sheet: Worksheet, log: Log) -> RowGames:
    layout = _Layout(sheet, log)
    used = {column.index for column in layout.columns}
    if unused := [c.heading for c in sheet.having("") if c.heading and c.index not in used]:
        log.remark(f"Columns not taken for players: {listed(map(quoted, unused[:10]))}.")
    telling = [column.index for column in layout.columns]
    outcome_of = cache(lambda cells: layout.outcome(dict(zip(telling, cells, strict=True))))
    found = [(row, outcome_of(tuple(map(row.cell, telling)))) for row in sheet.rows]
    return with_players(found, log)


class _Layout:
    def __init__(self, sheet: Worksheet, log: Log) -> None:
        self.log = log
        self.sides = sheet.having("players", "seat")
        self.losers = sheet.having("loser")
        (self.sides if self.sides else self.losers).extend(sheet.having("opponent"))
        self.draws = sheet.having("draw")
        results = [column for column in sheet.having("result") if column.values]
        # Columns with a number or a mark for each side.
        self.scores = results if len(results) > 1 else sheet.having("score")
        self.winners = sheet.having("winner") or (results if len(results) == 1 else [])
        if not self.winners and len(self.scores) == 1:
            self.winners, self.scores = self.scores, []
        if not self.winners and not (self.sides and self.scores):
            raise Unreadable("The file does not say who won. Add a column headed Winner.")

        values = [value for column in self.winners for value in column.values]
        if self.losers and not values:
            raise Unreadable("The file does not say who won: its winner column is empty.")
        self.by_number = any(words.number(value) == 2 for value in values)
        single = [*self.winners, *sheet.having("seat", "loser", "opponent")]
        names = [name for column in single for name in column.values if not words.is_value(name)]
        self.surname_first = len(names) > 1 and all(name.count(",") == 1 for name in names)
        self.single = {column.index for column in single}
        every = (*names, *(value for column in self.sides for value in column.values))
        one_line = (cell for cell in every if "\n" not in cell)
        self.known = {key(name) for cell in one_line for name in split(cell)}
        self.own = [] if self.sides or self.losers else _own_columns(sheet, values)
        groups = self.sides, self.losers, self.draws, self.scores, self.winners, self.own
        self.columns = [column for group in groups for column in group]

    def outcome(self, cells: dict[int, str]) -> RowGame | str:
        for index in self.single & cells.keys():
            # A line break is between two names only if both are known. Else the text was wrapped.
            lines = cells[index].splitlines()
            if len(lines) > 1 and not self.known.issuperset(map(key, lines)):
                cells[index] = " ".join(lines)
        try:
            return self._outcome(cells)
        except Unreadable as reason:
            return str(reason)

    def _outcome(self, cells: dict[int, str]) -> RowGame:
        sides = [self._names(cells[column.index]) for column in self.sides]
        players = tuple(name for side in sides for name in side)
        scores = [
            _points(cells[c.index]) for c, side in zip(self.scores, sides, strict=False) if side
        ]
        check_size(players)
        if len(self.sides) == len(players) == 1 and self.winners:  # `Mia Ben`, with no commas.
            spaced = tuple(players[0].split())
            players = spaced if key(cells[self.winners[0].index]) in map(key, spaced) else players
        if len(sides) == 1:
            sides = [(name,) for name in players]
        if not self.winners:
            return self._by_score([side for side in sides if side], scores)
        present = [c.heading for c in self.own if words.mark(cells[c.index] or "-") != Mark.ABSENT]
        if self.own:
            players = tuple(present if len(present) > 1 else (c.heading for c in self.own))

        winners: Names = ()
        for column in self.winners:
            cell = cells[column.index]
            if (line := words.scoreline(cell)) and len(line) == len(sides):
                return self._by_score(sides, list(line))
            winners += self._winners(cell, sides, players)
            check_size(winners)
        lost = (cells[column.index] for column in self.losers)
        losers = tuple(
            name for cell in lost if not _says_nobody(cell) for name in self._names(cell)
        )
        if {key(name) for name in winners} & {key(name) for name in losers}:
            raise Unreadable("its winner is also its loser")
        if not players:
            players = tuple(name for name in (*winners, *losers) if name)
        elif strangers := [w for w in winners if w and bare(w) not in map(bare, players)]:
            raise Unreadable(f"its winner, {quoted(strangers[0])}, is not among its players")
        if any(words.mark(cells[c.index]) in (Mark.WIN, Mark.CROSS) for c in self.draws):
            winners = ()
        assumed = not (any(sides) or self.own or (losers and len(players) > 1))
        if winners == EVERYONE and not assumed:
            winners = players
        return RowGame(
            players, winners, tuple(scores) if len(scores) == len(players) else (), assumed
        )

    def _winners(self, cell: str, sides: list[Names], players: Names) -> Names:
        """The names that a winner or result cell stands for."""
        if cell and bare(cell) in map(bare, players):
            return (cell,)
        mark, number, plain = words.mark(cell), words.number(cell), words.plain(cell)
        initial = (
            len(cell) == 1 and cell.isalpha() and self.winners[0].role == "winner" and not sides
        )
        if mark in (Mark.DRAW, Mark.ABSENT) and not initial:
            return ()
        if _EVERYONE.fullmatch(plain):
            return EVERYONE
        for column, side in zip(self.sides, sides, strict=False):
            heading = words.plain(column.heading)
            if plain and len(self.sides) > 1 and plain in (heading, heading.rpartition(" ")[2]):
                return side
        if self.by_number and number in range(len(sides) + 1) and sides:
            self.log.remark("A result of 1 or 2 is the first or the second player’s win.")
            return sides[int(number) - 1] if number else ()
        if mark in (Mark.WIN, Mark.LOSS) and len(sides) == 2 and all(sides):
            self.log.remark("A result of 1 or W is the first player’s win; 0 or L, the second’s.")
            return sides[mark is Mark.LOSS]
        if (mark and not initial) or number is not None or _A_REPORT.search(cell):
            raise Unreadable(f"{quoted(cell)} does not say who won")
        if cell.startswith("#"):
            raise Unreadable(f"{quoted(cell)} is not a name")
        if cell in ("", "?") or (plain and _NOBODY.fullmatch(plain)):
            return ()
        cell = re.sub(r"(?i) (won|wins)[.!]*$", "", cell)
        return tuple(map(checked_name, split(cell, loosely=not self.surname_first)))

    def _by_score(self, sides: list[Names], scores: list[float | None]) -> RowGame:
        known = [score for score in scores if score is not None]
        if len(sides) < 2 or not all(sides) or len(known) != len(sides):
            raise Unreadable("it needs two players or more, each with a score")
        self.log.remark("The highest score wins each game.")
        each = [(name, score) for side, score in zip(sides, known, strict=True) for name in side]
        return by_score([name for name, _ in each], [score for _, score in each])

    def _names(self, cell: str) -> Names:
        if words.mark(cell) is Mark.ABSENT and not cell.isalpha():
            return ()
        several_a_cell = len(self.sides) == 1 or not self.surname_first
        return split(cell, loosely=several_a_cell)


def _says_nobody(cell: str) -> bool:
    return len(cell) > 2 and words.mark(cell) is Mark.DRAW


def _points(cell: str) -> float | None:
    number = words.number(cell)
    return _POINTS.get(words.mark(cell)) if number is None else number


def _own_columns(sheet: Worksheet, winners: list[str]) -> list[Column]:
    """Beside a winner column, each player may have a column of scores or ticks."""
    names = {bare(name) for cell in winners for name in split(cell)}
    columns = [
        Column(column.index, words.player_heading(column.heading)[0], "", column.values)
        for column in sheet.having("")
        if column.heading and column.mostly(words.is_value)
    ]
    columns = list({bare(column.heading): column for column in reversed(columns)}.values())[::-1]
    return columns if len(columns) > 1 and names & {bare(c.heading) for c in columns} else []
