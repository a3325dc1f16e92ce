"""How much one address may ask of one server process. docs/settings.md states the figures.

Only the event loop counts, so nothing here needs a lock.
"""

import ipaddress
import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from snap.web.policy import Policy
from squarescores import computer
from squarescores.server.routes import Route

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MEGABYTE = 1024 * 1024
LARGEST_REQUEST = 256 * 1024
LARGEST_IMPORT = 11 * MEGABYTE  # A 10 MB file and its form.
STREAMS_PER_ADDRESS = 2_500
STREAMS_PER_PROCESS = computer.most_streams()


@dataclass
class HttpError(Exception):
    """A request that the front answers with an error page, in place of Django's reply.

    Its words are lazy, so that the reader's language is looked for only when there is an error.
    """

    status: int
    heading: "StrOrPromise"
    reason: "StrOrPromise"
    retry_after: int | None = None


@dataclass
class Allowance:
    """So many for each key in a fixed window of time, after which everything is forgotten."""

    most: int
    seconds: int
    reason: "StrOrPromise"
    _used: Counter[str] = field(default_factory=Counter)
    _seen: set[tuple[str, str]] = field(default_factory=set)
    _ends: float = -math.inf

    def take(self, key: str, amount: int = 1) -> None:
        left = self._seconds_left()
        if self._used[key] + amount > self.most:
            raise HttpError(429, _("Please wait a little"), self.reason, math.ceil(left))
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
        self.new_tables = Allowance(
            600, 3600, _("There have been too many new tables from your network.")
        )
        self.examples = Allowance(
            120, 3600, _("There have been too many example tables from your network.")
        )
        self.imports = Allowance(
            600, 3600, _("There have been too many imports from your network.")
        )
        self.changes = Allowance(
            10_000, 60, _("There have been too many changes from your network.")
        )
        self.wrong_links = Allowance(
            100, 600, _("There have been too many wrong links from your network.")
        )
        self.wrong_codes = Allowance(
            30, 300, _("There have been too many wrong codes from your network.")
        )
        self.wrong_passphrases = Allowance(
            30, 300, _("There have been too many wrong passphrases from your network.")
        )
        self._streams = Counter[str]()
        self._all_streams = 0

    def before_post(self, address: str, route: Route, size: int) -> None:
        """Charged before the answer is known, or a burst would all get in before it counted."""
        if Policy.MAKES_EXAMPLE in route.policy:
            self.examples.take(address)
        if Policy.MAKES_TABLE in route.policy:
            self.new_tables.take(address)
        if Policy.TAKES_FILE in route.policy:
            self.imports.take(address, 1 + size // MEGABYTE)
        elif guesses := self._guesses_at(route):
            guesses.take(address)
        else:
            self.changes.take(f"{address} {route.link}")

    def after(self, address: str, method: str, route: Route, status: int) -> None:
        """Only a link that has proved wrong is refused, so a right one is never locked out."""
        if status == 404 and route.link:
            if method == "POST":
                self.changes.give_back(f"{address} {route.link}")
            self.wrong_links.take_once(address, route.link)
        elif method == "POST" and status < 400 and (guesses := self._guesses_at(route)):
            guesses.give_back(address)

    def _guesses_at(self, route: Route) -> Allowance | None:
        """The allowance of wrong tries, for a route that takes a secret."""
        if Policy.TAKES_PASSPHRASE in route.policy:
            return self.wrong_passphrases
        return self.wrong_codes if Policy.TAKES_CODE in route.policy else None

    @contextmanager
    def stream(self, address: str) -> Iterator[None]:
        if (
            self._streams[address] >= STREAMS_PER_ADDRESS
            or self._all_streams >= STREAMS_PER_PROCESS
        ):
            reason = _("Too many pages are following their scores live. Close some.")
            raise HttpError(429, _("Too many pages are open"), reason, retry_after=60)
        self._streams[address] += 1
        self._all_streams += 1
        try:
            yield
        finally:
            self._all_streams -= 1
            self._streams[address] -= 1
            if not self._streams[address]:
                del self._streams[address]


def largest_body(route: Route) -> int:
    return LARGEST_IMPORT if Policy.TAKES_FILE in route.policy else LARGEST_REQUEST


def too_large(route: Route) -> HttpError:
    if Policy.TAKES_FILE in route.policy:
        reason = _("This page takes files of up to 10 MB. For more, run: squarescores import FILE")
        return HttpError(413, _("That file is too large"), reason)
    return HttpError(413, _("That is too much to send"), _("Go back, shorten it and try again."))


def network_of(address: str) -> str:
    """One home has a whole IPv6 /64, so that counts as one address."""
    if ":" not in address:
        return address
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
