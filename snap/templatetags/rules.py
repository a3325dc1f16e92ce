"""Links in the rules stay on their page where they can, and at the table they were opened from."""

import re

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from snap.rules.piles import CORNERS

register = template.Library()

_LINK = re.compile(r'(?<=href=")([\w-]+)(?:#([\w-]+))?(?=")')


@register.simple_tag(takes_context=True)
def prose(context: template.Context, html: str) -> SafeString:
    """HTML that came from the rules' own files, never from a user."""
    return mark_safe(_LINK.sub(lambda to: address(context, to[1], to[2]), html))


@register.simple_tag(takes_context=True)
def address(context: template.Context, name: str, anchor: str | None = None) -> str:
    """Where a page of the rules, or `count`, is for this reader."""
    if anchor:
        return f"{'' if name == context['page'].name else address(context, name)}#{anchor}"
    link = context.get("link")
    if name == "count":
        records = link and link.can_score and not context.get("other_game")
        return reverse("count", args=[link]) if records else reverse("count-alone")
    return reverse(f"rules-{name}", args=[link]) if link else reverse(f"public-{name}")


@register.filter
def corner(rank: str) -> str:
    return str(CORNERS.get(rank, rank))
