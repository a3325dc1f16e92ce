"""Links in the rules stay on their page where they can, and at the table they were opened from."""

import re

from django import template
from django.utils.safestring import SafeString, mark_safe

from snap.rules.search import Answer

register = template.Library()


@register.simple_tag(takes_context=True)
def prose(context: template.Context, html: str) -> SafeString:
    """HTML that came from the rules' own files, never from a user."""
    return mark_safe(re.sub(r'(?<=href=")[^"]+', lambda url: _nearest(context, url[0]), html))


@register.simple_tag(takes_context=True)
def address(context: template.Context, answer: Answer) -> str:
    return _nearest(context, f"{answer.page.path}#{answer.section.anchor}")


def _nearest(context: template.Context, url: str) -> str:
    if url.startswith(f"{context['page'].path}#"):
        return url.removeprefix(context["page"].path)
    link = context.get("link")
    if link and (url.startswith("/rules/") or (url == "/count/" and link.can_score)):
        return f"{link.url}{url[1:]}"
    return url
