"""Who else played, where a row names nobody but its winner."""

from snap.exchange.log import Log
from snap.exchange.spreadsheet.grid import SheetRow
from snap.exchange.spreadsheet.row_games import RowGame, RowGames
from snap.exchange.spreadsheet.spelling import bare
from snap.writes.sessions import MOST_PLAYERS

# The winners of a row that says `Both`, until its players are known.
EVERYONE = ("",)
_NO_PLAYERS = "it does not say who played"


def with_players(found: list[tuple[SheetRow, RowGame | str]], log: Log) -> RowGames:
    games = [outcome for _, outcome in found if isinstance(outcome, RowGame)]
    names = dict.fromkeys(name for game in games for name in game.players)
    everyone = tuple({bare(name): name for name in names}.values())
    above = next((game.players for game in games if not game.assumed), None)
    for row, outcome in found:
        if isinstance(outcome, str) or not outcome.assumed:
            above = above if isinstance(outcome, str) else outcome.players
            yield row, outcome
            continue
        if above:
            log.remark("A row that does not list its players takes those of the row above.")
            fits = {bare(name) for name in outcome.players} <= {bare(name) for name in above}
            players = above if fits else outcome.players
        elif len(everyone) <= MOST_PLAYERS:
            log.remark("Only winners are named, so everyone is taken to have played every game.")
            players = everyone
        else:
            log.remark("Only winners are named, so each is counted only in the games they won.")
            players = outcome.players
        winners = players if outcome.winners == EVERYONE else outcome.winners
        yield row, RowGame(players, winners, assumed=True) if players else _NO_PLAYERS
