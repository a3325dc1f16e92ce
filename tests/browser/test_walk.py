"""The walk, with the real script. `--browser-steps` walks further."""

import random
import sys
from collections import Counter
from datetime import UTC, datetime

import pytest

from tests.servers import Server
from tests.walk.chromium import BrowserWalk
from tests.walk.clock import SharedClock

STEPS_AT_A_TABLE = 50
START = datetime(2026, 12, 20, 17, tzinfo=UTC)


def pytest_generate_tests(metafunc):
    tables = -(-metafunc.config.getoption("browser_steps") // STEPS_AT_A_TABLE)
    metafunc.parametrize("seed", range(tables))


@pytest.fixture(scope="module")
def time_file(tmp_path_factory):
    file = tmp_path_factory.mktemp("clock") / "now"
    file.write_text(START.isoformat())
    return file


@pytest.fixture(scope="module")
def shared_server(django_db_setup, time_file):
    """In place of the usual one, a server that keeps the walk's time."""
    server = Server.on_test_database(time_file.parent, WALK_CLOCK=str(time_file))
    server.program = (sys.executable, "-m", "tests.walk.clock")
    with server:
        yield server


def test_what_the_phone_shows_is_what_was_played(new_phone, server, time_file, monkeypatch, seed):
    # Only a secure context, such as localhost, can reload with no network.
    tab = new_phone(base_url=server.local_url if seed % 2 else server.url, timezone_id="UTC")
    clock = SharedClock(monkeypatch, START, time_file)
    walk = BrowserWalk(random.Random(seed), clock, Counter(), tab, server)
    with walk.reporting(seed):
        while walk.taken < STEPS_AT_A_TABLE:
            walk.step()
        walk.leave()
