"""Taps that share one SQLite transaction."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.homes import query
from tests.server.clients import Client


def tap_together(home, changed_fields):
    """Send a tap for each key while the database is held, and return the keys acknowledged."""
    link = home.links()[0]
    with home.server() as server, ThreadPoolExecutor(len(changed_fields)) as pool:
        sends = []
        for key, fields in changed_fields.items():
            phone = Client(server.port, HX_Request="true")
            form = phone.winner_form(link, "Alice") | {"key": key, "device": "one"} | fields
            sends.append((phone.post, f"{link}tap/", form))
        with closing(sqlite3.connect(home.database)) as other:
            other.execute("BEGIN IMMEDIATE")
            replies = []
            for send in sends:
                replies.append(pool.submit(*send))
                time.sleep(0.1)
        return {reply.result().headers["Snap-Saved"] for reply in replies} - {None}


def stored(home):
    return {key for (key,) in query(home.database, "SELECT key FROM snap_game WHERE device='one'")}


def test_a_refused_tap_spoils_none_beside_it(home):
    gone = {"players": "98,99", "winner": "99"}
    saved = tap_together(home, {"first": {}, "before": {}, "refused": gone, "after": {}})
    assert saved == stored(home) == {"first", "before", "after"}


def test_no_tap_is_acknowledged_if_sqlite_drops_the_transaction(home):
    query(
        home.database,
        "CREATE TRIGGER fault BEFORE INSERT ON snap_game WHEN NEW.key = 'fatal'"
        " BEGIN SELECT RAISE(ROLLBACK, 'as after a disk error'); END",
    )
    saved = tap_together(home, {"first": {}, "before": {}, "fatal": {}, "after": {}})
    assert saved == stored(home) == {"first"}
