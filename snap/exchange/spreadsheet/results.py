"""From columns with roles, to who played in each game and who won."""

from functools import cache
from itertools import chain

from django.utils.translation import gettext as _

from snap.exchange.checks import check_size, quoted
from snap.exchange.log import Log, Unreadable
from snap.exchange.reading import Choice
from snap.exchange.spreadsheet import scoring, words
from snap.exchange.spreadsheet.games import with_players
from snap.exchange.spreadsheet.layout import EVERYONE, Found, Layout, Names, RowGame
from snap.exchange.spreadsheet.meanings import Meanings
from snap.exchange.spreadsheet.rows import by_game
from snap.exchange.spreadsheet.spelling import bare, key
from snap.exchange.spreadsheet.winner_cell import SIDE_THAT_WON, winners_in
from snap.exchange.spreadsheet.words import WINS, Mark
from snap.exchange.spreadsheet.worksheet import Column, Worksheet

Cells = dict[Column, str]


def read_results(sheet: Worksheet, log: Log, *, may_ask: bool) -> Found:
    """With `may_ask`, words that are not known hold up the import."""
    layout = Layout(sheet, log.reading.meanings)
    for alike in (layout.sides, layout.losers, layout.winners, layout.values):
        _check_results(alike, log)
    meanings = Meanings(layout, log)
    if layout.lacks_keeper:
        keeper = "".join(log.reading.players[:1])
        log.note(Choice("keeper", _("Whose results are these?"), {}, keeper))
    columns = layout.sides + layout.losers + layout.winners + layout.values + layout.draws
    indexes = [column.index for column in columns]
    # On a player's own row, a blank among wins is a loss.
    own_rows = layout.row_each and "" not in meanings.told
    marked = [it for it in layout.values if own_rows and words.only_wins(it.cells)]

    @cache
    def game(*texts: tuple[str, ...]) -> RowGame | Unreadable:
        rows = [dict(zip(columns, row, strict=True)) for row in texts]
        try:
            return _game([row | {it: row[it] or "0" for it in marked} for row in rows], meanings)
        except Unreadable as reason:
            return reason.with_traceback(None)

    found, results = [], 0
    for rows in by_game(sheet, layout.sides if layout.row_each else [], layout.winners):
        found.append((rows[0], outcome := game(*(tuple(map(it.cell, indexes)) for it in rows))))
        results += 0 if isinstance(outcome, Unreadable) or layout.owners else len(outcome.sides)
        log.limits.check(results=results)
    if layout.winners and not layout.owners:
        found = list(with_players(found, log))
    yield from scoring.decide(found, layout, meanings, log)
    meanings.report(may_ask=may_ask)


def _check_results(columns: list[Column], log: Log) -> None:
    """Each filled cell is at least one result, so too many are known before any row is read."""
    results = 0
    for column in columns:
        results += sum(n for cell, n in column.cells.items() if words.mark(cell) is not Mark.ABSENT)
        log.limits.check(results=results)


def _game(rows: list[Cells], meanings: Meanings) -> RowGame:
    layout = meanings.layout
    cells = tuple(row[column] for row in rows for column in layout.values)
    drawn = any(_is_drawn(row[column], meanings) for row in rows for column in layout.draws)
    if layout.owners and not layout.winners:
        return RowGame(tuple(layout.owners), None, (".5",) * len(cells) if drawn else cells)
    if layout.owners:
        each = zip(layout.owners, cells, strict=False)
        here = [side for side, cell in each if meanings.mark(cell or "-") is not Mark.ABSENT]
        seats, cells = here if len(here) > 1 else layout.owners, ()
    else:
        seats = [meanings.log.reading.players[:1]] * layout.lacks_keeper + _seats(rows, layout)
    check_size([*chain(*seats)] or [""])
    said = {row[column]: column for column in layout.winners for row in rows if row[column]}
    line = next(filter(None, map(words.scoreline, said.keys() - meanings.told.keys())), None)
    cells, pair = tuple(map(str, line)) if line else cells, _two_sides(seats, layout)
    doubles = layout.first_side > 1 and pair and len(cells) in (0, 2)
    game = _paired(pair if doubles or (pair and len(cells) == 2) else seats, cells)
    if not layout.winners or (line and game.cells):
        return game

    said = said if said or drawn else {"": layout.winners[0]}
    winners = tuple(chain(*(winners_in(*it, seats, pair, meanings) for it in said.items())))
    if any(meanings.given.get(key(cell)) in SIDE_THAT_WON for cell in said) and not cells:
        game = game._replace(sides=tuple(pair) or game.sides)
    elif doubles:  # To name one partner is to name the side.
        won = set(map(bare, winners))
        winners += tuple(chain(*(side for side in pair if not won.isdisjoint(map(bare, side)))))
    check_size(winners or [""])
    lost = {row[column]: column for column in layout.losers for row in rows}
    named = (cell for cell in lost if len(cell) < 3 or words.mark(cell) is not Mark.DRAW)
    losers = tuple(chain(*(layout.names(cell, lost[cell]) for cell in named)))
    if set(map(key, winners)) & set(map(key, losers)):
        raise Unreadable(_("its winner is also its loser"))
    if layout.losers and len(said) > 1 and not (losers or game.sides):
        raise Unreadable(_("it has several winners and no loser"))
    players = game.players or tuple(filter(None, winners + losers))
    check_size(players or [""])
    known = set(map(bare, players))
    if stranger := next((name for name in winners if name and bare(name) not in known), ""):
        reason = _("its winner, %(name)s, is not among its players")
        raise Unreadable(reason % {"name": quoted(stranger)})
    assumed = not (game.sides or (losers and len(players) > 1))
    winners = players if winners == EVERYONE and not assumed else winners
    if len(game.sides) in (0, len(players)):
        game = game._replace(sides=_teams(players, winners, layout))
    return game._replace(winners=() if drawn else winners, assumed=assumed)


