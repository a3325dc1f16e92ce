"""What was played, as a family would write it down. It shares no code with the product."""

import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

IDLE_AFTER = timedelta(hours=6)
NEVER = datetime.max.replace(tzinfo=UTC)
NAMES = (
    "Ann Bob Cy Dee Eve Fay Gus Hal Ida Jo Kit Léa Mum Ned Oz Pia Quin Raj Sol Theo Uma Vic Wes"
    " Xan Yul Zoë Abe Bea Col Dot Eli Flo Gil Hew Ike Jem Kim Lou Mia Nan Oli Pat"
)


@dataclass(eq=False)
class Player:
    name: str
    retired: bool = False

    def __repr__(self):
        return self.name


@dataclass(eq=False)
class Game:
    """`id` is the number in its address and `key` its name in an Undo, once a page has shown them.

    Games with one time go by `serial`. `batch` names the page in History on which one was added.
    `teams` has the team of anybody whose seat has since been merged into another.
    """

    at: datetime
    players: set
    winners: set
    phone: str = ""
    removed_at: datetime | None = None
    duplicate: bool = False
    file: str = ""
    id: int | None = None
    batch: str = ""
    serial: int = field(default_factory=count().__next__)
    key: str = ""
    cards: dict = field(default_factory=dict)
    pool: int = 0
    pack: int = 52
    teams: dict = field(default_factory=dict)

    def remove(self, at):
        self.removed_at, self.duplicate = at, False


@dataclass(eq=False)
class Session:
    """`seats` gives each player's team, or None. A carried-over score has `carried` wins."""

    began: datetime
    seats: dict
    kind: str = "Snap"
    target: int | None = None
    # The stars of each player's side, and the house rule for two who shout at once.
    stars: dict = field(default_factory=dict)
    level_shouts: str = "play_on"
    out: set = field(default_factory=set)
    games: list = field(default_factory=list)
    finished: datetime | None = None
    resumed: datetime | None = None
    removed: bool = False
    file: str = ""
    carried: dict | None = None
    id: int | None = None
    # It was put on its day from History, by the page with this `batch` or by a move.
    added: bool = False
    batch: str = ""

    def begin_at(self, began, latest=NEVER):
        """Move it, with everything in it, but nothing past the time `latest`."""
        shift = began.astimezone(UTC) - self.began
        self.began, self.finished, self.resumed = (
            at and min(at + shift, latest) for at in (self.began, self.finished, self.resumed)
        )
        for game in self.games:
            game.at = min(game.at + shift, latest)

    def add(self, game):
        """In its place by time."""
        self.games.insert(sum(other.at <= game.at for other in self.games), game)

    @property
    def counted(self):
        return [game for game in self.games if not game.removed_at]

    @property
    def draws(self):
        return sum(not game.winners for game in self.counted)

    @property
    def took_part(self):
        return {player for game in self.counted for player in game.players}

    @property
    def sides(self):
        sides = {}
        for player, team in self.seats.items():
            sides.setdefault(team or player, []).append(player)
        return [frozenset(side) for side in sides.values()]

    @property
    def playing(self):
        """Side by side, in the order of their cards."""
        present = [player for player in self.seats if player not in self.out]
        return [player for side in self.sides for player in present if player in side]

    def credited(self, side):
        """The members by whom a result names a side."""
        return side & self.took_part or side - self.out or side

    def team_in(self, game, player):
        return game.teams.get(player, self.seats[player])

    def were_partners(self, game, one, other):
        team = self.team_in(game, one)
        return bool(team) and team == self.team_in(game, other)

    def wins(self, side):
        if self.carried:
            return sum(self.carried[player] for player in side)
        return sum(bool(game.winners & side) for game in self.counted)

    def head_start(self, side):
        return max(self.stars.get(player, 0) for player in side)

    def needs(self, side):
        return self.target and self.target - self.head_start(side) - self.wins(side)

    @property
    def champions(self):
        """The sides that reached the target first."""
        sides = self.sides
        wins = Counter({side: self.head_start(side) for side in sides})
        for game in self.counted:
            wins.update(side for side in sides if side & game.winners)
            if first := [side for side in sides if wins[side] == self.target]:
                return first
        return []

    @property
    def overtaken(self):
        """Whether another side has reached the target since."""
        there = [side for side in self.sides if self.target and self.needs(side) <= 0]
        return there != self.champions

    @property
    def leaders(self):
        most = max([1, *map(self.wins, self.sides)])
        return self.champions or [side for side in self.sides if self.wins(side) == most]

    @property
    def ranked(self):
        leaders = self.leaders
        return sorted(self.sides, key=lambda side: (side not in leaders, -self.wins(side)))

    @property
    def leading_players(self):
        return set().union(*self.leaders) & self.took_part

    @property
    def ended(self):
        return bool(self.finished or self.champions)

    @property
    def crowned(self):
        """Once it is over."""
        return set() if self.target and not self.ended else self.leading_players

    def is_idle(self, now):
        last = self.games[-1].at if self.games else self.began
        return now - max(last, self.resumed or last) > IDLE_AFTER


