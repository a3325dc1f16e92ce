"""Head to head: each player's wins in the games that two played against each other."""

from collections.abc import Collection
from itertools import product
from typing import NamedTuple

from snap.models import Player
from snap.records.standings import Standings
from snap.score.records import HeadToHead, head_to_head


class Rivalry(NamedTuple):
    player: Player
    rival: Player
    score: HeadToHead


def among(standings: Standings, players: Collection[Player]) -> list[Rivalry]:
    """Each pair that has met, once, with whoever is ahead named first."""
    order = [player.pk for player in players].index
    return [
        pair
        for pair in between(standings, players, players)
        if (pair.score.wins, order(pair.rival.pk)) > (pair.score.rival_wins, order(pair.player.pk))
    ]


def between(
    standings: Standings, players: Collection[Player], rivals: Collection[Player]
) -> list[Rivalry]:
    """Each of the players against each of the rivals that they have met, the busiest first."""
    ours, theirs = {player.pk for player in players}, {rival.pk for rival in rivals}
    scores = head_to_head(standings.outcomes, standings.carried, players=ours, rivals=theirs)
    met = [
        Rivalry(one, other, score)
        for one, other in product(players, rivals)
        if (score := scores.get((one.pk, other.pk)))
    ]
    return sorted(met, key=lambda it: -max(it.score.games, it.score.wins + it.score.rival_wins))
