"""A correction to one game: who won, who played, and its card count."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.core import signing
from django.utils.translation import gettext as _

from snap.changes import Refused
from snap.models import Game
from snap.play.count.forms import CountForm
from snap.score.game import PlayerResult
from snap.sheets.game import GameResult, result_of, sides_for, with_only
from snap.sheets.sides import Seated, Side, members_of
from snap.web.sent import KeysField, SentForm

NOBODY = 0


class RestoreForm(SentForm):
    undone = KeysField()


class OneOfMany(forms.RadioSelect):
    """Radio buttons that read like checkboxes, so that one field can have either."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return data.getlist(name)


class CorrectionForm(forms.Form):
    """Whatever differs from the game as it `was` when the page opened is a change.

    Every change is applied, or else an error says why it cannot be.
    """

    result: GameResult

    def __init__(self, data: Any, *, game: Game, shared: bool = False) -> None:
        super().__init__(data)
        self.was = _unsealed(self.data["was"]) if self.data.get("was") else result_of(game)
        self.sides = sides_for(game, self.was)
        self.played = {each.player for each in self.was.results}
        self.won = self._sides_of({each.player for each in self.was.results if each.won})
        self.cards = {each.player: each.cards for each in self.was.results}
        self.counted = any(cards is not None for cards in self.cards.values())
        self.shared = shared or len(self.won) > 1
        self.count_form = self._count_form(game)

        winners = _ticks(_("Who won?"), self.sides)
        if not self.shared:
            winners.widget = OneOfMany()
            winners.choices = [*_choices(self.sides), (NOBODY, _("Nobody: it was a draw"))]
        self.fields = {
            "was": forms.CharField(required=False, widget=forms.HiddenInput),
            "winners": winners,
            "players": _ticks(_("Who played?"), members_of(self.sides)),
        }
        self.initial = {
            "was": signing.dumps(self.was, compress=True),
            "winners": list(self.won) or [NOBODY],
            "players": list(self.played),
        }

    def clean(self) -> None:
        if self.errors:
            return
        winners, players = set(self.cleaned_data["winners"]), set(self.cleaned_data["players"])
        count = self.count_form
        cleared = self.counted and count.is_bound and count.is_blank
        if count.is_bound and count.has_changed() and not cleared:
            winners, players = self._winners_by_count(winners), players or self.played
            numbers = count.result
        elif cleared or winners - {NOBODY} != self.won:
            numbers = GameResult([])
        else:
            numbers = self.was

        players |= self._joining(winners, players)
        if len(self._sides_of(players)) < min(2, len(self._sides_of(self.played))):
            raise forms.ValidationError(_("A game needs two. Tick who played, or remove the game."))
        cards = {each.player: each.cards for each in numbers.results}
        results = [
            PlayerResult(member.id, side.id in winners, cards.get(member.id), member.side)
            for side in self.sides
            for member in side.members
            if member.id in players
        ]
        self.result = numbers._replace(results=sorted(results))

    def _winners_by_count(self, ticked: set[int]) -> set[int]:
        """A new count decides the game, unless another winner was chosen at the same time."""
        count = self.count_form
        winners = {side.id for side in count.winners}
        if not winners:
            raise forms.ValidationError(count.problem)
        if ticked != (self.won or {NOBODY}) and ticked - winners:
            raise forms.ValidationError(
                _("The card count has a different winner. Change one of them, or clear the count.")
            )
        if not count.is_settled and ticked != winners:
            raise forms.ValidationError(
                _("The card count is level. Press “Share the win”, or change or clear the count.")
            )
        return winners

    def _joining(self, winners: set[int], players: set[int]) -> set[int]:
        """Whoever is given the win also played, but unticking who still has it is a mistake."""
        absent = winners - self._sides_of(players)
        if absent & self.won:
            raise forms.ValidationError(_("Whoever won must have played. Tick them too."))
        return {seat.id for seat in members_of(side for side in self.sides if side.id in absent)}

    def _sides_of(self, players: set[int]) -> set[int]:
        return {side.id for side in with_only(self.sides, players)}

    def _count_form(self, game: Game) -> CountForm:
        sides = with_only(self.sides, self.played)
        typed = {f"cards{side.id}": self.cards[side.members[0].id] for side in sides}
        return CountForm(
            self.data if "pack" in self.data else None,
            sides=sides,
            pack=self.was.pack or game.session.pack,
            has_pool=self.was.pool is not None or game.session.has_pool,
            initial=typed | {"pool": self.was.pool},
        )


def _choices(who: Sequence[Side | Seated]) -> list[tuple[int, str]]:
    return [(each.id, f"{each.emoji} {each.name}") for each in who]


def _ticks(label: str, who: Sequence[Side | Seated]) -> forms.TypedMultipleChoiceField:
    return forms.TypedMultipleChoiceField(
        label=label,
        choices=_choices(who),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": _("One of those players is not in this session.")},
    )


def _unsealed(text: str) -> GameResult:
    try:
        results, pack, pool = signing.loads(text)
    except signing.BadSignature as error:
        raise Refused(_("This page is out of date. Reload it and try again.")) from error
    return GameResult([PlayerResult(*each) for each in results], pack, pool)
