"""What each player has done over a run of games: wins, runs, places and head to head."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby, product

from snap.score.game import GameOutcome

# A score carried over from paper: each player's wins.
CarriedScore = Mapping[int, int]


@dataclass(slots=True)
class Record:
    """One player's figures. A `run` is wins in a row, in the games that they played."""

    played: int = 0
    won: int = 0
    drawn: int = 0
    carried: int = 0
    run: int = 0
    best_run: int = 0

    @property
    def wins(self) -> int:
        """The games won, with the wins carried over from paper."""
        return self.won + self.carried

    @property
    def rate(self) -> int | None:
        """The percentage of recorded games won, with halves rounded up."""
        return (200 * self.won + self.played) // (2 * self.played) if self.played else None


class Records(defaultdict[int, Record]):
    """Each player's record, by id, from carried scores and from games in the order played."""

    def __init__(
        self, games: Iterable[GameOutcome] = (), carried: Iterable[CarriedScore] = ()
    ) -> None:
        super().__init__(Record)
        for score in carried:
            for player, wins in score.items():
                self[player].carried += wins
        for game in games:
            self.add(game)

    def add(self, game: GameOutcome) -> None:
        """Count the next game. A draw ends a run, and a game sat out does not."""
        for player in game.winners:
            record = self[player]
            record.played += 1
            record.won += 1
            record.run += 1
            record.best_run = max(record.best_run, record.run)
        for player in game.others:
            record = self[player]
            record.played += 1
            record.drawn += not game.winners
            record.run = 0

    def ranked(self) -> list[int]:
        """Every player, the most wins first."""
        return sorted(self, key=lambda player: (-self[player].wins, player))

    def places(self) -> list[list[int]]:
        """Who is first, who is second, and so on. Equal wins share a place, and 0 earns none."""
        by_wins = groupby(self.ranked(), key=lambda player: self[player].wins)
        return [list(players) for wins, players in by_wins if wins]


@dataclass
class HeadToHead:
    """A player against a rival. The wins include those carried over between just these two."""

    games: int = 0
    wins: int = 0
    rival_wins: int = 0
    carried: int = 0
    rival_carried: int = 0


def head_to_head(
    games: Iterable[GameOutcome],
    carried: Iterable[CarriedScore],
    *,
    players: set[int],
    rivals: set[int],
) -> dict[tuple[int, int], HeadToHead]:
    """Each of the players against each of the rivals, where they have met as opponents."""
    pairs: defaultdict[tuple[int, int], HeadToHead] = defaultdict(HeadToHead)

    def meeting(present: Collection[int]) -> Iterator[tuple[int, int]]:
        everyone = product(players.intersection(present), rivals.intersection(present))
        return ((one, other) for one, other in everyone if one != other)

    for game, times in Counter(games).items():
        for one, other in meeting(game.results):
            if not game.partners(one, other):
                pair = pairs[one, other]
                pair.games += times
                pair.wins += game.results[one].won * times
                pair.rival_wins += game.results[other].won * times
    for score in carried:
        for one, other in meeting(score if len(score) == 2 and any(score.values()) else ()):
            pair = pairs[one, other]
            pair.wins += score[one]
            pair.carried += score[one]
            pair.rival_wins += score[other]
            pair.rival_carried += score[other]
    return dict(pairs)
