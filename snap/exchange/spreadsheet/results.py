"""From the cells of one game's rows, to who played and who won."""

import re
from itertools import chain, compress

from django.utils.translation import gettext as _

from snap.exchange.checks import check_size, quoted
from snap.exchange.dates import is_date
from snap.exchange.log import Unreadable
from snap.exchange.spreadsheet import words
from snap.exchange.spreadsheet.layout import Layout, RowGame
from snap.exchange.spreadsheet.meanings import SIDE_THAT_WON, Meanings, NoGame
from snap.exchange.spreadsheet.names import Names, bare, key
from snap.exchange.spreadsheet.worksheet import Column

Cells = dict[Column, str]

# The winners of a row that says `Both`, until its players are known.
EVERYONE = ("",)
_EVERYONE = re.compile(r"both|all|every(one|body)|shared|amb[oa]s|todos|tous|les deux|beide|alle")


def game_in(rows: list[Cells], meanings: Meanings) -> RowGame:
    """If no cell says who won, its winners are None and it has a cell for each side."""
    layout = meanings.layout
    cells = tuple(row[column] for row in rows for column in layout.values)
    drawn = any(meanings.is_drawn(row[column]) for row in rows for column in layout.draws)
    if layout.owners and not layout.winners:
        return RowGame(tuple(layout.owners), None, ("½",) * len(cells) if drawn else cells)
    if layout.owners:
        here = [it for it, cell in zip(layout.owners, cells, strict=False) if meanings.played(cell)]
        seats, cells = here if len(here) > 1 else layout.owners, ()
    else:
        seats = layout.keeper + _seats(rows, meanings)
    check_size([*chain(*seats)] or [""])

    said = {row[column]: column for column in layout.winners for row in rows if row[column]}
    lines = (words.scoreline(cell) for cell in said if key(cell) not in meanings.told)
    line = next(filter(None, lines), [])
    cells, pair = tuple(map(str, line)) or cells, _two_sides(seats, layout)
    doubles = layout.first_side > 1
    sides = pair if pair and (len(cells) == 2 or (doubles and len(cells) < 2)) else seats
    scores = tuple(compress(cells, sides)) if len(cells) == len(sides) else ()
    game = RowGame(tuple(filter(None, sides)), None, scores)
    if not layout.winners or line:
        return game._replace(winners=()) if drawn else game

    said = said if said or drawn else {"": layout.winners[0]}
    winners = tuple(chain(*(_winners(*it, seats, pair, meanings) for it in said.items())))
    if winners in pair and not scores and SIDE_THAT_WON.keys() & map(meanings.known, said):
        game = game._replace(sides=tuple(pair))
    if len(game.sides) == 2 and (doubles or min(map(len, game.sides)) > 1):
        won = set(map(bare, winners))  # To name one partner is to name the side.
        winners += tuple(chain(*(it for it in game.sides if won & set(map(bare, it)))))
    lost = {row[column]: column for column in layout.losers for row in rows}
    losers = tuple(chain(*(meanings.names(*it) for it in lost.items())))
    game = _with_losers(game, winners, losers, layout)
    if lost and len(said) > 1 and game.assumed:
        raise Unreadable(_("it has several winners and no loser"))
    if lost and winners and not drawn and _are_level(cells):
        raise Unreadable(_("its scores do not agree with its winner"))
    return game._replace(winners=()) if drawn else game


def _are_level(cells: Names) -> bool:
    scores = words.scoreline("-".join(cells)) or []
    return len(scores) == 2 and scores[0] == scores[1]


def _seats(rows: list[Cells], meanings: Meanings) -> list[Names]:
    """The names in each player's cell. A single cell lists them all."""
    layout = meanings.layout
    seats = [[meanings.names(row[it], it) for it in layout.sides] for row in rows]
    if layout.row_each:
        return [tuple(chain(*row)) for row in seats]
    if len(seats) == len(layout.sides) == 1 and not layout.keeper:
        return [(name,) for name in seats[0][0]]
    return list(dict.fromkeys(chain(*seats))) if len(rows) > 1 else seats[0]


