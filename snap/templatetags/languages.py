"""The languages on offer, for the switch."""

from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def languages_by_own_name() -> list[tuple[str, str]]:
    """Django's `get_available_languages` would call English "Englisch" on a German page."""
    return list(settings.LANGUAGES)
