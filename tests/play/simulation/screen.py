"""What a phone shows: the last board that came, with its waiting presses laid over it.

This follows `score.js`, less the tally. Times are the evening's, in seconds.
"""

from dataclasses import dataclass, field, replace

from django.utils import timezone

from snap import clock
from snap.models import Game
from snap.play.taps.question import Question, question
from snap.score.activity import IDLE_AFTER
from snap.sheets import latest_sessions, score_sheet

IDLE = IDLE_AFTER.total_seconds()


@dataclass
class Shown:
    """A session on a phone. One that the phone began itself is `ahead` of the `id`."""

    id: int
    target: int | None
    games: list = field(default_factory=list)  # Each is a key and its winners.
    stored: frozenset = frozenset()  # The keys that the server has, whether or not they count.
    finished: bool = False
    idle_at: float = 0
    ahead: int = 0
    rematched: bool = False

    @property
    def ended(self):
        winners = [player for _, winners in self.games for player in winners]
        return self.finished or any(winners.count(player) == self.target for player in winners)

    @property
    def last(self):
        return self.games[-1][0] if self.games else ""

    @property
    def place(self):
        return {"session": self.id, "ahead": self.ahead}

    @property
    def place_for_game(self):
        """Whether a session has gone idle is for the server to say."""
        ahead = self.ahead if self.rematched else 0
        return {"session": self.id, "ahead": ahead, "opens": self.ahead > 0}

    def following(self):
        return Shown(self.id, self.target, ahead=self.ahead + 1, rematched=self.rematched)


@dataclass
class Board:
    """A reply from the server."""

    revision: int
    sessions: list[Shown]
    question: Question | None = None
    asked_about: str = ""  # The key of the row that the question's words point to.
    held_key: str = ""

    @classmethod
    def read(cls, table, device, time):
        latest = score_sheet.current(table)
        last = None if latest.games else latest_sessions.last_played_session(table)
        sheets = [score_sheet.read(last), latest] if last else [latest]
        board = cls(table.revision, [_shown(sheet, time) for sheet in sheets])
        if asked := question(table, device):
            board.question, board.held_key = asked, asked.undo_key(latest.games)
            board.asked_about = _row_named(asked, latest)
        return board

    def with_waiting(self, presses, time):
        sessions = [replace(session, games=[*session.games]) for session in self.sessions]
        for press in presses:
            if changed := _lay_over(sessions, press):
                changed.idle_at = max(changed.idle_at, press.time + IDLE)
        return sessions[-1].following() if time > sessions[-1].idle_at else sessions[-1]


def _lay_over(sessions, press):
    """Apply a waiting press, and return the session that it changed, if any."""
    fields = press.fields
    if press.action == "undo":
        session = next((one for one in sessions if fields["games"] in dict(one.games)), None)
        if session:
            session.games = [game for game in session.games if game[0] != fields["games"]]
        return session
    if press.action in ("go-back", "carry-on"):
        session = next((one for one in reversed(sessions) if one.games), None)
        if session:
            del sessions[sessions.index(session) + 1 :]
            session.finished &= press.action == "go-back"
        return session

    session = next((one for one in sessions if one.id == fields["session"]), None)
    if fields.get("opens") or fields["ahead"]:
        session = sessions[-1]
    if press.action == "rematch":
        ended = session or sessions[-1]
        session = Shown(fields["session"], ended.target, ahead=fields["ahead"] + 1, rematched=True)
        sessions[sessions.index(ended) + 1 :] = [session]
    elif session is None or fields["key"] in session.stored:
        return None
    elif press.action == "finish":
        session.finished = True
    else:
        if fields["opens"] and press.time > session.idle_at:
            sessions.append(session := session.following())
        session.games.append((fields["key"], fields["winners"]))
    return session


def _shown(sheet, time):
    session = sheet.session
    left = (sheet.activity.idle_at - clock.now(session.table)).total_seconds()
    return Shown(
        session.pk,
        session.target,
        games=[(game.key, frozenset(game.winners)) for game in sheet.games],
        stored=frozenset(game.key for game in sheet.entries),
        finished=bool(session.finished_at),
        idle_at=-1 if sheet.idle else time + left,
    )


def _row_named(asked, sheet):
    """Find a game from the question's words alone: on the play page, or by its time in History."""
    if asked.number and not asked.when:
        return sheet.games[asked.number - 1].key
    for session in sheet.session.table.sessions.filter(removed_at=None):
        games = Game.objects.standing().filter(session=session).order_by("played_at", "id")
        for game in games[asked.number - 1 : asked.number] if asked.number else []:
            then = timezone.localtime(game.played_at, session.table.tzinfo)
            if asked.when.endswith(f"{then:%H:%M}"):
                return game.key
    return ""
