"""How much one address may ask of one server process. docs/settings.md states the figures.

Only the event loop counts, so nothing here needs a lock.
"""

import ipaddress
import math
import re
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

MEGABYTE = 1024 * 1024
LARGEST_REQUEST = 256 * 1024
LARGEST_IMPORT = 11 * MEGABYTE  # A 10 MB file and its form.
STREAMS_PER_ADDRESS = 2_500
STREAMS_PER_PROCESS = 10_000

UNDER_A_LINK = re.compile(r"/[tw]/([^/]{1,64})")
IMPORT = re.compile(r"(/[tw]/[^/]+)?/import/")


@dataclass
class Refusal(Exception):
    status: int
    heading: str
    reason: str
    retry_after: int | None = None


@dataclass
class Allowance:
    """So many for each key in a fixed window of time, after which everything is forgotten."""

    most: int
    seconds: int
    what: str
    _used: Counter[str] = field(default_factory=Counter)
    _seen: set[tuple[str, str]] = field(default_factory=set)
    _ends: float = -math.inf

    def take(self, key: str, amount: int = 1) -> None:
        left = self._seconds_left()
        if self._used[key] + amount > self.most:
            minutes = math.ceil(left / 60)
            wait = "a minute" if minutes == 1 else f"{minutes} minutes"
            reason = f"There have been too many {self.what} from your network. Try again in {wait}."
            raise Refusal(429, "Please wait a little", reason, retry_after=math.ceil(left))
        self._used[key] += amount

    def take_once(self, key: str, thing: str) -> None:
        """The same thing again is free."""
        self._seconds_left()
        if (key, thing) not in self._seen:
            self.take(key)
            self._seen.add((key, thing))

    def give_back(self, key: str) -> None:
        self._used[key] -= 1
        if self._used[key] <= 0:
            del self._used[key]

    def _seconds_left(self) -> float:
        now = time.monotonic()
        if now >= self._ends:
            self._used.clear()
            self._seen.clear()
            self._ends = now + self.seconds
        return self._ends - now


class Limits:
    def __init__(self) -> None:
        self.tables = Allowance(600, 3600, "new tables")
        self.imports = Allowance(600, 3600, "imports")
        self.writes = Allowance(10_000, 60, "changes")
        self.wrong_links = Allowance(100, 600, "wrong links")
        self.wrong_codes = Allowance(30, 300, "wrong codes")
        self._streams = Counter[str]()
        self._all_streams = 0

    def before_post(self, address: str, path: str, size: int) -> None:
        """Charged before the answer is known, or a burst would all get in before it counted."""
        if path in ("/", "/example/") or path.startswith("/import/"):
            self.tables.take(address)
        if IMPORT.match(path):
            self.imports.take(address, 1 + size // MEGABYTE)
        elif path == "/tv":
            self.wrong_codes.take(address)
        else:
            self.writes.take(f"{address} {_link_in(path)}")

    def after(self, address: str, method: str, path: str, status: int) -> None:
        """Only a link that has proved wrong is refused, so a right one is never locked out."""
        if status == 404 and (link := _link_in(path)):
            if method == "POST":
                self.writes.give_back(f"{address} {link}")
            self.wrong_links.take_once(address, link)
        elif method == "POST" and path == "/tv" and status != 422:
            self.wrong_codes.give_back(address)

    @contextmanager
    def stream(self, address: str) -> Iterator[None]:
        if (
            self._streams[address] >= STREAMS_PER_ADDRESS
            or self._all_streams >= STREAMS_PER_PROCESS
        ):
            reason = "Too many pages are following their scores live. Close some, or try later."
            raise Refusal(429, "Too many pages are open", reason, retry_after=60)
        self._streams[address] += 1
        self._all_streams += 1
        try:
            yield
        finally:
            self._all_streams -= 1
            self._streams[address] -= 1
            if not self._streams[address]:
                del self._streams[address]


def largest_body(path: str) -> int:
    return LARGEST_IMPORT if IMPORT.match(path) else LARGEST_REQUEST


def too_large(path: str) -> Refusal:
    if IMPORT.match(path):
        reason = "This page takes files of up to 10 MB. For more, run: squarescores import FILE"
        return Refusal(413, "That file is too large", reason)
    return Refusal(413, "That is too much to send", "Go back, shorten it and try again.")


def network_of(address: str) -> str:
    """One home has a whole IPv6 /64, so that counts as one address."""
    if ":" not in address:
        return address
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


def _link_in(path: str) -> str:
    match = UNDER_A_LINK.match(path)
    return match[1] if match else ""
