"""When a session was last active, and so whether a game can still join it.

The play page and the writes both ask here, with the time from `snap.clock`, so that a page shows
the session which its next tap will join.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

IDLE_AFTER = timedelta(hours=6)


class Activity(NamedTuple):
    """A session's times. `last_game_at` is that of its latest game, whether or not it counts."""

    started_at: datetime
    last_game_at: datetime | None
    resumed_at: datetime | None
    imported: bool

    @property
    def active_at(self) -> datetime:
        """The time of the last game, or of the start if there is none, or of a later Carry on."""
        played = self.last_game_at or self.started_at
        return max(played, self.resumed_at or played)

    @property
    def idle_at(self) -> datetime:
        """When the session goes idle, if nothing more happens in it."""
        return self.active_at + IDLE_AFTER

    def is_idle(self, at: datetime) -> bool:
        """Whether nothing had happened in the session for over six hours by that time."""
        return at > self.idle_at

    def is_future(self, now: datetime) -> bool:
        """Whether the session is dated after `now`, by a wrong clock or by an imported file.

        One played here may be six hours ahead, so that an evening outlasts a clock being set back.
        """
        return self.active_at > (now if self.imported else now + IDLE_AFTER)
