"""Things to be proud of. They are derived, so they follow every undo and correction."""

from collections import Counter
from collections.abc import Iterator
from enum import Enum, unique
from typing import NamedTuple

from snap.score.past import Past, PlayedSession
from snap.score.records import Records

SHORTEST_RUN = 3
SMALLEST_COMEBACK = 2


@unique
class Feat(Enum):
    """The kinds of moment, proudest first, each with its picture."""

    CROWN = "👑"
    WIN = "🏅"
    COMEBACK = "🚀"
    RUN = "🔥"
    ONE_CARD = "🃏"


class Moment(NamedTuple):
    """`number` is which crown or win it was, how far behind, or how long a run."""

    player: int
    feat: Feat
    number: int
    session: PlayedSession


def is_milestone(number: int) -> bool:
    return number in (1, 10, 50) or number % 100 == 0


def earned(past: Past) -> list[Moment]:
    """The latest session's moments first, and its proudest first.

    A session gives a player at most one moment of each kind, the one with the highest number.
    """
    best: dict[tuple[PlayedSession, int, Feat], Moment] = {}
    for moment in (*_in_games(past), *_in_sessions(past)):
        key = moment.session, moment.player, moment.feat
        if key not in best or moment.number > best[key].number:
            best[key] = moment
    latest = {session: -place for place, session in enumerate(past.sessions)}
    proudest = list(Feat).index
    return sorted(best.values(), key=lambda one: (latest[one.session], proudest(one.feat)))


def proudest(past: Past, player: int) -> list[Moment]:
    """A player's first crown, first win and greatest moment of each kind, the latest first."""
    theirs = [moment for moment in earned(past) if moment.player == player]
    kept: dict[tuple[Feat, bool], Moment] = {}
    for moment in sorted(theirs, key=lambda one: -one.number):
        kept.setdefault((moment.feat, moment.number == 1), moment)
    return [moment for moment in theirs if moment in kept.values()]


def _in_games(past: Past) -> Iterator[Moment]:
    # Somebody with 212 wins on the fridge door has had their first.
    records = Records(carried=past.carried)
    for session, game in past.games:
        records.add(game)
        for player in game.winners:
            record = records[player]
            if is_milestone(record.wins):
                yield Moment(player, Feat.WIN, record.wins, session)
            if record.run >= SHORTEST_RUN:
                yield Moment(player, Feat.RUN, record.run, session)
            if game.by_one_card:
                yield Moment(player, Feat.ONE_CARD, 1, session)


def _in_sessions(past: Past) -> Iterator[Moment]:
    so_far = Counter[int]()
    for player, session in past.crowns:
        so_far[player] += 1
        if is_milestone(so_far[player]):
            yield Moment(player, Feat.CROWN, so_far[player], session)
        if session.score.comeback >= SMALLEST_COMEBACK:
            yield Moment(player, Feat.COMEBACK, session.score.comeback, session)
