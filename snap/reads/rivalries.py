"""Head to head: each player's wins in the games that two played against each other."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import product

from snap.models import Player
from snap.reads.records import Standings


@dataclass
class Rivalry:
    """The wins include the carried ones, from scores that were between just these two."""

    player: Player
    rival: Player
    wins: int = 0
    rival_wins: int = 0
    games: int = 0
    carried: int = 0
    rival_carried: int = 0


def among(standings: Standings, players: Collection[Player]) -> list[Rivalry]:
    """Each pair that has met, once, with whoever is ahead named first."""
    order = [player.pk for player in players].index
    return [
        pair
        for pair in between(standings, players, players)
        if (pair.wins, order(pair.rival.pk)) > (pair.rival_wins, order(pair.player.pk))
    ]


def between(
    standings: Standings, players: Collection[Player], rivals: Collection[Player]
) -> list[Rivalry]:
    """Each of the players against each of the rivals that they have met, the busiest first."""
    pairs = {(one.pk, other.pk): Rivalry(one, other) for one, other in product(players, rivals)}
    ours, theirs = {player.pk for player in players}, {rival.pk for rival in rivals}

    def meeting(present: Collection[int]) -> Iterator[tuple[int, int, Rivalry]]:
        for one, other in product(ours.intersection(present), theirs.intersection(present)):
            if one != other:
                yield one, other, pairs[one, other]

    for outcome, times in standings.outcomes.items():
        for one, other, pair in meeting(outcome.results):
            if not outcome.partners(one, other):
                pair.games += times
                pair.wins += outcome.results[one].won * times
                pair.rival_wins += outcome.results[other].won * times
    for score in standings.carried:
        for one, other, pair in meeting(score if len(score) == 2 else ()):
            pair.wins += score[one]
            pair.carried += score[one]
            pair.rival_wins += score[other]
            pair.rival_carried += score[other]

    met = [pair for pair in pairs.values() if pair.games or pair.wins or pair.rival_wins]
    return sorted(met, key=lambda pair: -max(pair.games, pair.wins + pair.rival_wins))
