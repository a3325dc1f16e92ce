"""What a file says, whatever its format."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from snap.changes import Refused
from snap.exchange.keys import digest
from snap.exchange.limits import FileLimits
from snap.exchange.reading import Question, ReadColumn, Reading
from snap.play.sessions.sessions import Plan
from snap.web.zones import zone_or_utc


class Unreadable(Refused):
    """A file, a sheet or a row that makes no sense as games. The message names the cause."""


class LoggedResult(NamedTuple):
    name: str
    won: bool
    cards: int | None = None
    side: int | None = None
    # The file does not say that they played.
    assumed: bool = False

    def __str__(self) -> str:
        """Keys are made from this, so it must never change."""
        return f"Part(name={self.name!r}, won={self.won}, cards={self.cards})"


Results = tuple[LoggedResult, ...]


@dataclass(slots=True)
class LoggedGame:
    """`where` is its place in the file, and `session` the key of its session."""

    where: str
    key: str
    at: datetime
    kind: str
    results: Results
    session: str = ""
    pack: int | None = None
    pool: int | None = None
    dated: bool = True
    # What its key would be to a version that knew fewer of the file's headings.
    older_keys: tuple[str, ...] = ()
    # Its row in a spreadsheet, to show beside it.
    cells: tuple[str, ...] = field(default=(), compare=False)


class LoggedSeat(NamedTuple):
    name: str
    sitting_out: bool = False
    carried_wins: int = 0
    side: int | None = None
    head_start: int = 0

    def __str__(self) -> str:
        """Keys are made from this, so it must never change."""
        return f"Place(name={self.name!r}, sitting_out=False, carried_wins={self.carried_wins})"


@dataclass(slots=True)
class LoggedSession:
    """Whoever plays in it without a seat is given one."""

    key: str
    started_at: datetime
    plan: Plan
    seats: tuple[LoggedSeat, ...] = ()
    carried: bool = False
    finished_at: datetime | None = None
    resumed_at: datetime | None = None
    # It is the newest session with games, but its table's play page showed another, so it is over.
    superseded: bool = False
    added_later: bool = False


class LoggedPlayer(NamedTuple):
    name: str
    animal: str = ""
    colour: str = ""
    retired: bool = False
    merged_names: tuple[str, ...] = ()


class LeftOut(NamedTuple):
    where: str
    reason: str
    # Those of a row that cannot be read. A total or an ignored play has none.
    cells: tuple[str, ...] = ()


@dataclass
class Log:
    """A reader is given one with the first three fields, and fills in the rest."""

    reading: Reading = field(default_factory=Reading)
    limits: FileLimits = field(default_factory=FileLimits)
    # What was said of the table's earlier files, by their layouts.
    remembered: Mapping[str, dict[str, Any]] = field(default_factory=dict)

    games: list[LoggedGame] = field(default_factory=list)
    sessions: list[LoggedSession] = field(default_factory=list)
    players: list[LoggedPlayer] = field(default_factory=list)
    name: str = ""
    zone: str = ""
    example: bool = False

    # For the preview: how the file was read, and how many games of each kind it names.
    layout: str = ""
    # Kept so that the file can be read again, with what was said of its earlier versions.
    content: bytes = field(default=b"", repr=False)
    # A digest of its bytes, by which a file is known before its encoding is.
    first_line: str = ""
    columns: list[ReadColumn] = field(default_factory=list)
    has_headings: bool = False
    # It names no losers, so a person may add players who never won.
    only_winners: bool = False
    # By their option and word.
    questions: dict[tuple[str, str], Question] = field(default_factory=dict)
    remarks: dict[str, None] = field(default_factory=dict)
    left_out: list[LeftOut] = field(default_factory=list)
    kinds: dict[str, int] = field(default_factory=dict)
    _results: int = 0

    def add(self, game: LoggedGame) -> None:
        self.games.append(game)
        self._results += len(game.results)
        self.limits.check(games=len(self.games), results=self._results)

    def remark(self, *remarks: str) -> None:
        self.remarks |= dict.fromkeys(remarks)

    def leave_out(self, where: str, reason: object, cells: tuple[str, ...] = ()) -> None:
        self.left_out.append(LeftOut(where, str(reason), cells))

    def ask(self, question: Question) -> None:
        """Notes a question. Where several sheets raise the same one, an open one stands."""
        key = question.option, question.word
        if key not in self.questions or (self.questions[key].taken and not question.taken):
            self.questions[key] = question

    @property
    def has_head_starts(self) -> bool:
        return any(seat.head_start for session in self.sessions for seat in session.seats)

    @property
    def own_zone(self) -> str:
        """The zone that the file names, or else that of whoever reads it."""
        return zone_or_utc(self.zone or self.reading.zone)

    @property
    def is_an_export(self) -> bool:
        """Whether it is one of ours, which alone list their players or their sessions."""
        return bool(self.players or self.sessions)

    @property
    def unanswered(self) -> list[Question]:
        """In the order in which to ask them. A proposal of columns is confirmed last."""
        found = [question for question in self.questions.values() if not question.taken]
        return sorted(found, key=lambda it: it.option == "columns" and bool(it.answers))

    @property
    def unread(self) -> list[LeftOut]:
        return [row for row in self.left_out if row.cells]

    @property
    def roles(self) -> str:
        """As `--columns` takes them."""
        return ",".join(column.role for column in self.columns)

    @property
    def why_no_games(self) -> str:
        if not self.left_out:
            return _("The file has no games that can be imported.")
        message = _("The file has no games that can be imported. %(where)s: %(reason)s.")
        return message % (self.unread or self.left_out)[0]._asdict()

    def asks(self, *options: str) -> bool:
        return any(question.option in options for question in self.unanswered)

    def recall(self, layout: Iterable[str]) -> None:
        """Read as the last such file was, but for what has been said of this one."""
        self.layout = digest(*layout)
        # A file's own dates may prove another order, and its new rows may be wrong in new ways.
        earlier = self.remembered.get(self.layout, {}) | {"dates": "", "leave_out": False}
        self.reading = self.reading.over(earlier)
