"""Puts the files that a page needs before it can paint into the page, which saves a round trip."""

import re
from functools import cache

from django import template
from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.utils.safestring import SafeString

register = template.Library()

# Only a collected file, which has a hash in its name, is joined with its imports and never changes.
FILE = rf'"({settings.STATIC_URL}[\w/-]+\.[0-9a-f]{{12}}\.\w+)"'
STYLESHEET = re.compile(rf'<link rel="stylesheet" href={FILE}>')
BLOCKING_SCRIPT = re.compile(rf'<script type="module" async blocking="render" src={FILE}></script>')


@register.simple_block_tag(takes_context=True)
def inlined(context: template.Context, content: str) -> SafeString:
    """Replace each stylesheet and render-blocking script with its text, as on a first visit.

    They stay as they are for htmx, which reads no `<head>`, and if `files_cached` is true.
    Each text is noted in `request.inlined`, so that the Content Security Policy can allow it.
    """
    request = context.get("request")
    if request is None or "HX-Request" in request.headers or context.get("files_cached"):
        return SafeString(content)

    def element(tag: str, url: str, text: str) -> str:
        request.inlined = [*getattr(request, "inlined", []), text]
        return f'<{tag} data-file="{url}">{text}</{tag}>'

    def style(found: re.Match[str]) -> str:
        return element("style", found[1], _read(found[1]))

    def script(found: re.Match[str]) -> str:
        # A classic script runs before the first paint everywhere. The block hides its names.
        return element("script", found[1], f'"use strict";{{{_read(found[1])}}}')

    return SafeString(BLOCKING_SCRIPT.sub(script, STYLESHEET.sub(style, content)))


@cache
def _read(url: str) -> str:
    with staticfiles_storage.open(url.removeprefix(settings.STATIC_URL)) as file:
        return str(file.read().decode())
