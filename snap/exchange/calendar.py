"""A column of dates. The whole column decides the order of day and month."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import date, datetime, time
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from snap.exchange.checks import quoted
from snap.exchange.dates import NO_YEAR, depends_on_order, parse, spelt
from snap.exchange.log import Log, Unreadable
from snap.exchange.reading import ORDERS, Question, answers


class When(NamedTuple):
    """A moment, and how its row's key spells it. That never depends on a zone or on today."""

    at: datetime
    stamp: str

    @property
    def untimed(self) -> bool:
        return self.stamp.endswith("T00:00:00")


class Calendar:
    """Reads dates in the table's zone, and tells the log what it had to assume."""

    def __init__(self, texts: Iterable[str], log: Log) -> None:
        self.log = log
        self.zone = ZoneInfo(log.own_zone)
        self.today = timezone.localdate(timezone=self.zone)
        self.day_first = self._choose_order(dict.fromkeys(texts)) != "month-first"
        # A day's games follow one another.
        self.read = lru_cache(maxsize=1)(self._read)

    def _read(self, text: str) -> When:
        if not text:
            self.log.remark(_("Games with no date are dated today."))
            return When(self._some_time_on(self.today), "")
        moment = parse(text, day_first=self.day_first)
        if not moment:
            raise Unreadable(_("%(cell)s is not a date") % {"cell": quoted(text)})
        stamp = moment.isoformat()
        if moment.year == NO_YEAR:
            self.log.remark(_("Dates with no year are taken to be in the past twelve months."))
            moment = self._latest(moment)
        if moment.tzinfo:
            return When(moment, stamp)
        if moment.time() == time():
            return When(self._some_time_on(moment.date()), stamp)
        return When(moment.replace(tzinfo=self.zone), stamp)

    def _some_time_on(self, day: date) -> datetime:
        # `imported_days` knows a bare date by these two times. Today's taps must come later.
        return datetime.combine(day, time(0 if day >= self.today else 12), self.zone)

    def _latest(self, moment: datetime) -> datetime:
        year = self.today.year - ((moment.month, moment.day) > (self.today.month, self.today.day))
        if (moment.month, moment.day) == (2, 29):
            year -= year % 4
        return moment.replace(year=year)

    def _choose_order(self, texts: Iterable[str]) -> str:
        proofs: dict[str, str] = {}
        unclear = ""
        for text in filter(depends_on_order, texts):
            one, other = parse(text), parse(text, day_first=False)
            if one and other:
                unclear = unclear or (text if one != other else "")
            elif one or other:
                proofs.setdefault("day-first" if one else "month-first", text)
        if not (example := unclear or next(iter(proofs.values()), "")):
            return ""
        order = self.log.reading.dates or (next(iter(proofs)) if len(proofs) == 1 else "")
        if not order and not proofs:
            earlier = self.log.remembered.get(self.log.layout, {}).get("dates", "")
            self.log.reading = replace(self.log.reading, dates=earlier)
            # Where dates have dots, the day comes first.
            order = earlier or ("day-first" if re.match(r"\d+\. ?\d+\.", example) else "")
        self.log.ask(_which_order(unclear, proofs)._replace(taken=order))
        return order


def _which_order(unclear: str, proofs: dict[str, str]) -> Question:
    one, other = parse(unclear), parse(unclear, day_first=False)
    if len(proofs) > 1:
        message = _(
            "The file has both %(one)s and %(other)s. Does the day or the month come first?"
        )
        both = {"one": quoted(proofs["day-first"]), "other": quoted(proofs["month-first"])}
        return Question("dates", message % both, answers(ORDERS))
    if not (one and other):
        message = _("Does the day or the month come first in a date?")
        return Question("dates", message, answers(ORDERS))
    days = {
        "day-first": _("%(day)s (day first)") % {"day": spelt(one)},
        "month-first": _("%(day)s (month first)") % {"day": spelt(other)},
    }
    return Question(
        "dates", _("Which date is %(cell)s?") % {"cell": quoted(unclear)}, answers(days)
    )
