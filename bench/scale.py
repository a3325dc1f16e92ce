"""Tables of 100, 10,000 and 100,000 games, in sessions of 20."""

import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.parse import urlsplit

from bench.phones import Phone, serving
from bench.report import report
from tests.server.clients import Client
from tests.servers import Server

SMALL, MEDIUM, LARGE = SIZES = (100, 10_000, 100_000)
SESSION = 20


class Cost(NamedTuple):
    seconds: float
    megabytes: float


async def run() -> None:
    """Each table has a database and a server to itself, so that a big one cannot slow a small."""
    with ExitStack() as stack:
        servers = {size: stack.enter_context(serving()) for size in SIZES}
        imports, links = {}, {}
        for size, server in servers.items():
            imports[size], output = _command(server, "squarescores", "import", _log(server, size))
            links[size] = urlsplit(output.split()[-1]).path
        _report_growth("Import", imports)
        for form in ("json", "csv"):
            exports = {
                size: _command(server, "squarescores", "export", links[size], "--format", form)[0]
                for size, server in servers.items()
            }
            _report_growth(f"Export as {form.upper()}", exports)

        records = {}
        for size, server in servers.items():
            _, output = _command(server, "bench.records", links[size])
            records[size] = Cost(*map(float, output.split()))
        _report_growth("Records", records)
        page = Client(servers[LARGE].port).get(f"{links[LARGE]}records/?year=all")
        report(f"Records of {LARGE:,} games, uncompressed", len(page.body) / 1000, "KB", at_most=60)

        phones = [await Phone(servers[size].port, links[size]).connect() for size in (SMALL, LARGE)]
        # The imported games are long past, so until the first tap each table is between sessions.
        await _compare("The play page between sessions", phones, lambda p: p.get(p.link))
        await _compare("The month's wins", phones, lambda p: p.get(f"{p.link}month/"))
        watch_links = {phone: _watch_link(phone) for phone in phones}
        await _compare("The watch page between sessions", phones, lambda p: p.get(watch_links[p]))
        await _compare("History's first page", phones, lambda p: p.get(f"{p.link}history/"))
        await _compare("A tap", phones, Phone.tap)
        await _compare("The play page", phones, lambda phone: phone.get(phone.link))


def _watch_link(phone: Phone) -> str:
    return str(re.findall(r"/w/[\w-]+/", Client(phone.port).get(f"{phone.link}share/").text)[0])


def _log(server: Server, size: int) -> str:
    luck = random.Random(size)
    days = (date(2025, 1, 1) - timedelta(days=game // SESSION) for game in reversed(range(size)))
    rows = (f"{day},{luck.choice(['Alice', 'Ben'])},Alice; Ben\n" for day in days)
    file = server.log.with_name("log.csv")
    file.write_text("Date,Winner,Players\n" + "".join(rows))
    return str(file)


def _command(server: Server, *arguments: str) -> tuple[Cost, str]:
    """The time and peak memory of one process, and the end of what it printed."""
    printed, complaints = server.log.with_name("output"), server.log.with_name("errors")
    with printed.open("w") as out, complaints.open("w") as errors:
        started = time.perf_counter()
        command = [sys.executable, "-m", *arguments]
        process = subprocess.Popen(command, env=server.env, stdout=out, stderr=errors)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
    if process.returncode:
        raise RuntimeError(complaints.read_text())
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return Cost(seconds, peak), _tail(printed)


def _tail(file: Path) -> str:
    """Reading it all would swell this process, whose size a new child starts from."""
    with file.open("rb") as stream:
        stream.seek(max(0, file.stat().st_size - 200))
        return stream.read().decode(errors="replace")


def _report_growth(task: str, costs: dict[int, Cost]) -> None:
    before, after = costs[MEDIUM], costs[LARGE]
    growth = f"{MEDIUM:,} to {LARGE:,} games"
    report(f"{task}: {LARGE:,} games", after.seconds, f"s, {after.megabytes:.1f} MB")
    report(f"{task}: time, {growth}", after.seconds / before.seconds, "times", at_most=15)
    report(f"{task}: memory, {growth}", after.megabytes / before.megabytes, "times", at_most=15)


async def _compare(
    task: str, phones: list[Phone], ask: Callable[[Phone], Awaitable[object]]
) -> None:
    times: list[list[float]] = [[], []]
    for _ in range(200):
        for phone, own in zip(phones, times, strict=True):
            started = time.perf_counter()
            await ask(phone)
            own.append(1000 * (time.perf_counter() - started))
    small, large = map(median, times)
    report(
        f"{task}: {LARGE:,} games against {SMALL}",
        large / small,
        f"times ({large:.1f} ms)",
        at_most=1.2,
    )
