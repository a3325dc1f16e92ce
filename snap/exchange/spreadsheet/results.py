"""The one reader: from columns with roles, to who played in each game and who won."""

import re
from functools import cache
from itertools import chain

from django.utils.translation import gettext as _

from snap.exchange.checks import check_size, checked_name, quoted
from snap.exchange.log import Log, Unreadable
from snap.exchange.reading import Choice
from snap.exchange.spreadsheet import scoring, words
from snap.exchange.spreadsheet.games import with_players
from snap.exchange.spreadsheet.layout import EVERYONE, Found, Layout, Names, RowGame
from snap.exchange.spreadsheet.rows import by_game
from snap.exchange.spreadsheet.spelling import bare, key
from snap.exchange.spreadsheet.words import WINS, Mark
from snap.exchange.spreadsheet.worksheet import Column, Worksheet

_EVERYONE = re.compile(r"both|all|every(one|body)|shared|amb[oa]s|todos|tous|les deux|beide|alle")
_NOBODY = re.compile(r"|no winner|unknown|unfinished|abandoned|(a )?(draw|tie) .*")
_A_REPORT = re.compile(r"(?i) (beats?|defeated|lost) |[\d½] ?[-–—:] ?[\d½]|\d [^\W\d]+ \d")

Cells = dict[Column, str]


def read_results(sheet: Worksheet, log: Log) -> Found:
    layout = Layout(sheet)
    for alike in (layout.sides, layout.losers, layout.winners, layout.values):
        _check_results(alike, log)
    if layout.lacks_keeper:
        keeper = "".join(log.reading.players[:1])
        log.note(Choice("keeper", _("Whose results are these?"), {}, keeper))
    columns = layout.sides + layout.losers + layout.winners + layout.values + layout.draws
    indexes = [column.index for column in columns]
    # On a player's own row, a blank among wins is a loss.
    marked = [it for it in layout.values if layout.row_each and words.only_wins(it.cells)]

    @cache
    def game(*texts: tuple[str, ...]) -> RowGame | Unreadable:
        rows = [dict(zip(columns, row, strict=True)) for row in texts]
        try:
            return _game([row | {it: row[it] or "0" for it in marked} for row in rows], layout, log)
        except Unreadable as reason:
            return reason.with_traceback(None)

    found, results = [], 0
    for rows in by_game(sheet, layout.sides if layout.row_each else [], layout.winners):
        found.append((rows[0], outcome := game(*(tuple(map(it.cell, indexes)) for it in rows))))
        results += 0 if isinstance(outcome, Unreadable) or layout.owners else len(outcome.sides)
        log.limits.check(results=results)
    if layout.winners and not layout.owners:
        found = list(with_players(found, log))
    return scoring.decide(found, layout, log)


def _check_results(columns: list[Column], log: Log) -> None:
    """Each filled cell is at least one result, so too many are known before any row is read."""
    results = 0
    for column in columns:
        results += sum(n for cell, n in column.cells.items() if words.mark(cell) is not Mark.ABSENT)
        log.limits.check(results=results)


def _game(rows: list[Cells], layout: Layout, log: Log) -> RowGame:
    cells = tuple(row[column] for row in rows for column in layout.values)
    drawn = any(words.mark(row[column]) in WINS for row in rows for column in layout.draws)
    if layout.owners and not layout.winners:
        return RowGame(tuple(layout.owners), None, (".5",) * len(cells) if drawn else cells)
    if layout.owners:
        each = zip(layout.owners, cells, strict=False)
        here = [side for side, cell in each if words.mark(cell or "-") is not Mark.ABSENT]
        sides, cells = here if len(here) > 1 else layout.owners, ()
    else:
        sides = [log.reading.players[:1]] * layout.lacks_keeper + _sides(rows, layout)
    check_size([*chain(*sides)] or [""])
    winner_cells = {row[column]: column for column in layout.winners for row in rows}
    line = next(filter(None, map(words.scoreline, winner_cells)), None)
    game = _paired(sides, tuple(map(str, line)) if line else cells)
    if not layout.winners or (line and game.cells):
        return game

    winners = tuple(chain(*(_winners(*it, sides, layout, log) for it in winner_cells.items())))
    check_size(winners or [""])
    lost = {row[column]: column for column in layout.losers for row in rows}
    named = (cell for cell in lost if len(cell) < 3 or words.mark(cell) is not Mark.DRAW)
    losers = tuple(chain(*(layout.names(cell, lost[cell]) for cell in named)))
    if set(map(key, winners)) & set(map(key, losers)):
        raise Unreadable(_("its winner is also its loser"))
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


def _sides(rows: list[Cells], layout: Layout) -> list[Names]:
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


def _winners(cell: str, column: Column, sides: list[Names], layout: Layout, log: Log) -> Names:
    """The names that a winner or result cell stands for."""
    initial = len(cell) == 1 and cell.isalpha() and column.role == "winner" and not layout.sides
    if initial or (cell and bare(cell) in map(bare, chain(*sides))):
        return (cell,)
    mark, number, plain = words.mark(cell), words.number(cell), words.plain(cell)
    sides = [] if layout.owners else sides
    if (
        mark in (Mark.DRAW, Mark.ABSENT)
        or cell in ("", "?")
        or (plain and _NOBODY.fullmatch(plain))
    ):
        return ()
    if _EVERYONE.fullmatch(plain):
        return EVERYONE
    if plain and len(layout.sides) > 1:  # `A` for `Player A`, or `Red` for `Red 1` and `Red 2`.
        headed = [*zip((words.plain(it.heading) for it in layout.sides), sides, strict=False)]
        named = [side for heading, side in headed if f"{heading} ".startswith(f"{plain} ")]
        if named := named or [side for it, side in headed if it.endswith(f" {plain}")][:1]:
            return tuple(chain(*named))
    if layout.by_number and number in range(len(sides) + 1) and sides:
        log.remark(_("A result of 1 or 2 is the first or the second player’s win."))
        return sides[int(number) - 1] if number else ()
    if mark in (Mark.WIN, Mark.LOSS) and (pair := _paired(sides, ("", ""))).cells:
        log.remark(_("A result of 1 or W is the first player’s win; 0 or L, the second’s."))
        return pair.sides[mark is Mark.LOSS]
    if mark or number is not None or _A_REPORT.search(cell):
        raise Unreadable(_("%(cell)s does not say who won") % {"cell": quoted(cell)})
    if cell.startswith("#"):
        raise Unreadable(_("%(cell)s is not a name") % {"cell": quoted(cell)})
    names = layout.names(re.sub(r"(?i) (won|wins)[.!]*+$", "", cell), column)
    return tuple(map(checked_name, names))
