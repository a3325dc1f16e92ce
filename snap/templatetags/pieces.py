"""Rendering that a tap would otherwise repeat: it adds one row and leaves nineteen as they were."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def each(name: str, items: Iterable[Hashable], **shared: Hashable) -> SafeString:
    """A template once for each `item`. It sees only these values, so its output can be kept."""
    values = tuple(shared.items())
    return SafeString("".join(_piece(name, item, values) for item in items))


@lru_cache(maxsize=4096)
def _piece(name: str, item: Hashable, shared: tuple[tuple[str, Hashable], ...]) -> str:
    return render_to_string(name, {"item": item, **dict(shared)})
