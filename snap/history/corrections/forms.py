"""A correction to one game: who won, who played, and its card count."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from snap.models import Game
from snap.play.count.forms import CountForm
from snap.score.game import PlayerResult
from snap.sheets.game import GameResult, result_of, sides_for, with_only
from snap.sheets.sides import Seated, Side, members_of
from snap.web.sealed import seal, unseal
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
        self.counted = any(each.cards is not None for each in self.was.results)
        self.shared = shared or len(self.won) > 1
        self.session = game.session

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
            "was": seal(self.was),
            "winners": list(self.won) or [NOBODY],
            "players": list(self.played),
        }

    @cached_property
    def count_form(self) -> CountForm | None:
        """It has a row for whoever played, or has since been ticked. Other games have none."""
        ticked = self["players"].value()
        joined = {seat.id for seat in members_of(self.sides) if str(seat.id) in ticked}
        return self._count_of(self.played | joined) if self.session.has_count else None

    def clean(self) -> None:
        if self.errors:
            return
        winners, players = set(self.cleaned_data["winners"]), set(self.cleaned_data["players"])
        count = self.count_form
        if count is None:
            # Such a count did not decide the game, and cannot be typed again.
            numbers = self.was
        elif self.counted and count.is_bound and count.is_blank:
            numbers = GameResult([])
        elif count.is_bound and count.has_changed():
            players = players or self.played
            count = self._count_of(players)
            winners = self._winners_by(count, ticked=winners)
            numbers = count.result
        else:
            numbers = self.was if winners - {NOBODY} == self.won else GameResult([])

        players |= self._joining(winners, players)
        if len(self._sides_of(players)) < min(2, len(self._sides_of(self.played))):
            raise forms.ValidationError(_("A game needs two. Tick who played, or remove the game."))
        results = [
            PlayerResult(member.id, side.id in winners, _cards_of(side, numbers), member.side)
            for side in self.sides
            for member in side.members
            if member.id in players
        ]
        self.result = numbers._replace(results=sorted(results))

    def _winners_by(self, count: CountForm, *, ticked: set[int]) -> set[int]:
        """A new count decides the game, unless another winner was chosen at the same time."""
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

    def _count_of(self, players: set[int]) -> CountForm:
        sides = with_only(self.sides, players)
        typed = {f"cards{side.id}": _cards_of(side, self.was) for side in self.sides}
        return CountForm(
            self.data if "pack" in self.data else None,
            sides=sides,
            pack=self.was.pack or self.session.pack,
            has_pool=self.was.pool is not None or self.session.has_pool,
            initial=typed | {"pool": self.was.pool},
        )


def _cards_of(side: Side, result: GameResult) -> int | None:
    """A team's cards are held by each of its members. None if the side was not counted."""
    held = (each.cards for each in result.results if each.player in side.players)
    return next((cards for cards in held if cards is not None), None)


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
    results, pack, pool = unseal(text)
    return GameResult([PlayerResult(*each) for each in results], pack, pool)
