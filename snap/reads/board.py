"""What the play page shows of a sheet. Read only."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import pairwise, takewhile
from operator import attrgetter
from typing import Any, NamedTuple

from django.utils import timezone

from snap.names import isolated, listed
from snap.reads.score_sheet import IDLE_AFTER, PlayedGame, ScoreSheet, Seated, tally
from snap.rules.house import SNAP
from snap.writes.two_phones import CLOSE_IF_UNSEEN, Question

LAST_ROWS = 20
MOST_PIPS = 10
COLUMNS_IN_VIEW = 6
BURST_GAP = timedelta(seconds=10)
BURST_SHOWN_FOR = timedelta(seconds=60)


class Card(NamedTuple):
    seat: Seated
    wins: int
    pips: tuple[bool, ...]
    champion: bool


class Cell(NamedTuple):
    colour: str
    played: bool
    won: bool = False
    cards: int | None = None


class Row(NamedTuple):
    """A line of the match table."""

    id: int
    number: int
    cells: tuple[Cell, ...]
    tally: str
    remark: str


@dataclass
class Board:
    sheet: ScoreSheet
    device: str = ""
    question: Question | None = None
    limit: int | None = LAST_ROWS

    @cached_property
    def idle(self) -> bool:
        return self.sheet.idle

    @cached_property
    def finished(self) -> bool:
        """The target is reached, and the cards rest until the rematch."""
        return bool(self.sheet.champions) and not self.idle

    @property
    def short_handed(self) -> bool:
        """Retiring or merging players can leave too few for a game."""
        return len(self.sheet.playing) < 2

    @property
    def resting(self) -> bool:
        return self.finished or self.short_handed

    @property
    def stage(self) -> str:
        if self.idle and self.sheet.games:
            return self.sheet.day
        return "final score" if self.finished else f"game {len(self.sheet.games) + 1}"

    @property
    def house_rules(self) -> str:
        session = self.sheet.session
        return str(session.house_rules) if session.kind == SNAP else ""

    @property
    def aside(self) -> str:
        """The line under the cards."""
        if self.idle and self.sheet.games:
            return "The next tap starts a new session."
        out = listed(seat.name for seat in self.sheet.seats if seat.sitting_out)
        return " · ".join(filter(None, [out and f"Sitting out: {out}", self.house_rules]))

    @property
    def undo_key(self) -> str:
        """The last game shown, or the tap that this phone is asked about if none has followed."""
        games, question = self.sheet.games, self.question
        if question and not any(
            game.played_at > question.at + CLOSE_IF_UNSEEN
            or (game.played_at > question.at and game.device == self.device)
            for game in games
            if game.id != question.rival
        ):
            return question.keys[-1]
        return games[-1].key if games else ""

    @property
    def extra_keys(self) -> str:
        """What `Keep only the first` names."""
        return ",".join(self.burst[1:])

    @property
    def lead(self) -> str:
        """Who leads. `score.js` words it the same way for taps that are still waiting."""
        sheet = self.sheet
        names = listed(seat.name for seat in sheet.leaders)
        if not sheet.leaders:
            return "Tap the winner." if not sheet.games else "All square."
        if self.idle:
            return f"{sheet.result} last time."
        if len(sheet.leaders) > 1:
            everyone = len(sheet.leaders) == len(sheet.seats)
            level = "All square." if everyone else f"{names} lead."
            return f"{names} share the win!" if sheet.champions else level
        if sheet.champions:
            return f"{names} wins!"
        one_short = sheet.wins[sheet.leaders[0].id] + 1 == sheet.session.target
        return f"{names} needs one more." if one_short else f"{names} leads."

    @property
    def cards(self) -> list[Card]:
        sheet, cards = self.sheet, []
        for seat in sheet.playing:
            wins = sheet.wins[seat.id]
            places = max(wins, sheet.session.target or 0)
            pips = tuple(place < wins for place in range(places)) if places <= MOST_PIPS else ()
            cards.append(Card(seat, wins, pips, self.finished and seat in sheet.champions))
        return cards

    @cached_property
    def rows(self) -> list[Row]:
        """The latest games, newest first, each with the tally after it."""
        sheet, rows = self.sheet, []
        wins = dict(sheet.wins)
        for back, game in enumerate(sheet.games[::-1][: self.limit]):
            parts = {part.player: part for part in game.parts}
            cells = tuple(
                Cell(seat.colour, True, part.won, part.cards)
                if (part := parts.get(seat.id))
                else Cell(seat.colour, False)
                for seat in sheet.seats
            )
            number = len(sheet.games) - back
            rows.append(Row(game.id, number, cells, tally(wins.values()), _remark(sheet, game)))
            for winner in game.winners:
                wins[winner] -= 1
        return rows

    @cached_property
    def removed(self) -> list[PlayedGame]:
        """Every game that does not count, the last one removed first."""
        gone = [entry for entry in self.sheet.entries if entry.removed]
        return sorted(gone, key=attrgetter("removed_at"), reverse=True)

    @cached_property
    def undone(self) -> list[PlayedGame]:
        """Those, less another phone's duplicates, which it would be too easy to put back."""
        return [game for game in self.removed if not game.twin]

    @property
    def spree(self) -> list[str]:
        """The keys of the last games undone one after another, as by a toddler."""
        times = [game.removed_at for game in self.undone if game.removed_at]
        return [game.key for game in self.undone[: _run_length(times)]]

    @cached_property
    def burst(self) -> list[str]:
        """The keys of this phone's last taps, if they came in quick succession just now."""
        own = [game for game in self.sheet.games[-LAST_ROWS:] if game.device == self.device]
        if not own or timezone.now() - own[-1].played_at > BURST_SHOWN_FOR:
            return []
        length = _run_length([game.played_at for game in reversed(own)])
        return [game.key for game in own[-length:]]

    @property
    def state(self) -> dict[str, Any]:
        """What the script needs to lay waiting taps over this board."""
        sheet = self.sheet
        return {
            "session": sheet.session.pk,
            "target": sheet.session.target,
            "idleIn": (sheet.active_at + IDLE_AFTER - timezone.now()).total_seconds(),
            "seats": [
                [s.id, isolated(s.name), sheet.wins[s.id], not s.sitting_out] for s in sheet.seats
            ],
            "champions": [seat.id for seat in sheet.champions],
            "played": len(sheet.games),
            "games": [[game.key, game.winners] for game in sheet.games[-LAST_ROWS:]],
            "removed": [game.key for game in self.removed[:LAST_ROWS]],
            "burst": self.burst,
        }


def _run_length(latest_first: list[datetime]) -> int:
    """How many of these moments came in quick succession, counting from the latest."""
    gaps = (later - earlier for later, earlier in pairwise(latest_first))
    return 1 + sum(1 for _ in takewhile(lambda gap: gap < BURST_GAP, gaps))


def _remark(sheet: ScoreSheet, game: PlayedGame) -> str:
    winners = len(game.winners)
    remarks = (
        sheet.names(game.winners) if len(sheet.seats) > COLUMNS_IN_VIEW else "",
        "counted" if any(part.cards is not None for part in game.parts) else "",
        f"pool {game.pool}" if game.pool else "",
        "" if winners == 1 else "shared" if winners else "no winner",
    )
    return ", ".join(filter(None, remarks))
