"""One game's result: a card count, or who played and who won."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from snap.forms.fields import CountField, PackField
from snap.forms.taps import KeyField, KeysField, NumberField, NumbersField, SentForm
from snap.names import listed
from snap.reads.score_sheet import PlayedGame, PlayerResult, Seated
from snap.rules.count import Count


class CountForm(forms.Form):
    """The same check on first entry, on a correction and without a table. A blank is none."""

    pack = PackField()

    def __init__(
        self, data: Any, *, seats: Sequence[Seated], pack: int, has_pool: bool, **options: Any
    ) -> None:
        super().__init__(data, **options)
        self.seats, self.usual_pack = seats, pack
        self.initial.setdefault("pack", pack)
        for seat in seats:
            self.fields[f"cards{seat.id}"] = CountField(label=seat.name)
        if has_pool:
            self.fields["pool"] = CountField(label=_("Pool"))

    def rows(self) -> list[tuple[Seated, forms.BoundField]]:
        return [(seat, self[f"cards{seat.id}"]) for seat in self.seats]

    @cached_property
    def count(self) -> Count | None:
        if not self.is_valid():
            return None
        typed = self.cleaned_data
        cards = [typed[f"cards{seat.id}"] or 0 for seat in self.seats]
        return Count(cards, typed.get("pool") or 0, typed["pack"] or self.usual_pack)

    @property
    def winners(self) -> list[Seated]:
        count = self.count
        return [self.seats[seat] for seat in count.winners] if count and not count.problem else []

    @property
    def verdict(self) -> str:
        if not (self.count and self.winners):
            return ""
        names = listed(seat.name for seat in self.winners)
        if len(self.winners) > 1:
            return _("%(names)s are level on %(cards)s") % {
                "names": names,
                "cards": max(self.count.cards),
            }
        return _("%(name)s wins by %(margin)s") % {"name": names, "margin": self.count.margin}

    @property
    def blanks(self) -> str:
        """Who has no count, in case they were forgotten and are not out."""
        return listed(seat.name for seat, field in self.rows() if not field.data)

    @property
    def settled(self) -> Count | None:
        """The count, once it names one winner or the table has agreed to share the win."""
        agreed = len(self.winners) == 1 or (self.winners and "share" in self.data)
        return self.count if agreed else None

    @property
    def bar(self) -> list[dict[str, Any]]:
        """Each holding as a stretch of the pack, in per cent."""
        if not (self.count and self.winners):
            return []
        widths = [100 * cards / self.count.pack for cards in (*self.count.cards, self.count.pool)]
        return [
            {"seat": seat, "x": end - width, "width": width, "middle": end - width / 2}
            for seat, width, end in zip(
                [*self.seats, None], widths, accumulate(widths), strict=True
            )
            if width
        ]

    def parts(self, count: Count) -> list[PlayerResult]:
        return [
            PlayerResult(seat.id, seat in self.winners, cards)
            for seat, cards in zip(self.seats, count.cards, strict=True)
        ]


class OpenedCountForm(SentForm):
    """The game that a count was opened for, whatever other phones have done since."""

    key = KeyField()
    session = NumberField()
    players = NumbersField()
    seen = NumberField()


class RestoreForm(SentForm):
    undone = KeysField()


class ResultForm(forms.Form):
    """Several ticks are a shared win, and none a game that nobody won."""

    def __init__(self, data: Any, *, seats: Sequence[Seated], game: PlayedGame) -> None:
        self.game = game
        played = [part.player for part in game.parts]
        super().__init__(data, initial={"winners": game.winners, "players": played})
        for name, label in (("winners", _("Who won?")), ("players", _("Who played?"))):
            self.fields[name] = forms.TypedMultipleChoiceField(
                label=label,
                choices=[(seat.id, f"{seat.emoji} {seat.name}") for seat in seats],
                coerce=int,
                required=False,
                widget=forms.CheckboxSelectMultiple,
                error_messages={
                    "invalid_choice": _("One of those players is not in this session.")
                },
            )

    def clean(self) -> None:
        if not self.errors and not self.parts:
            self.add_error("players", _("Tick who played, or remove the game."))

    @property
    def changes_the_game(self) -> bool:
        """Saving what was already so must not throw the card counts away."""
        return {part[:2] for part in self.parts} != {part[:2] for part in self.game.parts}

    @property
    def parts(self) -> list[PlayerResult]:
        """Whoever won also played."""
        winners, players = self.cleaned_data["winners"], self.cleaned_data["players"]
        return [
            PlayerResult(player, player in winners) for player in dict.fromkeys(players + winners)
        ]
