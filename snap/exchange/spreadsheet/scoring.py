"""Who won, where each side has only a mark or a number."""

import math
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import chain

from django.utils.translation import gettext as _

from snap.exchange.checks import quoted
from snap.exchange.log import Log, Unreadable
from snap.exchange.spreadsheet import guess_numbers, words
from snap.exchange.spreadsheet.layout import Found, Layout, Names, RowGame
from snap.exchange.spreadsheet.words import Mark

_MOST_WINS_A_ROW = 10_000
_POINTS: dict[Mark | None, float] = {Mark.WIN: 1, Mark.CROSS: 1, Mark.LOSS: 0, Mark.DRAW: 0.5}

Judge = Callable[[RowGame], list[RowGame]]


class NoResult(Unreadable):
    """A row that is waiting to be filled in, which says nothing against the reading."""

    def __init__(self) -> None:
        super().__init__(_("it has no result"))


def decide(found: Found, layout: Layout, log: Log) -> Found:
    waiting = {row: it for row, it in found if isinstance(it, RowGame) and it.winners is None}
    means = guess_numbers.of_numbers(waiting, layout, log) if waiting else "highest"
    if means == "marks":
        judge = _by_marks(waiting.values(), log)
    elif means in ("wins", "totals"):
        judge = partial(_by_wins, totals={} if means == "totals" else None)
    else:
        from_zero = len(waiting) > 2 and all(it.cells.count("0") == 1 for it in waiting.values())
        zero = math.inf if (layout.role, means, from_zero) == ("place", "lowest", False) else 0
        judge = partial(_by_score, lowest=means == "lowest", paired=layout.paired, zero=zero)
    judge = judge if means == "totals" else cache(judge)
    for row, game in found:
        try:
            settled = isinstance(game, Unreadable) or game.winners is not None
            yield from [(row, game)] if settled else ((row, it) for it in judge(waiting[row]))
        except Unreadable as reason:
            yield row, reason


def _by_marks(games: Iterable[RowGame], log: Log) -> Judge:
    distinct = {game.cells for game in games}
    rows = [[words.mark(cell) for cell in cells if cell] for cells in distinct if any(cells)]
    found = set(chain(*rows))
    # A cross, a dash and a blank each mean a loss only where nothing else does.
    means: dict[Mark | None, Mark] = {Mark.CROSS: Mark.WIN}
    if Mark.LOSS in found:
        blank_loses = False
    elif any(Mark.WIN in row and Mark.CROSS in row for row in rows):
        means[Mark.CROSS], blank_loses = Mark.LOSS, False
        log.remark(_("A cross is a loss."))
    elif Mark.ABSENT in found and all(len(row) > 1 for row in rows):
        means[Mark.ABSENT], blank_loses = Mark.LOSS, False
        log.remark(_("A dash is a loss."))
    else:
        blank_loses = True
        log.remark(_("Only wins are marked, so a blank is a loss."))

    def judge(game: RowGame) -> list[RowGame]:
        marks = {}
        for side, cell in zip(game.sides, game.cells, strict=False):
            if not (mark := words.mark(cell)) and cell:
                reason = _("%(cell)s for %(name)s is not a win, a loss or a draw")
                raise Unreadable(reason % {"cell": quoted(cell), "name": side[0]})
            marks[side] = means.get(mark, mark)
        here = tuple(side for side, mark in marks.items() if mark is not Mark.ABSENT)
        marked = tuple(side for side in here if marks[side])
        winners = tuple(chain(*(side for side in marked if marks[side] is Mark.WIN)))
        if len(marked) > 1 and not blank_loses:
            return [RowGame(marked, winners)]
        if winners or Mark.DRAW in marks.values():
            return [RowGame(here, winners, assumed=True)]
        raise Unreadable(_("it has a loser and nobody else")) if marked else NoResult()

    return judge


def _by_score(game: RowGame, *, lowest: bool, paired: bool, zero: float) -> list[RowGame]:
    """The best score wins. Some who share it share the win, but if all do it is a draw."""
    numbers = [(side, number or zero) for side, number in _numbers(game, points=paired)]
    if len(numbers) < (max(2, len(game.sides)) if paired else 2):
        raise Unreadable(_("it needs two players or more, each with a score"))
    sides, scores = zip(*numbers, strict=True)
    best = min(scores) if lowest else max(scores)
    won = [side for side, score in numbers if score == best]
    winners = tuple(chain(*won)) if len(won) < len(sides) else ()
    return [RowGame(sides, winners, () if lowest else tuple(map(str, scores)))]


def _by_wins(game: RowGame, *, totals: dict[Names, float] | None) -> list[RowGame]:
    """A game for each win. Running totals that rise by one together are one game."""
    numbers = _numbers(game)
    wins = {side: number - (totals or {}).get(side, 0) for side, number in numbers}
    if totals is not None:
        totals.update(numbers)
    if any(n % 1 or n < 0 for n in wins.values()) or sum(wins.values()) > _MOST_WINS_A_ROW:
        raise Unreadable(_("its numbers are not a count of games won"))
    if not any(wins.values()):
        raise NoResult
    game = RowGame(game.sides if len(wins) == 1 else tuple(wins), (), assumed=len(wins) == 1)
    if totals and max(wins.values()) == 1:
        return [game._replace(winners=tuple(chain(*filter(wins.get, wins))))]
    # The order is not known, so spread each side's wins out rather than invent a long run.
    turns = sorted(((k + 0.5) / n, side) for side, n in wins.items() for k in range(int(n)))
    return [game._replace(winners=side) for _turn, side in turns]


def _numbers(game: RowGame, *, points: bool = False) -> list[tuple[Names, float]]:
    numbers = []
    for side, cell in zip(game.sides, game.cells, strict=False):
        mark, number = words.mark(cell), words.number(cell)
        if (number := _POINTS.get(mark) if points and number is None else number) is not None:
            numbers.append((side, number))
        elif cell and mark is not Mark.ABSENT:
            reason = _("%(cell)s for %(name)s is not a number")
            raise Unreadable(reason % {"cell": quoted(cell), "name": side[0]})
    if game.cells and not numbers:
        raise NoResult
    return numbers
