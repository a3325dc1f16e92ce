"""Friendly answers when something cannot be done."""

from urllib.parse import quote

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from snap.changes import is_locked
from snap.web import damage


def problem(
    status: int, heading: str, reason: str, *, final: bool = False, offers_code: bool = False
) -> HttpResponse:
    """A page that says what went wrong, with the same reason in a header for the script.

    The script keeps sending a tap unless the answer is `final`. With `offers_code`, the page leads
    to where a television types its code.
    """
    context = {"heading": heading, "reason": reason, "offers_code": offers_code}
    return _answer(status, render_to_string("problem.html", context), reason, final=final)


def wrong_address(request: HttpRequest, heading: str, reason: str) -> HttpResponse:
    """A page with its styles inlined and no links, as any request to this address is refused."""
    context = {"heading": heading, "reason": reason, "request": request}
    return _answer(400, render_to_string("wrong_address.html", context), reason, final=False)


def unavailable(error: Exception) -> HttpResponse:
    return problem(503, _("Please try again shortly"), _database_trouble(error))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return problem(
        403,
        _("That didn’t go through"),
        _(
            "The page was out of date, or this browser blocks cookies."
            " Go back, reload and try again."
        ),
    )


def _answer(status: int, html: str, reason: str, *, final: bool) -> HttpResponse:
    header = "Snap-Refused" if final else "Snap-Delayed"
    headers = {header: quote(reason), "Cache-Control": "no-store", "X-Robots-Tag": "noindex"}
    return HttpResponse(html, status=status, headers=headers)


def _database_trouble(error: Exception) -> str:
    if damage.caused(error):
        return _(
            "The saved scores are damaged. On the computer that keeps them, stop SquareScores"
            " and bring back the latest backup with: squarescores restore FILE"
        )
    text = str(error).lower()
    if is_locked(error):
        return _("SquareScores is busy: its database is locked.")
    if "full" in text or "no space" in text:
        return _("The computer that keeps the scores has a full disk.")
    if "disk i/o" in text:
        return _("The computer that keeps the scores cannot write to its disk, which may be full.")
    return _("SquareScores cannot reach its database.")
