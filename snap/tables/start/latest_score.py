"""A table's latest score in a line, as the start page lists it."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from snap.models import Table
from snap.play.board.evening import evening_at, unseated_at
from snap.play.board.lead import lead
from snap.sheets.score_sheet import ScoreSheet
from snap.sheets.sides import Side

MOST_SHOWN = 6


class LatestScore(NamedTuple):
    """`left_unfinished` says that it went idle short of its target, and can be carried on."""

    sheet: ScoreSheet
    is_in_play: bool
    left_unfinished: bool = False

    @property
    def outcome(self) -> str:
        """Who won a session that is over, or who leads one that is not."""
        sheet = self.sheet
        if sheet.score.unfinished and not self.is_in_play:
            return _("Left unfinished")
        is_over = sheet.ended or not self.is_in_play
        return sheet.result if is_over else lead(sheet).text().removesuffix(".")

    @property
    def wins(self) -> list[tuple[Side, int]]:
        """The leaders first."""
        return [(side, self.sheet.wins[side.id]) for side in self.sheet.ranked[:MOST_SHOWN]]


def latest_score(table: Table) -> LatestScore | None:
    """The session in play or, until that has a game, last time's. None if it has no session."""
    evening = evening_at(table)
    if evening is None:
        unseated = unseated_at(table)
        return LatestScore(unseated.last, is_in_play=False) if unseated else None
    last = evening.last_time
    left_unfinished = evening.last is evening.resumable and last.unfinished and last.may_carry_on
    return LatestScore(evening.last or evening.latest, not evening.last, left_unfinished)
