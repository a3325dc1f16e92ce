"""Dates as people and spreadsheets write them.

A general date parser would guess at what is missing or unclear, one cell at a time. Here the whole
column decides the order of day and month, and a cell that is not plainly a date is not one.
"""

import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple

from django.utils import timezone

from snap.exchange.log import Options, Unclear, Unreadable, quoted

ORDERS = {"day-first": "Day first", "month-first": "Month first"}
YEARS = range(1900, 2200)
SERIAL_ZERO = datetime.fromisoformat("1899-12-30")

_NO_YEAR = 1904  # A leap year, so that 29 February is a date.
_MONTHS = (
    "january janvier januar enero",
    "february février februar febrero",
    "march mars märz marzo",
    "april avril abril",
    "may mai mayo",
    "june juin juni junio",
    "july juillet juli julio",
    "august août agosto",
    "september septembre septiembre",
    "october octobre oktober octubre",
    "november novembre noviembre",
    "december décembre dezember diciembre",
)
_MONTH = {
    name[:length]: number
    for number, names in enumerate(_MONTHS, start=1)
    for name in names.split()
    for length in (3, 4, None)
}
_FILLER = re.compile(
    r"\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|of|the|at|de)\b"
    r"|(?<=\d)(?:st|nd|rd|th|er)\b"
)
_CLOCK = re.compile(
    r"(?:(?<=\d)t|\b)(\d\d?)(?::(\d\d)(?::(\d\d)(?:[.,]\d+)?)?|(?:\.(\d\d))?(?= ?[ap]\.?m\b))"
    r" ?(?:([ap])\.?m\b\.?)? ?(z|utc|gmt)? ?(?:([+-]\d\d?):?(\d\d)?)?$"
)
_DAY_AND_MONTH = re.compile(r"(\d\d?) ?([-/. ]) ?(\d\d?)(?: ?\2 ?(\d\d|\d{4}))?")
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年년 ]? ?(\d\d?) ?[-/.月월 ]? ?(\d\d?)[日일]?")


class When(NamedTuple):
    """A moment, and how its row's key spells it. That never depends on a zone or on today."""

    at: datetime
    stamp: str

    @property
    def untimed(self) -> bool:
        return self.stamp.endswith("T00:00:00")


def parse(text: str, *, day_first: bool = True) -> datetime | None:
    """The moment as written: at midnight if it has no time, and naive if it has no offset."""
    try:
        moment = _parse(text, day_first) if len(text) < 60 else None
    except (ValueError, OverflowError):
        return None
    return moment if moment and moment.year in YEARS else None


def exact(text: str) -> datetime | None:
    """A moment as our exports write it: ISO 8601, with its offset."""
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    return moment if moment.tzinfo and moment.year in YEARS else None


def is_date(text: str) -> bool:
    """Whether a cell is a date even without a heading to say so. `3-2` and `1.5` are not."""
    if re.fullmatch(r"\d\d? ?[-. ] ?\d\d?", text):
        return False
    return bool(parse(text) or parse(text, day_first=False))


def is_time(text: str) -> bool:
    return bool(_CLOCK.fullmatch(text.lower()))


def _parse(text: str, day_first: bool) -> datetime | None:
    if re.fullmatch(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.+Z-]*)?", text):
        return datetime.fromisoformat(text)
    if re.fullmatch(r"[2-7]\d{4}(?:[.,]\d+)?", text):
        return SERIAL_ZERO + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
    if re.fullmatch(r"1\d{9}(?:\d{3})?", text):
        return datetime.fromtimestamp(int(text[:10]), UTC)
    written, clock = _split(text)
    day = _day(written, day_first)
    return datetime.combine(day, _time(clock) if clock else time()) if day else None


def _split(text: str) -> tuple[str, re.Match[str] | None]:
    text = unicodedata.normalize("NFKC", text).lower()
    clock = _CLOCK.search(text)
    day = _FILLER.sub("", text[: clock.start()] if clock else text)
    return " ".join(day.split()).strip(" ,.-@'()"), clock


def _time(clock: re.Match[str]) -> time:
    hour, minute, second, dotted, half, utc, offset, offset_minutes = clock.groups()
    hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
    zone = f"{offset[0]}{offset[1:]:0>2}:{offset_minutes or '00'}" if offset else "Z" * bool(utc)
    return time.fromisoformat(f"{hours:02}:{minute or dotted or '00'}:{second or '00'}{zone}")


