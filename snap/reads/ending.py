"""The card that ends a session, on the play page and in History."""

from datetime import date
from typing import NamedTuple

from django.utils import timezone

from snap.reads.lead import praise, ranked, verdict
from snap.reads.score_sheet import ScoreSheet, tally
from snap.reads.sides import Side


class Finisher(NamedTuple):
    side: Side
    wins: int = 0
    crowned: bool = False


class Ending(NamedTuple):
    kind: str
    day: date
    finishers: tuple[Finisher, ...]
    verdict: str = ""
    praise: str = ""

    @property
    def tally(self) -> str:
        return tally(finisher.wins for finisher in self.finishers)

    @property
    def crowns(self) -> int:
        return sum(finisher.crowned for finisher in self.finishers)


def ending_of(sheet: ScoreSheet) -> Ending:
    blank = blank_ending(sheet)
    finishers = tuple(
        Finisher(side, sheet.wins[side.id], side in sheet.winners) for side, *_ in blank.finishers
    )
    return Ending(blank.kind, blank.day, finishers, verdict(sheet).said(), praise(sheet).said())


def blank_ending(sheet: ScoreSheet) -> Ending:
    """Hidden during play, for the script to fill in if the session ends with no network."""
    session, listed = sheet.session, ranked(sheet)
    day = timezone.localdate(session.started_at, session.table.tzinfo)
    return Ending(session.kind, day, tuple(Finisher(s) for s in sheet.sides if s in listed))
