import shutil
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from snap.tables.settings import deleted
from snap.tables.settings import writes as tables
from snap.tables.start import example
from squarescores.data import backup, daily, kept
from squarescores.server import housekeeping
from tests.family import Family
from tests.homes import query
from tests.server.clients import Client
from tests.servers import wait_until

HOUR = timedelta(hours=1)


@pytest.fixture
def family(data_folder, let_pass):
    return Family("Alice", "Ben")


def play(family):
    family.sit("Alice", "Ben")


def backups():
    return set(kept.folder().glob("*"))


def test_a_backup_is_taken_only_when_something_has_changed(family, let_pass):
    first = daily.back_up()
    backup.check_seal(first)
    let_pass(days=1)
    example.make(zone="UTC")
    assert daily.back_up() is None
    play(family)
    assert backups() | {daily.back_up()} == backups() != {first}


def test_a_busy_day_gets_one_an_hour_and_a_new_day_gets_one_at_once(family, let_pass):
    assert daily.back_up(unless_within=HOUR)
    play(family)
    let_pass(minutes=59)
    assert not daily.back_up(unless_within=HOUR)
    let_pass(minutes=1)
    assert daily.back_up(unless_within=HOUR)
    play(family)
    let_pass(hours=11)
    assert daily.back_up(unless_within=12 * HOUR)


def test_two_years_of_backups_thin_to_the_stated_set():
    last = datetime(2027, 6, 30, 18, tzinfo=UTC)  # A Wednesday.
    left = set()
    for step in reversed(range(4 * 730)):
        left = daily.worth_keeping(left | {last - 6 * step * HOUR})
    assert [f"{time:%d %b %H}" for time in sorted(left, reverse=True)] == [
        *("30 Jun 18", "30 Jun 12", "30 Jun 06"),
        *(f"{day} Jun 18" for day in (29, 28, 27, 26, 25, 24, 20, 13)),
        *(f"{day} 18" for day in ("31 May", "30 Apr", "31 Mar", "28 Feb", "31 Jan", "31 Dec")),
        *(f"{day} 18" for day in ("30 Nov", "31 Oct", "30 Sep", "31 Aug", "31 Jul")),
    ]


def test_thinning_spares_what_a_person_or_an_upgrade_made(family, let_pass):
    spared = {kept.keep("before-upgrade"), kept.keep("before-restore")}
    spared.add(shutil.copy(first := daily.back_up(), kept.folder() / "daily-mine.sqlite3"))
    taken = [first]
    for _ in range(4):
        let_pass(minutes=1)
        play(family)
        taken.append(daily.back_up())
    assert backups() == spared | set(taken[-3:])


def play_for_months(months, let_pass):
    newcomers = Family("Fox", "Whale")
    for _ in range(months):
        let_pass(days=32 - timezone.now().day)
        play(newcomers)
        daily.back_up()


def test_a_lost_database_never_ages_the_good_backups_out(family, let_pass):
    good = daily.back_up()
    tables.delete(family.table)
    deleted.forget(deleted.noted())
    let_pass(minutes=1)
    assert daily.back_up() is None
    play_for_months(daily.MONTHS + 1, let_pass)
    assert good in backups()


@pytest.mark.parametrize("is_example", [False, True])
def test_the_backups_of_a_deleted_table_age_out_like_the_rest(family, let_pass, is_example):
    family.table.example = is_example
    family.table.save(update_fields=["example"])
    with_it = daily.back_up()
    tables.delete(family.table)
    play_for_months(daily.MONTHS - 1, let_pass)
    assert with_it in backups()
    play_for_months(1, let_pass)
    assert with_it not in backups()


def test_the_page_that_deletes_a_table_says_how_long_its_backups_last(client, family):
    assert f"up to {daily.MONTHS} more months of use" in client.get(f"{family.scorer}delete/").text


def test_a_wrong_clock_neither_stops_backups_nor_removes_them(family, let_pass):
    before = daily.back_up()
    let_pass(days=3650)
    play(family)
    future = daily.back_up()
    let_pass(days=-3649)
    play(family)
    assert {before, future, daily.back_up(unless_within=HOUR)} == backups()
    assert daily.back_up() is None


def test_a_server_backs_up_as_it_starts_and_stops_and_shows_the_latest(home):
    def taken():
        return sorted(home.folder.glob("backups/daily-*"))

    with home.server() as server:
        wait_until(taken)
        Client(server.port).start("Mia", "Sam")
    # On a slow machine, what stopping had no time for is done at the next start.
    with server:
        wait_until(lambda: len(taken()) == 2)
    assert [query(file, "SELECT COUNT(*) FROM snap_table") for file in taken()] == [[(2,)], [(3,)]]
    server.log.unlink()
    with server:
        [line] = [line for line in server.log.read_text().splitlines() if "Latest backup" in line]
    assert line.endswith(f" {taken()[-1]}")
    assert len(taken()) == 2


def test_a_round_backs_up_what_was_played_while_serving(family, let_pass, monkeypatch):
    monkeypatch.setattr(housekeeping, "ROUND_SECONDS", 0.01)
    with housekeeping.in_the_background():
        wait_until(lambda: any(kept.folder().glob("daily-*")))
        play(family)
        let_pass(hours=1)
        wait_until(lambda: kept.revisions_in(kept.latest()) == kept.revisions())
    assert len(backups()) == 2


def test_stopping_backs_up_what_was_played_within_the_hour(family, let_pass, monkeypatch):
    monkeypatch.setattr(housekeeping, "WAIT_TO_START", 60)
    monkeypatch.setattr(housekeeping, "WAIT_TO_STOP", 60)
    with housekeeping.in_the_background():
        [first] = backups()
        let_pass(minutes=1)
        play(family)
    [last] = backups() - {first}
    assert kept.revisions_in(last) == kept.revisions() != kept.revisions_in(first)