def _two_sides(seats: list[Names], layout: Layout) -> list[Names]:
    """The first side and the second, if the seats divide in two."""
    if not layout.first_side and len(taken := [*filter(None, seats)]) == 2:
        return taken
    size = layout.first_side or (0 if len(seats) % 2 else len(seats) // 2)
    # Someone who played alone may be named in both of a side's seats.
    sides = [tuple(dict.fromkeys(chain(*half))) for half in (seats[:size], seats[size:])]
    return sides if all(sides) else []


def _winners(
    cell: str, column: Column, seats: list[Names], pair: list[Names], meanings: Meanings
) -> Names:
    """The names that a winner or result cell stands for. `pair` is the seats as two sides."""
    layout, playing = meanings.layout, set(map(bare, chain(*seats)))
    if cell and bare(cell) in playing:
        return (cell,)
    names = layout.names.of(re.sub(r"(?i) (won|wins)[.!]*+$", "", cell), column)
    if len(set(map(bare, names))) < len(names):
        twice = quoted(max(names, key=names.count))
        raise Unreadable(_("%(name)s is in it twice") % {"name": twice})
    usual = meanings.known(cell)
    if names and key(cell) not in meanings.told:
        if _EVERYONE.fullmatch(words.plain(cell)):
            return EVERYONE
        if seat := _seat(cell, seats, layout, meanings):
            return seat
        plain = not words.is_result(cell) and all(map(layout.names.is_plain, names))
        if column is layout.sheet.columns[0] and not layout.losers:
            plain &= not is_date(f"1 {cell}")  # A month's name may head that month's games.
        if layout.players.issuperset(map(bare, names)) if playing else plain:
            return names
        if usual in SIDE_THAT_WON and sum(map(bool, seats)) > 2 and not layout.first_side:
            usual = ""  # Among four players, 1 may be a seat or a team.
    possible = ["draw"] + ["name"] * bool(names and not playing)
    if pair and cell:
        by_side = usual in ("first", "second") or (column.role == "winner" and not usual)
        possible += ["first", "second"] if by_side else ["win", "loss"]
    meaning = meanings.of(cell, possible, "skip" if usual == "absent" else usual, pair)
    if meaning == "absent":
        raise NoGame
    if meaning in SIDE_THAT_WON and not pair:
        raise Unreadable(_("%(cell)s does not say who won") % {"cell": quoted(cell)})
    return pair[SIDE_THAT_WON[meaning]] if meaning in SIDE_THAT_WON else names * (meaning == "name")


def _seat(cell: str, seats: list[Names], layout: Layout, meanings: Meanings) -> Names:
    """`A` stands for `Player A`, `Red` for `Red 1` and `Red 2`, and 3 for the third seat."""
    if cell in [str(number) for number in range(1, len(seats) + 1)]:
        by_seat = len(seats) == 3 or (len(seats) > 3 and meanings.found & {"3", "4"})
        return seats[int(cell) - 1] if by_seat and "0" not in meanings.found else ()
    each = zip(layout.sides, seats[len(layout.keeper) :], strict=False)
    word = words.plain(cell)
    named = [seat for it, seat in each if word and f" {word} " in f" {words.plain(it.heading)} "]
    return tuple(chain(*named)) if len(named) < len(layout.sides) else ()


def _with_losers(game: RowGame, winners: Names, losers: Names, layout: Layout) -> RowGame:
    won, players = set(map(bare, winners)), game.players or tuple(filter(None, winners + losers))
    check_size(players or [""])
    if not won.isdisjoint(map(bare, losers)):
        raise Unreadable(_("its winner is also its loser"))
    known = {"", *map(bare, players)}
    if stranger := next((name for name in winners + losers if bare(name) not in known), ""):
        raise Unreadable(_("%(name)s is not among its players") % {"name": quoted(stranger)})
    assumed = not (game.sides or (losers and len(players) > 1))
    if len(game.sides) in (0, len(players)):
        # Several columns of winners, or of losers, are a team. So are two who beat two.
        best, rest = (tuple(n for n in players if (bare(n) in won) is it) for it in (True, False))
        even = len(best) == len(rest) and bool(layout.losers)
        teams = [best] * (even or len(layout.winners) > 1)
        teams += [rest] * (even or sum(column.role == "loser" for column in layout.losers) > 1)
        sides = (next((it for it in teams if name in it), (name,)) for name in players)
        game = game._replace(sides=tuple(dict.fromkeys(sides) if teams else sides))
    return game._replace(winners=winners, assumed=assumed)
