"""The card count, at a table and without one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from snap.changes import Refused
from snap.models import new_key
from snap.play.count.counted_game import CountedGame
from snap.play.count.forms import MOST_HANDS, CountAloneForm, CountForm
from snap.play.taps.views import record
from snap.sheets import score_sheet
from snap.sheets.sides import members_of
from snap.text.looks import ANIMALS, COLOURS
from snap.web import cookies
from snap.web.access import Link
from snap.web.guards import from_script
from snap.web.pages import page

NO_COUNT = gettext_lazy("Only Snap and Slapjack are won by counting cards. Tap the winner.")


def count(request: HttpRequest, link: Link) -> HttpResponse:
    """The outbox posts here, as does the page that this is without script."""
    posted = request.method == "POST"
    sent = request.POST if posted else request.GET
    if not posted and "session" not in sent:
        return _open(request, link)

    waited = posted and (from_script(request) or "age" in sent)
    game = CountedGame(link.table, sent, waited=waited)
    form = game.form
    if game.session and not game.session.has_count and not waited:
        return _turn_back(request, link, NO_COUNT)
    if game.has_lost_a_seat and not waited:
        raise Refused(_("The players have changed since this page opened. Count the cards again."))
    if posted and form.is_settled and "check" not in sent:
        return record(request, link, game.tap(cookies.device(request)))
    if waited:
        raise Refused(form.verdict.headline if form.is_level else form.problem)
    form.focus()
    return page(request, link, "count/table.html", form=form, hidden=game.hidden)


def _open(request: HttpRequest, link: Link) -> HttpResponse:
    sheet = score_sheet.current(link.table)
    if not sheet or sheet.short_handed:
        return redirect("play", link)
    if not sheet.session.has_count:
        return _turn_back(request, link, NO_COUNT)
    if sheet.awaits_rematch:
        return _turn_back(request, link, _("This session is over. Tap Rematch, then Count cards."))

    session = sheet.session
    form = CountForm(None, sides=sheet.playing, pack=session.pack, has_pool=session.has_pool)
    form.focus()
    hidden = {
        "key": new_key(),
        "seen": link.table.revision,
        "opened": int(timezone.now().timestamp() * 1000),
        "session": session.pk,
        "players": ",".join(str(seat.id) for seat in members_of(sheet.playing)),
    }
    return page(request, link, "count/table.html", form=form, hidden=hidden)


def _turn_back(request: HttpRequest, link: Link, reason: object) -> HttpResponse:
    # An open count fetches itself whenever the table changes, and nobody reads that reply.
    if not from_script(request):
        messages.info(request, str(reason))
    return redirect("play", link)


@require_safe
@cache_control(public=True, max_age=600)
def count_alone(request: HttpRequest) -> HttpResponse:
    """Stores nothing and sets no cookie."""
    form = CountAloneForm(request.GET if "pack" in request.GET else None)
    looks = {"emoji": list(ANIMALS.values()), "colours": COLOURS, "most": MOST_HANDS}
    return render(request, "count/alone.html", {"form": form, "looks": looks})
