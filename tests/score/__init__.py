"""Games in a few letters: each player is a letter, and each game is the letters of its winners."""

from datetime import UTC, datetime
from typing import NamedTuple

from snap.score.game import GameOutcome, PlayerResult
from snap.score.past import Past, PlayedSession
from snap.score.session import Score


class Side(NamedTuple):
    id: str
    carried_wins: int = 0
    head_start: int = 0

    @property
    def players(self):
        return self.id


def games(winners, players="AB"):
    """`games("A - AB")` is a win for A, a draw, and a win that A and B shared."""
    return [
        GameOutcome(PlayerResult(player, player in game) for player in players)
        for game in winners.split()
    ]


def score(winners, sides="A B", *, played_by=None, stars=None, **rules):
    """A side of two letters is a team."""
    played = games(winners, played_by or sides.replace(" ", ""))
    return Score([Side(it, 0, (stars or {}).get(it, 0)) for it in sides.split()], played, **rules)


def past(*scores, carried=(), last_in_play=False):
    day = datetime(2026, 1, 1, tzinfo=UTC)
    sessions = [PlayedSession(number, day, False, it) for number, it in enumerate(scores, 1)]
    sessions[-1].in_play = last_in_play
    return Past(sessions, list(carried))
