"""What the play page sends. Taps wait on phones across upgrades, so these fields only grow."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from snap.changes import Refused
from snap.models import Table
from snap.play.taps.scoring import Tap
from snap.score.game import PlayerResult
from snap.sheets.game import partners_of
from snap.web.sent import (
    KEY,
    NUMBER,
    ActionForm,
    KeyField,
    KeysField,
    MillisecondsField,
    NumberField,
    NumbersField,
    PatternField,
    SentForm,
)


class SessionActionForm(ActionForm):
    """Something done to the session on a phone's screen, perhaps long ago."""

    session = NumberField()
    ahead = NumberField("[0-9]{1,4}", required=False)
    age = MillisecondsField(required=False)


class TapForm(SessionActionForm):
    winner = PatternField(f"{NUMBER}|draw")
    players = NumbersField()
    device = KeyField()
    seen = NumberField()

    @classmethod
    def tap(cls, table: Table, sent: Mapping[str, Any]) -> Tap:
        """Any member's id wins for a side, even that of one who sat the game out."""
        fields = cls.read(sent)
        winner, players = fields.pop("winner"), fields.pop("players")
        winners = set() if winner == "draw" else {int(winner)}
        if not winners <= set(players):
            winners = partners_of(table, session=fields["session"], player=int(winner))
        results = [PlayerResult(player, player in winners) for player in players]
        if winner != "draw" and not any(result.won for result in results):
            raise Refused(_("The winner was not among that game’s players."))
        if len(results) < 2:
            raise Refused(_("A game needs two players."))
        return Tap(results=results, may_bounce="key" not in sent, **fields)

    def pressed(self) -> str:
        return str(self.cleaned_data["winner"])


class UndoForm(ActionForm):
    games = KeysField()
    seen = NumberField(required=False)

    def pressed(self) -> str:
        return f"undo{len(self.cleaned_data['games'])}"


class FinishForm(SessionActionForm):
    button = "finish"

    last = PatternField(f"({KEY})?", required=False)


class CarryOnForm(SessionActionForm):
    button = "carry-on"


class RematchForm(SessionActionForm):
    button = "rematch"


class GoBackForm(SessionActionForm):
    button = "go-back"


class AnswerForm(SentForm):
    asked = KeysField()
    reply = PatternField("same|another|mine|theirs")
    seen = NumberField(required=False)
