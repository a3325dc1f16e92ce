import re
import shutil
import sqlite3
import stat

import pytest

from tests.homes import Home, next_version, query
from tests.server.clients import Client, Stream

FUTURE = (
    "INSERT INTO django_migrations (app, name, applied) VALUES ('snap', '9999_x', '2099-01-01')"
)


@pytest.fixture(scope="module")
def taken(seeded_folder, tmp_path_factory):
    file = tmp_path_factory.mktemp("backup") / "scores.backup"
    home = Home(shutil.copytree(seeded_folder, file.with_name("home")))
    assert "Backed up 2 tables" in home.run("backup", file)
    return file


def games(file):
    return query(file, "SELECT COUNT(*) FROM snap_game")[0][0]


def test_a_backup_taken_while_serving_opens_every_link_on_another_machine(home, new_home, tmp_path):
    file = tmp_path / "what's this? 100%.backup"
    with home.server():
        query(home.database, "UPDATE snap_table SET name = 'Still in the log'")
        assert "Stop it" in home.refusal("restore", home.database)
        home.run("backup", file)
    assert [path.name for path in tmp_path.iterdir() if path.is_file()] == [file.name]
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert new_home.run("restore", file) == f"Restored 2 tables from {file}\n"
    (before, old_revisions), (after, new_revisions) = home.contents(), new_home.contents()
    assert after == before
    assert min(new_revisions) > max(old_revisions)
    with new_home.server() as server:
        for link in home.links():
            assert Client(server.port).get(f"{link}history/").status == 200
            with Stream(server.port, link) as stream:
                assert stream.revision() in new_revisions


def test_a_restore_keeps_what_it_replaces_and_outruns_its_revisions(home, taken):
    far_ahead = 4_000_000_000_000
    query(home.database, "UPDATE snap_table SET name = 'Later', revision = ?", far_ahead)
    [kept] = re.findall("kept in (.*)", home.run("restore", taken))
    names = "SELECT DISTINCT name, revision > ? FROM snap_table"
    assert query(home.database, names, far_ahead) == [("", True)]
    home.run("restore", kept)
    assert query(home.database, names, far_ahead) == [("Later", True)]


def test_a_restore_mends_a_damaged_database_and_keeps_the_wreck(home, taken):
    home.database.write_bytes(b"wreck" * 999)
    assert "squarescores restore FILE" in home.refusal("tables")
    [kept] = re.findall("kept in (.*)", home.run("restore", taken))
    assert games(home.database) == 8
    assert (home.folder / kept).read_bytes() == b"wreck" * 999


def test_the_plain_database_of_a_stopped_server_is_whole_and_restores(home, new_home, tmp_path):
    with home.server():
        query(home.database, "UPDATE snap_table SET name = 'Last word'")
    assert sum(log.stat().st_size for log in home.folder.glob("*-wal")) == 0
    new_home.run("restore", shutil.copy(home.database, tmp_path / "copy"))
    assert "Last word" in new_home.run("tables")


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda data: b"", "not a SquareScores backup"),
        (lambda data: b"Alice,Ben\n" * 99, "not a sound backup"),
        (lambda data: data[: len(data) // 2], "changed since it was taken"),
        (lambda data: data.replace(b"Alice", b"Alicf"), "changed since it was taken"),
    ],
    ids=["empty", "text", "cut short", "one bit"],
)
def test_a_spoilt_backup_is_refused_and_changes_nothing(home, taken, tmp_path, spoil, reason):
    before = home.database.read_bytes()
    (tmp_path / "spoilt").write_bytes(spoil(taken.read_bytes()))
    assert reason in home.refusal("restore", tmp_path / "spoilt")
    assert home.database.read_bytes() == before


def test_a_backup_replaces_only_a_good_backup_and_only_with_good_data(
    home, new_home, taken, tmp_path
):
    file = shutil.copy(taken, tmp_path / "nightly")
    assert "is not a backup" in home.refusal("backup", home.database)
    assert "There is no folder" in home.refusal("backup", tmp_path / "nowhere/nightly")
    assert "nothing to back up" in new_home.refusal("backup", file)
    query(home.database, "UPDATE snap_table SET name = 'Later'")
    home.run("backup", file)
    query(home.database, "DELETE FROM snap_game")
    assert "rows are missing" in home.refusal("backup", file)
    assert query(file, "SELECT DISTINCT name FROM snap_table") == [("Later",)]
    assert games(file) == 8


def test_an_older_version_refuses_newer_data_but_can_go_back_to_a_backup(home, new_home, taken):
    query(home.database, FUTURE)
    assert "newer version" in home.refusal("serve", "--host", "127.0.0.1", "--port", "0")
    assert "newer version" in new_home.refusal("restore", home.database)
    home.run("restore", taken)
    assert len(home.links()) == 4


def test_an_upgrade_backs_up_first_and_older_backups_still_restore(home, taken, tmp_path):
    upgraded = next_version(tmp_path)
    with home.server():
        assert "An older version is serving" in home.refusal("tables", **upgraded)
    assert "Alice & Ben" in home.run("tables", **upgraded)
    [kept] = home.folder.glob("backups/before-upgrade-*")
    assert games(kept) == 8
    with pytest.raises(sqlite3.OperationalError, match="no such column"):
        query(kept, "SELECT motto FROM snap_table")
    home.run("restore", taken, **upgraded)
    assert query(home.database, "SELECT motto FROM snap_table") == [(None,), (None,)]
