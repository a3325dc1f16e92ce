"""What every layout makes of a row."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from snap.exchange.log import MOST_IN_A_GAME, Unreadable
from snap.exchange.spreadsheet.grid import SheetRow


class RowGame(NamedTuple):
    """One game, with names as they were typed."""

    players: tuple[str, ...]
    winners: tuple[str, ...]
    scores: tuple[float | None, ...] = ()
    # The row does not say who lost. Its key then leaves them out, as a longer log may add some.
    assumed: bool = False


class PlayerCells(NamedTuple):
    """Players, and the mark or number that a row has for each."""

    row: SheetRow
    names: tuple[str, ...]
    cells: tuple[str, ...]


# Each row with a game that it holds, or with the reason why it is left out.
RowGames = Iterator[tuple[SheetRow, RowGame | str]]


def check_size(players: Sequence[str]) -> None:
    if len(players) > MOST_IN_A_GAME:
        raise Unreadable(f"it has more than {MOST_IN_A_GAME} players")


def by_score(players: Sequence[str], scores: Sequence[float], *, lowest: bool = False) -> RowGame:
    """The best score wins. Some who share it share the win, but if all do it is a draw."""
    best = min(scores) if lowest else max(scores)
    winners = tuple(name for name, score in zip(players, scores, strict=True) if score == best)
    drawn = len(winners) == len(players)
    return RowGame(tuple(players), () if drawn else winners, () if lowest else tuple(scores))
