"""From what rows say to the log's games, with one spelling for each player and a key for each."""

from collections import Counter
from datetime import datetime, timedelta
from functools import cache
from itertools import product

from django.utils.translation import gettext as _

from snap.exchange.calendar import When
from snap.exchange.checks import card_counts, check_size, checked_kind, quoted, unused_name
from snap.exchange.keys import Keys, digest
from snap.exchange.log import Log, LoggedGame, LoggedResult, Results, Unreadable
from snap.exchange.spreadsheet import heading_words, words
from snap.exchange.spreadsheet.grid import SheetRow
from snap.exchange.spreadsheet.layout import RowGame
from snap.exchange.spreadsheet.names import Spellings, bare, key
from snap.exchange.spreadsheet.sheet_games import SheetGames
from snap.rules.house import HouseRules


def add_games(found: list[SheetGames], log: Log, *, named_by_sheet: bool) -> None:
    """With `named_by_sheet`, a sheet's name is its game's, unless a column says."""
    distinct = dict.fromkeys(game[-1] for it in found for game in it.games)
    spellings = Spellings(name for it in distinct for name in (*it.players, *(it.winners or ())))
    lineup = cache(lambda game, kind: _lineup(game, kind, spellings))
    kind_of = cache(checked_kind)
    keys, older = [Keys() for _way in range(4)], Keys()
    told_kind = checked_kind(log.reading.kinds[0]) if len(log.reading.kinds) == 1 else ""
    for sheet, games, unread in found:
        usual_kind = checked_kind(sheet.name) if named_by_sheet else ""
        # Two logs that were kept in different ways are not of the same games.
        layout = "names" if sheet.having("winner", "player") else "marks"
        bare_layout = "names" if sheet.having("winner") else "marks"
        ids = [column.index for column in sheet.having("id") if set(column.cells.values()) == {1}]
        # 1.0.0 passed over most headings in other languages, and made its keys without them.
        named = sheet.having("game", "player", "opponent", "loser")
        ways = keys[: 1 if all(heading_words.is_english(it.heading) for it in named) else None]
        kind, kinds = "", sheet.index("game")
        seats = [column.index for column in sheet.having("player", "opponent")]
        for row, when, game in games:
            kind = kind_of(row.cell(kinds)) if row.cell(kinds) else kind
            try:
                results, everyone, won = lineup(game, kind or usual_kind or told_kind)
            except Unreadable as reason:
                unread[row] = str(reason)
                continue
            if source_id := ids and row.cell(ids[0]):
                # Any two logs may number their rows from 1, so a short id needs its date too.
                made = [keys[0].next("id", source_id, when.stamp if len(source_id) < 16 else "")]
            else:
                facts = product([(layout, everyone), (bare_layout, won)], [key(kind), ""])
                made = [
                    it.next(how, when.stamp, of, who)
                    for it, ((how, who), of) in zip(ways, facts, strict=False)
                ]
                made += (older.next(layout, it, key(kind), everyone) for it in _rounded(when))
                if len(seats) > len(game.players) and (two := _as_two(game, row, seats)) != game:
                    made.append(older.next(layout, when.stamp, key(kind), lineup(two, kind)[1]))
            logged = LoggedGame(sheet.place(row), made[0], when.at, kind or usual_kind, results)
            logged.cells = row.cells
            logged.pack = None if results[0].cards is None else HouseRules.pack
            logged.dated, logged.older_keys = bool(when.stamp), tuple(made[1:])
            log.add(logged)
        for row in sorted(unread, key=lambda row: abs(row.number)):
            log.leave_out(sheet.place(row), unread[row], row.cells)


def _rounded(when: When) -> list[str]:
    """Up to 1.2.0, a workbook's time on the half second went to the second before or after."""
    halves = (-0.5, 0.5) if when.stamp.endswith(".500000") else ()
    return [(datetime.fromisoformat(when.stamp) + timedelta(0, it)).isoformat() for it in halves]


def _as_two(game: RowGame, row: SheetRow, seats: list[int]) -> RowGame:
    """Up to 1.2.0, a name in both of a side's seats was two players, such as Sam and Sam 2."""
    cells = [row.cell(seat) for seat in seats]
    seconds = {
        it: unused_name(it, Counter([key(it)])) for it in game.players if cells.count(it) > 1
    }
    winners = game.winners or ()
    return game._replace(
        sides=game.sides + tuple((name,) for name in seconds.values()),
        winners=winners + tuple(seconds[name] for name in winners if name in seconds),
    )


def _lineup(game: RowGame, kind: str, spellings: Spellings) -> tuple[Results, str, str]:
    """A game's results. Then what its row says, and who won, as no respelling changes them."""
    if not game.sides:
        raise Unreadable(_("it does not say who played"))
    check_size(game.players)
    names = Counter(map(bare, game.players))
    if twice := next((name for name in game.players if names[bare(name)] > 1), None):
        raise Unreadable(_("%(name)s is in it twice") % {"name": quoted(twice)})
    won = set(map(bare, game.winners or ()))
    sides = [[spellings.of(name) for name in side] for side in game.sides]
    # Names that share a cell but not a result are no team.
    teams = all(len({bare(name) in won for name in side}) == 1 for side in sides) and len(sides) > 1
    alone = len(sides) == len(game.players)
    cards = card_counts(kind, [words.number(cell) for cell in game.cells]) if alone else None
    results = tuple(
        LoggedResult(
            name,
            bare(name) in won,
            cards[seat] if cards else None,
            seat + 1 if teams and len(side) > 1 else None,
            game.assumed and bare(name) not in won,
        )
        for seat, side in enumerate(sides)
        for name in side
    )
    outcomes = sorted((f"{bare(it.name)}={it.won}", it.won) for it in results if not it.assumed)
    everyone = digest(*(it for it, _won in outcomes))
    winners = digest(*(it for it, won in outcomes if won))
    return results, everyone, winners
