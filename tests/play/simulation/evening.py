"""The games that really happen, and what the people at the table do about them."""

import heapq
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count
from math import inf
from random import Random

from snap import sql
from snap.play.sessions import sessions
from snap.play.sessions.sessions import Plan, enrol
from snap.tables.settings.writes import open_table
from snap.text.names import listed
from tests.play.simulation.phone import DEAF, LIVE, LONGEST_TRANSIT, OFFLINE, Phone

# The limits of the promise, in seconds. A request's time on the way counts towards them.
GAMES_APART = 120
TAP_WITHIN = 10 - LONGEST_TRANSIT
COUNT_WITHIN = 60 - LONGEST_TRANSIT - 0.01

# A break is long enough for a session to go idle. A brisk evening's games are this far apart.
BREAK = 7 * 3600
BRISK = (25, 45)

START = datetime(2026, 3, 14, 23, 45, tzinfo=UTC)  # Most evenings pass midnight.


@dataclass(frozen=True)
class RealGame:
    number: int
    match: int
    winners: frozenset
    after_break: bool


class Evening:
    """An `unruly` one breaks every limit.

    In an `orderly` one every phone records every game and every ending, with no stray or double
    tap. Only then can each be in the right session: a standing stray would stop a Finish.

    A `brisk` one is orderly, and is one match of winners tapped less than a minute apart. Several
    games are then within reach of a tap, and only the nearest is the right one.
    """

    def __init__(self, seed, *, unruly=False):
        self.random, self.unruly = Random(seed), unruly
        manner = 1 if unruly else self.random.random()
        self.brisk, self.orderly = manner < 0.06, manner < 0.26
        self.break_at = inf
        self.time, self.clock_error = 0.0, 0
        self.events, self.serial, self.story = [], count(), []
        self.games = []
        self.record_of = {}  # Each tap's real game by its key, or None for a stray.
        self.made_by, self.undone = {}, set()
        self.counted = set()  # The real games whose cards were counted, with the right winners.
        self.counting, self.mistakes = set(), 0

    def now(self):
        """The server's clock."""
        return START + timedelta(seconds=self.time + self.clock_error)

    def play(self):
        self._sit_down()
        self._plan_games()
        for phone in self.phones:
            self._plan_network(phone)
        if self.break_at < self.length:
            self._plan(self.length + 900, self._others_sit_down)
        self._run()
        self.time += self.random.choice([0, 300, 2 * 86400])
        for phone in self.random.sample(self.phones, len(self.phones)):
            phone.set_network(LIVE)
            self._run()
        while any([self._answer(phone) for phone in self.phones]):  # noqa: C419 - all have a turn
            assert len(self.story) < 2000, "The questions never end."

    def after(self, seconds, action, *arguments):
        heapq.heappush(self.events, (self.time + seconds, next(self.serial), action, arguments))

    def note(self, phone, *what):
        self.story.append(f"{self.time:8.2f} phone {self.phones.index(phone)} {what}")

    def check_questions(self):
        """Within the limits, only a second record of a game is asked about, or a standing stray."""
        if not self.unruly:
            # This follows every request, so it is spared the cost of the ORM.
            held = sql.run(
                "SELECT g.key, twin.key FROM snap_game g"
                " LEFT JOIN snap_game twin ON twin.id = g.twin_id WHERE g.asking > ''"
            )
            for keys in held:
                mine, theirs = (self.record_of[key] for key in keys)
                assert mine == theirs or None in (mine, theirs), f"Asked about {keys}"

    # Planning

    def _plan(self, at, action, *arguments):
        """Do something `at` so many seconds of play, which leave out the break."""
        self.after(at + BREAK * (at >= self.break_at), action, *arguments)

    def _sit_down(self):
        random = self.random
        self.table = open_table(zone="UTC")
        names = ["Alice", "Ben", "Cara", "Dev"][: random.choice([2, 2, 3, 4])]
        self.names = {enrol(self.table, name=name).pk: name for name in names}
        self.players = ids = list(self.names)
        teams = (tuple(ids[::2]), tuple(ids[1::2])) if len(ids) == 4 else ()
        self.sides = [frozenset(side) for side in teams or [[player] for player in ids]]
        self.target = None if self.orderly else random.choice([None, 2, 3])
        plan = Plan(target=self.target, teams=teams)
        sessions.start_session(self.table, players=ids, plan=plan)
        phones = random.choice([2, 3] if self.brisk else [1, 2, 2, 2, 3, 3])
        self.phones = [Phone(self) for _ in range(phones)]

    def _plan_games(self):
        random, at, match = self.random, 60, 0
        for number in range(random.randint(2, 7)):
            winners = frozenset() if random.random() < 0.1 else random.choice(self.sides)
            game = RealGame(number, match, winners, at >= self.break_at)
            self.games.append(game)
            gap = GAMES_APART + random.choice([0, 0, random.uniform(0, 300)])
            gap = random.uniform(3, 150) if self.unruly else gap
            gap = random.uniform(*BRISK) if self.brisk else gap
            self._plan(at, self._game_ends, game, gap)
            wins = [
                other for other in self.games if (other.match, other.winners) == (match, winners)
            ]
            if self.brisk:
                at += gap
                continue
            if self.break_at == inf and random.random() < 0.07:
                match, self.break_at = match + 1, at + gap - 1
            elif (winners and len(wins) == self.target) or random.random() < 0.2:
                match += 1
                for phone in self.phones:
                    if self.orderly or random.random() < 0.7:
                        self._plan(at + gap - random.uniform(5, 35), self._end_match, phone, game)
            else:
                for mischief in (self._stray, self._toddler_finishes):
                    if random.random() < 0.3:
                        when = at + random.uniform(11, max(gap - 10, 11))
                        self._plan(when, mischief, random.choice(self.phones))
            at += gap
        self.length = at
        # After the break they may play somewhere with no network at all.
        self.away_from = random.choice([self.break_at, inf])

    def _plan_network(self, phone):
        random, at = self.random, 0
        if self.brisk and phone is self.phones[0]:  # Its taps arrive among all the others'.
            self._plan(0, phone.set_network, OFFLINE)
            return
        while at < min(self.length, self.away_from):
            self._plan(at, phone.set_network, random.choice([LIVE, LIVE, DEAF, OFFLINE, OFFLINE]))
            at += random.expovariate(1 / random.choice([10, 100, 1000]))
        if self.away_from < self.length:
            self._plan(self.away_from, phone.set_network, OFFLINE)
        for _ in range(len(self.games) * 2):
            self._plan(random.uniform(0, self.length), self._answer, phone)
        if self.unruly:
            for clock in (phone, self):
                error = random.choice([-1, 1]) * random.choice([30, 3600, 86400, 400 * 86400])
                self._plan(random.uniform(0, self.length), setattr, clock, "clock_error", error)

    def _others_sit_down(self):
        """Somebody starts a session in other teams, perhaps before the evening's taps arrive."""
        players = [*self.players, enrol(self.table, name="Gran").pk]
        sessions.start_session(self.table, players=players, plan=Plan(teams=(tuple(players[:2]),)))

    def _run(self):
        while self.events:
            self.time, _, action, arguments = heapq.heappop(self.events)
            action(*arguments)

    def _within(self, limit):
        """The ends of a range are where a rule fails."""
        limit *= 10 if self.unruly else 1
        return self.random.choice([0, limit, self.random.uniform(0, limit)])

    # Recording

    def _game_ends(self, game, gap):
        random = self.random
        free = [phone for phone in self.phones if phone not in self.counting]
        keeper, *others = random.sample(free or self.phones, len(free) or 1)
        for phone in [
            keeper,
            *(other for other in others if self.orderly or random.random() < 0.6),
        ]:
            winners = game.winners
            if phone is not keeper and random.random() < 0.15:
                winners = random.choice(self.sides)
            if winners and not self.brisk and random.random() < 0.3:
                opens = self._within(COUNT_WITHIN)
                # A count may stay open past the next game, if somebody else can record that.
                longest = 80 - opens if self.orderly or phone is keeper else gap + 100
                self.after(
                    opens, self._open_count, phone, game, winners, random.uniform(2, longest)
                )
            else:
                self._plan_tap(phone, game, winners, self._within(TAP_WITHIN))

    def _plan_tap(self, phone, game, winners, at):
        mishap = self.random.random()
        if mishap < 0.15 and at > 2:  # The wrong card, then Undo, then the right one.
            self.after(at - 2, self._stray, phone, 1)
        if mishap > 0.8 and at < TAP_WITHIN - 0.4:
            self.after(at + 0.4, self._tap_again, phone, game, winners)
        self.after(at, self._tap, phone, game, winners)

    def _tap(self, phone, game, winners):
        self._wake_cards(phone, game)
        key = phone.tap(self.random.choice(sorted(winners)) if winners else "draw", winners)
        self.record_of[key], self.made_by[key] = game, phone
        return key

    def _open_count(self, phone, game, winners, seconds):
        self._wake_cards(phone, game)
        self.counting.add(phone)
        self.after(seconds, self._record_count, phone, game, winners, phone.open_count())

    def _record_count(self, phone, game, winners, opened):
        self.counting.discard(phone)
        key = phone.record_count(opened, winners)
        if winners == game.winners:
            self.counted.add(game)
        self.record_of[key], self.made_by[key] = game, phone

    def _wake_cards(self, phone, game):
        """An ending hides the cards, so one of its buttons has to be pressed first."""
        if game and phone.screen.finished and self._shows_match(phone, game.match):
            phone.carry_on()
        if phone.screen.ended:
            phone.rematch()

    def _shows_match(self, phone, match):
        shown = (self.record_of[key] for key, _ in phone.screen.games)
        return any(game and game.match == match for game in shown)

    # Mistakes, which the family takes back before it turns to any question

    def _stray(self, phone, noticed_within=9):
        if not (self.orderly or phone.screen.ended or phone in self.counting):
            key = self._tap(phone, None, self.random.choice(self.sides))
            self.mistakes += 1
            self.after(self.random.uniform(0.5, noticed_within), self._take_back, phone, key)

    def _tap_again(self, phone, game, winners):
        if not (self.orderly or phone.screen.ended):
            key = self._tap(phone, game, winners)
            self.mistakes += 1
            self.after(self.random.uniform(1, 40), self._take_back, phone, key)

    def _take_back(self, phone, key):
        """With Undo if that names either half of a double tap, or else by the row itself."""
        named, game = phone.undo_names, self.record_of[key]
        if game and self.record_of.get(named) == game and self.made_by[named] is phone:
            key = named
        if self.random.random() < 0.3:  # The worst moment to lose the network.
            phone.set_network(OFFLINE)
            self.after(self.random.uniform(5, 200), phone.set_network, LIVE)
        phone.undo(key)
        self.undone.add(key)
        self.mistakes -= 1
        self.after(self.random.uniform(1, 20), self._answer, self.random.choice(self.phones))

    def _toddler_finishes(self, phone):
        if phone.screen.games and not phone.screen.ended and phone not in self.counting:
            phone.finish()
            if self.random.random() < 0.4:
                phone.rematch()
                phone.go_back()
            self.after(self.random.uniform(0.1, 8), self._carry_on, phone)

    def _carry_on(self, phone):
        if phone.screen.finished:
            phone.carry_on()

    def _end_match(self, phone, last_game):
        if phone not in self.counting and self._shows_match(phone, last_game.match):
            if not phone.screen.ended:
                phone.finish()
            phone.rematch()

    # Questions

    def _answer(self, phone):
        if self.mistakes or phone.outbox or phone.network == OFFLINE or not phone.board.question:
            return False
        reply = "another" if self.unruly else self._truthful_reply(phone)
        self.note(phone, "answers", reply, phone.board.question.text, phone.board.question.keys)
        phone.answer(reply)
        self.check_questions()
        return True

    def _truthful_reply(self, phone):
        asked = phone.board.question
        game = self.record_of[phone.board.asked_about]
        labels = dict(asked.replies)
        if "mine" in labels:
            winners = (
                listed(self.names[player] for player in sorted(game.winners)) if game else None
            )
            true = [reply for reply, label in labels.items() if label == (winners or "Nobody")]
            return self.random.choice(true or list(labels))
        if game is None:  # A stray that names the same winner passes for the real game.
            return "same" if asked.mine == asked.theirs or len(asked.keys) > 1 else "another"
        recorded = [self.record_of[key] for key, by in self.made_by.items() if by is phone]
        return "same" if game in recorded else "another"
