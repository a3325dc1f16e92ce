"""The walk, with the real script. `--browser-steps` walks further."""

import random
from collections import Counter
from datetime import UTC, datetime

from tests.clock import SharedClock
from tests.walk.chromium import BrowserWalk

STEPS_AT_A_TABLE = 50
START = datetime(2026, 12, 20, 17, tzinfo=UTC)


def pytest_generate_tests(metafunc):
    tables = -(-metafunc.config.getoption("browser_steps") // STEPS_AT_A_TABLE)
    metafunc.parametrize("seed", range(tables))


def test_what_the_phone_shows_is_what_was_played(new_phone, server, time_file, monkeypatch, seed):
    # Only a secure context, such as localhost, can reload with no network.
    tab = new_phone(base_url=server.local_url if seed % 2 else server.url, timezone_id="UTC")
    clock = SharedClock(monkeypatch, START, time_file)
    walk = BrowserWalk(random.Random(seed), clock, Counter(), tab, server)
    with walk.reporting(seed):
        while walk.taken < STEPS_AT_A_TABLE:
            walk.step()
        walk.leave()
