"""The `date` filter of every template, in place of Django's: see `snap.text.dates`."""

from datetime import date

from django import template

from snap.text.dates import date_format

register = template.Library()


@register.filter(name="date", expects_localtime=True)
def in_words(day: date | None, pattern: str | None = None) -> str:
    return date_format(day, pattern) if day else ""
