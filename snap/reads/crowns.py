"""Who won each session. The same rule as `ScoreSheet.winners`, for all of them at once."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from snap.reads.all_games import PlayedSession


class Crown(NamedTuple):
    """A session won. `behind` is the most by which an outright winner had trailed in it."""

    player: int
    session: PlayedSession
    behind: int


def won(sessions: Iterable[PlayedSession]) -> list[Crown]:
    return [crown for session in sessions for crown in _crowns(session)]


def _crowns(session: PlayedSession) -> list[Crown]:
    """A tie crowns each leader, and a team's crown goes to each member who took part."""
    if session.in_play:
        return []
    # A side is a team's number, or a lone player's id made negative.
    side_of = dict(session.sides)
    wins: defaultdict[int, int] = defaultdict(int)
    behind: defaultdict[int, int] = defaultdict(int)
    most = 0
    for outcome in session.outcomes:
        lead = most
        for side in {side_of.setdefault(player, -player) for player in outcome.winners}:
            behind[side] = max(behind[side], lead - wins[side])
            wins[side] += 1
            most = max(most, wins[side])
        if most == session.target:
            break
    if session.target and most < session.target and not session.finished:
        return []
    leaders = {side for side, count in wins.items() if count == most}
    took_part = session.took_part
    return [
        Crown(player, session, behind[side] if len(leaders) == 1 else 0)
        for player, side in side_of.items()
        if side in leaders and player in took_part
    ]
