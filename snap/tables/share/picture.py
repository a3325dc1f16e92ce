"""The score as `Send picture` draws it, for somebody whom a link at home cannot reach."""

from snap.models import Table
from snap.play.board.ending import Ending, ending_of
from snap.tables.start.latest_score import latest_score


def latest_ending(table: Table) -> Ending | None:
    """The latest score, if it has a game. While play goes on, it crowns nobody."""
    latest = latest_score(table)
    if latest is None or not latest.sheet.played:
        return None
    ending = ending_of(latest.sheet)
    if latest.is_in_play and not latest.sheet.ended:
        return ending._replace(verdict=latest.outcome, crowned=frozenset(), praise="")
    return ending
