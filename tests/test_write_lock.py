"""On SQLite one thread of one process writes at a time."""

import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection

from snap import changes

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL locks rows")

HOLD = "import filelock, sys\nwith filelock.FileLock(sys.argv[1]): print(flush=True); input()"


@pytest.fixture(autouse=True)
def lock_file(tmp_path, monkeypatch):
    monkeypatch.setitem(connection.settings_dict, "NAME", str(tmp_path / "scores"))
    monkeypatch.setattr(changes, "LOCK_WAIT_SECONDS", 0.02)
    return tmp_path / "scores.lock"


def can_write():
    try:
        with changes.write_lock():
            return True
    except changes.Busy:
        return False


def test_another_thread_waits_until_the_outermost_block_ends_even_by_an_error():
    with ThreadPoolExecutor(1) as other:
        with pytest.raises(changes.Refused), changes.write_lock():
            assert can_write()
            assert not other.submit(can_write).result()
            raise changes.Refused
        assert other.submit(can_write).result()


@pytest.mark.slow
def test_another_process_holds_it_until_it_is_killed(lock_file):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLD, lock_file], **pipes) as other:
        other.stdout.readline()
        assert not can_write()
        other.kill()
    assert can_write()


def test_the_sqlite_file_that_earlier_releases_locked_serves_as_the_lock(lock_file):
    with closing(sqlite3.connect(lock_file)) as old:
        old.executescript("PRAGMA journal_mode=MEMORY; BEGIN IMMEDIATE; ROLLBACK")
    assert lock_file.exists()
    assert can_write()
