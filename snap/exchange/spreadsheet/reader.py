"""The one reader: from a sheet whose columns have roles, to who played in each game and who won."""

import re
from collections import Counter
from functools import cache, cached_property
from itertools import chain

from django.utils.translation import gettext as _

from snap.exchange.checks import check_size, checked_name, quoted, unused_name
from snap.exchange.log import Log, Unreadable
from snap.exchange.reading import Choice
from snap.exchange.spreadsheet import vocabulary, words
from snap.exchange.spreadsheet.games import with_players
from snap.exchange.spreadsheet.grid import SheetRow
from snap.exchange.spreadsheet.judge import EVERYONE, Found, Judge, Names, RowGame, only_totals
from snap.exchange.spreadsheet.rows import by_game
from snap.exchange.spreadsheet.spelling import bare, key, split
from snap.exchange.spreadsheet.words import WINS, Mark
from snap.exchange.spreadsheet.worksheet import Column, Worksheet
from snap.names import tidy

_EVERYONE = re.compile(r"both|all|every(one|body)|shared|amb[oa]s|todos|tous|les deux|beide|alle")
_NOBODY = re.compile(r"|no winner|unknown|unfinished|abandoned|(a )?(draw|tie) .*")
_A_REPORT = re.compile(r"(?i) (beats?|defeated|lost) |[\d½] ?[-–—:] ?[\d½]|\d [^\W\d]+ \d|^#")

Cells = dict[Column, str]