def _is_drawn(cell: str, meanings: Meanings) -> bool:
    """What a cell in a `draw` column says. There a tick is a draw, whatever it is elsewhere."""
    yes = words.mark(cell) in (*WINS, Mark.DRAW)
    if not cell or key(cell) in meanings.in_results or (words.number(cell) or 0) > 1:
        return yes
    return meanings.of(cell, "draw" if yes else "win" if words.mark(cell) else "") == "draw"


def _two_sides(seats: list[Names], layout: Layout) -> list[Names]:
    """The first side and the second, if the seats divide in two."""
    if layout.first_side and len(seats) == len(layout.sides) + layout.lacks_keeper:
        first = tuple(chain(*seats[: layout.first_side]))
        second = tuple(chain(*seats[layout.first_side :]))
        return [first, second] if first and second else []
    halves = _paired(seats, ("", ""))
    return list(halves.sides) if halves.cells else []


def _seats(rows: list[Cells], layout: Layout) -> list[Names]:
    """The names in each player's cell."""
    sides = [layout.names(row[column], column) for row in rows for column in layout.sides]
    if len(sides) != 1 or layout.lacks_keeper:
        return list(dict.fromkeys(sides)) if len(rows) > 1 else sides
    # A list of players, perhaps with only spaces between them.
    spaced = sides[0][0].split() if len(sides[0]) == 1 and layout.winners else []
    listed = spaced and key(rows[0][layout.winners[0]]) in map(key, spaced)
    return [(name,) for name in (spaced if listed else sides[0])]


def _paired(sides: list[Names], cells: Names) -> RowGame:
    """Each side with its mark or number, if they pair up. Four players and two scores are teams."""
    here = [side for side in sides if side]
    size, over = divmod(len(sides), len(cells) or 1)
    if len(cells) == len(here):
        sides = here
    elif len(cells) > 1 and size > 1 and not over:
        sides = [tuple(chain(*sides[n : n + size])) for n in range(0, len(sides), size)]
    pairs = [(side, cell) for side, cell in zip(sides, cells, strict=False) if side]
    if len(pairs) < max(min(2, len(cells)), sum(map(bool, sides))):
        return RowGame(tuple(here), None)
    return RowGame(tuple(side for side, _cell in pairs), None, tuple(cell for _side, cell in pairs))


def _teams(players: Names, winners: Names, layout: Layout) -> tuple[Names, ...]:
    """Several columns of winners, or of losers, are a team. So are two who beat two."""
    won = set(map(bare, winners))
    best, rest = (tuple(n for n in players if (bare(n) in won) is it) for it in (True, False))
    even = len(best) == len(rest) and bool(layout.losers or len(layout.winners) > 1)
    teams = [best] * (even or len(layout.winners) > 1)
    teams += [rest] * (even or sum(column.role == "loser" for column in layout.losers) > 1)
    alone = [(name,) for name in players if not any(name in team for team in teams)]
    return tuple(sorted(filter(None, teams + alone), key=lambda side: players.index(side[0])))
