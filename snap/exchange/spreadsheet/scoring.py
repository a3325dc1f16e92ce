"""Who won, where each side has only a mark or a number."""

import math
import re
from collections.abc import Callable, Iterable
from itertools import chain

from django.utils.translation import gettext as _

from snap.exchange.checks import quoted
from snap.exchange.log import Log, Unreadable
from snap.exchange.reading import NUMBERS, Question, answers
from snap.exchange.spreadsheet import heading_words
from snap.exchange.spreadsheet.layout import RowGame
from snap.exchange.spreadsheet.meanings import Meanings, NoGame
from snap.exchange.spreadsheet.names import Names, bare, key
from snap.exchange.spreadsheet.words import number
from snap.text.names import listed

_MOST_WINS_A_ROW = 10_000
_WINS_IN_A_DAY = set(range(13))
_LOW_WINS = re.compile(r"(?i)\b(low(est)?|fewest|least|golf|penalty|menos|moins|wenigsten?)\b")
_OF_A_SIDE = {"first": "win", "second": "loss"}


class Judge:
    """Decides games by their cells. It first settles what the numbers are, or else asks."""

    def __init__(self, games: list[RowGame], meanings: Meanings, log: Log) -> None:
        self.layout, self.meanings, self.reading = meanings.layout, meanings, log.reading
        self._role = self.layout.values[0].role if self.layout.values else "score"
        self._totals: dict[Names, float] = {}
        # Where rows name their winners, most of them show whether the highest score is the best.
        self._best = min(max, min, key=lambda best: sum(_belies(it, best) for it in set(games)))
        games = [game for game in games if game.winners is None]
        cells = (cell for it in games for cell in it.cells if key(cell) not in meanings.told)
        numbers = {it for it in map(number, set(cells)) if it is not None}
        are_marks = numbers <= {0, 0.5, 1}
        taken = log.reading.numbers or self._certain(games, numbers, are_marks)
        self.numbers = taken or ("marks" if are_marks else "highest")
        # A place of 0 is none, unless every game counts from it.
        from_zero = len(games) > 2 and all(game.cells.count("0") == 1 for game in games)
        self._zero = math.inf if (self._role, taken, from_zero) == ("place", "lowest", False) else 0
        if numbers:
            example = ", ".join(filter(None, next(it.cells for it in games if _scores(it))))
            text = _("What do numbers such as %(cells)s mean?") % {"cells": quoted(example)}
            names = listed(chain(*self.layout.owners))
            hint = names and _("The players would be %(names)s.") % {"names": names}
            log.ask(Question("numbers", text, answers({self.numbers: ""} | NUMBERS), taken, hint))

    def __call__(self, game: RowGame) -> list[RowGame]:
        if _belies(game, self._best):
            raise Unreadable(_("its scores do not agree with its winner"))
        if game.winners is not None:
            return [game]
        if len(game.sides) != len(game.cells) or len(game.sides) < 2:
            raise Unreadable(_("it needs two players or more, each with a score"))
        if self.numbers in ("wins", "totals"):
            return self._by_wins(game)
        by_score = self.numbers != "marks" and _scores(game)
        return [self._by_score(game) if by_score else self._by_marks(game)]

    def _certain(self, games: list[RowGame], numbers: set[float], are_marks: bool) -> str:
        """One of `NUMBERS`, or nothing if the numbers could be several of them."""
        sheet, told = self.layout.sheet, bool(self.reading.columns)
        titles = chain(sheet.headings, *(row.cells for row in sheet.above_headings))
        if self._role == "place":
            return "lowest"
        if not told and any(map(_LOW_WINS.search, titles)):
            return ""
        if self._role == "score" and (told or are_marks):
            return "highest"
        if are_marks:
            unwon = any({*map(number, filter(None, it.cells))} == {0} for it in set(games))
            return "marks" if told or not unwon else ""
        steps = _steps(games)
        if len(games) > 2 and min(steps, default=-1) >= 0:
            by_ones = steps.union(score for _side, score in _scores(games[0])) <= {0, 1}
            return "totals" if told and by_ones else ""
        headed = {heading_words.owner(column.heading)[1] for column in self.layout.values}
        if self.layout.owners and headed in ({"highest"}, {"wins"}):
            return headed.pop()
        are_scores = self._role == "score" or (told and not numbers <= _WINS_IN_A_DAY)
        return "highest" if are_scores else ""

    def _by_marks(self, game: RowGame) -> RowGame:
        if not any(game.cells):
            self.meanings.of("", ["draw"], usual="")
            return RowGame(game.sides, ())
        meant = (self.meanings.of(cell, ["win", "loss", "draw", "absent"]) for cell in game.cells)
        each = [*zip(game.sides, game.cells, (_OF_A_SIDE.get(it, it) for it in meant), strict=True)]
        sides = tuple(side for side, _cell, meaning in each if meaning != "absent")
        winners = tuple(chain(*(side for side, _cell, meaning in each if meaning == "win")))
        written = {meaning for _side, cell, meaning in each if cell} - {"absent"}
        if not written:
            raise NoGame
        if "draw" in written and len(written) > 1:
            raise Unreadable(_("its marks do not agree"))
        if written == {"loss"} and not (self.reading.numbers or self.reading.columns):
            raise Unreadable(_("it has no winner"))
        if len(each) == 2 and winners and "" in game.cells:
            return RowGame(game.sides, winners, assumed=bool(self.layout.owners))
        if len(sides) < 2:
            raise Unreadable(_("it does not say who played"))
        if self.layout.unnumbered and len(winners) > 1 and len(sides) > 3:
            raise Unreadable(_("no column says which game it is"))
        only_wins_are_marked = bool(self.layout.owners) and self.meanings.known("") == "loss"
        return RowGame(sides, winners, assumed=only_wins_are_marked)

    def _by_score(self, game: RowGame) -> RowGame:
        """The best score wins. Some who share it share the win, but if all do it is a draw."""
        numbers = [(side, score or self._zero) for side, score in self._numbers(game)]
        if len(numbers) < 2 or ("" in game.cells and not self.layout.owners):
            raise Unreadable(_("it needs two players or more, each with a score"))
        sides, scores = zip(*numbers, strict=True)
        if not any(scores):  # Fixtures are often filled in like this before they are played.
            self.meanings.of("0-0", ["draw"])
        best = min(scores) if self.numbers == "lowest" else max(scores)
        won = [side for side, score in numbers if score == best]
        winners = tuple(chain(*won)) if len(won) < len(sides) else ()
        return RowGame(sides, winners, () if self.numbers == "lowest" else tuple(map(str, scores)))

    def _by_wins(self, game: RowGame) -> list[RowGame]:
        """A game for each win. Running totals that rise by one together are one game."""
        numbers = self._numbers(game)
        wins = {side: total - self._totals.get(side, 0) for side, total in numbers}
        if self.numbers == "totals":
            self._totals.update(numbers)
        if any(n % 1 or n < 0 for n in wins.values()) or sum(wins.values()) > _MOST_WINS_A_ROW:
            raise Unreadable(_("its numbers are not a count of games won"))
        if not any(wins.values()):
            raise NoGame
        game = RowGame(game.sides if len(wins) == 1 else tuple(wins), (), assumed=len(wins) == 1)
        if self._totals and max(wins.values()) == 1:
            return [game._replace(winners=tuple(chain(*filter(wins.get, wins))))]
        # The order is not known, so spread each side's wins out rather than invent a long run.
        turns = sorted(((k + 0.5) / n, side) for side, n in wins.items() for k in range(int(n)))
        return [game._replace(winners=side) for _turn, side in turns]

    def _numbers(self, game: RowGame) -> list[tuple[Names, float]]:
        for cell in game.cells:
            if cell and number(cell) is None and self.meanings.of(cell, ["absent"]) != "absent":
                raise Unreadable(_("%(cell)s is not a number") % {"cell": quoted(cell)})
        return _scores(game)


def _scores(game: RowGame) -> list[tuple[Names, float]]:
    each = zip(game.sides, map(number, game.cells), strict=False)
    return [(side, score) for side, score in each if score is not None]


def _belies(game: RowGame, best: Callable[[Iterable[float]], float]) -> bool:
    """Whether a row names its winner, but gives another side a better score."""
    scores, won = _scores(game), set(map(bare, game.winners or ()))
    theirs = [score for side, score in scores if not won.isdisjoint(map(bare, side))]
    return bool(theirs) and best(theirs) != best(score for _side, score in scores)


def _steps(games: list[RowGame]) -> set[float]:
    """By how much the sides' numbers change from one row to the next."""
    latest: dict[Names, float] = {}
    steps = set()
    for side, score in chain.from_iterable(map(_scores, games)):
        if side in latest:
            steps.add(score - latest[side])
        latest[side] = score
    return steps
