"""A score from paper: a number per player. A blank leaves a player out."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from snap.models import LONGEST_KEY, LONGEST_TITLE, Player, Session, Table, new_key
from snap.rules.house import SNAP
from snap.sheets import latest_sessions
from snap.web.fields import NameField
from snap.web.forms import Form

MOST_WINS = 100_000


class CarryForm(Form):
    key = forms.SlugField(max_length=LONGEST_KEY, widget=forms.HiddenInput)
    kind = NameField(label=gettext_lazy("Game"), longest=LONGEST_TITLE)

    def __init__(
        self, data: Any, *, table: Table, players: Iterable[Player], score: Session | None
    ) -> None:
        like = score or latest_sessions.current_session(table)
        super().__init__(data, initial={"key": new_key(), "kind": like.kind if like else SNAP})
        self.fields["kind"].widget.attrs["list"] = "kinds"
        self.fields["kind"].show_hidden_initial = bool(score)
        self.players, self.score = list(players), score
        wins = dict(score.seats.values_list("player", "carried_wins")) if score else {}
        most = number_format(MOST_WINS, force_grouping=True)
        advice = _("Type a whole number from 0 to %(most)s.") % {"most": most}
        for player in self.players:
            self.fields[f"wins-{player.pk}"] = forms.IntegerField(
                label=player.name,
                initial=wins.get(player.pk),
                show_hidden_initial=bool(score),
                required=False,
                min_value=0,
                max_value=MOST_WINS,
                error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], advice),
                widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
            )

    def rows(self) -> list[tuple[Player, forms.BoundField]]:
        return [(player, self[f"wins-{player.pk}"]) for player in self.players]

    def changes(self) -> dict[str, Any]:
        """Only what was typed here, so that another phone's correction stands too."""
        typed = self.cleaned_data
        return {
            "key": self.score.key if self.score else typed["key"],
            "kind": typed["kind"] if self._changed(self["kind"]) else None,
            "wins": {
                one.pk: typed[field.name] for one, field in self.rows() if self._changed(field)
            },
        }

    def clean(self) -> None:
        typed = {name for name, value in self.data.items() if name.startswith("wins-") and value}
        if not typed <= set(self.fields):
            raise forms.ValidationError(
                _("The players have just changed. Check the numbers again.")
            )

    def _changed(self, field: forms.BoundField) -> bool:
        """A page that does not say what it showed has typed all that it sends."""
        if field.html_initial_name in self.data:
            return field.name in self.changed_data
        return field.name in self.data
