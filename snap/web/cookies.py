"""What a browser remembers: its tables, which phone it is, and which version's styles it has.

The server sets them all, and renews the first two on each visit, because Safari clears whatever
a script stored after seven idle days.
"""

import re
from datetime import timedelta

from django.http import HttpRequest, HttpResponseBase

from snap.models import Table, new_key
from snap.web import access
from snap.web.access import Link

MOST_TABLES = 30
LIFETIME = timedelta(days=400)  # The longest that Chrome allows.
# Follows a link in the list once its `Keep this table` is dismissed, so each visit renews that.
DISMISSED = ".kept"


def known_links(request: HttpRequest) -> list[Link]:
    """The links that this browser has opened and that still work, latest first."""
    return [link for text in _remembered(request) if (link := access.find(text))]


def remember(request: HttpRequest, response: HttpResponseBase, link: Link) -> None:
    """Put a table first. A watch link never replaces a scorer link."""
    scorer = Link(link.table, can_score=True)
    best = scorer if str(scorer) in _remembered(request) else link
    _store(request, response, [str(best), *_others(request, link.table)])


def expect(request: HttpRequest, response: HttpResponseBase, link: Link, key: str) -> None:
    """Remember a scorer link that is about to replace this one, in case the reply is lost."""
    _store(request, response, [f"t/{key}", str(link), *_others(request, link.table)])


def renew(request: HttpRequest, response: HttpResponseBase, links: list[Link]) -> None:
    _store(request, response, [str(link) for link in links])


def forget(request: HttpRequest, response: HttpResponseBase, table: Table) -> None:
    _store(request, response, _others(request, table))


def keep_card_dismissed(request: HttpRequest, link: Link | str) -> bool:
    return f"{link}{DISMISSED}" in _tables_cookie(request)


def dismiss_keep_card(request: HttpRequest, response: HttpResponseBase, link: Link) -> None:
    request.COOKIES["tables"] = f"{link}{DISMISSED}.{_tables_cookie(request)}"
    remember(request, response, link)


def device(request: HttpRequest) -> str:
    """This browser's name for itself. It tells phones apart and grants nothing."""
    if not re.fullmatch(r"[\w-]{22}", request.COOKIES.get("device", ""), re.ASCII):
        request.COOKIES["device"] = new_key()
    return request.COOKIES["device"]


def adopt_device(request: HttpRequest, name: str) -> None:
    """A phone that lost its cookie must still be asked about the taps it made under it."""
    request.COOKIES["device"] = name


def keep_device(request: HttpRequest, response: HttpResponseBase) -> None:
    _set(request, response, "device", device(request))


def cached_build(request: HttpRequest) -> str:
    """The version in which this browser last opened a table, and so fetched the shared styles."""
    return request.COOKIES.get("build", "")


def note_cached_build(request: HttpRequest, response: HttpResponseBase, build: str) -> None:
    _set(request, response, "build", build)


def passphrase_signature(request: HttpRequest) -> str:
    """What shows that this browser has given a private server's passphrase."""
    return request.COOKIES.get("may_start", "")


def keep_passphrase_signature(
    request: HttpRequest, response: HttpResponseBase, signature: str
) -> None:
    _set(request, response, "may_start", signature)


def _tables_cookie(request: HttpRequest) -> str:
    # A slash would make the cookie's value need quotes.
    return request.COOKIES.get("tables", "").replace(":", "/")


def _remembered(request: HttpRequest) -> list[str]:
    return re.findall(access.LINK_PATTERN, _tables_cookie(request))[:MOST_TABLES]


def _others(request: HttpRequest, table: Table) -> list[str]:
    own = {str(Link(table, can_score)) for can_score in (True, False)}
    return [text for text in _remembered(request) if text not in own]


def _store(request: HttpRequest, response: HttpResponseBase, links: list[str]) -> None:
    marked = [link + DISMISSED if keep_card_dismissed(request, link) else link for link in links]
    _set(request, response, "tables", ".".join(marked[:MOST_TABLES]).replace("/", ":"))


def _set(request: HttpRequest, response: HttpResponseBase, name: str, value: str) -> None:
    response.set_cookie(
        name, value, max_age=LIFETIME, httponly=True, samesite="Lax", secure=request.is_secure()
    )
