"""What a file says, whatever its format, and what a reader needs to be told."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from snap.changes import Refused
from snap.models import LONGEST_TITLE
from snap.names import LONGEST_NAME, name_key, tidy
from snap.rules.house import SLAPJACK, SNAP, HouseRules
from snap.writes.sessions import Plan

MOST_IN_A_GAME = 100
# The most that the database holds as a count of cards, and as wins carried over.
MOST_CARDS = 2**15 - 1
MOST_WINS = 2**31 - 1


class Unreadable(Refused):
    """A file, a sheet or a row that makes no sense as games. The message names the cause."""


class TooBig(Refused):
    """A file past its limits."""


class Unclear(Refused):
    """The file can be read in several ways. `option` is the field of `Options` that settles it."""

    def __init__(self, option: str, text: str, answers: dict[str, str]) -> None:
        super().__init__(text)
        self.option = option
        self.answers = answers


@dataclass(frozen=True)
class FileLimits:
    megabytes: int = 50
    games: int = 200_000
    advice: str = "Split it into smaller files."

    @property
    def size(self) -> int:
        return self.megabytes * 2**20

    @property
    def too_large(self) -> str:
        return f"The file holds more than {self.megabytes} MB. {self.advice}"

    def check_size(self, size: int) -> None:
        if size > self.size:
            raise TooBig(self.too_large)

    def check_games(self, games: int) -> None:
        if games > self.games:
            raise TooBig(f"The file holds more than {self.games:,} games. {self.advice}")


@dataclass(frozen=True)
class Options:
    zone: ZoneInfo = field(default_factory=lambda: ZoneInfo("UTC"))
    limits: FileLimits = FileLimits()
    # The games to keep, or the name of the game in a file that names none.
    games: tuple[str, ...] = ()
    dates: str = ""
    numbers: str = ""


class LoggedResult(NamedTuple):
    name: str
    won: bool
    cards: int | None = None

    def __str__(self) -> str:
        """Keys are made from this, so it must never change."""
        return f"Part(name={self.name!r}, won={self.won}, cards={self.cards})"


@dataclass(slots=True)
class LoggedGame:
    """One game. `where` is its place in the file, and `session` the key of its session."""

    where: str
    key: str
    at: datetime
    kind: str
    results: tuple[LoggedResult, ...]
    session: str = ""
    pack: int | None = None
    pool: int | None = None


class LoggedSeat(NamedTuple):
    """A seat in a session."""

    name: str
    sitting_out: bool = False
    carried_wins: int = 0

    def __str__(self) -> str:
        """Keys are made from this, so it must never change."""
        return f"Place(name={self.name!r}, sitting_out=False, carried_wins={self.carried_wins})"


@dataclass(slots=True)
class LoggedSession:
    """One session. Whoever plays in it without a seat is given one."""

    key: str
    started_at: datetime
    plan: Plan
    seats: tuple[LoggedSeat, ...] = ()
    carried: bool = False


class LoggedPlayer(NamedTuple):
    name: str
    animal: str = ""
    colour: str = ""
    retired: bool = False
    merged_names: tuple[str, ...] = ()


class LeftOut(NamedTuple):
    where: str
    reason: str


@dataclass
class Log:
    games: list[LoggedGame] = field(default_factory=list)
    sessions: list[LoggedSession] = field(default_factory=list)
    players: list[LoggedPlayer] = field(default_factory=list)
    name: str = ""
    zone: str = ""
    example: bool = False

    # For the preview: how the file was read, and how many games of each kind it names.
    remarks: list[str] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    kinds: dict[str, int] = field(default_factory=dict)

    def remark(self, *remarks: str) -> None:
        self.remarks += [remark for remark in remarks if remark not in self.remarks]

    def leave_out(self, where: str, reason: object) -> None:
        self.left_out.append(LeftOut(where, str(reason)))


class Keys:
    """Keys for rows without an id: a hash of what each says, and of how often that was said."""

    def __init__(self) -> None:
        self._said: Counter[str] = Counter()

    def next(self, *facts: object) -> str:
        said = digest(*facts)
        self._said[said] += 1
        return f"{said}-{self._said[said]}"


def digest(*facts: object) -> str:
    """Tables keep these for good: a change here would make every file new again."""
    text = "\x1f".join(map(str, facts))
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=10).hexdigest()


def own_key(text: str) -> str:
    """A key from one of our exports, unless it has been edited into something else."""
    return text if re.fullmatch(r"[!-+\--~]{1,64}", text) else digest(text)


def checked_name(text: str) -> str:
    name = tidy(text)
    if not name_key(name):
        raise Unreadable("a player has no name")
    if len(name) > LONGEST_NAME:
        raise Unreadable(f"{quoted(name)} is longer than a name’s {LONGEST_NAME} characters")
    return name


def checked_kind(text: str) -> str:
    return tidy(text)[:LONGEST_TITLE].strip() or SNAP


def checked_results(
    players: list[str], winners: list[str], cards: list[int | None]
) -> tuple[LoggedResult, ...]:
    """A game's results, from the three lists that our exports hold."""
    keys, won = [name_key(name) for name in players], {name_key(name) for name in winners}
    if not 0 < len(players) <= MOST_IN_A_GAME:
        raise Unreadable(f"a game needs from 1 to {MOST_IN_A_GAME} players")
    if not won <= set(keys):
        raise Unreadable("a winner is not among the players")
    if cards and len(cards) != len(players):
        raise Unreadable("the card counts and the players differ in number")
    return tuple(
        LoggedResult(checked_name(name), key in won, count)
        for name, key, count in zip(players, keys, cards or [None] * len(keys), strict=True)
    )


def card_counts(kind: str, scores: Sequence[float | None]) -> list[int] | None:
    """Scores are kept only where they are plainly a count of the pack."""
    counts = [int(score) for score in scores if score is not None and score == abs(int(score))]
    whole = len(counts) == len(scores) and HouseRules.pack / 2 < sum(counts) <= HouseRules.pack
    return counts if whole and kind.title() in ("", SNAP, SLAPJACK) else None


def unused_name(name: str, taken: Counter[str]) -> str:
    """`Sam`, or else `Sam 2`, `Sam 3`... `taken` counts how often each key has been wanted."""
    free, key = name, name_key(name)
    while taken[name_key(free)]:
        taken[key] += 1
        free = f"{name[: LONGEST_NAME - 1 - len(str(taken[key]))].strip()} {taken[key]}"
    taken[name_key(free)] += 1
    return free


def quoted(value: object) -> str:
    text = tidy(str(value)[:200])
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"
