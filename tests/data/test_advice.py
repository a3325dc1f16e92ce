"""The backup that is named holds the newest data, whatever the files' times and names say."""

import errno
import os
import shutil
import socket
import sqlite3
from datetime import timedelta
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from snap.tables.settings import deleted
from snap.tables.settings import writes as tables
from snap.tables.start import example
from squarescores.data import backup, daily, kept
from squarescores.server import run
from tests.family import Family


@pytest.fixture
def family(data_folder, let_pass):
    return Family("Alice", "Ben")


def play_and_back_up(family):
    family.sit("Alice", "Ben")
    return daily.back_up()


def lose(*families):
    """As if the database had gone: nothing notes these tables as deleted."""
    noted = deleted.noted()
    for family in families:
        tables.delete(family.table)
    deleted.forget(deleted.noted() - noted)


def test_a_copied_folder_names_the_same_backup(family, let_pass, settings, tmp_path_factory):
    for _day in range(4):
        let_pass(days=1)
        newest = play_and_back_up(family)
    copy = settings.DATA_DIR = shutil.copytree(
        settings.DATA_DIR, tmp_path_factory.mktemp("c") / "d"
    )
    for age, file in enumerate(sorted(copy.glob("backups/*"))):
        os.utime(file, (0, 1_000_000 - age))
    assert kept.latest() == copy / "backups" / newest.name


@pytest.mark.parametrize("days", [365, -365])
@pytest.mark.parametrize("played_on_at_the_same_table", [True, False])
def test_a_wrong_clock_does_not_mislead(family, let_pass, days, played_on_at_the_same_table):
    other = Family("Alice", "Ben")
    daily.back_up()
    let_pass(days=days)
    while_wrong = play_and_back_up(family)
    assert kept.latest() == while_wrong
    let_pass(days=1 - days)
    put_right = play_and_back_up(family if played_on_at_the_same_table else other)
    assert kept.latest() == put_right


def test_the_warning_lasts_while_tables_are_missing(family, let_pass):
    others = [Family("Alice", "Ben"), Family("Alice", "Ben")]
    daily.back_up()
    let_pass(days=1)
    newest = play_and_back_up(family)
    lose(family, *others)
    newcomers = Family("Alice", "Ben")
    for _day in range(10):
        let_pass(days=1)
        play_and_back_up(newcomers)
    assert "3 tables are in a backup" in kept.loss_warning()
    assert f'restore "{newest}"' in kept.loss_warning()


def test_tables_deleted_on_purpose_raise_no_warning(family, let_pass):
    let_pass(days=1)
    unwanted = Family("Alice", "Ben")
    daily.back_up()
    tables.delete(unwanted.table)
    let_pass(days=1)
    without_it = daily.back_up()
    assert (kept.loss_warning(), kept.latest()) == ("", without_it)
    lose(family)
    assert "1 table is" in kept.loss_warning()
    assert f'restore "{without_it}"' in kept.loss_warning()


def test_nor_does_deleting_the_only_table(family):
    daily.back_up()
    tables.delete(family.table)
    assert kept.loss_warning() == ""


def test_after_the_only_table_is_deleted_its_newest_backup_is_named(family, tmp_path):
    call_command("backup", tmp_path / "scores.backup", stdout=StringIO())
    newest = play_and_back_up(family)
    tables.delete(family.table)
    assert kept.latest() == newest


def test_tables_are_listed_with_true_dates(family, let_pass):
    began = family.session.started_at
    let_pass(days=365)
    tables.configure(family.table, name="Kitchen")
    let_pass(days=-360)
    example.make(zone="UTC")
    call_command("tables", stdout=(listing := StringIO()))
    days = [line.partition("(changed ")[2] for line in listing.getvalue().splitlines()[::4]]
    assert days == [f"{day.day} {day:%B %Y})" for day in (timezone.now(), began)]
    assert began < timezone.now() - timedelta(days=4)


@pytest.mark.parametrize("name", [r"\\nas\scores\a.backup", "C:\\Zoë #1?%41.backup"])
def test_a_backup_is_read_at_any_windows_path(family, monkeypatch, tmp_path, name):
    monkeypatch.chdir(tmp_path)
    if os.name == "nt":
        pytest.skip("Elsewhere each is just a file's name, which needs no network drive.")
    shutil.copy(daily.back_up(), name)
    assert kept.revisions_in(Path(name)) == kept.revisions() != {}


def test_a_backup_that_cannot_be_read_is_not_replaced(family, monkeypatch, tmp_path):
    call_command("backup", file := tmp_path / "scores.backup", stdout=StringIO())
    good, reading = file.read_bytes(), backup.reading

    def unless_it_is_that_file(path):
        if path == file:
            raise sqlite3.OperationalError("unable to open database file")
        return reading(path)

    monkeypatch.setattr(backup, "reading", unless_it_is_that_file)
    family.sit("Alice", "Ben")
    with pytest.raises(CommandError, match="cannot be read"):
        call_command("backup", file)
    assert file.read_bytes() == good


@pytest.mark.parametrize("port, advice", [(80, "above 1023"), (8000, "--port 9000")])
def test_a_forbidden_port_gets_advice_that_can_be_followed(monkeypatch, port, advice):
    def forbid(*address, **options):
        raise PermissionError(errno.EACCES, "forbidden")

    monkeypatch.setattr(socket, "create_server", forbid)
    monkeypatch.setattr(run.signal, "signal", lambda *handler: None)
    with pytest.raises(CommandError, match=advice):
        run.serve("127.0.0.1", port, 1)


@pytest.mark.parametrize("name, start", [("a.json", b'{"format"'), ("a.CSV", b"\xef\xbb\xbfDate")])
def test_an_export_to_a_file_is_utf_8_in_the_format_of_its_name(db, tmp_path, name, start):
    family = Family("Léa", "Ben")
    family.won("Léa")
    call_command("export", family.watch, "--output", tmp_path / name)
    written = (tmp_path / name).read_bytes()
    assert written.startswith(start) and "Léa".encode() in written


@pytest.mark.parametrize("name, reason", [("kept", "is a backup"), ("no/a.json", "no folder")])
def test_an_export_spares_a_backup_and_needs_a_folder(family, tmp_path, name, reason):
    backup.back_up(tmp_path / "kept")
    with pytest.raises(CommandError, match=reason):
        call_command("export", family.watch, "--output", tmp_path / name)
    assert backup.is_backup(tmp_path / "kept")
