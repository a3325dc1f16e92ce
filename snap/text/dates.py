"""Dates in words. Django's formats cannot say that French writes "1er mars", but "2 mars"."""

from datetime import date, datetime, tzinfo

from django.utils import formats, timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext


def date_format(day: date, pattern: str | None = None) -> str:
    """Django's function of the same name, with the first of a month as the language writes it."""
    pattern = formats.get_format(pattern or "DATE_FORMAT")
    if day.day == 1:
        # Translators: a date format for the day's number. Put a backslash before any added letter.
        pattern = pattern.replace("j", pgettext("the first of a month", "j"))
    return formats.date_format(day, pattern)


def day_of(moment: datetime, zone: tzinfo) -> str:
    """`Today`, `Yesterday`, `Sunday` or `30 Nov 2026`."""
    then = timezone.localdate(moment, zone)
    days_ago = (timezone.localdate(timezone=zone) - then).days
    if days_ago in (0, 1):
        return _("Yesterday") if days_ago else _("Today")
    # Translators: a date format, as in "30 Nov 2026". See Django's `date` filter for the letters.
    return date_format(then, "l" if 0 < days_ago < 7 else _("j M Y"))
