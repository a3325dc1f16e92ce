"""What every request meets first. It does all the waiting, so that Django's threads never do."""

import asyncio
import re

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import HTTPScope, Receive, ReceiveEvent, Send, SendEvent
from django.core.wsgi import get_wsgi_application
from django.db import Error, connection
from django.http import HttpResponseBase

from snap.access import LINK_PATTERN
from snap.changes import Busy
from snap.views.errors import problem, unavailable
from squarescores.server import limits, streams
from squarescores.server.limits import Refusal
from squarescores.server.tap_lane import TapLane

STREAM = re.compile(rf"/({LINK_PATTERN})/events")
TAP = re.compile(rf"/{LINK_PATTERN}/tap/")
THREADS = 8
BODY_SECONDS = 10
SLOWEST_BYTES_PER_SECOND = 20_000


class Front:
    def __init__(self) -> None:
        django = get_wsgi_application()
        # With no bound on its queue, a phone that stops reading cannot hold a thread.
        self.django = WSGIMiddleware(django, THREADS, send_queue_size=0)  # type: ignore[arg-type]
        self.taps = TapLane(django) if connection.vendor == "sqlite" else None
        self.streams = streams.Streams()
        self.limits = limits.Limits()

    async def __call__(self, scope: HTTPScope, receive: Receive, send: Send) -> None:
        client = scope.get("client")
        address = limits.network_of(client[0]) if client else ""
        try:
            if scope["method"] == "GET" and (stream := STREAM.fullmatch(scope["path"])):
                await self._stream(address, stream[1], receive, send)
            else:
                await self._request(address, scope, receive, send)
        except Refusal as refusal:
            await _refuse(refusal, send)
        except (Busy, Error) as error:
            await _send(unavailable(error), send)

    async def _stream(self, address: str, text: str, receive: Receive, send: Send) -> None:
        with self.limits.stream(address):
            link = await self.streams.find(text)
            if link is None:
                self.limits.after(address, "GET", f"/{text}/", 404)
                raise Refusal(404, "This link doesn’t open a table", "Ask for a new link.")
            await self.streams.serve(link, receive, send)

    async def _request(self, address: str, scope: HTTPScope, receive: Receive, send: Send) -> None:
        method, path = scope["method"], scope["path"]
        headers = dict(scope["headers"])
        largest = limits.largest_body(path) if method == "POST" else limits.LARGEST_REQUEST
        chunked = b"transfer-encoding" in headers
        size = largest if chunked else int(headers.get(b"content-length", 0))
        if size > largest:
            raise limits.too_large(path)
        if method == "POST":
            self.limits.before_post(address, path, size)
        body = await _read_body(receive, path, largest) if size else b""
        if body is None:
            return
        if chunked:
            # WSGI reads as much as this header says, and nothing without it.
            scope["headers"] = [*scope["headers"], (b"content-length", b"%d" % len(body))]
        if self.taps and method == "POST" and TAP.fullmatch(path):
            response = await self.taps.answer(scope, body)
            self.limits.after(address, method, path, response.status_code)
            await _send(response, send)
        else:
            await self._pass_on(address, scope, body, send)

    async def _pass_on(self, address: str, scope: HTTPScope, body: bytes, send: Send) -> None:
        refusal = None

        async def replay() -> ReceiveEvent:
            return {"type": "http.request", "body": body, "more_body": False}

        async def answer(event: SendEvent) -> None:
            nonlocal refusal
            if event["type"] == "http.response.start":
                try:
                    self.limits.after(address, scope["method"], scope["path"], event["status"])
                except Refusal as instead:
                    refusal = instead
            if not refusal:
                await send(event)

        await self.django(scope, replay, answer)
        if refusal:
            raise refusal


async def _read_body(receive: Receive, path: str, largest: int) -> bytes | None:
    """The whole body, or None if its sender left. Each piece that arrives buys more time."""
    body = bytearray()
    started = asyncio.get_running_loop().time()
    try:
        async with asyncio.timeout(BODY_SECONDS) as deadline:
            while (event := await receive())["type"] == "http.request":
                body += event["body"]
                if len(body) > largest:
                    raise limits.too_large(path)
                if not event.get("more_body"):
                    return bytes(body)
                deadline.reschedule(started + BODY_SECONDS + len(body) / SLOWEST_BYTES_PER_SECOND)
    except TimeoutError as error:
        reason = "The connection was too slow to finish sending. Check the Wi-Fi and try again."
        raise Refusal(408, "That took too long", reason) from error
    return None


async def _refuse(refusal: Refusal, send: Send) -> None:
    page = problem(refusal.status, refusal.heading, refusal.reason)
    if refusal.retry_after:
        page["Retry-After"] = refusal.retry_after
    if refusal.status == 408:
        page["Connection"] = "close"
    await _send(page, send)


async def _send(response: HttpResponseBase, send: Send) -> None:
    body = b"".join(response)
    response["Content-Length"] = len(body)
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    headers = [(name.encode(), value.encode()) for name, value in [*response.items(), *cookies]]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": body})
