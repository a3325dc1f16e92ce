"""What uvicorn leaves to a proxy, which a home does not have: limits on a connection itself."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from squarescores.server import headers

HEAD_SECONDS = 10
UNREAD_SECONDS = 60


class Protocol(HttpToolsProtocol):
    _deadline: asyncio.TimerHandle | None = None
    _head_bytes: int | None = 0  # None while a body is being read.

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if self.client:
            # A socket that takes both kinds of address reports 127.0.0.1 as ::ffff:127.0.0.1.
            self.client = (self.client[0].removeprefix("::ffff:"), self.client[1])
        self._drop_after(HEAD_SECONDS)

    def connection_lost(self, exc: Exception | None) -> None:
        self._keep()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)
        if self.transport.is_closing():
            return
        if (self._head_bytes or 0) > headers.LARGEST:
            # The front measures headers that are complete. These may never be.
            self.send_400_response("The request's headers are too large.")
        elif self.cycle is None or self.cycle.response_complete:
            # No request is being served, and any data stops uvicorn's own idle timer.
            # A browser reads its refusal only after sending all of a file that was too large.
            self._drop_after(UNREAD_SECONDS if self._head_bytes is None else HEAD_SECONDS)

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        self._keep()
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._drop_after(UNREAD_SECONDS)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._keep()

    def shutdown(self) -> None:
        """uvicorn waits for requests to finish, which a stream or a stalled one never does."""
        cycle = self.cycle
        if cycle and (cycle.more_body or (cycle.chunked_encoding and not cycle.response_complete)):
            self.transport.abort()
        else:
            super().shutdown()

    def _drop_after(self, seconds: float) -> None:
        self._deadline = self._deadline or self.loop.call_later(seconds, self.transport.abort)

    def _keep(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None
