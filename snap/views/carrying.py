"""Carrying over the score on the fridge door."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from snap import carrying, seating, sheets
from snap.access import Link
from snap.models import LONGEST_KEY, LONGEST_TITLE, Player, Session, Table, new_key
from snap.rules.house import SLAPJACK, SNAP
from snap.views.guards import for_scorers, page
from snap.views.text import LineField

MOST_WINS = 100_000


class CarryForm(forms.Form):
    key = forms.SlugField(max_length=LONGEST_KEY, widget=forms.HiddenInput)
    kind = LineField(
        label="Game",
        max_length=LONGEST_TITLE,
        error_messages={"required": "Say which game the score is for."},
        widget=forms.TextInput({"list": "kinds", "autocomplete": "off", "dir": "auto"}),
    )

    def __init__(self, data: QueryDict | None, table: Table, score: Session | None) -> None:
        like = score or sheets.current_session(table)
        super().__init__(data, initial={"key": new_key(), "kind": like.kind if like else SNAP})
        wins = dict(score.seats.values_list("player", "carried_wins")) if score else {}
        self.players = list(table.players.unmerged())
        advice = f"Type a whole number from 0 to {MOST_WINS:,}."
        for player in self.players:
            self.fields[f"wins-{player.pk}"] = forms.IntegerField(
                label=player.name,
                initial=wins.get(player.pk),
                required=False,
                min_value=0,
                max_value=MOST_WINS,
                error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], advice),
                widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
            )

    def rows(self) -> list[tuple[Player, forms.BoundField]]:
        return [(player, self[f"wins-{player.pk}"]) for player in self.players]

    def wins(self) -> dict[int, int]:
        typed = {player.pk: self.cleaned_data.get(field.name) for player, field in self.rows()}
        return {player: won for player, won in typed.items() if won is not None}

    def clean(self) -> dict[str, Any]:
        typed = {name for name, value in self.data.items() if name.startswith("wins-") and value}
        if not typed <= set(self.fields):
            raise forms.ValidationError("The players have just changed. Check the numbers again.")
        if not self.errors and not any(self.wins().values()):
            raise forms.ValidationError("Type at least one player’s wins.")
        return self.cleaned_data


def carry(request: HttpRequest, link: Link, session_id: int | None = None) -> HttpResponse:
    score = None if session_id is None else _score(link, session_id)
    form = CarryForm(request.POST if request.method == "POST" else None, link.table, score)
    if form.is_valid():
        key, wins = score.key if score else form.cleaned_data["key"], form.wins()
        carrying.carry_over(link.table, key=key, kind=form.cleaned_data["kind"], wins=wins)
        messages.success(request, f"Carried over {sheets.tally(wins.values())}.")
        return redirect(f"{link.url}records/")
    return page(
        request,
        link,
        "settings/carry.html",
        tab="history" if score else "settings",
        form=form,
        score=score,
        kinds=[SNAP, SLAPJACK],
        earlier=link.table.sessions.filter(carried=True, removed_at=None),
    )


@require_POST
def remove(request: HttpRequest, link: Link, session_id: int) -> HttpResponse:
    seating.remove_session(link.table, session=_score(link, session_id))
    messages.success(request, "Removed the carried-over score. You can put it back here.")
    return redirect(f"{link.url}history/removed/")


def _score(link: Link, session_id: int) -> Session:
    return get_object_or_404(link.table.sessions, pk=session_id, carried=True)


urlpatterns = [
    for_scorers("carry/", carry, "carry"),
    for_scorers("carry/<int:session_id>/", carry, "carried"),
    for_scorers("carry/<int:session_id>/remove/", remove, "remove-carried"),
]
