"""One game: who played, and who won."""

from collections.abc import Iterable
from typing import NamedTuple


class PlayerResult(NamedTuple):
    """One player's part in a game. Those with one `side` played as a team."""

    player: int
    won: bool
    cards: int | None = None
    side: int | None = None


class GameOutcome:
    """How a game went. A draw has no `winners`. Games that went alike may share one of these."""

    def __init__(self, results: Iterable[PlayerResult]) -> None:
        self.results = {result.player: result for result in results}
        self.winners = [player for player, result in self.results.items() if result.won]
        self.others = [player for player, result in self.results.items() if not result.won]
        self.by_one_card = self._margin() == 1

    def partners(self, one: int, other: int) -> bool:
        """Whether these two played this game as a team."""
        side = self.results[one].side
        return side is not None and side == self.results[other].side

    def _margin(self) -> int | None:
        """By how many cards it was won. That is known only if everybody's were counted."""
        cards = {one: it.cards for one, it in self.results.items() if it.cards is not None}
        if len(cards) < len(self.results) or not self.winners or not self.others:
            return None
        return max(cards[one] for one in self.winners) - max(cards[one] for one in self.others)
