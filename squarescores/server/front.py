"""What every request meets first. It does all the waiting, so that Django's threads never do."""

from __future__ import annotations

import asyncio
import io
import math
from typing import TYPE_CHECKING

from django.core.handlers.asgi import ASGIRequest
from django.db import Error
from django.http import HttpResponse
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from snap.changes import Busy
from snap.web.errors import problem, unavailable
from squarescores.server import headers, limits, streams
from squarescores.server.limits import HttpError
from squarescores.server.routes import Route, route_of
from squarescores.server.threads import Threads

if TYPE_CHECKING:
    from a2wsgi.asgi_typing import HTTPScope, Receive, ReceiveEvent, Send, SendEvent

BODY_SECONDS = 10
SLOWEST_BYTES_PER_SECOND = 20_000


class Front:
    def __init__(self) -> None:
        self.threads = Threads()
        self.streams = streams.Streams()
        self.limits = limits.Limits()

    async def __call__(self, scope: HTTPScope, receive: Receive, send: Send) -> None:
        client = scope.get("client")
        address = limits.network_of(client[0]) if client else ""
        route = route_of(scope["path"])
        try:
            if headers.too_large(scope["path"].encode() + scope["query_string"], scope["headers"]):
                scope["headers"] = []  # Not even to find their language.
                reason = _("Clear this site’s cookies, or shorten the address, and try again.")
                raise HttpError(400, _("That is too much to send"), reason)
            if scope["method"] == "GET" and route.name == "events":
                await self._stream(address, route, receive, send)
            else:
                await self._request(address, route, scope, receive, send)
        except (HttpError, Busy, Error) as error:
            request = ASGIRequest(scope, io.BytesIO())
            with translation.override(translation.get_language_from_request(request, True)):
                page = _error_page(error) if isinstance(error, HttpError) else unavailable(error)
            await _send(page, send)

    async def _stream(self, address: str, route: Route, receive: Receive, send: Send) -> None:
        with self.limits.stream(address):
            link = await self.streams.find(route.link)
            if link is None:
                self.limits.after(address, "GET", route, 404)
                raise HttpError(404, _("This link doesn’t open a table"), _("Ask for a new link."))
            await self.streams.serve(link, receive, send)

    async def _request(
        self, address: str, route: Route, scope: HTTPScope, receive: Receive, send: Send
    ) -> None:
        method = scope["method"]
        sent = dict(scope["headers"])
        largest = limits.largest_body(route) if method == "POST" else limits.LARGEST_REQUEST
        chunked = b"transfer-encoding" in sent
        size = largest if chunked else int(sent.get(b"content-length", 0))
        if size > largest:
            raise limits.too_large(route)
        if method == "POST":
            self.limits.before_post(address, route, size)
        body = await _read_body(receive, route, largest) if size else b""
        if body is None:
            return
        if chunked:
            # WSGI reads as much as this header says, and nothing without it.
            scope["headers"] = [*scope["headers"], (b"content-length", b"%d" % len(body))]
        await self._pass_on(address, route, scope, body, receive, send)

    async def _pass_on(
        self,
        address: str,
        route: Route,
        scope: HTTPScope,
        body: bytes,
        receive: Receive,
        send: Send,
    ) -> None:
        """Skip a page that nobody is waiting for. A change is made even if its sender has left."""
        method = scope["method"]
        # Django's reply is queued, so that a phone that reads slowly holds up nobody's turn.
        reply: asyncio.Queue[SendEvent | None] = asyncio.Queue()

        async def replay_body() -> ReceiveEvent:
            return {"type": "http.request", "body": body, "more_body": False}

        async def run_django() -> None:
            async with self.threads.pool_for(method, route).turn(route.link or address) as django:
                if method == "POST" or await _is_connected(receive):
                    await django(scope, replay_body, reply.put)

        job = asyncio.create_task(run_django())
        job.add_done_callback(lambda _job: reply.put_nowait(None))
        while event := await reply.get():
            if event["type"] == "http.response.start":
                self.limits.after(address, method, route, event["status"])
            await send(event)
        await job


async def _is_connected(receive: Receive) -> bool:
    """Look through the events that have already arrived for a disconnection."""
    try:
        async with asyncio.timeout(0):
            while (await receive())["type"] != "http.disconnect":
                pass
    except TimeoutError:
        return True
    return False


async def _read_body(receive: Receive, route: Route, largest: int) -> bytes | None:
    """The whole body, or None if its sender left. Each piece that arrives buys more time."""
    body = bytearray()
    started = asyncio.get_running_loop().time()
    try:
        async with asyncio.timeout(BODY_SECONDS) as deadline:
            while (event := await receive())["type"] == "http.request":
                body += event["body"]
                if len(body) > largest:
                    raise limits.too_large(route)
                if not event.get("more_body"):
                    return bytes(body)
                deadline.reschedule(started + BODY_SECONDS + len(body) / SLOWEST_BYTES_PER_SECOND)
    except TimeoutError as error:
        reason = _("The connection was too slow to finish sending. Check the Wi-Fi and try again.")
        raise HttpError(408, _("That took too long"), reason) from error
    return None


def _error_page(error: HttpError) -> HttpResponse:
    sentences = [str(error.reason)]
    if error.retry_after:
        minutes = math.ceil(error.retry_after / 60)
        wait = ngettext("Try again in a minute.", "Try again in %(minutes)d minutes.", minutes)
        sentences.append(wait % {"minutes": minutes})
    page = problem(error.status, str(error.heading), " ".join(sentences))
    if error.retry_after:
        page["Retry-After"] = error.retry_after
    if error.status == 408:
        page["Connection"] = "close"
    return page


async def _send(page: HttpResponse, send: Send) -> None:
    page["Content-Length"] = len(page.content)
    lines = [(name.encode(), value.encode()) for name, value in page.items()]
    await send({"type": "http.response.start", "status": page.status_code, "headers": lines})
    await send({"type": "http.response.body", "body": page.content})
