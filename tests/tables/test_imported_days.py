from zoneinfo import ZoneInfo

import pytest

from snap.models import Game
from snap.tables.settings.imported_days import keep_days
from snap.tables.settings.writes import open_table
from tests.exchange.bringing import bring

pytestmark = pytest.mark.django_db

AUCKLAND, LONDON = ZoneInfo("Pacific/Auckland"), ZoneInfo("Europe/London")


def test_bare_dates_keep_their_day_and_real_times_their_moment():
    table = open_table(zone=AUCKLAND.key)
    bring(table, "Date,Winner / 2026-03-14,Mia / 2026-07-01,Ben / 2026-08-02 09:00,Mia")
    keep_days(table, old=AUCKLAND, new=LONDON)
    expected = ["2026-03-14 12:00", "2026-07-01 12:00", "2026-08-01 22:00"]
    for times in (
        Game.objects.order_by("id").values_list("played_at", flat=True),
        table.sessions.order_by("id").values_list("started_at", flat=True),
    ):
        assert [f"{at.astimezone(LONDON):%F %R}" for at in times] == expected
