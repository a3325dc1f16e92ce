"""One session's score: its tally, who leads, whether it has ended and who won."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Protocol

from snap.score.game import GameOutcome


class Contender(Protocol):
    """A player or a team.

    `carried_wins` is its part of a score carried over from paper, and `head_start` its stars.
    """

    @property
    def id(self) -> int: ...
    @property
    def players(self) -> Iterable[int]: ...
    @property
    def carried_wins(self) -> int: ...
    @property
    def head_start(self) -> int: ...


class Score:
    """What follows from a session's sides, its target and the games that count, in order.

    `finished` says that somebody pressed Finish. Sides are given back as their ids, in seat order.
    """

    def __init__(
        self,
        sides: Sequence[Contender],
        games: Sequence[GameOutcome],
        *,
        target: int | None = None,
        finished: bool = False,
    ) -> None:
        self.games, self.target, self.finished = games, target, finished
        self._side_of = {player: side.id for side in sides for player in side.players}
        self.wins = {side.id: side.carried_wins for side in sides}
        self.head_starts = {side.id: side.head_start if target else 0 for side in sides}
        # Whoever reached the target first. Later games cannot take that away.
        self.champions: list[int] = []
        # The most by which each side had trailed, until somebody reached the target.
        self._trailed = dict.fromkeys(self.wins, 0)
        most = 0
        for game in games:
            lead = most
            winners = self._winning_sides(game)
            for side in winners:
                if not self.champions:
                    self._trailed[side] = max(self._trailed[side], lead - self.wins[side])
                self.wins[side] += 1
                most = max(most, self.wins[side])
            if not self.champions and any(self.needs(side) == 0 for side in winners):
                self.champions = [side for side in self.wins if self.needs(side) == 0]
                # Whoever got there on stars while still behind on games has made no comeback.
                self._trailed |= {side: 0 for side in self.champions if self.wins[side] < most}

    def _winning_sides(self, game: GameOutcome) -> set[int]:
        """A team wins when any of its members does."""
        return {self._side_of[player] for player in game.winners if player in self._side_of}

    def needs(self, side: int) -> int | None:
        """How many more games a side must win to reach the target, if there is one.

        Each star of a head start counts as a win here, and nowhere else.
        """
        if not self.target:
            return None
        return max(self.target - self.wins[side] - self.head_starts[side], 0)

    def head_start_of(self, player: int) -> int:
        """The stars with which a player's side began."""
        return self.head_starts[self._side_of[player]]

    @property
    def played(self) -> int:
        return len(self.games)

    @property
    def draws(self) -> int:
        return sum(not game.winners for game in self.games)

    @cached_property
    def took_part(self) -> set[int]:
        """The players who were in any of its games."""
        return {player for game in set(self.games) for player in game.results}

    @cached_property
    def leaders(self) -> list[int]:
        """Whoever reached the target first or else has the most wins. Nobody leads on 0."""
        most = max(self.wins.values(), default=0)
        return self.champions or [side for side, wins in self.wins.items() if wins == most > 0]

    @property
    def ranked(self) -> list[int]:
        """The leaders, then the other sides by their wins."""
        leaders = set(self.leaders)
        return sorted(self.wins, key=lambda side: (side not in leaders, -self.wins[side]))

    @property
    def ended(self) -> bool:
        """Whether its target was reached or Finish pressed. One that was only left has not."""
        return self.finished or bool(self.champions)

    @property
    def overtaken(self) -> bool:
        """Whether later games have brought another side to the target too."""
        return sum(self.needs(side) == 0 for side in self.wins) > len(self.champions)

    @property
    def unfinished(self) -> bool:
        """Short of its target, and nobody has pressed Finish."""
        return bool(self.target) and not self.ended

    @property
    def winners(self) -> list[int]:
        """The sides that win if no more is played. A tie has several, and a carried score none."""
        return self.leaders if self.games and not self.unfinished else []

    @property
    def crowned(self) -> list[int]:
        """The players of the winning sides who took part."""
        winners = set(self.winners)
        sides = self._side_of.items()
        return [player for player, side in sides if side in winners and player in self.took_part]

    @property
    def comeback(self) -> int:
        """The most games by which an outright winner had trailed."""
        return self._trailed[self.winners[0]] if len(self.winners) == 1 else 0

    def came_close(self, side: int) -> bool:
        """Whether a side won a game, and was within one of the target or else of the winner."""
        if not (self.winners and self.wins[side]):
            return False
        if self.champions:
            return self.needs(side) in (0, 1)
        return self.wins[side] >= self.wins[self.winners[0]] - 1

    def tallies_backwards(self) -> Iterator[tuple[int, ...]]:
        """Each side's wins after the last game, then after the one before, and so on."""
        wins = dict(self.wins)
        for game in reversed(self.games):
            yield tuple(wins.values())
            for side in self._winning_sides(game):
                wins[side] -= 1