class Reader:
    def __init__(self, sheet: Worksheet, log: Log) -> None:
        self.sheet, self.log = sheet, log
        players, opponents = sheet.having("player"), sheet.having("opponent")
        results = [column for column in sheet.having("result") if column.cells]
        scores = results if len(results) > 1 else sheet.having("place") or sheet.having("score")
        # Each game's sides are named by `own` columns' headings, or else by `sides` columns' cells.
        self.own, taken = sheet.having("own"), Counter[str]()
        self.owners: list[Names] = [
            (unused_name(tidy(vocabulary.owner(c.heading)[0]), taken),) for c in self.own
        ]
        self.sides = players + opponents if players and not self.own else []
        self.losers = sheet.having("loser") + ([] if players else opponents)
        # Who won is said in `winners`, or else shown by a mark or number for each side in `values`.
        self.winners = sheet.having("winner") or results[: len(results) == 1]
        self.values = self.own or scores

        self.single = [c for c in (*self.winners, *self.losers, *self.sides) if [c] != self.sides]
        names = [cell for it in self.single for cell in it.cells if not words.is_value(cell)]
        self.surname_first = len(names) > 1 and all(name.count(",") == 1 for name in names)
        self.row_each = len(self.sides) == 1 and not self.losers and self._one_name_a_row()
        if self.row_each and self.winners and self.winners[0].mostly(words.is_value):
            self.winners, self.values = [], self.winners[:1]
        elif not self.winners and len(self.values) == 1 and not self.row_each:
            self.winners, self.values = self.values, []
        self.by_number = any(words.number(cell) == 2 for it in self.winners for cell in it.cells)

        # A log of results against opponents does not name the one who kept it.
        self.keeper: list[Names] = []
        if opponents == self.losers != [] and not self.own and not sheet.having("winner"):
            said = self.winners or self.values
            if said and said[0].mostly(lambda it: words.is_value(it) or words.scoreline(it)):
                self.sides, self.losers, self.keeper = opponents, [], [log.reading.players[:1]]
                log.note(
                    Choice("keeper", _("Whose results are these?"), {}, "".join(self.keeper[0]))
                )
        if not self.winners and not (self.own or (self.sides and self.values)):
            totals = players and "wins" in map(words.plain, sheet.headings)
            raise only_totals() if totals else Unreadable(_("The file does not say who won."))
        if self.losers and not any(column.cells for column in (*self.winners, *self.own)):
            raise Unreadable(_("The file does not say who won: its winner column is empty."))

    def games(self) -> Found:
        columns = [*self.sides, *self.losers, *self.winners, *self.values]
        columns += self.sheet.having("draw")
        indexes = [column.index for column in columns]

        @cache
        def game(*rows: tuple[str, ...]) -> RowGame | Unreadable:
            try:
                return self._game([dict(zip(columns, row, strict=True)) for row in rows])
            except Unreadable as reason:
                return reason.with_traceback(None)

        found: list[tuple[SheetRow, RowGame | Unreadable]] = []
        results = 0
        for rows in by_game(self.sheet, self.sides[: self.row_each], self.winners):
            found.append((rows[0], said := game(*(tuple(map(it.cell, indexes)) for it in rows))))
            results += 0 if isinstance(said, Unreadable) or self.own else len(said.sides)
            self.log.limits.check(results=results)
        if self.winners and not self.own:
            found = list(with_players(found, self.log))
        return Judge(self.sheet, self.values, self.log, row_each=self.row_each).decide(found)

    def _game(self, rows: list[Cells]) -> RowGame:
        sides = self.owners or self.keeper + self._sides(rows)
        cells = tuple(row[column] for row in rows for column in self.values)
        draws = (row[column] for row in rows for column in self.sheet.having("draw"))
        drawn = any(words.mark(cell) in WINS for cell in draws)
        if self.own and not self.winners:
            return RowGame(tuple(sides), None, ("draw",) * len(sides) if drawn else cells)
        if self.own:
            marks = (words.mark(cell or "-") for cell in cells)
            here = [it for it, mark in zip(sides, marks, strict=True) if mark is not Mark.ABSENT]
            sides, cells = here if len(here) > 1 else sides, ()
        check_size([*chain(*sides)] or [""])
        said = dict.fromkeys(self._cell(row, column) for column in self.winners for row in rows)
        if line := next(filter(None, map(words.scoreline, said)), None):
            cells = tuple(map(str, line))
        game = _paired(sides, cells)
        if not self.winners or (line and game.cells):
            return game

        winners = tuple(chain(*(self._winners(cell, sides) for cell in said)))
        check_size(winners or [""])
        lost = (self._cell(row, column) for column in self.losers for row in rows)
        nobody = {cell: len(cell) > 2 and words.mark(cell) is Mark.DRAW for cell in lost}
        losers = tuple(chain(*(self._names(cell) for cell in nobody if not nobody[cell])))
        if set(map(key, winners)) & set(map(key, losers)):
            raise Unreadable(_("its winner is also its loser"))
        players = game.players or tuple(filter(None, winners + losers))
        known = set(map(bare, players))
        if stranger := next((name for name in winners if name and bare(name) not in known), ""):
            reason = _("its winner, %(name)s, is not among its players")
            raise Unreadable(reason % {"name": quoted(stranger)})
        assumed = not (game.sides or (losers and len(players) > 1))
        winners = players if winners == EVERYONE and not assumed else winners
        if len(game.sides) in (0, len(players)):
            game = game._replace(sides=self._teams(players, winners))
        return game._replace(winners=() if drawn else winners, assumed=assumed)

    def _sides(self, rows: list[Cells]) -> list[Names]:
        sides = [self._names(self._cell(row, column)) for row in rows for column in self.sides]
        if len(rows) > 1:
            return list(dict.fromkeys(sides))
        if len(sides) != 1 or self.keeper:
            return sides
        # A list of players, perhaps with only spaces between them.
        spaced = sides[0][0].split() if len(sides[0]) == 1 and self.winners else []
        listed = spaced and key(rows[0][self.winners[0]]) in map(key, spaced)
        return [(name,) for name in (spaced if listed else sides[0])]

    def _teams(self, players: Names, winners: Names) -> tuple[Names, ...]:
        """Several columns of winners, or of losers, are a team. So are two who beat two."""
        won = set(map(bare, winners))
        best, rest = (tuple(n for n in players if (bare(n) in won) is it) for it in (True, False))
        even = len(best) == len(rest) and bool(self.losers or len(self.winners) > 1)
        teams = [best] * (even or len(self.winners) > 1)
        teams += [rest] * (even or len(self.sheet.having("loser")) > 1)
        alone = [(name,) for name in players if not any(name in team for team in teams)]
        return tuple(sorted(filter(None, teams + alone), key=lambda side: players.index(side[0])))

    def _winners(self, cell: str, sides: list[Names]) -> Names:
        """The names that a winner or result cell stands for."""
        if cell and bare(cell) in map(bare, chain(*sides)):
            return (cell,)
        mark, number, plain = words.mark(cell), words.number(cell), words.plain(cell)
        sides = [] if self.own else sides
        if len(cell) == 1 and cell.isalpha() and self.winners[0].role == "winner" and not sides:
            return (cell,)  # An initial.
        if mark in (Mark.DRAW, Mark.ABSENT):
            return ()
        if _EVERYONE.fullmatch(plain):
            return EVERYONE
        if plain and len(self.sides) > 1:  # `A` for `Player A`, or `Red` for `Red 1` and `Red 2`.
            headed = [*zip(map(words.plain, (c.heading for c in self.sides)), sides, strict=False)]
            named = [side for heading, side in headed if f"{heading} ".startswith(f"{plain} ")]
            if named := named or [side for it, side in headed if it.endswith(f" {plain}")][:1]:
                return tuple(chain(*named))
        if self.by_number and number in range(len(sides) + 1) and sides:
            self.log.remark(_("A result of 1 or 2 is the first or the second player’s win."))
            return sides[int(number) - 1] if number else ()
        if mark in (Mark.WIN, Mark.LOSS) and (pair := _paired(sides, ("", ""))).cells:
            self.log.remark(
                _("A result of 1 or W is the first player’s win; 0 or L, the second’s.")
            )
            return pair.sides[mark is Mark.LOSS]
        if mark or number is not None or _A_REPORT.search(cell):
            said = (
                _("%(cell)s is not a name")
                if cell[0] == "#"
                else _("%(cell)s does not say who won")
            )
            raise Unreadable(said % {"cell": quoted(cell)})
        if cell in ("", "?") or (plain and _NOBODY.fullmatch(plain)):
            return ()
        cell = re.sub(r"(?i) (won|wins)[.!]*+$", "", cell)
        return tuple(map(checked_name, split(cell, loosely=not self.surname_first)))

    def _names(self, cell: str) -> Names:
        if words.mark(cell) is Mark.ABSENT and not cell.isalpha():
            return ()
        return split(cell, loosely=len(self.sides) == 1 or not self.surname_first)

    def _cell(self, row: Cells, column: Column) -> str:
        """A line break is between two names only if both are known. Else the text was wrapped."""
        lines = row[column].splitlines()
        wrapped = len(lines) > 1 and column in self.single and not self._known >= {*map(key, lines)}
        return " ".join(lines) if wrapped else row[column]

    @cached_property
    def _known(self) -> set[str]:
        cells = (
            cell for it in (*self.single, *self.sides) for cell in it.cells if "\n" not in cell
        )
        return {key(name) for cell in cells for name in split(cell)}

    def _one_name_a_row(self) -> bool:
        [players], winners = self.sides, {key(it) for c in self.winners for it in c.cells}
        spaced = (cell.split() for cell in players.cells if key(cell) not in winners)
        lists = any(winners.intersection(map(key, names)) for names in spaced)
        return players.mostly(lambda cell: len(split(cell)) == 1, 1) and not lists


def _paired(sides: list[Names], cells: Names) -> RowGame:
    """Each side with its mark or number, if they pair up. Four players and two scores are teams."""
    here = [side for side in sides if side]
    size, over = divmod(len(sides), len(cells) or 1)
    if len(cells) == len(here):
        sides = here
    elif len(cells) > 1 and size > 1 and not over:
        sides = [tuple(chain(*sides[n : n + size])) for n in range(0, len(sides), size)]
    pairs = [(side, cell) for side, cell in zip(sides, cells, strict=False) if side]
    if len(pairs) < max(2, sum(map(bool, sides))):
        return RowGame(tuple(here), None)
    return RowGame(tuple(side for side, _cell in pairs), None, tuple(cell for _side, cell in pairs))
