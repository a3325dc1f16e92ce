"""Dates imported with no time, or chosen in History, keep their day when the zone changes."""

from collections import defaultdict
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db.models import F

from snap.models import Game, Session, Table

# An import stores a bare date as noon, or as midnight if noon might be still to come.
UNTIMED = {time(0), time(12)}
_SESSIONS_A_STATEMENT = 5000


def keep_days(table: Table, *, old: ZoneInfo, new: ZoneInfo) -> None:
    """Inside a change, shift such dates so that they fall on the same days in `new`.

    An imported session with any real time of day in it is not moved, so that no games change order.
    """

    def untimed(moment: datetime) -> bool:
        return moment.astimezone(old).time() in UNTIMED

    dated = table.sessions.exclude(imported=None, added_later=False)
    times = Game.objects.filter(session__in=dated).values_list("session", "played_at")
    timed = {session for session, at in times.distinct() if not untimed(at)}
    moving: dict[timedelta, list[int]] = defaultdict(list)
    for session, at, added_later in dated.values_list("id", "started_at", "added_later"):
        if added_later or (session not in timed and untimed(at)):
            moving[at.astimezone(old).replace(tzinfo=new).astimezone(UTC) - at].append(session)
    for shift, sessions in moving.items():
        for start in range(0, len(sessions), _SESSIONS_A_STATEMENT):
            some = sessions[start : start + _SESSIONS_A_STATEMENT]
            shifted = {field: F(field) + shift for field in Session.TIMES}
            Session.objects.filter(pk__in=some).update(**shifted)
            Game.objects.filter(session__in=some).update(played_at=F("played_at") + shift)
