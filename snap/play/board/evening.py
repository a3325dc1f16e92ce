"""Which sessions the play page shows: the one in play and, until it has a game, last time's."""

from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from snap import clock
from snap.models import Session, Table
from snap.play.board.board import Board
from snap.play.board.ending import Ending, recalled_ending
from snap.play.board.lead import last_time
from snap.play.board.not_counted import removed_games
from snap.play.taps.question import Question
from snap.sheets import latest_sessions, score_sheet
from snap.sheets.score_sheet import LATEST_GAMES, ScoreSheet
from snap.sheets.sides import members_of
from snap.text.names import isolated


class LastTime(NamedTuple):
    """`day` is followed by the name of the game, if the table has since turned to another."""

    session: int = 0
    day: str = ""
    result: str = ""
    unfinished: bool = False
    may_carry_on: bool = False
    may_go_back: bool = False


@dataclass
class Evening:
    """`latest` is the table's latest session, and `last` the one that "last time" is about.

    Carry on and Go back return to `resumable`. That is `last` too, unless games have been added
    from History for a later date.
    """

    latest: ScoreSheet
    last: ScoreSheet | None
    resumable: ScoreSheet | None
    device: str = ""
    question: Question | None = None

    @cached_property
    def board(self) -> Board:
        """The board to show. If the latest session is idle, an empty one with the same players."""
        sheet = _emptied(self.latest) if self.latest.idle else self.latest
        return Board(sheet, self.device, self.question)

    @cached_property
    def last_board(self) -> Board | None:
        """Last time's board, which the script shows if Carry on is pressed with no network."""
        return Board(self.resumable, self.device) if self.resumable and self.device else None

    @cached_property
    def last_ending(self) -> Ending | None:
        """Last time's ending, which a watcher sees instead of an empty board."""
        return recalled_ending(self.last) if self.last and not self.device else None

    def other_game(self, sheet: ScoreSheet) -> str:
        """The name of an earlier session's game, unless it is the one on the play page."""
        kind = sheet.session.kind
        return "" if kind == self.latest.session.kind else isolated(kind)

    def occasion(self, sheet: ScoreSheet) -> str:
        """When an earlier session was played, and what if need be: `Sunday · Chess`."""
        return " · ".join(filter(None, (sheet.day, self.other_game(sheet))))

    @property
    def last_occasion(self) -> str:
        return self.occasion(self.last) if self.last else ""

    @property
    def last_time(self) -> LastTime:
        """The session that Carry on and Go back return to, in a line."""
        if not (last := self.resumable):
            return LastTime()
        may_carry_on = not last.score.champions and not last.future
        return LastTime(
            session=last.session.pk,
            day=self.occasion(last),
            result=last_time(last),
            unfinished=last.score.unfinished,
            may_carry_on=may_carry_on,
            may_go_back=last.ended and not self.latest.idle and not may_carry_on,
        )

    @property
    def added_since(self) -> LastTime | None:
        """Summary of a newer session added from History, if any."""
        if self.last is None or self.last is self.resumable:
            return None
        return LastTime(self.last.session.pk, self.occasion(self.last), last_time(self.last))

    @property
    def state(self) -> list[dict[str, object]]:
        """The sessions that `score.js` lays waiting taps over."""
        sheets = [self.resumable] if self.resumable and self.resumable is not self.latest else []
        return [self._state_of(sheet) for sheet in (*sheets, self.latest)]

    def _state_of(self, sheet: ScoreSheet) -> dict[str, object]:
        session, score, latest = sheet.session, sheet.score, sheet.latest_games
        playing = {side.id: side for side in sheet.playing}
        sides = [
            {
                "id": side.id,
                "members": side.players,
                "present": [member.id for member in side.present],
                "names": [isolated(member.name) for member in side.members],
                "wins": sheet.wins[side.id],
                "playing": side.id in playing,
            }
            | ({"headStart": side.head_start, "stars": side.stars} if side.head_start else {})
            for side in sheet.sides
        ]
        state = {
            "id": session.pk,
            "day": self.occasion(sheet) if sheet is self.resumable else "",
            "target": session.target,
            "pack": session.pack,
            "hasPool": session.has_pool,
            "finished": session.finished_at is not None,
            "future": sheet.future,
            "idle": sheet.idle,
            "idleIn": round((sheet.activity.idle_at - clock.now(session.table)).total_seconds()),
            "sides": sides,
            "champions": score.champions,
            "played": sheet.played,
            "draws": score.draws,
            "games": [[game.key, game.winners, game.players] for game in latest],
            "playedEarlier": sorted(score.took_part) if score.played > len(latest) else [],
            "removed": [game.key for game in removed_games(sheet)[:LATEST_GAMES]],
        }
        # Every tap is answered with this, so `score.js` is left to fill in what is empty.
        return {name: value for name, value in state.items() if value or name == "idleIn"}


class Unseated(NamedTuple):
    """Last time at a table that has no session to play in, only games added from History."""

    last: ScoreSheet

    @property
    def last_ending(self) -> Ending:
        return recalled_ending(self.last)

    @property
    def last_occasion(self) -> str:
        return self.last.day

    @property
    def last_time(self) -> LastTime:
        return LastTime(self.last.session.pk, self.last.day, last_time(self.last))


def evening_at(table: Table, device: str = "", question: Question | None = None) -> Evening | None:
    """What the play page shows to one phone, or None if nobody is seated."""
    latest = score_sheet.current(table)
    if latest is None:
        return None
    if (latest.played or latest.ended) and not latest.idle:  # The board has a score or an ending.
        return Evening(latest, None, None, device, question)
    resumable = latest if latest.played else _sheet_of(latest_sessions.last_played_session(table))
    played = filter(None, (resumable, _sheet_of(latest_sessions.last_added_session(table))))
    last = max(played, key=lambda sheet: sheet.played_at, default=None)
    return Evening(latest, last, resumable, device, question)


def unseated_at(table: Table) -> Unseated | None:
    """What there is to recall when `evening_at` finds nothing."""
    last = _sheet_of(latest_sessions.last_added_session(table))
    return Unseated(last) if last else None


def _sheet_of(session: Session | None) -> ScoreSheet | None:
    return score_sheet.read(session) if session else None


def _emptied(sheet: ScoreSheet) -> ScoreSheet:
    """The sheet that the next tap will begin: the same game and players, and no games."""
    session = copy(sheet.session)
    session.finished_at = None
    return ScoreSheet(session, members_of(sheet.playing), [])
