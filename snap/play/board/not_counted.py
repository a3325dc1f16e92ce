"""The games of a sheet that were taken back, and can be put back."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import pairwise, takewhile
from operator import attrgetter
from typing import NamedTuple

from snap.sheets.score_sheet import LATEST_GAMES, PlayedGame, ScoreSheet

QUICK_SUCCESSION = timedelta(seconds=10)
SHORTEST_SPREE = 3
MOST_LISTED = 1000


class NotCounted(NamedTuple):
    """`spree` has the keys of the last games undone one after another, as by a toddler."""

    games: list[tuple[PlayedGame, str]]
    spree: list[str]
    more: bool


def removed_games(sheet: ScoreSheet) -> list[PlayedGame]:
    """The last one removed comes first."""
    gone = [entry for entry in sheet.entries if entry.removed]
    return sorted(gone, key=attrgetter("removed_at"), reverse=True)


def not_counted(sheet: ScoreSheet, *, every: bool = False) -> NotCounted | None:
    """The play page lists only the latest, and no duplicate from another phone."""
    games = [game for game in removed_games(sheet) if every or game.undone][:MOST_LISTED]
    if not games:
        return None
    listed = games if every else games[:LATEST_GAMES]
    run = 0 if every else run_length(game.removed_at for game in games if game.removed_at)
    return NotCounted(
        games=[(game, sheet.outcome(game)) for game in listed],
        spree=[game.key for game in games[:run]] if run >= SHORTEST_SPREE else [],
        more=len(listed) < len(games),
    )


def run_length(latest_first: Iterable[datetime]) -> int:
    """How many of these moments came in quick succession, counting from the latest."""
    gaps = (later - earlier for later, earlier in pairwise(latest_first))
    return 1 + sum(1 for _ in takewhile(lambda gap: gap < QUICK_SUCCESSION, gaps))