class Notebook:
    def __init__(self, clock):
        self.clock = clock
        self.zone = ZoneInfo("UTC")
        self.players, self.sessions = [], []
        self.unused_names = NAMES.split()

    # Players

    def newcomer(self):
        self.players.append(Player(self.unused_names.pop(0)))
        return self.players[-1]

    @property
    def has_room(self):
        return len(self.players) < 8 and bool(self.unused_names)

    def named_in(self, text):
        found = set(re.findall(r"\w+", text))
        return {player for player in self.players if player.name in found}

    # Sessions

    @property
    def in_order(self):
        """Those that may be on the play page. One begun at the table comes after any import."""
        kept = [one for one in self.sessions if not one.removed and one.carried is None]
        kept = [one for one in kept if not one.added]
        return sorted(kept, key=lambda session: (not session.file, session.began))

    @property
    def latest(self):
        return next(reversed(self.in_order), None)

    @property
    def is_idle(self):
        return self.latest is None or self.latest.is_idle(self.clock.now)

    @property
    def in_play(self):
        return None if self.is_idle or self.latest.ended else self.latest

    @property
    def on_the_board(self):
        """The latest session or, once that is idle, the one that the next tap will begin."""
        last = self.latest
        if last is None or not self.is_idle:
            return last
        seats = {player: last.seats[player] for player in last.playing}
        return Session(self.clock.now, seats, last.kind, last.target, last.stars, last.level_shouts)

    @property
    def is_between_sessions(self):
        return self.is_idle or not (self.latest.counted or self.latest.ended)

    @property
    def left_off(self):
        """What Carry on and Go back return to, while the board has no game."""
        played = [one for one in self.in_order if one.counted]
        return played[-1] if played and self.is_between_sessions else None

    @property
    def last_time(self):
        """What the pages recall: that, or a session added from History if it is dated later."""
        added = [one for one in self.listed() if one.added and one.counted][:1]
        either = filter(None, [self.left_off, *added] if self.is_between_sessions else [])
        return max(either, key=lambda session: session.counted[-1].at, default=None)

    def begin(self, players, teams, kind, target, at=None, stars=(), level_shouts="play_on"):
        """`teams` may name others too. Whoever has no partner among the players plays alone."""
        sizes = Counter(teams.get(player) for player in players)
        seats = {one: teams.get(one) if sizes[teams.get(one)] > 1 else None for one in players}
        for player in players:
            player.retired = False
        stars = {player: stars[player] for player in players if player in stars}
        self.sessions.append(
            Session(at or self.clock.now, seats, kind, target, stars, level_shouts)
        )
        return self.sessions[-1]

    def begin_again(self, at=None, last=None):
        last = last or self.latest
        stars = {player: last.head_start(side) for side in last.sides for player in side}
        plan = last.kind, last.target, at, stars, last.level_shouts
        return self.begin(last.playing, last.seats, *plan)

    def finish(self):
        self.latest.finished = self.clock.now

    def carry_on(self, session):
        self.return_to(session)
        session.finished, session.resumed = None, self.clock.now

    def return_to(self, session):
        for later in self.in_order[self.in_order.index(session) + 1 :]:
            later.removed = later.removed or not later.file

    def listed(self, *, removed=False):
        """As History lists them."""
        shown = [
            one
            for one in self.sessions
            if one.removed == removed and (removed or one.games or one.carried)
        ]
        return sorted(shown, key=lambda session: session.began)[::-1]

    @property
    def games(self):
        return [game for session in self.sessions for game in session.games]

    @property
    def counted(self):
        return [game for one in self.sessions if not one.removed for game in one.counted]

    def day(self, moment):
        return moment.astimezone(self.zone).date()

    @property
    def months(self):
        """The year and month of each session that has a game."""
        days = (self.day(one.began) for one in self.sessions if one.counted and not one.removed)
        return {(day.year, day.month) for day in days}
