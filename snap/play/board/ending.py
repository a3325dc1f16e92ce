"""The card that ends a session, on the play page and in History."""

from datetime import date
from typing import NamedTuple

from django.utils import timezone

from snap.play.board.lead import praise, verdict
from snap.sheets.score_sheet import ScoreSheet
from snap.sheets.sides import Seated, Side, members_of
from snap.text.words import say


class Finisher(NamedTuple):
    side: Side
    wins: int = 0


class Ending(NamedTuple):
    """`day` is that of its last game. Of the `players`, those whose ids are `crowned` are shown.

    The `finishers` are ranked, and the `tally`, which is for programs, is in seat order.
    `overtaken` says why the winner has no more wins than another side.
    """

    kind: str
    day: date
    finishers: tuple[Finisher, ...]
    players: tuple[Seated, ...]
    crowned: frozenset[int] = frozenset()
    verdict: str = ""
    praise: str = ""
    draws: str = ""
    overtaken: str = ""
    tally: str = ""


def ending_of(sheet: ScoreSheet) -> Ending:
    """The ending of a session that is over."""
    draws = sheet.score.draws
    return blank_ending(sheet)._replace(
        finishers=tuple(Finisher(side, sheet.wins[side.id]) for side in _finishers(sheet)),
        crowned=frozenset(sheet.score.crowned),
        verdict=verdict(sheet).text(),
        praise=praise(sheet).text(),
        draws=say("draws", draws=draws, count=draws) if draws else "",
        overtaken=sheet.result if sheet.score.overtaken else "",
        tally=sheet.tally,
    )


def recalled_ending(sheet: ScoreSheet) -> Ending:
    """The ending of an earlier session, in the past tense."""
    return ending_of(sheet)._replace(verdict=sheet.result, praise="", overtaken="")


def blank_ending(sheet: ScoreSheet) -> Ending:
    """Hidden during play, for the script to fill in if the session ends with no network."""
    session, listed = sheet.session, {side.id for side in _finishers(sheet)}
    return Ending(
        kind=session.kind,
        day=timezone.localdate(sheet.played_at, session.table.tzinfo),
        finishers=tuple(Finisher(side) for side in sheet.credited if side.id in listed),
        players=tuple(members_of(side for side in sheet.sides if side.id in listed)),
    )


def _finishers(sheet: ScoreSheet) -> list[Side]:
    """Ranked, without any side that has only sat out."""
    played = sheet.score.took_part
    return [side for side in sheet.ranked if side.present or played.intersection(side.players)]
