"""What the play page shows of a sheet. Read only."""

import json
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import pairwise, takewhile
from operator import attrgetter
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from snap.models import Asking
from snap.names import isolated, listed
from snap.reads.question import CLOSE_IF_UNSEEN, Question
from snap.reads.score_sheet import IDLE_AFTER, PlayedGame, ScoreSheet, Seated, tally
from snap.rules.house import SNAP
from snap.words import say

LAST_ROWS = 20
MOST_PIPS = 10
COLUMNS_IN_VIEW = 6
BURST_GAP = timedelta(seconds=10)
BURST_SHOWN_FOR = timedelta(seconds=60)


class WinnerCard(NamedTuple):
    seat: Seated
    wins: int
    pips: tuple[bool, ...]
    champion: bool


class MatchCell(NamedTuple):
    colour: str
    played: bool
    won: bool = False
    cards: int | None = None


class MatchRow(NamedTuple):
    """A line of the match table."""

    id: int
    number: int
    cells: tuple[MatchCell, ...]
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
        return say("final" if self.finished else "game", game=len(self.sheet.games) + 1)

    @property
    def house_rules(self) -> str:
        session = self.sheet.session
        return str(session.house_rules) if session.kind == SNAP else ""

    @property
    def aside(self) -> str:
        """The line under the cards."""
        if self.idle and self.sheet.games:
            return _("The next tap starts a new session.")
        out = listed(seat.name for seat in self.sheet.seats if seat.sitting_out)
        return " · ".join(
            filter(None, [out and _("Sitting out: %(names)s") % {"names": out}, self.house_rules])
        )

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
    def fields(self) -> list[tuple[str, str]]:
        """What a tap says about the board that it was made on."""
        sheet = self.sheet
        return [
            ("session", str(sheet.session.pk)),
            ("players", ",".join(str(seat.id) for seat in sheet.playing)),
            ("seen", str(sheet.session.table.revision)),
            ("device", self.device),
        ]

    @property
    def replies(self) -> list[tuple[str, str]]:
        if self.question and self.question.asking == Asking.WHO:
            return [("theirs", self.question.theirs), ("mine", self.question.mine)]
        return [("same", _("Same game")), ("another", _("Another game"))]

    @property
    def burst_note(self) -> str:
        return say("burst", count=len(self.burst))

    @property
    def lead(self) -> str:
        """Who leads. `score.js` chooses the same sentence for taps that are still waiting."""
        sheet, leaders = self.sheet, self.sheet.leaders
        if leaders and self.idle:
            return _("%(result)s last time.") % {"result": sheet.result}
        if sheet.champions:
            sentence = "share" if len(leaders) > 1 else "wins"
        elif not sheet.games and not leaders:
            sentence = "begin"
        elif len(leaders) in (0, len(sheet.seats)):
            sentence = "level"
        elif len(leaders) == 1 and sheet.wins[leaders[0].id] + 1 == sheet.session.target:
            sentence = "one_more"
        else:
            sentence = "leads"
        return say(sentence, names=listed(seat.name for seat in leaders), count=len(leaders))

    @property
    def cards(self) -> list[WinnerCard]:
        sheet, cards = self.sheet, []
        for seat in sheet.playing:
            wins = sheet.wins[seat.id]
            places = max(wins, sheet.session.target or 0)
            pips = tuple(place < wins for place in range(places)) if places <= MOST_PIPS else ()
            cards.append(WinnerCard(seat, wins, pips, self.finished and seat in sheet.champions))
        return cards

    @cached_property
    def rows(self) -> list[MatchRow]:
        """The latest games, newest first, each with the tally after it."""
        sheet, rows = self.sheet, []
        wins = dict(sheet.wins)
        for back, game in enumerate(sheet.games[::-1][: self.limit]):
            parts = {part.player: part for part in game.parts}
            cells = tuple(
                MatchCell(seat.colour, True, part.won, part.cards)
                if (part := parts.get(seat.id))
                else MatchCell(seat.colour, False)
                for seat in sheet.seats
            )
            number = len(sheet.games) - back
            rows.append(
                MatchRow(game.id, number, cells, tally(wins.values()), _remark(sheet, game))
            )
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
    def not_counted(self) -> list[tuple[PlayedGame, str]]:
        games = self.undone[: self.limit] if self.limit else self.removed
        return [(game, self.sheet.outcome(game)) for game in games]

    @property
    def spree(self) -> list[str]:
        """The keys of the last games undone one after another, as by a toddler."""
        times = [game.removed_at for game in self.undone if game.removed_at]
        return [game.key for game in self.undone[: _run_length(times)]][:1000]

    @cached_property
    def burst(self) -> list[str]:
        """The keys of this phone's last taps, if they came in quick succession just now."""
        own = [game for game in self.sheet.games[-LAST_ROWS:] if game.device == self.device]
        if not own or timezone.now() - own[-1].played_at > BURST_SHOWN_FOR:
            return []
        length = _run_length([game.played_at for game in reversed(own)])
        return [game.key for game in own[-length:]]

    @property
    def state(self) -> str:
        """What the script needs to lay waiting taps over this board."""
        sheet = self.sheet
        state = {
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
        return json.dumps(state, separators=(",", ":"))


def _run_length(latest_first: list[datetime]) -> int:
    """How many of these moments came in quick succession, counting from the latest."""
    gaps = (later - earlier for later, earlier in pairwise(latest_first))
    return 1 + sum(1 for _ in takewhile(lambda gap: gap < BURST_GAP, gaps))


def _remark(sheet: ScoreSheet, game: PlayedGame) -> str:
    winners = len(game.winners)
    remarks = (
        sheet.names(game.winners) if len(sheet.seats) > COLUMNS_IN_VIEW else "",
        _("counted") if any(part.cards is not None for part in game.parts) else "",
        _("pool %(cards)s") % {"cards": game.pool} if game.pool else "",
        "" if winners == 1 else _("shared") if winners else _("no winner"),
    )
    return ", ".join(filter(None, remarks))
