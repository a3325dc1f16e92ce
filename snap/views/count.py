"""The card count, at a table and without one. Its verdict is fetched as people type."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from snap.access import Link
from snap.changes import Refused
from snap.forms.games import CountForm, OpenedCountForm
from snap.looks import ANIMALS, COLOURS
from snap.models import new_key
from snap.reads import score_sheet
from snap.reads.board import Board
from snap.reads.score_sheet import Seated
from snap.rules.house import HouseRules
from snap.views import cookies
from snap.views.guards import page
from snap.views.taps import record
from snap.writes import two_phones
from snap.writes.scoring import Tap

MOST_HANDS = 99


def count(request: HttpRequest, link: Link) -> HttpResponse:
    sent = request.POST if request.method == "POST" else request.GET
    if "session" in sent:
        opened = OpenedCountForm.read(sent)
        sheet = score_sheet.read(get_object_or_404(link.table.sessions, pk=opened["session"]))
        counted = opened["players"]
        seats = [seat for seat in sheet.seats if seat.id in counted]
        if len(seats) != len(set(counted)):
            raise Refused(
                _("The players have changed since this page opened. Count the cards again.")
            )
    elif current := score_sheet.current(link.table):
        board = Board(current)
        if board.finished:
            messages.info(request, _("This session has been won. Tap Rematch, then Count cards."))
        if board.resting:
            return redirect("play", link)
        sheet, seats = current, current.playing
    else:
        return redirect("play", link)

    session = sheet.session
    typed = sent if "session" in sent else None
    form = CountForm(typed, seats=seats, pack=session.pack, has_pool=session.has_pool)
    if request.method == "POST" and (settled := form.settled):
        device, seen = cookies.device(request), opened["seen"]
        tap = Tap(
            opened["key"],
            session.pk,
            form.parts(settled),
            device=device,
            seen=seen,
            age=two_phones.age_of_count(link.table, device=device, seen=seen),
            pack=settled.pack,
            pool=settled.pool if session.has_pool else None,
        )
        return record(request, link, tap)

    hidden = {
        "key": sent.get("key") or new_key(),
        "seen": sent.get("seen") or link.table.revision,
        "session": session.pk,
        "players": ",".join(str(seat.id) for seat in seats),
    }
    return page(request, link, "count/table.html", tab="play", form=form, hidden=hidden)


@require_safe
@cache_control(public=True, max_age=600)
def count_alone(request: HttpRequest) -> HttpResponse:
    """Stores nothing and sets no cookie. There is always a field for one more player."""
    numbers = range(1, MOST_HANDS + 1)
    last = max([2, *(number for number in numbers if request.GET.get(f"cards{number}"))])
    animals = list(ANIMALS)
    seats = [
        Seated(
            n,
            _("Player %(number)s") % {"number": n},
            animals[(n - 1) % len(animals)],
            COLOURS[(n - 1) % len(COLOURS)],
        )
        for n in numbers[: last + 1]
    ]
    typed: Any = request.GET if "pack" in request.GET else None
    form = CountForm(typed, seats=seats, pack=HouseRules.pack, has_pool=True)
    return render(request, "count/alone.html", {"form": form})
