"""What the play page shows of one session: its cards or its ending, and its games."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from snap.play.board.ending import Ending, blank_ending, ending_of
from snap.play.board.lead import lead
from snap.play.board.match_table import MatchTable, match_table
from snap.play.board.not_counted import NotCounted, not_counted, run_length
from snap.play.taps.question import Question
from snap.rules.house import SNAP, HouseRules
from snap.sheets.score_sheet import LATEST_GAMES, PlayedGame, ScoreSheet, tally
from snap.sheets.sides import MOST_SIDES, Side, members_of
from snap.text.names import isolated
from snap.text.words import say

MOST_PIPS = 10
BURST_SHOWN_FOR = timedelta(seconds=60)
REPEAT_WITHIN = timedelta(seconds=60)


class WinnerCard(NamedTuple):
    side: Side
    wins: int
    target: int | None

    @property
    def pips(self) -> list[str]:
        """The class of each pip: a star, a win, or a win still needed. Too many show none."""
        filled = ["star"] * self.side.head_start + ["won"] * self.wins
        places = max(len(filled), self.target or 0)
        return filled + [""] * (places - len(filled)) if places <= MOST_PIPS else []


class Caption(NamedTuple):
    """The line above the cards. `head_starts` tells a screen reader what the cards' stars show."""

    kind: str
    stage: str
    target: int | None
    over: bool
    head_starts: str


class Controls(NamedTuple):
    """What decides which buttons are offered."""

    with_cards: bool
    played: bool
    undoable: bool
    over: bool
    finished: bool
    short_handed: bool


@dataclass
class Board:
    """One session as a phone sees it. A watcher has no `device`."""

    sheet: ScoreSheet
    device: str = ""
    question: Question | None = None

    @cached_property
    def over(self) -> bool:
        return self.sheet.ended

    @cached_property
    def crowd(self) -> bool:
        """Then the leader is the headline, and only the cards show the wins."""
        return len(self.sheet.playing) > 2

    @property
    def caption(self) -> Caption:
        sheet, session = self.sheet, self.sheet.session
        stars = (f"{isolated(it.name)} {it.head_start}" for it in sheet.playing if it.head_start)
        stage = say("game", game=sheet.played + 1)
        return Caption(session.kind, stage, session.target, self.over, ", ".join(stars))

    @property
    def tally(self) -> str:
        """A number for each card."""
        return tally(self.sheet.wins[side.id] for side in self.sheet.playing)

    @property
    def lead(self) -> str:
        return lead(self.sheet).text() if self.device or self.sheet.played else _("No games yet.")

    @property
    def cards(self) -> list[WinnerCard]:
        """In seat order for fingers, and ranked for those who only watch."""
        sides, wins, target = self.sheet.playing, self.sheet.wins, self.sheet.session.target
        if self.crowd and not self.device:
            sides = sorted(sides, key=lambda side: -wins[side.id])
        return [WinnerCard(side, wins[side.id], target) for side in sides]

    @property
    def ending(self) -> Ending:
        return ending_of(self.sheet) if self.over else blank_ending(self.sheet)

    @cached_property
    def controls(self) -> Controls:
        sheet = self.sheet
        return Controls(
            with_cards=sheet.session.has_count,
            played=sheet.played > 0,
            undoable=bool(self.undo_key),
            over=self.over,
            finished=self.over and not sheet.score.champions,
            short_handed=sheet.short_handed,
        )

    @property
    def fields(self) -> list[tuple[str, str]]:
        """What a button says about the board that it was pressed on."""
        sheet = self.sheet
        return [
            ("session", str(sheet.session.pk)),
            ("players", ",".join(str(member.id) for member in members_of(sheet.playing))),
            ("seen", str(sheet.session.table.revision)),
            ("device", self.device),
            ("games", self.undo_key),
            ("last", sheet.games[-1].key if sheet.games else ""),
        ]

    @cached_property
    def undo_key(self) -> str:
        """The tap that this phone is asked about if none has followed, or else the last game."""
        games = self.sheet.latest_games
        held = self.question.undo_key(games) if self.question else ""
        return held or (games[-1].key if games else "")

    @cached_property
    def _last_taps(self) -> list[PlayedGame]:
        """This phone's last game, with any that it tapped in quick succession before that."""
        own = [game for game in self.sheet.latest_games if game.device == self.device]
        return own[-run_length(game.played_at for game in reversed(own)) :]

    @cached_property
    def burst(self) -> list[str]:
        """The keys of this phone's last taps, if they came in quick succession just now."""
        taps = self._last_taps
        recent = taps and timezone.now() - taps[-1].played_at <= BURST_SHOWN_FOR
        return [game.key for game in taps] if recent else []

    @cached_property
    def extra_keys(self) -> str:
        """The games that `Keep only the first` takes back after a burst: all but its first."""
        return "" if self.controls.finished or self.repeated_keys else ",".join(self.burst[1:])

    @cached_property
    def repeated_keys(self) -> str:
        """The games that `Keep only the first` takes back when they repeat another phone's.

        They are this phone's last taps. The offer stands until a further game is recorded.
        """
        games, taps = self.sheet.latest_games, self._last_taps
        if not (self.device and taps) or self.question or self.controls.finished:
            return ""
        originals = [game for game in games if _may_repeat(taps[0], game)]
        if not originals or games[-1] not in (*originals, *taps):
            return ""
        return ",".join(game.key for game in taps)

    @property
    def burst_note(self) -> str:
        return say("burst", count=len(self.burst))

    @property
    def asides(self) -> list[str]:
        """What is unusual tonight: who is sitting out, and house rules."""
        sheet = self.sheet
        out = []
        for side in sheet.sides:
            if side.sitting_out:
                out.append(_with_wins(isolated(side.name), sheet.wins[side.id]))
            else:  # The team's wins stay on its card.
                out += [isolated(member.name) for member in side.members if member.sitting_out]
        scores = ", ".join(out[:MOST_SIDES])
        agreed = sheet.session.house_rules
        rules = agreed.unusual if sheet.session.kind == SNAP and agreed != HouseRules() else []
        return [_("Sitting out: %(scores)s") % {"scores": scores}, *rules] if out else rules

    @property
    def match(self) -> MatchTable:
        return match_table(self.sheet, most=LATEST_GAMES)

    @cached_property
    def removed(self) -> NotCounted | None:
        return not_counted(self.sheet)


def _with_wins(name: str, wins: int) -> str:
    words = ngettext("%(name)s (%(wins)s win)", "%(name)s (%(wins)s wins)", wins)
    return words % {"name": name, "wins": wins} if wins else name


def _may_repeat(tap: PlayedGame, original: PlayedGame) -> bool:
    """Whether another phone had already recorded the same result, for about the same time.

    A tap that counts and has a `twin` was asked about, and its phone answered `Another game`.
    """
    return (
        original.device not in ("", tap.device)
        and original.id < tap.id
        and tap.twin is None
        and abs(tap.played_at - original.played_at) <= REPEAT_WITHIN
        and set(tap.winners) == set(original.winners)
    )
