"""Who plays."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from snap.models import Player, Table
from snap.play.sessions.seats import NEWCOMER, Ticks
from snap.web.fields import NameField
from snap.web.forms import Form
from snap.web.sent import NumberField, NumbersField

# At a large club, typing a name seats any player who is not offered.
MOST_OFFERED = 60


class TicksForm(Form):
    """A tick for each of the table's players, and room for a newcomer."""

    players = forms.TypedMultipleChoiceField(
        label=_("Who is playing?"),
        coerce=int,
        required=False,
        error_messages={"invalid_choice": _("One of those players is no longer at this table.")},
    )
    newcomer = NameField(label=_("Add a player"))
    # Who was playing when the page opened.
    shown = NumbersField(required=False)

    def __init__(
        self, data: Any, *, table: Table, playing: list[int], ticked: Sequence[int] = ()
    ) -> None:
        """It opens with those who are `playing` ticked, unless others are given."""
        shown, playing = ",".join(map(str, playing)), list(ticked) or playing
        super().__init__(data, initial={"players": playing, "shown": shown})
        self.fields["newcomer"].widget.attrs["placeholder"] = self.fields["newcomer"].label
        # Those already playing come first, so that they keep their order in the tally.
        order = {player: position for position, player in enumerate(playing)}
        everyone = sorted(table.players.unmerged(), key=lambda p: order.get(p.pk, len(order)))
        self.offered = [p for p in everyone if p.pk in order or not p.retired][:MOST_OFFERED]
        choices = [(player.pk, player.name) for player in everyone]
        self.fields["players"].choices = choices  # type: ignore[attr-defined]

    def choices(self) -> list[tuple[Player, bool]]:
        ticked = set(map(str, self["players"].value()))
        return [(player, str(player.pk) in ticked) for player in self.offered]

    def ticked(self) -> list[int]:
        """The players that the page shows as playing, with a newcomer if one is typed."""
        ticked = [player.pk for player, is_ticked in self.choices() if is_ticked]
        return [*ticked, NEWCOMER] if self["newcomer"].value() else ticked

    def names(self) -> dict[int, str]:
        newcomer = self["newcomer"].value() or gettext("The player you add")
        return {player.pk: player.name for player in self.offered} | {NEWCOMER: newcomer}

    @property
    def ticks(self) -> Ticks:
        sent = self.cleaned_data
        return Ticks(sent["players"], sent["newcomer"], sent["shown"] or [])


class SessionForm(TicksForm):
    """Names the session that its page showed, so that two presses start one session."""

    session = NumberField(required=False)
