"""On SQLite, taps that arrive together share one transaction, and so one wait for the disk.

Writers take turns there anyway. No reply leaves before the commit, so each is as durable as ever,
and taps that wait for a long import hold no thread that a page needs.
"""

import asyncio
import io
import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from a2wsgi.asgi_typing import HTTPScope
from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.db import OperationalError, connection
from django.http import HttpResponseBase

from snap import changes

MOST_AT_ONCE = 32

logger = logging.getLogger(__name__)


class TapLane:
    def __init__(self, django: WSGIHandler) -> None:
        self._django = django
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="taps")
        self._waiting: list[tuple[Any, asyncio.Future[HttpResponseBase]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def answer(self, scope: HTTPScope, body: bytes) -> HttpResponseBase:
        """Raises what stopped the commit, in which case the phone sends its tap again."""
        reply: asyncio.Future[HttpResponseBase] = asyncio.get_running_loop().create_future()
        self._waiting.append((build_environ(scope, io.BytesIO(body)), reply))  # type: ignore[arg-type]
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await reply

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while batch := self._waiting[:MOST_AT_ONCE]:
            environs = [environ for environ, _ in batch]
            try:
                answers = await loop.run_in_executor(self._thread, self._together, environs)
            except Exception as error:
                logger.error("Taps could not be saved: %r", error)
                # Those behind would only wait as long for the same answer.
                failed, self._waiting = self._waiting, []
                for _, reply in failed:
                    if not reply.cancelled():
                        reply.set_exception(error)
                return
            del self._waiting[: len(batch)]
            for (_, reply), answer in zip(batch, answers, strict=True):
                if not reply.cancelled():
                    reply.set_result(answer)

    def _together(self, environs: list[Any]) -> list[HttpResponseBase]:
        """Each tap's own change is a savepoint, so one that is refused spoils no other."""
        try:
            with changes.writing():
                answers = [self._django.get_response(WSGIRequest(each)) for each in environs]
                # After some errors SQLite drops the whole transaction, and a commit would pass.
                if connection.needs_rollback or not connection.connection.in_transaction:
                    raise OperationalError("disk I/O error: the transaction was rolled back")
        except Exception:
            connection.close()
            raise
        return answers
