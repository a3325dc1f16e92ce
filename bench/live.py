"""How soon other phones hear of a tap, and what their streams cost."""

import asyncio
import random
import resource
import time
from statistics import quantiles

import psutil

from bench.phones import Listener, Phone, serving
from bench.report import report
from tests.servers import Server

STREAMS = 2_000
TABLES = 200


async def run() -> None:
    _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(4 * STREAMS, ceiling), ceiling))
    with serving() as server:
        await _many_streams(server)
    with serving("--workers", "2") as server:
        await _across_workers(server)


async def _many_streams(server: Server) -> None:
    process = psutil.Process(server.process.pid)
    phones = [Phone(server.port) for _ in range(TABLES)]
    links = [phone.link for phone in phones] * (STREAMS // TABLES)
    streams = [await Listener().connect(server.port, link) for link in links]

    mum = await phones[0].connect()
    dad = await Phone(server.port, mum.link).connect()
    delays = []
    for _ in range(200):
        started = time.perf_counter()
        tap = asyncio.create_task(mum.tap())
        await streams[0].news()
        await dad.get(dad.link)
        delays.append(1000 * (time.perf_counter() - started))
        await tap
    title = f"With {STREAMS:,} streams open"
    slow = quantiles(delays, n=20)[-1]
    report(f"{title}: tap to another phone's new page, 95th centile", slow, "ms", at_most=100)
    report(f"{title}: memory", process.memory_info().rss / 1e6, "MB", at_most=150)
    report(f"{title}: threads", process.num_threads(), "")
    connections = sum(file.path.endswith(".sqlite3") for file in process.open_files())
    report(f"{title}: database connections", connections, "")
    _time_stop(title, server)


async def _across_workers(server: Server) -> None:
    """Listens on enough streams that both workers hold some, and waits for the last to hear."""
    mum = await Phone(server.port).connect()
    workers = psutil.Process(server.process.pid).children()
    streams: list[Listener] = []
    while sum(_holds_any(worker, streams) for worker in workers) < 2:
        if len(streams) >= STREAMS:
            raise RuntimeError("Every stream went to one worker.")
        streams += await asyncio.gather(
            *(Listener().connect(server.port, mum.link) for _ in range(10))
        )
        await asyncio.sleep(0.1)

    pauses, delays = random.Random(1), []
    for _ in range(40):
        await asyncio.sleep(pauses.uniform(0, 0.25))
        started = time.perf_counter()
        await asyncio.gather(mum.tap(), *(stream.news() for stream in streams))
        delays.append(1000 * (time.perf_counter() - started))
    report("With two workers: tap to the other's streams, slowest", max(delays), "ms", at_most=500)
    _time_stop("With two workers", server)


def _holds_any(worker: psutil.Process, streams: list[Listener]) -> bool:
    ports = {stream.writer.get_extra_info("sockname")[1] for stream in streams}
    return any(each.raddr and each.raddr.port in ports for each in worker.net_connections())


def _time_stop(title: str, server: Server) -> None:
    started = time.perf_counter()
    server.stop()
    report(f"{title}: Ctrl-C", time.perf_counter() - started, "s", at_most=2)
