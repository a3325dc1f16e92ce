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
from snap.score.game import PlayerResult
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
    """A count that `waited` comes from a phone's outbox, and outlives seats and sessions."""

    def __init__(self, table: Table, sent: QueryDict, *, waited: bool) -> None:
        self.fields = CountedGameForm.read(sent)
        self.hidden = {name: sent[name] for name in self.fields if name in sent}
        players = self.fields.pop("players")
        self.session = session = table.sessions.filter(pk=self.fields["session"]).first()
        seated = score_sheet.read(session).sides if session else []
        sides = with_only([_as_named_in(sent, side) for side in seated], players)
        unseated = set(players) - {seat.id for seat in members_of(sides)}
        sides += sides_of(Seated(player, "", "", "") for player in sorted(unseated))
        self.has_lost_a_seat = bool(unseated)
        # Whoever then has no field was counted with a partner. Recording finds who is who by now.
        self.partners = [side for side in sides if unseated and f"cards{side.id}" not in sent]
        sides = [side for side in sides if side not in self.partners]
        if waited and sent.get("blank") != "uncounted":
            sent = _with_blanks_as_none(sent, sides)
        pack = session.pack if session else HouseRules.pack
        self.form = CountForm(sent, sides=sides, pack=pack, has_pool="pool" in sent)

    def tap(self, device: str) -> Tap:
        fields: dict[str, Any] = {"device": device, **self.fields}
        if opened := fields.pop("opened", None):
            seconds = timezone.now().timestamp() - opened / 1000
            fields["open_for"] = timedelta(seconds=max(seconds, 0))
        results, pack, pool = self.form.result
        results += [PlayerResult(seat.id, won=False) for seat in members_of(self.partners)]
        return Tap(
            fields.pop("key"), fields.pop("session"), results, pack=pack, pool=pool, **fields
        )


def _as_named_in(sent: QueryDict, side: Side) -> Side:
    """The side, under the id of whichever member's field holds its cards."""
    named = (member.id for member in side.members if f"cards{member.id}" in sent)
    return side._replace(id=next(named, side.id))


def _with_blanks_as_none(sent: QueryDict, sides: list[Side]) -> QueryDict:
    """Until 2.0.0 a phone said that a blank counts as no cards, and showed its winner by that."""
    filled = sent.copy()
    for name in (f"cards{side.id}" for side in sides):
        filled[name] = sent.get(name, "").strip() or "0"
    return filled
