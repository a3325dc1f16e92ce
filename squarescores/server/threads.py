"""Django's threads, shared out so that no kind of request and no table can take them all.

Pages open while changes wait for the database, and taps are saved while imports queue.
"""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from django.db import connection

from squarescores.server.routes import Route

PAGES_PER_LINK = 2
PAGE_THREADS = 2 * PAGES_PER_LINK + 1  # A table has two links, and must leave a thread free.


class Pool:
    """Threads that requests queue for in the event loop, where a request can still be dropped."""

    def __init__(self, django: WSGIHandler, threads: int, *, per_caller: int) -> None:
        # With no bound on the queue of a reply, a phone that stops reading cannot hold a thread.
        self._django = WSGIMiddleware(django, threads, send_queue_size=0)  # type: ignore[arg-type]
        self._free = asyncio.Semaphore(threads)
        self._per_caller = per_caller
        self._shares = WeakValueDictionary[str, asyncio.Semaphore]()

    @asynccontextmanager
    async def turn(self, caller: str) -> AsyncIterator[WSGIMiddleware]:
        """Wait behind this caller's own requests, then for a free thread, and yield Django."""
        share = self._shares.setdefault(caller, asyncio.Semaphore(self._per_caller))
        async with share, self._free:
            yield self._django


class Threads:
    def __init__(self) -> None:
        # A tap gives way at each call to the database, and beside a long job would wait Python's
        # usual 5 ms every time to go on.
        sys.setswitchinterval(0.001)
        django = get_wsgi_application()
        # Each query leaves cycles behind, and collecting them as often as usual slows every tap.
        gc.freeze()
        gc.set_threshold(20_000)
        # SQLite has one writer. While it waits for the disk a second has work to do, but no third.
        writers = 2 if connection.vendor == "sqlite" else 4
        self._pages = Pool(django, PAGE_THREADS, per_caller=PAGES_PER_LINK)
        self._changes = Pool(django, writers, per_caller=1)
        self._long_jobs = Pool(django, 1, per_caller=1)

    def pool_for(self, method: str, route: Route) -> Pool:
        if route.is_long_job(method):
            return self._long_jobs
        return self._changes if method == "POST" else self._pages
