"""Clients that send what a browser would, while using little of the processor they share."""

import asyncio
import re
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlencode

from tests.server.clients import Client
from tests.servers import Server


@contextmanager
def serving(*options: str, **env: str) -> Iterator[Server]:
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data, *options, DJANGO_SETTINGS_MODULE="bench.settings", **env) as server,
    ):
        yield server


class Phone:
    """One connection, kept alive, with the play page open."""

    def __init__(self, port: int, link: str = "", language: str = "en") -> None:
        self.port, self.language = port, language
        browser = Client(port)
        self.link = link or browser.start("Alice", "Ben")
        self.form = browser.winner_form(self.link, "Alice")
        self.cookie = "; ".join(f"{name}={each.value}" for name, each in browser.cookies.items())
        self.saved = 0

    async def connect(self) -> "Phone":
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        return self

    async def tap(self) -> int:
        """Returns the revision that saved it. Anything but a saved tap raises."""
        key = secrets.token_hex(16)
        fields = {name: self.form[name] for name in ("session", "players", "seen", "device")}
        winner = fields["players"].split(",")[self.saved % 2]
        body = urlencode(fields | {"winner": winner, "key": key, "age": 0})
        headers = (
            f"HX-Request: true\r\nX-CSRFToken: {self.form['csrfmiddlewaretoken']}\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n"
        )
        head = await self._send(f"POST {self.link}tap/", headers, body)
        if _header(head, "snap-saved") != key:
            raise RuntimeError(f"A tap was not saved:\n{head}")
        self.saved += 1
        return int(_header(head, "snap-revision"))

    async def get(self, path: str) -> None:
        await self._send(f"GET {path}")

    async def _send(self, line: str, headers: str = "", body: str = "") -> str:
        usual = f"Host: localhost\r\nAccept-Encoding: gzip\r\nCookie: {self.cookie}\r\n"
        usual += f"Accept-Language: {self.language}\r\n"
        self.writer.write(f"{line} HTTP/1.1\r\n{usual}{headers}\r\n{body}".encode())
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        if not head.startswith("HTTP/1.1 200"):
            raise RuntimeError(f"{line} failed:\n{head}")
        await self.reader.readexactly(int(_header(head, "content-length")))
        return head


class Listener:
    """An open stream."""

    async def connect(self, port: int, link: str) -> "Listener":
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        self.writer.write(f"GET {link}events HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        self.revision = 0
        await self.news()
        return self

    async def news(self) -> None:
        before = self.revision
        while self.revision == before:
            await self.reader.readuntil(b"data: ")
            self.revision = int(await self.reader.readline())


def _header(head: str, name: str) -> str:
    match = re.search(rf"\n{name}: (.*)\r", head, re.IGNORECASE)
    return match[1] if match else ""
