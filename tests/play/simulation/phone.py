"""A phone as the script behaves: a screen, an outbox, a clock and a network of its own."""

from datetime import timedelta
from typing import NamedTuple

from snap.models import new_key
from snap.play.taps import endings, scoring, two_phones
from snap.play.taps import forms as taps
from snap.play.taps.endings import Press
from snap.score.game import PlayerResult
from tests.play.simulation.screen import Board

# A deaf phone can send, but has lost its stream, so it hears only replies.
LIVE, DEAF, OFFLINE = "live", "deaf", "offline"
LONGEST_TRANSIT = 1


class Waiting(NamedTuple):
    """A press in the outbox, made at the evening's `time`, when its phone's `clock` read so."""

    action: str
    fields: dict
    time: float
    clock: float


class Phone:
    def __init__(self, evening):
        self.evening, self.table, self.random = evening, evening.table, evening.random
        self.device = new_key()
        self.clock_error = self.random.choice([0, 0, 7, -90, 3600, -400 * 86400])
        self.network = LIVE
        self.outbox = []
        self.sending = False
        self._board = Board.read(self.table, self.device, evening.time)

    # What a person sees and presses

    @property
    def board(self):
        if self.network == LIVE:
            self._refresh()
        return self._board

    @property
    def screen(self):
        return self.board.with_waiting(self.outbox, self.evening.time)

    @property
    def undo_names(self):
        """The key of the game that Undo would take back."""
        return (not self.outbox and self.board.held_key) or self.screen.last

    def tap(self, winner, winners):
        players = ",".join(map(str, self.evening.players))
        fields = {"players": players, "winner": winner, "device": self.device}
        return self._add("tap", **self._game_here(), **fields, winners=winners)

    def open_count(self):
        return {**self._game_here(), "opened": self._clock()}

    def record_count(self, opened, winners):
        return self._add("count", **opened, winners=winners, recorded=self._clock())

    def undo(self, key):
        self._add("undo", games=key, seen=self.board.revision)

    def finish(self):
        self._add("finish", **self.screen.place, last=self.screen.last)

    def carry_on(self):
        self._add("carry-on", **self.screen.place)

    def rematch(self):
        self._add("rematch", **self.screen.place)

    def go_back(self):
        self._add("go-back", **self.screen.place)

    def answer(self, reply):
        """Unlike the rest, this needs the network."""
        board = self.board
        two_phones.answer(self.table, keys=board.question.keys, reply=reply, seen=board.revision)
        self._refresh()

    def _game_here(self):
        return {**self.screen.place_for_game, "seen": self.board.revision}

    # The outbox

    def set_network(self, network):
        if self.network == LIVE != network:
            self._refresh()
        self.network = network
        self._send()

    def _clock(self):
        return self.evening.time + self.clock_error

    def _add(self, action, **fields):
        key = fields["key"] = f"{action}-{next(self.evening.serial)}"
        self.outbox.append(Waiting(action, fields, self.evening.time, self._clock()))
        self.evening.note(self, action, fields)
        self._send()
        return key

    def _send(self):
        if self.outbox and self.network != OFFLINE and not self.sending:
            self.sending = True
            action, fields, _, pressed = self.outbox[0]
            sent = fields | {"age": round((self._clock() - pressed) * 1000)}
            self.evening.after(self.random.uniform(0, LONGEST_TRANSIT), self._arrive, action, sent)
            if self.evening.unruly and self.random.random() < 0.1:  # A copy is stuck on the way.
                self.evening.after(self.random.uniform(0, 600), deliver, self, action, sent)

    def _arrive(self, action, sent):
        fate = self.random.random()
        if fate > 0.05:
            deliver(self, action, sent)
        if fate > 0.1 and self.network != OFFLINE:  # The reply came too, with its board.
            self.outbox.pop(0)
            if self.network == DEAF:  # A live phone's board is read whenever it is looked at.
                self._refresh()
        self.sending = False
        self._send()

    def _refresh(self):
        if self._board.revision != self.table.revision:
            self._board = Board.read(self.table, self.device, self.evening.time)


def deliver(phone, action, sent):
    """What the views do, less the board that they draw."""
    table = phone.table
    phone.evening.note(phone, "arrives", sent["key"])
    text = {name: str(value) for name, value in sent.items()}
    if action == "tap":
        scoring.record(table, taps.TapForm.tap(table, text))
    elif action == "count":
        results = [
            PlayerResult(player, player in sent["winners"], 9 + (player in sent["winners"]))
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
