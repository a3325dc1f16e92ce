"""A tap in a very long session, and one table's taps while a neighbour does its worst."""

import asyncio
import io
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable
from datetime import date, timedelta
from functools import partial
from itertools import count
from statistics import median, quantiles

import openpyxl

from bench.phones import Phone, serving
from bench.report import report
from tests.server.clients import Client, Controls
from tests.servers import Server

LONG, LONGER, LONGEST = 200, 2_000, 20_000
SECONDS = 15
EXAMPLE_MAKERS = 8
NOTES = 6

Chore = Callable[[], Awaitable[object]]

_addresses = (f"10.0.{number // 256}.{number % 256}" for number in count())


async def run() -> None:
    with serving() as server:
        await _long_sessions(server)
        neighbour = await _phone_after(server, LONGEST)
        await _beside(server, f"taps in a session of {LONGEST:,} games", [neighbour.tap])
        _check_tally(neighbour, LONGEST)
        importing = partial(asyncio.to_thread, _import, server, _largest_csv())
        await _beside(server, "the page's largest imports", [importing])
        importing = partial(asyncio.to_thread, _import, server, _largest_workbook())
        # An import that has begun is finished, and one of these takes long enough.
        await _beside(server, "the page's largest workbook", [importing], seconds=1)
        making = partial(asyncio.to_thread, _make_example, server)
        await _beside(server, f"{EXAMPLE_MAKERS} example makers", [making] * EXAMPLE_MAKERS)


async def _long_sessions(server: Server) -> None:
    """Each tap that they are compared with is the first of its session."""
    times = []
    for _ in range(5):  # A fresh session each time, as the taps that are timed lengthen it.
        old = await _phone_after(server, LONG)
        for _ in range(20):
            new = await Phone(server.port).connect()
            times.append([await _milliseconds(phone.tap) for phone in (new, old)])
            new.writer.close()
        _check_tally(old, LONG)
    short, long = map(median, zip(*times, strict=True))
    title = f"A tap in a session of {LONG:,} games against a new session"
    report(title, long / short, f"times ({long:.1f} ms)", at_most=1.5)
    for games in (LONGER, LONGEST):
        old = await _phone_after(server, games)
        longer = median([await _milliseconds(old.tap) for _ in range(20)])
        title = f"A tap in a session of {games:,} games against {LONG:,}"
        report(title, longer / long, f"times ({longer:.1f} ms)", at_most=games / LONG)


async def _beside(server: Server, what: str, chores: list[Chore], seconds: int = SECONDS) -> None:
    """Anything but a saved tap raises, and so does a neighbour that is turned away."""

    async def repeat(chore: Chore) -> None:
        while time.perf_counter() < end:
            await chore()

    phone, times = await Phone(server.port).connect(), []
    end = time.perf_counter() + seconds
    neighbours = asyncio.gather(*map(repeat, chores))
    while not neighbours.done():
        times.append(await _milliseconds(phone.tap))
        await asyncio.sleep(0.1)
    await neighbours
    _check_tally(phone, 0)
    slow = quantiles(times, n=20, method="inclusive")[-1]
    report(f"Beside {what}: a tap, 95th centile", slow, "ms", at_most=1000)
    report(f"Beside {what}: the slowest of {len(times)}", max(times), "ms")


async def _milliseconds(chore: Chore) -> float:
    started = time.perf_counter()
    await chore()
    return 1000 * (time.perf_counter() - started)


async def _phone_after(server: Server, games: int) -> Phone:
    phone = Phone(server.port)
    fill = ["-m", "bench.long_session", phone.link, phone.form["device"], str(games)]
    subprocess.run([sys.executable, *fill], env=server.env, check=True)
    return await phone.connect()


def _check_tally(phone: Phone, before: int) -> None:
    tally = Client(phone.port).tally(phone.link)
    if sum(map(int, tally.split("–"))) != before + phone.saved:
        raise RuntimeError(f"{before + phone.saved} games were saved, but the tally is {tally}.")


def _largest_log() -> list[list[object]]:
    """As many games and as many results as the page takes."""
    from snap.exchange.limits import PAGE_LIMITS

    names = [f"Child {chr(65 + n)}" for n in range(PAGE_LIMITS.results // PAGE_LIMITS.games)]
    rows = (
        [date(2020, 1, 1) + timedelta(days=game // 20), names[game % len(names)], "; ".join(names)]
        for game in range(PAGE_LIMITS.games)
    )
    return [["Date", "Winner", "Players"], *rows]


def _largest_csv() -> bytes:
    return "\n".join(",".join(map(str, row)) for row in _largest_log()).encode()


def _largest_workbook() -> bytes:
    """The same games, with columns of notes that bring it near the page's size when unpacked."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    headings, *rows = _largest_log()
    book.active.append([*headings, *["Notes"] * NOTES])
    for row in rows:
        book.active.append([*row, *["fun"] * NOTES])
    book.save(file)
    return file.getvalue()


def _stranger(server: Server) -> Client:
    """At an address of its own, so that no limit gives the other table a rest."""
    return Client(server.port, X_Forwarded_For=next(_addresses))


def _import(server: Server, content: bytes) -> None:
    client = _stranger(server)
    preview = client.upload("/import/", Controls(client.get("/import/")).hidden, content)
    done = client.post("/import/", Controls(preview).hidden | {"import": "1"})
    if done.status != 302:
        raise RuntimeError(f"The import was answered with {done.status}:\n{done.text}")


def _make_example(server: Server) -> None:
    client = _stranger(server)
    if (status := client.post("/example/", Controls(client.get("/")).hidden).status) != 302:
        raise RuntimeError(f"Making an example was answered with {status}.")
