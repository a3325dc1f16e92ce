"""A slow link in front of the server. Chromium's own throttling passes a service worker by."""

import asyncio
from contextlib import suppress
from time import monotonic


class SlowRelay:
    """Holds every reply back by `latency` seconds. All connections share `bytes_a_second`."""

    def __init__(self, server_port: int, *, latency: float, bytes_a_second: int) -> None:
        self.server_port, self.latency, self.bytes_a_second = server_port, latency, bytes_a_second
        self.busy_until = 0.0

    async def listen(self) -> asyncio.Server:
        return await asyncio.start_server(self._relay, "127.0.0.1", 0)

    async def _relay(self, asks: asyncio.StreamReader, phone: asyncio.StreamWriter) -> None:
        answers, server = await asyncio.open_connection("127.0.0.1", self.server_port)
        with suppress(ConnectionError, asyncio.CancelledError):
            await asyncio.gather(self._pass_on(asks, server), self._delay(answers, phone))
        server.close()
        phone.close()

    async def _pass_on(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        while data := await reader.read(65_536):
            writer.write(data)
        writer.close()

    async def _delay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        def deliver(packet: bytes) -> None:
            if not writer.is_closing():
                writer.write(packet)

        while packet := await reader.read(1460):
            start = max(self.busy_until, monotonic() + self.latency)
            self.busy_until = start + len(packet) / self.bytes_a_second
            asyncio.get_running_loop().call_at(self.busy_until, deliver, packet)
        await asyncio.sleep(self.busy_until - monotonic())
