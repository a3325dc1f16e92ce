"""Dates in words. Django's formats cannot say that French writes "1er mars", but "2 mars"."""

from datetime import date

from django.utils import formats
from django.utils.translation import pgettext


def date_format(day: date, pattern: str | None = None) -> str:
    """Django's function of the same name, with the first of a month as the language writes it."""
    pattern = formats.get_format(pattern or "DATE_FORMAT")
    if day.day == 1:
        # Translators: a date format for the day's number. Put a backslash before any added letter.
        pattern = pattern.replace("j", pgettext("the first of a month", "j"))
    return formats.date_format(day, pattern)
