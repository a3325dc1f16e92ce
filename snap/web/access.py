"""From a link to its table, and what the link may do there."""

import re
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest

from snap.models import Table

LINK_PATTERN = r"[tw]/[A-Za-z0-9_-]{22}"


@dataclass(frozen=True)
class Link:
    """A scorer link may change everything at its table; a watch link only reads."""

    table: Table
    can_score: bool

    def __str__(self) -> str:
        """`t/<key>` or `w/<key>`, which is also what `reverse()` takes."""
        return f"t/{self.table.scorer_key}" if self.can_score else f"w/{self.table.watch_key}"

    @property
    def url(self) -> str:
        return f"/{self}/"


def find(text: str) -> Link | None:
    """The link in a path or a whole address, if it still opens a table."""
    match = re.search(rf"(?:^|/)({LINK_PATTERN})(?:[/?#]|$)", text.strip())
    if not match:
        return None
    role, key = match[1].split("/")
    try:
        table = Table.objects.get(**{"scorer_key" if role == "t" else "watch_key": key})
    except Table.DoesNotExist:
        return None
    return Link(table, can_score=role == "t")


def public_origin(request: HttpRequest) -> str:
    """How this site's addresses begin, for pages that must give one in full."""
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"
