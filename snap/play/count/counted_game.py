"""Which game a card count settles: the one that it was opened for, whatever happened since."""

from datetime import timedelta
from typing import Any

from django.http import QueryDict
from django.utils import timezone

from snap.models import Table
from snap.play.count.forms import CountForm
from snap.play.taps.forms import SessionActionForm
from snap.play.taps.scoring import Tap
from snap.rules.house import HouseRules
from snap.sheets import score_sheet
from snap.sheets.game import with_only
from snap.sheets.sides import Seated, Side, members_of, sides_of
from snap.web.sent import KeyField, MillisecondsField, NumberField, NumbersField


class CountedGameForm(SessionActionForm):
    """The script says how long the count was open. A plain form says when it was `opened`."""

    players = NumbersField()
    seen = NumberField()
    device = KeyField(required=False)
    open_for = MillisecondsField(required=False)
    opened = NumberField(required=False)


class CountedGame:
    def __init__(self, table: Table, sent: QueryDict) -> None:
        self.fields = CountedGameForm.read(sent)
        self.hidden = {name: sent[name] for name in self.fields if name in sent}
        players = self.fields.pop("players")
        session = table.sessions.filter(pk=self.fields["session"]).first()
        seated = score_sheet.read(session).sides if session else []
        sides = with_only([_as_named_in(sent, side) for side in seated], players)
        # A count that has waited outlives seats and sessions. Recording finds who is who by now.
        unseated = set(players) - {seat.id for seat in members_of(sides)}
        sides += sides_of(Seated(player, "", "", "") for player in sorted(unseated))
        self.has_lost_a_seat = bool(unseated)
        pack = session.pack if session else HouseRules.pack
        self.form = CountForm(sent, sides=sides, pack=pack, has_pool="pool" in sent)

    def tap(self, device: str) -> Tap:
        fields: dict[str, Any] = {"device": device, **self.fields}
        if opened := fields.pop("opened", None):
            seconds = timezone.now().timestamp() - opened / 1000
            fields["open_for"] = timedelta(seconds=max(seconds, 0))
        results, pack, pool = self.form.result
        return Tap(
            fields.pop("key"), fields.pop("session"), results, pack=pack, pool=pool, **fields
        )


def _as_named_in(sent: QueryDict, side: Side) -> Side:
    """The side, under the id of whichever member's field holds its cards."""
    named = (member.id for member in side.members if f"cards{member.id}" in sent)
    return side._replace(id=next(named, side.id))
