"""A database that is emptied, removed or damaged is reported, with the command that mends it."""

import re
import shlex
from pathlib import Path

import pytest

from tests.homes import query
from tests.server.clients import Client
from tests.servers import wait_until


def follow_the_advice(home, said):
    command = re.search(r"run `squarescores (restore .*?)`", said)[1]
    assert "Restored 2 tables" in home.run(*shlex.split(command))


def serve_a_while(home):
    with home.server() as server:
        wait_until(lambda: any(home.folder.glob("backups/daily-*")))
    server.log.unlink()


@pytest.mark.parametrize("lose", [Path.unlink, lambda file: file.write_bytes(b"")])
def test_a_lost_database_is_reported_at_start_and_its_backup_survives(home, lose):
    links = home.links()
    serve_a_while(home)
    for file in home.folder.glob("squarescores.sqlite3-*"):
        file.unlink()
    lose(home.database)
    with home.server() as server:
        Client(server.port).start("Fox", "Whale")
    assert "Warning: 2 tables are in a backup" in server.log.read_text()
    follow_the_advice(home, server.log.read_text())
    assert sorted(home.links()) == sorted(links)
    assert home.python("-m", "squarescores", "tables").stderr == ""


def test_a_persons_backup_is_named_and_survives_an_emptied_database(home, tmp_path):
    home.run("backup", file := tmp_path / "my scores.backup")
    good = file.read_bytes()
    home.database.write_bytes(b"")
    warning = home.python("-m", "squarescores", "tables").stderr
    assert "is left as it is" in home.refusal("backup", file)
    assert file.read_bytes() == good
    follow_the_advice(home, warning)


def test_the_wrong_folder_is_remarked_on_and_replaces_no_backup(home, new_home, tmp_path):
    home.run("backup", file := tmp_path / "scores.backup")
    good = file.read_bytes()
    with new_home.server() as server:
        assert "This database is empty" in server.log.read_text()
        Client(server.port).start("Fox", "Whale")
    assert "is left as it is" in new_home.refusal("backup", file)
    assert file.read_bytes() == good


def test_a_wrecked_database_names_the_latest_sound_backup(home):
    serve_a_while(home)
    [good] = home.folder.glob("backups/daily-*")
    good.with_name("later.sqlite3").write_bytes(good.read_bytes().replace(b"Alice", b"Alicf"))
    home.database.write_bytes(b"wreck" * 999)
    follow_the_advice(home, home.refusal("serve", "--host", "127.0.0.1", "--port", "0"))


def test_damage_that_one_table_meets_harms_no_other_and_is_reported_with_the_cure(home):
    harmed, _, healthy, _ = home.links()
    # So long a value spills into pages of its own, which only this table's session reads.
    latest = "(SELECT MAX(id) FROM snap_session)"
    query(home.database, f"UPDATE snap_session SET key = ? WHERE id = {latest}", "k" * 20_000)
    serve_a_while(home)
    [good] = home.folder.glob("backups/daily-*")
    with home.server() as server:
        phones = {link: Client(server.port, HX_Request="true") for link in (harmed, healthy)}
        forms = {harmed: phones[harmed].winner_form(harmed, "Alice")}
        forms[healthy] = phones[healthy].winner_form(healthy, "Zoë")
    pages = bytearray(home.database.read_bytes())
    for page in range(0, len(pages), 4096):
        if pages[page + 4 : page + 4096] == b"k" * 4092:
            pages[page : page + 4] = b"\xff" * 4  # Where the value goes on.
    home.database.write_bytes(pages)

    def tap(link, key):
        return phones[link].post(f"{link}tap/", forms[link] | {"key": key})

    with server:
        wait_until(lambda: "The database is damaged" in server.log.read_text())
        assert Client(server.port).get("/healthz").text == '{"database": "damaged"}'
        (home.folder / "database-is-damaged").unlink()  # As if it had happened while serving.
        for key in "abc":
            waiting = tap(harmed, key)
            assert (waiting.status, "squarescores restore" in waiting.delayed) == (503, True)
            assert tap(healthy, key).headers["Snap-Saved"] == key
        health = Client(server.port).get("/healthz")
        assert (health.status, health.text) == (503, '{"database": "damaged"}')
    assert list(home.folder.glob("backups/daily-*")) == [good]
    follow_the_advice(home, server.log.read_text())
    with server:
        assert Client(server.port).get("/healthz").status == 200
        assert tap(harmed, "a").headers["Snap-Saved"] == "a"


def test_examples_that_have_gone_are_no_cause_for_a_warning(home, tmp_path):
    query(home.database, "UPDATE snap_table SET example = true")
    home.run("backup", tmp_path / "scores.backup")
    home.database.write_bytes(b"")
    assert home.python("-m", "squarescores", "tables").stderr == ""
