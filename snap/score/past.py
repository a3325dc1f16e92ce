"""All that a table has played: its sessions in order, and the crowns won in them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from snap.score.game import GameOutcome
from snap.score.records import CarriedScore
from snap.score.session import Score


@dataclass(eq=False, slots=True)
class PlayedSession:
    """`started_at` is in the table's zone. A session that is not `in_play` is over."""

    id: int
    started_at: datetime
    in_play: bool
    score: Score


class Crown(NamedTuple):
    """A session won."""

    player: int
    session: PlayedSession


class Past(NamedTuple):
    """Sessions in the order begun, and the scores carried over from before them."""

    sessions: list[PlayedSession]
    carried: list[CarriedScore]

    @property
    def games(self) -> Iterator[tuple[PlayedSession, GameOutcome]]:
        """Session by session, so that two whose times overlap do not break each other's runs."""
        return ((session, game) for session in self.sessions for game in session.score.games)

    @property
    def crowns(self) -> list[Crown]:
        """In the order won. A session in play has crowned nobody yet."""
        over = (session for session in self.sessions if not session.in_play)
        return [Crown(player, session) for session in over for player in session.score.crowned]
