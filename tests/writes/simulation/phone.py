"""A phone as the script behaves: a screen, an outbox, a clock and a network of its own."""

from dataclasses import dataclass, field, replace
from datetime import timedelta

from django.utils import timezone

from snap.forms import taps
from snap.models import Game, new_key
from snap.reads import score_sheet
from snap.reads.question import Question, question
from snap.writes import endings, scoring, two_phones
from snap.writes.endings import Press

# A deaf phone can send, but has lost its stream, so it hears only replies.
LIVE, DEAF, OFFLINE = "live", "deaf", "offline"
LONGEST_TRANSIT = 1


@dataclass
class Screen:
    """The last board that came, with what has been pressed since laid over it."""

    session: int
    seen: int
    target: int | None
    ahead: int = 0
    games: list = field(default_factory=list)  # Each is a key and its winners.
    finished: bool = False
    question: Question | None = None
    asked_about: str = ""  # The key of the row that the question's words point to.
    held_key: str = ""
    before: "Screen | None" = None

    @property
    def ended(self):
        winners = [player for _, winners in self.games for player in winners]
        return self.finished or any(winners.count(player) == self.target for player in winners)

    @property
    def last(self):
        return self.games[-1][0] if self.games else ""

    @property
    def place(self):
        return {"session": self.session, "ahead": self.ahead}


class Phone:
    def __init__(self, evening):
        self.evening, self.table, self.random = evening, evening.table, evening.random
        self.device = new_key()
        self.clock_error = self.random.choice([0, 0, 7, -90, 3600, -400 * 86400])
        self.network = LIVE
        self.outbox = []
        self.sending = False
        self._screen = self._board()

    # What a person sees and presses

    @property
    def screen(self):
        if self.network == LIVE:
            self._refresh()
        return self._screen

    def tap(self, winner, winners):
        screen = self.screen
        players = ",".join(map(str, self.evening.players))
        fields = {"players": players, "winner": winner, "seen": screen.seen, "device": self.device}
        return self._show(self._add("tap", **screen.place, **fields), winners)

    def open_count(self):
        return {**self.screen.place, "seen": self.screen.seen, "opened": self._clock()}

    def record_count(self, opened, winners):
        here = self.screen.place.items() <= opened.items()
        key = self._add("count", **opened, winners=winners, recorded=self._clock())
        return self._show(key, winners) if here else key

    def undo(self, key):
        screen = self.screen
        self._add("undo", games=key, seen=screen.seen)
        screen.games = [game for game in screen.games if game[0] != key]
        screen.held_key = ""

    def finish(self):
        screen = self.screen
        self._add("finish", **screen.place, last=screen.last)
        screen.finished = True

    def carry_on(self):
        screen = self.screen
        self._add("carry-on", **screen.place)
        screen.finished = False

    def rematch(self):
        screen = self.screen
        self._add("rematch", **screen.place)
        self._screen = Screen(screen.session, screen.seen, screen.target, screen.ahead + 1)
        self._screen.before = screen

    def go_back(self):
        screen = self.screen
        self._add("go-back", **screen.place)
        self._screen = replace(screen.before, seen=screen.seen, question=None, held_key="")

    def answer(self, reply):
        """Unlike the rest, this needs the network."""
        screen = self.screen
        two_phones.answer(self.table, keys=screen.question.keys, reply=reply, seen=screen.seen)
        self._refresh()

    # The outbox

    def set_network(self, network):
        if LIVE in (self.network, network):
            self._refresh()
        self.network = network
        self._send()

    def _clock(self):
        return self.evening.time + self.clock_error

    def _add(self, action, **fields):
        key = f"{action}-{next(self.evening.serial)}"
        self.outbox.append((action, fields | {"key": key}, self._clock()))
        self.evening.note(self, action, fields | {"key": key})
        self._send()
        return key

    def _show(self, key, winners):
        self._screen.games.append((key, winners))
        self._screen.held_key = ""
        return key

    def _send(self):
        if self.outbox and self.network != OFFLINE and not self.sending:
            self.sending = True
            action, fields, pressed = self.outbox[0]
            sent = fields | {"age": round((self._clock() - pressed) * 1000)}
            self.evening.after(self.random.uniform(0, LONGEST_TRANSIT), self._arrive, action, sent)
            if self.evening.unruly and self.random.random() < 0.1:  # A copy is stuck on the way.
                self.evening.after(self.random.uniform(0, 600), deliver, self, action, sent)

    def _arrive(self, action, sent):
        fate = self.random.random()
        if fate > 0.05:
            deliver(self, action, sent)
        if fate > 0.1 and self.network != OFFLINE:  # The reply came too.
            self.outbox.pop(0)
            self._refresh()
        self.sending = False
        self._send()

    def _refresh(self):
        if not self.outbox and (self._screen.seen != self.table.revision):
            self._screen = self._board()

    def _board(self):
        sheet = score_sheet.current(self.table)
        screen = _screen_of(sheet, self.table.revision)
        if not sheet.games and (
            before := score_sheet.current(self.table, other_than=screen.session)
        ):
            screen.before = _screen_of(before, self.table.revision)
        if asked := question(self.table, self.device):
            screen.question, screen.held_key = asked, asked.undo_key(sheet.games)
            screen.asked_about = _row_named(asked, sheet)
        return screen


def _screen_of(sheet, revision):
    games = [(game.key, frozenset(game.winners)) for game in sheet.games]
    session = sheet.session
    return Screen(session.pk, revision, session.target, 0, games, bool(session.finished_at))


def _row_named(asked, sheet):
    """Find a game from the question's words alone: on the play page, or by its time in History."""
    if asked.number and not asked.when:
        return sheet.games[asked.number - 1 - sheet.earlier_games].key
    for session in sheet.session.table.sessions.filter(removed_at=None):
        games = Game.objects.standing().filter(session=session).order_by("played_at", "id")
        for game in games[asked.number - 1 : asked.number] if asked.number else []:
            then = timezone.localtime(game.played_at, session.table.tzinfo)
            if asked.when.endswith(f"{then:%H:%M}"):
                return game.key
    return ""


def deliver(phone, action, sent):
    """What the views do, less the board that they draw."""
    table = phone.table
    phone.evening.note(phone, "arrives", sent["key"])
    text = {name: str(value) for name, value in sent.items()}
    if action == "tap":
        scoring.record(table, taps.TapForm.tap(table, text))
    elif action == "count":
        results = [
            score_sheet.PlayerResult(
                player, player in sent["winners"], 9 + (player in sent["winners"])
            )
            for player in phone.evening.players
        ]
        tap = scoring.Tap(
            results=results,
            device=phone.device,
            seen=sent["seen"],
            open_for=timedelta(seconds=max(sent["recorded"] - sent["opened"], 0)),
            pack=52,
            **taps.SessionActionForm.read(text),
        )
        scoring.record(table, tap)
    elif action == "undo":
        scoring.undo(table, **taps.UndoForm.read(text))
    elif action == "finish":
        endings.finish(table, Press(**taps.SessionActionForm.read(text)), last=sent["last"])
    else:
        write = getattr(endings, action.replace("-", "_"))
        write(table, Press(**taps.SessionActionForm.read(text)))
    phone.evening.check_questions()
