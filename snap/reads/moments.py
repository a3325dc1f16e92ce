"""Things to be proud of. They are derived, so they follow every undo and correction."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import Enum, unique
from typing import NamedTuple

from django.utils.translation import gettext as _

from snap.reads.all_games import AllGames, PlayedSession
from snap.reads.crowns import Crown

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

    @property
    def caption(self) -> str:
        """For beside the player's name."""
        return self._words()[0] % {"number": self.number}

    def sentence(self, name: str) -> str:
        return self._words()[1] % {"number": self.number, "name": name}

    def _words(self) -> tuple[str, str]:
        match self.feat:
            case Feat.CROWN if self.number == 1:
                # Translators: a crown is earned by winning a session.
                return _("First crown"), _("%(name)s’s first crown")
            case Feat.CROWN:
                # Translators: the number is 10, 50 or a whole hundred.
                return _("%(number)sth crown"), _("%(name)s’s %(number)sth crown")
            case Feat.WIN if self.number == 1:
                return _("First win"), _("%(name)s’s first win")
            case Feat.WIN:
                # Translators: the number is 10, 50 or a whole hundred.
                return _("%(number)sth win"), _("%(name)s’s %(number)sth win")
            case Feat.COMEBACK:
                return _("Came from behind to win"), _("%(name)s came from behind to win")
            case Feat.RUN:
                # Translators: games won one after another, at least two.
                return _("%(number)s wins in a row"), _("%(name)s won %(number)s in a row")
            case Feat.ONE_CARD:
                return _("Won by a single card"), _("%(name)s won by a single card")


def is_milestone(number: int) -> bool:
    return number in (1, 10, 50) or number % 100 == 0


def earned(played: AllGames, crowns: list[Crown]) -> list[Moment]:
    """The latest session's first, and its proudest first. It gives a player one of each kind."""
    best: dict[tuple[PlayedSession, int, Feat], Moment] = {}
    for moment in (*_in_games(played), *_in_sessions(crowns)):
        key = moment.session, moment.player, moment.feat
        if key not in best or moment.number > best[key].number:
            best[key] = moment
    latest = {session: -place for place, session in enumerate(played.sessions)}
    proudest = list(Feat).index
    return sorted(best.values(), key=lambda one: (latest[one.session], proudest(one.feat)))


def _in_games(played: AllGames) -> Iterator[Moment]:
    # Somebody with 212 wins on the fridge door has had their first.
    wins: defaultdict[int, int] = defaultdict(int, played.carried_wins)
    runs: defaultdict[int, int] = defaultdict(int)
    for session, outcome in played.games:
        for player in outcome.others:
            runs[player] = 0
        for player in outcome.winners:
            wins[player] += 1
            runs[player] += 1
            if is_milestone(wins[player]):
                yield Moment(player, Feat.WIN, wins[player], session)
            if runs[player] >= SHORTEST_RUN:
                yield Moment(player, Feat.RUN, runs[player], session)
            if outcome.by_one_card:
                yield Moment(player, Feat.ONE_CARD, 1, session)


def _in_sessions(crowns: list[Crown]) -> Iterator[Moment]:
    so_far = Counter[int]()
    for player, session, behind in crowns:
        so_far[player] += 1
        if is_milestone(so_far[player]):
            yield Moment(player, Feat.CROWN, so_far[player], session)
        if behind >= SMALLEST_COMEBACK:
            yield Moment(player, Feat.COMEBACK, behind, session)
