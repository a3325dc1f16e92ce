"""The notebook's figures and moments, counted the slow way from docs/scoring-reference.md."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

CAPTIONS = {
    "crown": "{nth} crown",
    "win": "{nth} win",
    "comeback": "Came from behind to win",
    "run": "{number} wins in a row",
    "one card": "Won by a single card",
}
SENTENCES = {
    "crown": "{name}’s {nth} crown",
    "win": "{name}’s {nth} win",
    "comeback": "{name} came from behind to win",
    "run": "{name} won {number} in a row",
    "one card": "{name} won by a single card",
}


class Moment(NamedTuple):
    session: object
    player: object
    feat: str
    number: int

    def _say(self, sentences):
        nth = "first" if self.number == 1 else f"{self.number}th"
        return sentences[self.feat].format(name=self.player, nth=nth, number=self.number)

    @property
    def caption(self):
        return self._say(CAPTIONS).capitalize()

    @property
    def sentence(self):
        return self._say(SENTENCES)


def is_milestone(number):
    return number in (1, 10, 50) or number % 100 == 0


def won_by_one_card(game):
    losers = [cards for one, cards in game.cards.items() if one not in game.winners]
    all_counted = set(game.cards) == game.players
    piles = [game.cards.get(one) for one in game.winners]
    return all_counted and bool(losers) and max(losers) + 1 in piles


def games_made_up(session):
    """The most by which its only winner had trailed, if they had caught up by the target."""
    if len(session.leaders) != 1:
        return 0
    [winner], wins, trailed = session.leaders, Counter(), 0
    for game in session.counted:
        wins.update(side for side in session.sides if side & game.winners)
        behind = max(wins.values(), default=0) - wins[winner]
        if wins[winner] + session.head_start(winner) == session.target:
            return 0 if behind else trailed
        trailed = max(trailed, behind)
    return trailed


class Recount:
    """For one `kind` of game or all; in a `year`, a `month` of it, or all time."""

    def __init__(self, book, year=None, month=None, kind=None):
        self.book, self.year, self.month, self.kind = book, year, month, kind
        kept = [one for one in book.sessions if not one.removed and kind in (None, one.kind)]
        self.ever = sorted(kept, key=lambda session: session.began)
        self.sessions = [one for one in self.ever if self._includes(book.day(one.began))]
        self.games = self._games_of(self.sessions)
        self.scores = [one.carried for one in self.sessions if one.carried and not year]

    def _includes(self, day):
        return self.year in (None, day.year) and self.month in (None, day.month)

    @staticmethod
    def _games_of(sessions):
        return [(session, game) for session in sessions for game in session.counted]

    @cached_property
    def players(self):
        """Those who have a record, the most wins first."""
        known = set().union(*(game.players for _, game in self.games), *self.scores)
        return sorted(filter(known.__contains__, self.book.players), key=lambda p: -self.wins(p))

    def played(self, player):
        return [game for _, game in self.games if player in game.players]

    def won(self, player):
        return sum(player in game.winners for _, game in self.games)

    def carried(self, player):
        return sum(score.get(player, 0) for score in self.scores)

    def wins(self, player):
        return self.won(player) + self.carried(player)

    def crowned(self, session):
        return set() if session is self.book.in_play else session.crowned

    def crowns(self, player):
        return sum(player in self.crowned(session) for session in self.sessions)

    def figures(self, player):
        """Under their headings."""
        results = "".join("LW"[player in game.winners] for game in self.played(player))
        runs = [len(run) for run in results.split("L")]
        rate = f"{int(100 * self.won(player) / len(results) + 0.5)}%" if results else "–"
        figures = {"Won": self.wins(player), "Played": len(results), "Rate": rate}
        figures |= {"Run now": runs[-1], "Best run": max(runs)}
        return {heading: str(figure) for heading, figure in figures.items()}

    def head_to_head(self, one, other):
        """The wins of each, and how many games they played against each other."""
        met = [
            game
            for session, game in self.games
            if {one, other} <= game.players and not session.were_partners(game, one, other)
        ]
        scores = [score for score in self.scores if set(score) == {one, other}]
        wins = [
            sum(player in game.winners for game in met) + sum(score[player] for score in scores)
            for player in (one, other)
        ]
        return *wins, len(met)

    @cached_property
    def moments(self):
        """The latest session's first, and its proudest first."""
        greatest = {moment[:3]: moment for moment in sorted(self._earned(), key=lambda m: m.number)}
        return sorted(
            (moment for moment in greatest.values() if moment.session in self.sessions),
            key=lambda one: (-self.sessions.index(one.session), list(CAPTIONS).index(one.feat)),
        )

    def _earned(self):
        """A tenth win is the tenth ever, whatever the period."""
        wins, runs, crowns = Counter(), Counter(), Counter()
        for session in self.ever:
            wins.update(session.carried)
            for player in self.crowned(session):
                crowns[player] += 1
                if is_milestone(crowns[player]):
                    yield Moment(session, player, "crown", crowns[player])
                if (made_up := games_made_up(session)) >= 2:
                    yield Moment(session, player, "comeback", made_up)
        for session, game in self._games_of(self.ever):
            for player in game.players - game.winners:
                runs[player] = 0
            for player in game.winners:
                wins[player] += 1
                runs[player] += 1
                if is_milestone(wins[player]):
                    yield Moment(session, player, "win", wins[player])
                if runs[player] >= 3:
                    yield Moment(session, player, "run", runs[player])
                if won_by_one_card(game):
                    yield Moment(session, player, "one card", 0)
