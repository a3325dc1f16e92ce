"""Dates as people and spreadsheets write them.

A general date parser would guess at what is missing or unclear, one cell at a time. Here a cell
that is not plainly a date is not one.
"""

import re
import unicodedata
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache

from django.utils.dateformat import format as formatted
from django.utils.translation import gettext as _

YEARS = range(1900, 2200)
SERIAL_ZERO = datetime.fromisoformat("1899-12-30")

NO_YEAR = 1904  # A leap year, so that 29 February is a date.
_MONTHS = (
    "january janvier januar jänner enero",
    "february février fevrier februar febrero",
    "march mars märz maerz mrz marzo",
    "april avril abril",
    "may mai mayo",
    "june juin juni junio",
    "july juillet juli julio",
    "august août aout agosto",
    "september septembre septiembre setiembre",
    "october octobre oktober octubre",
    "november novembre noviembre",
    "december décembre decembre dezember diciembre",
)
_MONTH = {
    name[:length]: number
    for number, names in enumerate(_MONTHS, start=1)
    for name in names.split()
    for length in (3, 4, None)
}
_FILLER = re.compile(
    r"\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|of|the|at"
    r"|lunes|martes|mi[eé]rcoles|jueves|viernes|s[aá]bado|domingo|del?|el|a las?"
    r"|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche|le|à"
    r"|(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch|mo|di|mi|do|fr|sa|so|den|am|um)\b"
    r"|\b(?:lun|mi[eé]r?|jue|vie|s[aá]b|dom|mer|jeu|ven|sam|dim|sonnabend)\b"
    r"|(?<=\d)(?:st|nd|rd|th|er)\b"
)
# `Mar` is Tuesday in Spanish and French, if the date has its month besides.
_TUESDAY = re.compile(
    r"^mar\W+(?=\d+[-/.]\d\d?[-/.]\d|\d+/(0?\d|1[0-2])$|\d+\W+[^\W\d]{3})|(?<=\d{4})\W+mar\W*$"
)
# As in a file's name: `2026-03-14_18-05-10`.
_STAMP = re.compile(r"^(\d{8}|\d+[-_./]\d+[-_./]\d+)[_ t](\d\d)[-_.]?(\d\d)(?:[-_.]?(\d\d))?$")
_CLOCK = re.compile(
    r"(?:(?<=\d)t|\b)(\d\d?)(?:[:h](\d\d)(?::(\d\d)(?:[.,]\d+)?)?|(?:\.(\d\d))?(?= ?[ap]\.?m\b))"
    r" ?(?:([ap])\.?m\b\.?)? ?(z|utc|gmt)? ?(?:([+-]\d\d?):?(\d\d)?|uhr|h)?$"
)
_DAY_AND_MONTH = re.compile(r"(\d\d?) ?([-/. ]) ?(\d\d?)(?: ?\2 ?(\d\d|\d{4}))?")
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年년 ]? ?(\d\d?) ?[-/.月월 ]? ?(\d\d?)[日일]?")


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
    if re.fullmatch(r"\d\d? ?[-._ ] ?\d\d?", text):
        return False
    return bool(parse(text) or parse(text, day_first=False))


def is_time(text: str) -> bool:
    return bool(_CLOCK.fullmatch(text.lower()))


def depends_on_order(text: str) -> bool:
    """Whether it is like 3/4/2026, which needs the order of day and month."""
    iso = text[4:5] == "-" and text[:4].isdigit()
    return not iso and bool(_DAY_AND_MONTH.fullmatch(_split(text[:60])[0]))


def spelt(day: date) -> str:
    # Translators: a date in Django's format, as in "14 March" and "14 March 2026".
    return formatted(day, _("j F") if day.year == NO_YEAR else _("j F Y"))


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
    if stamp := _STAMP.match(text):
        text = f"{stamp[1]} {stamp[2]}:{stamp[3]}:{stamp[4] or '00'}"
    text = text.replace("_", " ")
    clock = _CLOCK.search(text)
    day = _FILLER.sub("", text[: clock.start()] if clock else text)
    return _TUESDAY.sub("", " ".join(day.split()).strip(" ,.-@'()")), clock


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
        return NO_YEAR
    return int(text) if len(text) > 2 else int(text) + (1900 if int(text) >= 70 else 2000)
