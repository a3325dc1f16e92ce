"""Django's threads, in three groups, so that no kind of request can take them all.

Pages open while changes wait for the database, and taps are saved while imports queue.
"""

import sys

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application
from django.db import connection

from squarescores.server.routes import Route

THREADS = 4


class Threads:
    def __init__(self) -> None:
        # A tap gives way at each call to the database, and beside a long job would wait Python's
        # usual 5 ms every time to go on.
        sys.setswitchinterval(0.001)
        django = get_wsgi_application()
        # SQLite has one writer. While it waits for the disk a second has work to do, but no third.
        writers = 2 if connection.vendor == "sqlite" else THREADS
        # With no bound on the queue of a reply, a phone that stops reading cannot hold a thread.
        self._pages, self._changes, self._long_jobs = (
            WSGIMiddleware(django, count, send_queue_size=0)  # type: ignore[arg-type]
            for count in (THREADS, writers, 1)
        )

    def of(self, method: str, route: Route) -> WSGIMiddleware:
        if route.is_long_job(method):
            return self._long_jobs
        return self._changes if method == "POST" else self._pages
