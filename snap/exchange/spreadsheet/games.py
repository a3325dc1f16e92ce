"""From what rows say to games, with one spelling for each player and a key for each row."""

from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple

from django.utils.translation import gettext as _

from snap.exchange.calendar import When
from snap.exchange.checks import card_counts, check_size, checked_kind, quoted, unused_name
from snap.exchange.keys import Keys, digest
from snap.exchange.log import Log, LoggedGame, LoggedResult, Results, Unreadable
from snap.exchange.reading import Choice
from snap.exchange.spreadsheet import heading_words, words
from snap.exchange.spreadsheet.grid import SheetRow
from snap.exchange.spreadsheet.layout import EVERYONE, Found, RowGame
from snap.exchange.spreadsheet.spelling import Spellings, bare, key
from snap.exchange.spreadsheet.worksheet import Worksheet
from snap.play.sessions.sessions import MOST_PLAYERS
from snap.rules.house import HouseRules


class SheetGames(NamedTuple):
    sheet: Worksheet
    # The game that its rows are of, unless they say.
    kind: str
    games: list[tuple[str, SheetRow, When, RowGame]]


def with_players(found: Found, log: Log) -> Found:
    """Who else played, where a row names nobody but its winner."""
    games = [game for _row, game in found if isinstance(game, RowGame)]
    names = (name for game in dict.fromkeys(games) for name in game.players)
    everyone = {bare(name): (name,) for name in dict.fromkeys([*names, *log.reading.players])}
    above = next((game for game in games if not game.assumed), None)
    for row, game in found:
        if isinstance(game, Unreadable):
            yield row, game
            continue
        if not game.assumed:
            above = game
        elif above:
            log.remark(_("A row that does not list its players takes those of the row above."))
            if set(map(bare, game.players)) <= set(map(bare, above.players)):
                game = game._replace(sides=above.sides)
        elif len(everyone) <= MOST_PLAYERS:
            log.remark(_("Only winners are named, so everyone is taken to have played every game."))
            log.note(Choice("players", _("Did anyone else play, who never won?"), {}, "nobody"))
            game = game._replace(sides=tuple(everyone.values()))
        else:
            log.remark(_("Only winners are named, so each is counted only in the games they won."))
        yield row, game._replace(winners=game.players) if game.winners == EVERYONE else game


def add_games(found: list[SheetGames], log: Log) -> None:
    distinct = dict.fromkeys(game[-1] for it in found for game in it.games)
    spellings = Spellings(name for it in distinct for name in (*it.players, *(it.winners or ())))
    lineup = cache(lambda game, kind: _lineup(game, kind, spellings, log))
    kind_of = cache(checked_kind)
    keys = [Keys() for _way in range(4)]
    for sheet, usual_kind, games in found:
        # Two logs that were kept in different ways are not of the same games.
        layout = "names" if sheet.having("winner", "player") else "marks"
        bare_layout = "names" if sheet.having("winner") else "marks"
        ids = [column.index for column in sheet.having("id") if set(column.cells.values()) == {1}]
        # 1.0.0 passed over most headings in other languages, and made its keys without them.
        named = sheet.having("game", "player", "opponent", "loser")
        ways = keys[: 1 if all(heading_words.is_english(it.heading) for it in named) else None]
        kind, kinds = "", sheet.index("game")
        for where, row, when, game in games:
            kind = kind_of(row.cell(kinds)) if row.cell(kinds) else kind
            try:
                results, everyone, won = lineup(game, kind)
            except Unreadable as reason:
                log.leave_out(where, reason)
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
            logged = LoggedGame(where, made[0], when.at, kind or usual_kind, results)
            logged.pack = None if results[0].cards is None else HouseRules.pack
            logged.dated, logged.older_keys = bool(when.stamp), tuple(made[1:])
            log.add(logged)
    log.remark(*list(spellings.remarks)[:20])


def _lineup(game: RowGame, kind: str, spellings: Spellings, log: Log) -> tuple[Results, str, str]:
    """A game's results. Then what its row says, and who won, as no respelling changes them."""
    if not game.sides:
        raise Unreadable(_("it does not say who played"))
    check_size(game.players)
    taken, won = Counter[str](), {bare(spellings.of(name)) for name in game.winners or ()}
    sides = [[unused_name(spellings.of(name), taken) for name in side] for side in game.sides]
    if twice := next((name for name in game.players if taken[key(name)] > 1), None):
        question = _(
            "%(name)s is named twice in one game, so the second is read as %(second)s. If they are"
            " one player, match their names."
        )
        second = quoted(unused_name(twice, Counter([key(twice)])))
        question %= {"name": quoted(twice), "second": second}
        log.note(Choice("names", question, {}, "two players", unsure=True))
    for typed, side in zip(game.sides, sides, strict=True):
        if len(set(map(key, typed))) == 1 and bare(side[0]) in won:
            won.update(map(bare, side))  # One name in both of a side's seats.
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
