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
from snap.exchange.spreadsheet.meanings import Meanings, NoResult
from snap.exchange.spreadsheet.words import Mark

_MOST_WINS_A_ROW = 10_000
_POINTS: dict[str, float] = {"win": 1, "first": 1, "loss": 0, "second": 0, "draw": 0.5}

Judge = Callable[[RowGame], list[RowGame]]


def decide(found: Found, layout: Layout, meanings: Meanings, log: Log) -> Found:
    waiting = {row: it for row, it in found if isinstance(it, RowGame) and it.winners is None}
    numbers = guess_numbers.of_numbers(waiting, layout, meanings, log) if waiting else "highest"
    if numbers == "marks":
        judge = _by_marks(waiting.values(), meanings)
    elif numbers in ("wins", "totals"):
        judge = partial(_by_wins, meanings, totals={} if numbers == "totals" else None)
    else:
        from_zero = len(waiting) > 2 and all(it.cells.count("0") == 1 for it in waiting.values())
        zero = math.inf if (layout.role, numbers, from_zero) == ("place", "lowest", False) else 0
        lowest = numbers == "lowest"
        judge = partial(_by_score, meanings, lowest=lowest, paired=layout.paired, zero=zero)
    judge = judge if numbers == "totals" else cache(judge)
    for row, game in found:
        try:
            settled = isinstance(game, Unreadable) or game.winners is not None
            yield from [(row, game)] if settled else ((row, it) for it in judge(waiting[row]))
        except Unreadable as reason:
            yield row, reason


def _by_marks(games: Iterable[RowGame], meanings: Meanings) -> Judge:
    loses = _mark_for_a_loss(games, meanings)
    blank = meanings.told.get("", "absent" if loses else "loss")

    def meaning(cell: str) -> str:
        usual = "loss" if loses and meanings.mark(cell) is loses else meanings.proposal(cell)
        return meanings.of(cell, usual if cell else blank)

    def judge(game: RowGame) -> list[RowGame]:
        cells = dict(zip(game.sides, game.cells, strict=False))
        said = {side: meaning(cell) for side, cell in cells.items()}
        if side := next((side for side in said if not said[side]), None):
            reason = _("%(cell)s for %(name)s is not a win, a loss or a draw")
            raise Unreadable(reason % {"cell": quoted(cells[side]), "name": side[0]})
        marked = tuple(side for side in said if said[side] != "absent")
        winners = tuple(chain(*(side for side in marked if _POINTS[said[side]] == 1)))
        if len(marked) > 1 and blank != "loss":
            return [RowGame(marked, winners)]
        if winners or "draw" in said.values():
            here = tuple(side for side in said if side in marked or not cells[side])
            return [RowGame(here, winners, assumed=True)]
        lost = any(map(cells.get, marked))
        raise Unreadable(_("it has a loser and nobody else")) if lost else NoResult()

    return judge


def _mark_for_a_loss(games: Iterable[RowGame], meanings: Meanings) -> Mark | None:
    """A cross, a dash and a blank, which is None, are each a loss only where nothing else is."""
    distinct = {game.cells for game in games}
    rows = [[meanings.mark(cell) for cell in cells if cell] for cells in distinct if any(cells)]
    found = set(chain(*rows))
    if Mark.LOSS in found:
        return Mark.LOSS
    if any(Mark.WIN in row and Mark.CROSS in row for row in rows):
        return Mark.CROSS
    return Mark.ABSENT if Mark.ABSENT in found and all(len(row) > 1 for row in rows) else None


def _by_score(
    meanings: Meanings, game: RowGame, *, lowest: bool, paired: bool, zero: float
) -> list[RowGame]:
    """The best score wins. Some who share it share the win, but if all do it is a draw."""
    numbers = [(side, number or zero) for side, number in _numbers(game, meanings, paired)]
    if len(numbers) < (max(2, len(game.sides)) if paired else 2):
        raise Unreadable(_("it needs two players or more, each with a score"))
    sides, scores = zip(*numbers, strict=True)
    best = min(scores) if lowest else max(scores)
    won = [side for side, score in numbers if score == best]
    winners = tuple(chain(*won)) if len(won) < len(sides) else ()
    return [RowGame(sides, winners, () if lowest else tuple(map(str, scores)))]


def _by_wins(
    meanings: Meanings, game: RowGame, *, totals: dict[Names, float] | None
) -> list[RowGame]:
    """A game for each win. Running totals that rise by one together are one game."""
    numbers = _numbers(game, meanings)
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


def _numbers(game: RowGame, meanings: Meanings, points: bool = False) -> list[tuple[Names, float]]:
    """With `points`, a win counts as 1 and a draw as a half."""
    numbers = []
    for side, cell in zip(game.sides, game.cells, strict=False):
        if (number := words.number(cell)) is not None:
            numbers.append((side, number))
        elif cell and (meaning := meanings.of(cell, meanings.proposal(cell))) != "absent":
            if not (points and meaning):
                reason = _("%(cell)s for %(name)s is not a number")
                raise Unreadable(reason % {"cell": quoted(cell), "name": side[0]})
            numbers.append((side, _POINTS[meaning]))
    if game.cells and not numbers:
        raise NoResult
    return numbers
