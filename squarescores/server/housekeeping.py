"""What a running server does for its data with nobody asking: check, back up and clear."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import connection

from snap import sql
from snap.web import damage
from squarescores.data import clearing, daily, kept

ROUND_SECONDS = 5 * 60
WAIT_TO_START, WAIT_TO_STOP = 2, 1  # Seconds.
BETWEEN_BACKUPS = timedelta(hours=1)

logger = logging.getLogger(__name__)


@contextmanager
def in_the_background() -> Iterator[None]:
    """A family's data takes a moment. A large site's must not hold up starting or stopping."""
    started, stopping = threading.Event(), threading.Event()

    def keep_house() -> None:
        _attempt(_check, daily.back_up, clearing.clear)
        started.set()
        while not stopping.wait(ROUND_SECONDS):
            _attempt(_back_up_if_due, clearing.clear)
        _attempt(daily.back_up)

    thread = threading.Thread(target=keep_house, name="housekeeping", daemon=True)
    thread.start()
    started.wait(WAIT_TO_START)
    yield
    stopping.set()
    thread.join(WAIT_TO_STOP)


def _check() -> None:
    if connection.vendor == "sqlite" and sql.run("PRAGMA quick_check(1)") != [("ok",)]:
        raise damage.Damaged("it fails SQLite's integrity check")
    damage.forget()


def _back_up_if_due() -> None:
    if daily.back_up(unless_within=BETWEEN_BACKUPS):
        damage.forget()  # Every row has just been read and checked.


def _attempt(*chores: Callable[[], object]) -> None:
    """One that fails is tried again in the next round. Damaged data is left alone."""
    for chore in chores:
        try:
            chore()
        except Exception as error:
            if not damage.caused(error):
                logger.error("Backing up or clearing failed, and will be tried again: %r", error)
                continue
            damage.note()
            cure = kept.how_to_restore()
            logger.error("The database is damaged (%s). Stop the server and %s.", error, cure)
            break
        finally:
            connection.close()
