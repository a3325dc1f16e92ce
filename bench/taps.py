"""Durable taps from 32 phones at separate tables, against an empty view on the same server."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from itertools import cycle, islice
from statistics import median

from django.conf import settings

from bench.phones import Phone, serving
from bench.report import report
from tests.postgres import Postgres
from tests.server.clients import Client
from tests.servers import Server

PHONES = 32
ROUNDS = 3
TAPS_EACH = 40
EMPTY_EACH = 100


async def run() -> None:
    with serving() as server:
        await _measure("SQLite", server, at_least=1 / 15)
    with Postgres() as postgres, serving(DATABASE_URL=postgres.new_database()) as server:
        await _measure("PostgreSQL", server)


async def _measure(title: str, server: Server, at_least: float | None = None) -> None:
    """The two take turns, so that whatever else the machine does falls on both."""
    empty, taps = [], []
    for _ in range(ROUNDS):
        languages = islice(cycle(dict(settings.LANGUAGES)), PHONES)
        phones = [await Phone(server.port, language=language).connect() for language in languages]
        empty.append(await _rate(phones, EMPTY_EACH, lambda phone: phone.get("/empty")))
        taps.append(await _rate(phones, TAPS_EACH, Phone.tap))
        for phone in phones:
            phone.writer.close()
            tally = Client(server.port).tally(phone.link)
            if sum(map(int, tally.split("–"))) != phone.saved:
                raise RuntimeError(f"{phone.saved} taps were saved, but the tally is {tally}.")
    report(f"{title}: empty view", median(empty), "a second")
    report(f"{title}: taps", median(taps), "a second")
    ratio = median(tap / view for tap, view in zip(taps, empty, strict=True))
    report(f"{title}: taps against the empty view", ratio, "times", at_least=at_least)


async def _rate(phones: list[Phone], each: int, ask: Callable[[Phone], Awaitable[object]]) -> float:
    async def repeat(phone: Phone) -> None:
        for _ in range(each):
            await ask(phone)

    started = time.perf_counter()
    await asyncio.gather(*map(repeat, phones))
    return len(phones) * each / (time.perf_counter() - started)
