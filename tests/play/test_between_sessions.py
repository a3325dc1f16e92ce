"""Until a session has a game, the pages show last time and the month."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from snap.records.month import latest_month, recent_moment
from tests.family import Family
from tests.records.reading import undo
from tests.scorer import Scorer, let_pass
from tests.walk.page import Page


@pytest.fixture
def family(db):
    """Ella won 2 of 3 games two days ago."""
    family = Family("Mum", "Ella", "Theo")
    family.won("Ella", "Mum", "Ella")
    let_pass(days=2)
    return family


def opened(client, address):
    return Page(address, client.get(address).text)


def wins(family):
    return [(player.name, won) for player, won in latest_month(family.table).wins]


def test_a_watcher_sees_the_last_ending_until_the_first_tap(family, client):
    page = opened(client, family.watch)
    day = timezone.localdate(family.session.games.last().played_at)
    assert page.text("#result .recalled") == f"Last time · {day:%A}"
    assert (page.text("#result h2"), page.text("#tally")) == ("Ella won", "0–0–0")
    assert not page.all(".card")
    assert "Ella" not in page.text("head")
    Scorer(family).tap("Theo")
    page = opened(client, family.watch)
    assert (page.text("#lead"), page.all("#result, #month")) == ("Theo leads.", [])


def test_both_pages_fetch_the_month_and_link_to_it_meanwhile(family, client):
    for link in (family.scorer, family.watch):
        page = opened(client, link)
        assert page.all("#month a")[0].get("href") == f"{link}records/"
        month = opened(client, page.all("#month")[0].get("hx-get"))
        assert month.text(".month-wins bdi, .month-wins b") == "Ella 2 Mum 1 Theo 0"
        assert bool(month.all(".podium")) == (link == family.watch)


def test_the_month_is_the_latest_played_by_the_tables_clock(db):
    family = Family("Mum", "Ella", zone="Pacific/Auckland")
    assert (latest_month(family.table), recent_moment(family.table)) == (None, None)
    family.sit("Mum", "Ella", at=datetime(2020, 1, 31, 10, tzinfo=UTC))
    family.won("Mum", "Mum")
    family.sit("Mum", "Ella", at=datetime(2020, 1, 31, 12, tzinfo=UTC))
    february = family.won("Ella", ())
    family.sit("Mum", "Ella", at=timezone.now() + timedelta(days=40))
    family.won("Mum")
    assert wins(family) == [("Ella", 1), ("Mum", 0)]
    undo(*february)
    assert wins(family) == [("Mum", 2), ("Ella", 0)]


@pytest.mark.parametrize(
    ("zone", "at", "hours"),
    [
        ("Pacific/Auckland", datetime(2027, 1, 31, 10, tzinfo=UTC), 1),
        ("Europe/London", datetime(2026, 10, 24, 23, tzinfo=UTC), 25),
        ("America/Santiago", datetime(2026, 9, 6, 2, tzinfo=UTC), 2),
    ],
    ids=["by the table's zone", "the clocks go back", "the clocks skip midnight"],
)
def test_a_page_is_told_when_its_day_ends(db, client, monkeypatch, zone, at, hours):
    monkeypatch.setattr(timezone, "now", lambda: at)
    reply = client.get(Family("Mum", "Ella", zone=zone).watch + "records/")
    assert reply["Snap-Midnight"] == str(hours * 3600)
    assert f'data-midnight="{hours * 3600}"' in reply.text


def test_the_moment_is_of_somebody_whom_the_ending_does_not_crown(family, client):
    assert "Mum’s first win" in client.get(f"{family.watch}month/moment/").text
