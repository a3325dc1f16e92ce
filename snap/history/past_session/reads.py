"""What History shows of one session: how it ended, what it earned, and a page of its games."""

from functools import cached_property

from django.core.paginator import Paginator

from snap.history import listing
from snap.models import Session
from snap.play.board.ending import Ending, ending_of
from snap.play.board.evening import evening_at
from snap.play.board.match_table import match_table
from snap.play.board.not_counted import not_counted
from snap.records import praise
from snap.records.praise import Praise

GAMES_PER_PAGE = 50


class PastSession:
    def __init__(self, session: Session, page: str | None) -> None:
        self.session = session
        [self.row] = listing.rows(session.table, [session])
        self.games = Paginator(range(self.row.sheet.played), GAMES_PER_PAGE).get_page(page)
        later = (self.games.number - 1) * GAMES_PER_PAGE
        self.match = match_table(self.row.sheet, most=GAMES_PER_PAGE, skip=later)
        self.removed = not_counted(self.row.sheet, every=True)

    @cached_property
    def ending(self) -> Ending | None:
        """There is none while it is being played, or if nothing in it counts."""
        counts = self.row.sheet.played and not self.session.removed_at
        over = counts and not self.row.in_play
        return ending_of(self.row.sheet) if over else None

    @cached_property
    def praised(self) -> list[Praise]:
        """Only on the first page, because it takes all the table's games to work out."""
        return praise.of(self.session) if self.ending and self.games.number == 1 else []

    @property
    def may_carry_on(self) -> bool:
        """Just when the play page offers it: after Finish, or as "last time"."""
        evening = evening_at(self.session.table)
        if evening is None:
            return False
        if evening.resumable and evening.resumable.session == self.session:
            return evening.last_time.may_carry_on
        latest = evening.latest
        finished = latest.awaits_rematch and not latest.score.champions
        return finished and latest.session == self.session
