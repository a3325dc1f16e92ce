"""Live streams: each tells one page its table's revision, with no thread or connection of its own.

A change made in this process is passed on at once. One poll finds those made by any other.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from django.db import Error, connection

from snap import changes
from snap.models import Table
from snap.web import access
from snap.web.access import Link

if TYPE_CHECKING:
    from a2wsgi.asgi_typing import Receive, Send

POLL_SECONDS = 0.25
PING_SECONDS = 15
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),
    (b"x-robots-tag", b"noindex"),
]

T = TypeVar("T")


@dataclass(eq=False, slots=True)
class Listener:
    """Only the latest revision is kept, so a page that reads slowly costs no memory."""

    link: str
    table_id: int
    revision: int
    gone: bool = False
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    def notify(self, revision: int | None) -> None:
        if revision is None:
            self.gone = True
            self.changed.set()
        elif revision > self.revision:
            self.revision = revision
            self.changed.set()


class Streams:
    """Lives in the event loop; only `_on_commit` is called from other threads."""

    def __init__(self) -> None:
        self._listeners: dict[int, set[Listener]] = {}
        self._reader = ThreadPoolExecutor(1, thread_name_prefix="streams")
        self._poller: asyncio.Task[None] | None = None
        changes.changed.connect(self._on_commit)

    async def find(self, link: str) -> Link | None:
        return await self._read(access.find, link)

    async def serve(self, link: Link, receive: Receive, send: Send) -> None:
        listener = Listener(str(link), link.table.pk, link.table.revision)
        self._listeners.setdefault(listener.table_id, set()).add(listener)
        if self._poller is None or self._poller.done():
            self._poller = asyncio.create_task(self._poll())
        sending = asyncio.create_task(_send_events(listener, send))
        try:
            # The server also says this once the response is complete.
            while (await receive())["type"] != "http.disconnect":
                pass
        finally:
            sending.cancel()
            self._listeners[listener.table_id].remove(listener)
            if not self._listeners[listener.table_id]:
                del self._listeners[listener.table_id]

    def _on_commit(self, table: Table, **signal: Any) -> None:
        if self._poller and table.pk in self._listeners:
            links = {str(Link(table, can_score)) for can_score in (True, False)}
            loop = self._poller.get_loop()
            with suppress(RuntimeError):  # The loop has closed: the server is stopping.
                loop.call_soon_threadsafe(self._publish, table.pk, links, table.revision)

    def _publish(self, table_id: int, links: set[str], revision: int) -> None:
        # Only the poll ends a stream: a change may have loaded its table before a link was reset.
        for listener in self._listeners.get(table_id, ()):
            if listener.link in links:
                listener.notify(revision)

    async def _poll(self) -> None:
        while self._listeners:
            await asyncio.sleep(POLL_SECONDS)
            # Those who join during the query may hold a link newer than its answer.
            listeners = [each for group in self._listeners.values() for each in group]
            with suppress(Error):
                revisions = await self._read(_revisions, list(self._listeners))
                for listener in listeners:
                    listener.notify(revisions.get(listener.link))

    async def _read(self, query: Callable[[Any], T], argument: object) -> T:
        def read() -> T:
            try:
                return query(argument)
            except Error:
                # The connection may have died while idle, so try once on a new one.
                connection.close()
                return query(argument)

        return await asyncio.get_running_loop().run_in_executor(self._reader, read)


async def _send_events(listener: Listener, send: Send) -> None:
    async def write(text: str, *, more: bool = True) -> None:
        await send({"type": "http.response.body", "body": text.encode(), "more_body": more})

    await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
    clock = asyncio.get_running_loop().time
    next_ping = clock() + PING_SECONDS
    listener.changed.set()
    while True:
        try:
            async with asyncio.timeout_at(next_ping):
                await listener.changed.wait()
        except TimeoutError:
            next_ping = clock() + PING_SECONDS
            await write(f"event: ping\ndata: {listener.revision}\n\n")
            continue
        listener.changed.clear()
        if listener.gone:
            return await write("event: gone\ndata: gone\n\n", more=False)
        await write(f"data: {listener.revision}\n\n")


def _revisions(table_ids: list[int]) -> dict[str, int]:
    """The revision behind each link that opens one of these tables."""
    tables = Table.objects.filter(pk__in=table_ids).values_list(
        "scorer_key", "watch_key", "revision"
    )
    return {
        link: revision
        for scorer_key, watch_key, revision in tables
        for link in (f"t/{scorer_key}", f"w/{watch_key}")
    }
