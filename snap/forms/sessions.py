"""Who plays, and what."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from snap.forms.fields import NameField, PackField, WholeNumberField
from snap.looks import ANIMAL_NAMES, ANIMALS, COLOURS
from snap.models import LONGEST_TITLE, Table
from snap.names import name_key, tidy
from snap.rules.house import LEVEL_SHOUTS, SLAPJACK, SNAP, WRONG_CALL, HouseRules
from snap.writes.sessions import MOST_PLAYERS, Plan

OTHER = "other"


def _radios(label: Any, choices: dict[str, Any]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, required=False, widget=forms.RadioSelect)


def game_named(text: str) -> str:
    """The game that a link to the start page asks for."""
    kind = tidy(text)[:LONGEST_TITLE] or SNAP
    return {name_key(game): game for game in (SNAP, SLAPJACK)}.get(name_key(kind), kind)


class PlanForm(forms.Form):
    """What is left out takes its default."""

    kind = _radios(
        _("What are you playing?"), {SNAP: SNAP, SLAPJACK: SLAPJACK, OTHER: _("Something else")}
    )
    other = NameField(label=_("Name of the game"), longest=LONGEST_TITLE)
    target = WholeNumberField(
        label=_("First to"), most=999, help_text=_("Leave it empty for no limit.")
    )
    wrong_call = _radios(_("A wrong call"), WRONG_CALL)
    level_shouts = _radios(_("Level shouts"), LEVEL_SHOUTS)
    turner = _radios(
        _("Whoever turned the card"), {"may": _("May call"), "barred": _("May not call")}
    )
    turns = _radios(_("Turning"), {"turns": _("One at a time"), "speed": _("Speed Snap")})
    pack = PackField()

    def __init__(self, data: Any = None, *, plan: Plan) -> None:
        named = plan.kind not in (SNAP, SLAPJACK)
        initial = asdict(plan.rules) | {
            "kind": OTHER if named else plan.kind,
            "other": plan.kind if named else "",
            "target": plan.target,
            "turner": "may" if plan.rules.turner_calls else "barred",
            "turns": "speed" if plan.rules.speed else "turns",
        }
        super().__init__(data, initial=initial)
        self.offered = plan

    def clean_other(self) -> str:
        name: str = self.cleaned_data["other"]
        if self.cleaned_data.get("kind") == OTHER and not name:
            raise forms.ValidationError(_("Type the game’s name."))
        return name

    @property
    def plan(self) -> Plan:
        chosen = self.cleaned_data
        rules = HouseRules(
            turner_calls=chosen["turner"] != "barred",
            speed=chosen["turns"] == "speed",
            **{
                rule: chosen[rule]
                for rule in ("wrong_call", "level_shouts", "pack")
                if chosen[rule]
            },
        )
        kind = chosen["other"] if chosen["kind"] == OTHER else chosen["kind"] or SNAP
        return Plan(kind, chosen["target"], rules)


class NamesForm(forms.Form):
    """The start page's players: a name and an animal each."""

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        for number, animal in zip(range(1, MOST_PLAYERS + 1), ANIMALS, strict=False):
            name = self.fields[f"player{number}"] = NameField(
                label=_("Player %(number)s") % {"number": number}
            )
            optional = _("Player %(number)s (optional)") % {"number": number}
            name.widget.attrs["placeholder"] = optional if number > 2 else name.label
            self.fields[f"animal{number}"] = forms.ChoiceField(
                choices=ANIMALS,
                initial=animal,
                required=False,
                widget=forms.Select({"aria-label": _("Animal %(number)s") % {"number": number}}),
            )
        # A row that was never on the page keeps its own animal when the form comes back.
        if data is not None:
            self.data = {name: field.initial for name, field in self.fields.items()} | data.dict()

    def clean(self) -> None:
        self.animals: dict[str, str] = {}
        for number in range(1, MOST_PLAYERS + 1):
            field = f"player{number}"
            animal = self.cleaned_data.get(f"animal{number}") or list(ANIMALS)[number - 1]
            name = self.cleaned_data.get(field) or (
                str(ANIMAL_NAMES[animal]) if number <= 2 else ""
            )
            if name_key(name) in map(name_key, self.animals):
                message = _("Two players are called %(name)s. Add an initial to one.")
                self.add_error(field, message % {"name": name})
            elif name:
                self.animals[name] = animal

    def rows(self) -> Iterator[dict[str, Any]]:
        """Every row. Those past the first empty optional one are `spare`."""
        numbers = range(1, MOST_PLAYERS + 1)
        last = max([2, *(number for number in numbers if self[f"player{number}"].value())])
        for number, colour in zip(numbers, COLOURS, strict=True):
            name, animal = self[f"player{number}"], self[f"animal{number}"]
            yield {"name": name, "animal": animal, "colour": colour, "spare": number > last + 1}


class SeatsForm(forms.Form):
    """Who plays next: a tick for each of the table's players, and room for a newcomer."""

    players = forms.TypedMultipleChoiceField(
        label=_("Who is playing?"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": _("One of those players is no longer at this table.")},
    )
    newcomer = NameField(label=_("Add a player"))

    def __init__(self, data: Any = None, *, table: Table, playing: list[int]) -> None:
        super().__init__(data, initial={"players": playing})
        # Those already playing come first, so that they keep their order in the tally.
        order = {player: position for position, player in enumerate(playing)}
        players = sorted(table.players.unmerged(), key=lambda p: order.get(p.pk, len(order)))
        self.fields["players"].choices = [  # type: ignore[attr-defined]
            (player.pk, f"{player.emoji} {player.name}")
            for player in players
            if player.pk in order or not player.retired
        ]
        self.known = {player.name_key: player.pk for player in players}

    def clean(self) -> None:
        if self.errors:
            return
        playing = set(self.cleaned_data["players"])
        if newcomer := self.cleaned_data["newcomer"]:
            playing.add(self.known.get(name_key(newcomer), newcomer))
        if len(playing) < 2:
            self.add_error("players", _("A game needs at least two players."))
        elif len(playing) > MOST_PLAYERS:
            self.add_error(
                "players", _("At most %(most)s can play at once.") % {"most": MOST_PLAYERS}
            )


class NextSeatsForm(SeatsForm):
    """Names the session that the page showed, so that two presses start one session."""

    after = forms.IntegerField(required=False)
