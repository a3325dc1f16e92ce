"""A score from paper: a number per player. A blank leaves a player out."""

from typing import Any

from django import forms
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from snap.forms.fields import NameField
from snap.models import LONGEST_KEY, LONGEST_TITLE, Player, Session, Table, new_key
from snap.reads import score_sheet
from snap.rules.house import SNAP

MOST_WINS = 100_000


class CarryForm(forms.Form):
    key = forms.SlugField(max_length=LONGEST_KEY, widget=forms.HiddenInput)
    kind = NameField(label=gettext_lazy("Game"), longest=LONGEST_TITLE)

    def __init__(self, data: Any, *, table: Table, score: Session | None) -> None:
        like = score or score_sheet.current_session(table)
        super().__init__(data, initial={"key": new_key(), "kind": like.kind if like else SNAP})
        self.fields["kind"].widget.attrs["list"] = "kinds"
        wins = dict(score.seats.values_list("player", "carried_wins")) if score else {}
        self.players = list(table.players.unmerged())
        advice = _("Type a whole number from 0 to %(most)s.") % {
            "most": number_format(MOST_WINS, force_grouping=True)
        }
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

    def clean_kind(self) -> str:
        return self.cleaned_data["kind"] or SNAP

    def clean(self) -> None:
        typed = {name for name, value in self.data.items() if name.startswith("wins-") and value}
        if not typed <= set(self.fields):
            raise forms.ValidationError(
                _("The players have just changed. Check the numbers again.")
            )
        if not self.errors and not any(self.wins().values()):
            raise forms.ValidationError(_("Type at least one player’s wins."))