@lru_cache(maxsize=1024)
def _day(text: str, day_first: bool) -> date | None:
    if match := _DAY_AND_MONTH.fullmatch(text):
        day, month = (match[1], match[3]) if day_first else (match[3], match[1])
        return date(_year(match[4]), int(month), int(day))
    if len(text) >= 8 and (match := _YEAR_FIRST.fullmatch(text)):
        return date(*map(int, match.groups()))
    words, numbers = re.findall(r"[^\W\d]+", text), re.findall(r"\d+", text)
    if len(words) != 1 or words[0] not in _MONTH or len(numbers) not in (1, 2):
        return None
    day, *year = sorted(numbers, key=lambda number: len(number) > 2)
    return date(_year("".join(year)), _MONTH[words[0]], int(day))


def _year(text: str | None) -> int:
    if not text:
        return _NO_YEAR
    return int(text) if len(text) > 2 else int(text) + (1900 if int(text) >= 70 else 2000)


class Calendar:
    """Reads one column of dates in the table's zone, and remembers what it had to assume."""

    def __init__(self, texts: Iterable[str], options: Options) -> None:
        self.zone = options.zone
        self.today = timezone.localdate(timezone=self.zone)
        self.remarks: dict[str, None] = {}
        self.day_first = self._choose_order(dict.fromkeys(texts), options.dates)
        self._last: tuple[str, When] | None = None

    def read(self, text: str) -> When:
        if not self._last or self._last[0] != text:
            self._last = text, self._read(text)
        return self._last[1]

    def undated(self) -> When:
        self.remarks["Games with no date are dated today."] = None
        return When(self._some_time_on(self.today), "")

    def _read(self, text: str) -> When:
        moment = parse(text, day_first=self.day_first)
        if not moment:
            raise Unreadable(f"{quoted(text)} is not a date")
        stamp = moment.isoformat()
        if moment.year == _NO_YEAR:
            self.remarks["Dates with no year are taken to be in the past twelve months."] = None
            moment = self._latest(moment)
        if moment.date() > self.today + timedelta(days=1):
            self.remarks.setdefault("Some dates are in the future: check them.")
        if moment.tzinfo:
            return When(moment, stamp)
        if moment.time() == time():
            return When(self._some_time_on(moment.date()), stamp)
        return When(moment.replace(tzinfo=self.zone), stamp)

    def _some_time_on(self, day: date) -> datetime:
        # Noon keeps its date if the table's zone is changed. But today's taps must come later.
        return datetime.combine(day, time(0 if day >= self.today else 12), self.zone)

    def _latest(self, moment: datetime) -> datetime:
        year = self.today.year - ((moment.month, moment.day) > (self.today.month, self.today.day))
        if (moment.month, moment.day) == (2, 29):
            year -= year % 4
        return moment.replace(year=year)

    def _choose_order(self, texts: Iterable[str], answer: str) -> bool:
        possible: dict[bool, str] = {}
        unclear = ""
        for text in texts:
            if text[4:5] == "-" and text[:4].isdigit():
                continue
            if not _DAY_AND_MONTH.fullmatch(_split(text[:60])[0]):
                continue
            one, other = parse(text), parse(text, day_first=False)
            if one and other:
                unclear = unclear or (text if one != other else "")
            elif one or other:
                possible.setdefault(bool(one), text)
        example = unclear or next(iter(possible.values()), "")
        if not example:
            return True
        if answer:
            day_first = answer == "day-first"
        elif len(possible) == 1:
            [day_first] = possible
        elif not possible and re.match(r"\d+\. ?\d+\.", example):
            day_first = True  # Where dates have dots, the day comes first.
        else:
            raise _which_order(unclear, possible)
        example = unclear or possible.get(day_first, example)
        order = "day first" if day_first else "month first"
        self.remarks[
            f"Dates are read {order}: {quoted(example)} is {_said(example, day_first)}."
        ] = None
        return day_first


def _which_order(unclear: str, possible: dict[bool, str]) -> Unclear:
    if possible:
        mixed = f"The file has both {quoted(possible[True])} and {quoted(possible[False])}."
        return Unclear("dates", f"{mixed} Does the day or the month come first?", ORDERS)
    one, other = _said(unclear, True), _said(unclear, False)
    answers = {"day-first": f"{one} (day first)", "month-first": f"{other} (month first)"}
    return Unclear("dates", f"Which date is {quoted(unclear)}?", answers)


def _said(text: str, day_first: bool) -> str:
    moment = parse(text, day_first=day_first)
    if not moment:
        return "not a date"
    return f"{moment.day} {moment:%B}" + ("" if moment.year == _NO_YEAR else f" {moment.year}")
