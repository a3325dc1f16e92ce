"""A clock that a test moves, for Django in this process or in a server's."""

import os
import runpy
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.utils import timezone


def zone_where_it_is_noon():
    """A zone for a test whose last few hours must all be today, whenever it runs."""
    return f"Etc/GMT{timezone.now().hour - 12:+}"


class AnyDatetime(type):
    """Templates show a time in the table's zone only if it is an instance of the stand-in."""

    def __instancecheck__(cls, instance):
        return isinstance(instance, datetime)


def reading(now):
    """A stand-in for `datetime` in `django.utils.timezone`, whose time is what `now()` returns."""

    class Moved(datetime, metaclass=AnyDatetime):
        @classmethod
        def now(cls, tz=None):
            return now().astimezone(tz)

    return Moved


class Clock:
    """It stands still until it is advanced."""

    def __init__(self, monkeypatch, start):
        self.now = start
        monkeypatch.setattr(timezone, "datetime", reading(lambda: self.now))

    def advance(self, period):
        self.now += period


class SharedClock(Clock):
    """It writes the time in a file, for a server that runs as `python -m tests.clock`."""

    def __init__(self, monkeypatch, start, file):
        super().__init__(monkeypatch, start)
        self.file = file
        self.advance(timedelta())

    def advance(self, period):
        super().advance(period)
        self.file.with_suffix(".new").write_text(self.now.isoformat())
        self.file.with_suffix(".new").replace(self.file)


def time_in(file):
    """The real time, unless a test has written another."""
    try:
        return datetime.fromisoformat(file.read_text())
    except FileNotFoundError:
        return datetime.now(UTC)


if __name__ == "__main__":
    timezone.datetime = reading(lambda: time_in(Path(os.environ["TEST_CLOCK"])))
    runpy.run_module("squarescores", run_name="__main__")
