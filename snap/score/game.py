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
        most, next_most = self._most_cards(self.winners), self._most_cards(self.others)
        self.by_one_card = next_most is not None and most == next_most + 1

    def partners(self, one: int, other: int) -> bool:
        """Whether these two played this game as a team."""
        side = self.results[one].side
        return side is not None and side == self.results[other].side

    def _most_cards(self, players: list[int]) -> int | None:
        counts = (self.results[player].cards for player in players)
        return max((cards for cards in counts if cards is not None), default=None)
