from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from snap.exchange.log import Unreadable
from tests.exchange.bringing import days, read

LOS_ANGELES = ZoneInfo("America/Los_Angeles")


def dated(*dates, **options):
    return read(" / ".join(["Date\tWinner", *(f"{date}\tMia" for date in dates)]), **options)


@pytest.mark.parametrize(
    "written",
    [
        *("2026-03-14", "2026/3/14", "2026.03.14", "20260314", "2026年3月14日", "46095", "46095.0"),
        *("14/03/2026", "3/14/2026", "14-3-26", "14.03.2026", "14. 3. 2026", "１４/３/２０２６"),
        *("14 Mar 2026", "14-Mar-26", "March 14th, 2026", "Saturday the 14th of March 2026"),
        *("Sat 14/03/2026", "14/03/2026 (Sat)", "14 mars 2026", "14. März 2026", "Mar 14 '26"),
        *("sábado, 14 de marzo de 2026", "samedi 14 mars 2026", "Sa., 14. Mrz 2026"),
        *("sáb 14/03/2026", "sam. 14 mars 2026", "Sonnabend, 14.03.2026", "mar 14 2026"),
        *("mar 14/03/2026", "mar. 14 mars 2026", "mar, 14 de mar de 2026", "14/03/2026 (mar)"),
        *("2026-03-14 00:00:00", "2026_03_14", "14_03_2026", "14_Mar_2026"),
    ],
)
def test_a_date_without_a_time_is_noon_in_the_tables_zone(written):
    [game] = dated(written, zone=LOS_ANGELES.key).games
    assert game.at == datetime(2026, 3, 14, 12, tzinfo=LOS_ANGELES)


@pytest.mark.parametrize(
    "written",
    [
        *("2026-03-14 18:00", "2026-03-14T18:00:00.000", "14/03/2026 18:00", "46095.75"),
        *("3/14/2026, 6:00:00 PM", "14 March 2026 at 6pm", "14 Mar 2026 6.00 p.m."),
        *("2026-03-15T01:00:00Z", "2026-03-15 06:30:00+0530", "1773536400", "1773536400000"),
        *("le 14 mars 2026 à 18h00", "14.03.2026 um 18:00 Uhr", "14 de marzo de 2026 a las 18:00"),
        *("2026-03-14_18-00-00", "20260314_1800", "2026_03_14_18_00", "2026-03-14_18:00"),
        *("2026/03/14 6:00:00 PM GMT-7", "Sun, 15 Mar 2026 01:00:00 GMT"),
    ],
)
def test_a_time_is_in_the_tables_zone_unless_it_names_another(written):
    [game] = dated(written, zone=LOS_ANGELES.key).games
    assert game.at == datetime(2026, 3, 14, 18, tzinfo=LOS_ANGELES)


def test_a_time_may_have_a_column_of_its_own():
    log = read("Date,Time,Winner / 46095,6:05 pm,Mia / 46095,,Ben")
    assert [f"{game.at:%F %R}" for game in log.games] == ["2026-03-14 18:05"] * 2


def test_one_clear_date_settles_the_whole_column():
    assert days(dated("1/2/2026", "13/2/2026")) == ["2026-02-01", "2026-02-13"]
    log = dated("1/2/2026", "1/13/2026")
    assert days(log) == ["2026-01-02", "2026-01-13"]


def test_dates_that_read_both_ways_are_asked_about():
    [asked] = dated("3/3/2026", "1/2/2026", asking=True).unanswered
    assert asked.text == "Which date is “1/2/2026”?"
    assert asked.answers[1][:2] == ("month-first", "2 January 2026 (month first)")
    assert days(dated("1/2/2026", dates="day-first")) == ["2026-02-01"]
    assert days(dated("1/2/2026", dates="month-first")) == ["2026-01-02"]
    assert days(dated("3/3/2026")) == ["2026-03-03"]


def test_dates_that_contradict_each_other_are_asked_about():
    with pytest.raises(Unreadable, match="both “13/1/2026” and “1/14/2026”"):
        dated("13/1/2026", "1/14/2026")
    log = dated("13/1/2026", "1/14/2026", dates="day-first", leave_out=True)
    assert [row.reason for row in log.left_out] == ["“1/14/2026” is not a date"]


def test_a_date_with_no_year_is_in_the_past_twelve_months():
    for game in dated("1 January", "31 Dec", "30 June").games:
        assert timedelta() <= timezone.now() - game.at < timedelta(days=366)


def test_games_with_no_time_never_come_after_todays_taps():
    today = timezone.localdate(timezone=LOS_ANGELES)
    for log in (dated(today, zone=LOS_ANGELES.key), read("Winner / Mia", zone=LOS_ANGELES.key)):
        assert log.games[0].at == datetime(*today.timetuple()[:3], tzinfo=LOS_ANGELES)


def test_rows_with_only_a_future_date_are_empty():
    assert days(read("Date,Winner / 14/3/2026,Mia / 1/1/2099, / 8/1/2099,")) == ["2026-03-14"]
