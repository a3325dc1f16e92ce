import http.client
import random
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from django.db import OperationalError, connection, transaction

from snap import sql
from snap.models import Game, Result
from snap.web.errors import unavailable
from tests.family import Family
from tests.server.clients import Client
from tests.servers import Server

PHONES = 6


class Tapper:
    """A phone at a table of its own, which sends each tap until a reply names it as saved."""

    def __init__(self, port, family):
        self.client, self.family = Client(port, HX_Request="true"), family
        self.form = self.client.winner_form(family.scorer, "Alice")
        self.saved = []

    def tap(self):
        key = f"tap-{len(self.saved)}"
        reply = self.client.post(f"{self.family.scorer}tap/", self.form | {"key": key})
        if reply.headers["Snap-Saved"] == key:
            self.saved.append(key)
        return reply

    def stored(self):
        games = Game.objects.standing().filter(session__table=self.family.table)
        return list(games.order_by("played_at", "id").values_list("key", flat=True))


@pytest.mark.slow
def test_after_a_kill_every_acknowledged_tap_is_there_once(transactional_db, tmp_path):
    def tap_until_killed(phone):
        while True:
            try:
                assert phone.tap().status == 200
            except (OSError, http.client.HTTPException):
                return
            if next(taps) == fatal_tap:
                enough.set()

    with Server.on_test_database(tmp_path) as server, ThreadPoolExecutor(PHONES) as pool:
        phones = [Tapper(server.port, Family("Alice", "Ben")) for _ in range(PHONES)]
        for fatal_tap in random.Random(1).sample(range(20, 80), 3):  # noqa: B007
            taps, enough = count(), threading.Event()
            tapping = pool.map(tap_until_killed, phones)
            reached = enough.wait(60)
            # With no other connection open, the next server has to recover the log itself.
            connection.close()
            server.stop(signal.SIGKILL)
            list(tapping)
            assert reached
            server.start()
            for phone in phones:
                assert phone.stored()[: len(phone.saved)] == phone.saved
                phone.tap()  # The one in flight, which may have been stored.
                assert phone.stored() == phone.saved
    assert Result.objects.count() == 2 * sum(len(phone.saved) for phone in phones)


def test_a_locked_database_delays_a_tap_and_shows_in_the_health_check(server, family):
    phone = Tapper(server.port, family)
    with transaction.atomic(), ThreadPoolExecutor() as pool:
        if connection.vendor == "postgresql":
            sql.run("LOCK TABLE snap_table IN EXCLUSIVE MODE")
        health = pool.submit(Client(server.port).get, "/healthz")
        assert Client(server.port).tally(family.watch) == "0–0"
        delayed = phone.tap()
        assert (health.result().status, health.result().text) == (503, '{"database": "locked"}')
    assert (delayed.status, delayed.delayed) == (
        503,
        "SquareScores is busy: its database is locked.",
    )
    assert phone.tap().status == 200
    assert phone.stored() == ["tap-0"]


def test_a_commit_is_on_the_disk_before_it_is_acknowledged(db):
    if connection.vendor == "sqlite":
        assert sql.run("PRAGMA journal_mode") == [("wal",)]
        assert sql.run("PRAGMA synchronous") == [(2,)]  # FULL
    else:
        assert sql.run("SHOW synchronous_commit") == sql.run("SHOW fsync") == [("on",)]


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("database is locked", "locked"),
        ("canceling statement due to lock timeout", "locked"),
        ("deadlock detected", "locked"),
        ('could not write block 7 in file "base/1/2": No space left on device', "full disk"),
    ],
)
def test_a_lock_is_told_from_a_full_disk(said, cause):
    assert cause in unavailable(OperationalError(said)).text
