"""What each server process runs."""

import multiprocessing
import os
import signal
import threading

import django
from django.conf import settings


def application() -> object:
    django.setup()
    from squarescores.server import addresses
    from squarescores.server.front import Front

    host, _ = addresses.last_served()
    settings.THIS_COMPUTER_ONLY = addresses.is_loopback(host)
    threading.Thread(target=_follow_parent, daemon=True).start()
    return Front()


def _follow_parent() -> None:
    """A worker whose parent was killed would otherwise keep the port from the next server."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
