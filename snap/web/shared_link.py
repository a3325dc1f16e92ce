"""A table's link as another phone can open it."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from snap.web import network
from snap.web.access import Link


@dataclass
class SharedLink:
    """A link as it is given to another phone: as an address, a message or a QR code."""

    request: HttpRequest
    link: Link

    @cached_property
    def url(self) -> str:
        return origin_for_phones(self.request) + self.link.url

    @property
    def introduction(self) -> str:
        """Tells whoever is sent the link which of the two it is."""
        if self.link.can_score:
            return _("The scorer link to our table. Whoever has it can change anything.")
        return _("The watch link to our table. It shows our scores, and can’t change them.")

    @property
    def message(self) -> str:
        return f"{self.introduction} {self.url}"

    @property
    def qr(self) -> str:
        code = segno.make(self.url, error="m")
        return mark_safe(code.svg_inline(omitsize=True, light="#fff", lineclass=None))


def origin_for_phones(request: HttpRequest) -> str:
    """The address in use, unless there is a public one or it means "this computer"."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    here = urlsplit(request.build_absolute_uri("/"))
    addresses = [] if settings.THIS_COMPUTER_ONLY else network.lan_addresses()
    if network.reach(here.hostname or "") == "computer" and addresses:
        return f"{here.scheme}://{addresses[0]}{f':{here.port}' if here.port else ''}"
    return f"{here.scheme}://{here.netloc}"
