"""Whether proposed roles are sure. They are only in the plain layouts of `docs/importing.md`."""

import re
from collections import Counter

from snap.exchange.dates import is_date
from snap.exchange.reading import Reading
from snap.exchange.spreadsheet import heading_words, words
from snap.exchange.spreadsheet.layout import Layout, RowGame
from snap.exchange.spreadsheet.names import key, mentions
from snap.exchange.spreadsheet.propose import by_heading
from snap.exchange.spreadsheet.rows import TELLING
from snap.exchange.spreadsheet.sheet_games import SheetGames
from snap.exchange.spreadsheet.worksheet import Column

# Dates that cannot be read are still worth a question: `260314`, `2026.03.14/2`.
_LIKE_A_DATE = re.compile(r"\d[-/._]\d\d?[-/._]\d\d|^2\d(0[1-9]|1[0-2])[0-3]\d$")
_LIKE_A_NAME = re.compile(r"[^\W\d]+(\W{1,3}[^\W\d]+)?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_PARTS_OF_A_GAME = re.compile(r"round|hand|ronda|manche|runde|row|index")


def is_sure(layout: Layout, found: SheetGames, reading: Reading) -> bool:
    sheet, games = layout.sheet, {game for _row, _when, game in found.games}
    roles = Counter(column.role for column in sheet.columns)
    if not games or any(roles[it] > 1 for it in ("date", "time", "game")):
        return False
    # In German and Spanish, 1.250 is more than 900.
    cells = {cell for column in layout.values for cell in column.cells}
    if any(map(_THOUSANDS.fullmatch, cells)) and any(map(str.isdigit, cells)):
        return False
    if not sheet.has_headings:
        used = [it for it in sheet.columns if it.role not in ("date", "time")]
        roles_in_order = [column.role for column in used[:3]]
        plain = roles_in_order in (["player", "player", it] for it in ("result", "winner"))
        plain &= all(it.role == "skip" and not it.mostly(words.is_result) for it in used[3:])
    elif layout.owners:
        plain = not layout.winners and _are_players(layout, games, reading)
    else:
        headed = all(by_heading(it) in (it.role, "loser") for it in sheet.having(*TELLING))
        plain = headed and _are_sides_and_result(layout, roles, games)
        plain = plain and _are_only_names(games, layout) and not _has_each_game_twice(layout, found)
    players = layout.players | layout.names.under(layout.winners + layout.losers)
    accounted_for = {*sheet.having(*TELLING, "date", "time"), *sheet.side_table}
    others = (column for column in sheet.columns if column not in accounted_for)
    return plain and all(_can_be_passed_over(it, layout, players) for it in others)


def _are_players(layout: Layout, games: set[RowGame], reading: Reading) -> bool:
    """Whether the headings are players. The question about bare numbers names them."""
    if any(heading_words.role(column.heading) for column in layout.values):
        return bool(reading.numbers)
    if all(heading_words.owner(column.heading)[1] for column in layout.values) or reading.numbers:
        return True
    cells = {cell for column in layout.values for cell in column.cells}
    if any(words.number(cell) not in (None, 0, 0.5, 1) for cell in cells - reading.meanings.keys()):
        return False
    # Where several are ticked, the ticks may say who came, or a column may say something else.
    says_won = all(key(cell)[0] in "wl" or key(cell) in reading.meanings for cell in cells)
    one_winner = all(len(game.winners or ()) < 2 for game in games)
    return all(column.cells for column in layout.values) and (says_won or one_winner)


def _are_only_names(games: set[RowGame], layout: Layout) -> bool:
    """Whether no name has a count, as in `Mia (3)`, `Mia x2`, or `Mia 3` and `Ben 2`."""
    names = set() if layout.sides else {name for game in games for name in game.players}
    winners = names.intersection(name for game in games for name in game.winners or ())
    numbered = {name.rpartition(" ")[0] for name in winners if re.search(r" \d+$", name)}
    return len(numbered) < 2 and not any(re.search(r"\(|\b[x×] ?\d+$", name) for name in names)


def _has_each_game_twice(layout: Layout, found: SheetGames) -> bool:
    """Whether every row comes again with its sides swapped, as when each player has a row."""
    if len(layout.sides) < 2:
        return False
    rows = Counter((when.stamp, game.sides, game.winners) for _row, when, game in found.games)
    return all(rows[day, sides[::-1], won] == count for (day, sides, won), count in rows.items())


def _are_sides_and_result(layout: Layout, roles: Counter[str], games: set[RowGame]) -> bool:
    sheet, sides = layout.sheet, len(layout.sides) + len(layout.keeper)
    if not (sides or layout.losers):
        return roles["winner"] == 1 and not roles["result"]
    results = [it for it in sheet.having("result") if layout.winners and it not in layout.winners]
    lacks_players = any(game.assumed or len(game.players) < 2 for game in games)
    if lacks_players or not all(column.mostly(words.scoreline) for column in results):
        return False
    if layout.row_each:
        numbered = (words.plain(it.heading) for it in sheet.having("number", "id"))
        return sides == 1 and any(not _PARTS_OF_A_GAME.fullmatch(it) for it in numbered)
    if any(it.role == "score" and not it.mostly(words.scoreline) for it in layout.winners):
        return False
    if not sides:
        return roles["winner"] < 2 or roles["winner"] == roles["loser"]
    by_name = not layout.players.isdisjoint(layout.names.under(layout.winners))
    if layout.first_side:
        # Several opponents may be a team, or may each play alone.
        even = all(len(game.sides[0]) == len(game.sides[-1]) for game in games)
        in_order = layout.sides == sorted(layout.sides, key=lambda it: it.index)
        return even and (by_name or (in_order and len(layout.winners or layout.values[1:]) == 1))
    if roles["winner"] > 1 or any(heading_words.is_partner(it.heading) for it in layout.sides):
        return False
    seats = [heading_words.seat(column.heading) for column in layout.sides]
    if layout.winners:
        return by_name or sides == 1 or (sides == 2 and seats == sorted(seats))
    scores = [heading_words.seat(column.heading) for column in layout.values]
    return seats == scores or (len(scores) == sides and not any(scores))


def _can_be_passed_over(column: Column, layout: Layout, players: set[str]) -> bool:
    """Whether a column has nothing to say about who played, who won, or when."""
    if not layout.sheet.having("date") and column.mostly(_is_like_a_date):
        return False
    if not column.cells or by_heading(column) == "skip":
        return True
    if any(mentions(cell, players) for cell in column.sample if not words.is_value(cell)):
        return False
    if column.role != "skip":
        return True
    if heading_words.may_change_a_result(column.heading) or mentions(column.heading, players):
        return False
    has_no_sides = layout.row_each or not (layout.sides or layout.losers)
    if has_no_sides and column.mostly(_LIKE_A_NAME.fullmatch):
        return False  # It may be who else played, or on which team.
    said = {words.meaning(cell) for cell in column.sample if cell.isalpha()}
    if layout.winners:
        return said.isdisjoint(["draw", "skip"])
    # Beside scores, it may be what decided the game.
    return not (any(said) or column.mostly(words.scoreline))


def _is_like_a_date(cell: str) -> bool:
    return bool(_LIKE_A_DATE.search(cell)) or (is_date(cell) and not words.is_result(cell))
