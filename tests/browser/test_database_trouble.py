import sqlite3
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from tests.homes import HURRIED, Home, query
from tests.server.clients import Client


@contextmanager
def full_disk(home, server):
    Client(server.port).get("/disk/full/")
    yield
    Client(server.port).get("/disk/free/")


@contextmanager
def locked(home, server):
    with closing(sqlite3.connect(home.database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.parametrize(("trouble", "reason"), [(full_disk, "may be full"), (locked, "locked")])
def test_a_tap_waits_and_the_page_says_why(phone, tmp_path, trouble, reason):
    home = Home(tmp_path)
    with home.server(**HURRIED) as server:
        phone.goto(server.url + Client(server.port).start("Alice", "Ben"))
        with trouble(home, server):
            phone.get_by_role("button", name="Alice won").tap()
            expect(phone.locator("#alerts")).to_contain_text(reason)
            expect(phone.locator("#sync")).to_have_text("1 not saved yet")
            assert query(home.database, "SELECT COUNT(*) FROM snap_game") == [(0,)]
        expect(phone.locator("#sync")).to_have_text("Saved")
        expect(phone.locator("#tally")).to_have_text("1–0")
        expect(phone.locator("#alerts")).to_be_empty()
    assert query(home.database, "SELECT COUNT(*) FROM snap_game") == [(1,)]
