"""House rules, asked in a parent's words."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from snap.play.count.fields import PackField
from snap.rules.house import LEVEL_SHOUTS, LITTLE_ONES, WRONG_CALL, HouseRules
from snap.web.forms import Form


def _question(label: Any, answers: dict[str, Any]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=answers, required=False, widget=forms.RadioSelect)


class HouseRulesForm(Form):
    little_ones = forms.BooleanField(
        label=_("Little ones"),
        help_text=_("No penalty for a wrong shout, and two who shout at once share the cards."),
        required=False,
        widget=forms.CheckboxInput({"data-sets": " ".join(map("=".join, LITTLE_ONES.items()))}),
    )
    wrong_call = _question(_("If someone shouts by mistake"), WRONG_CALL)
    level_shouts = _question(_("If two shout at once"), LEVEL_SHOUTS)
    turner = _question(
        _("Whoever flipped the card"),
        {"may": _("May shout too"), "barred": _("May not shout")},
    )
    turns = _question(
        _("Flipping the cards"), {"turns": _("Take turns"), "speed": _("All at once (Speed Snap)")}
    )
    pack = PackField()

    # What the row shows while it is closed. plan.js chooses among the same.
    names = {
        "open": _("As last time"),
        "usual": _("The usual"),
        "gentle": _("Little ones"),
        "own": _("Our own"),
    }

    def __init__(self, data: Any, *, offered: HouseRules | None) -> None:
        """With no rules `offered`, every question is left open."""
        super().__init__(data)
        self.offered = offered
        if offered:
            self.initial = vars(offered) | {
                "turner": "may" if offered.anyone_may_call else "barred",
                "turns": "speed" if offered.speed else "turns",
            }

    def summary(self) -> object:
        answers = self.agreed if self.is_valid() else {}
        if not (self.offered or answers):
            return self.names["open"]
        gentle = HouseRules(LITTLE_ONES["wrong_call"], LITTLE_ONES["level_shouts"])
        known = {HouseRules(): "usual", gentle: "gentle"}
        return self.names[known.get(replace(self.offered or HouseRules(), **answers), "own")]

    def questions(self) -> list[forms.BoundField]:
        return [self[name] for name in ("wrong_call", "level_shouts", "turner", "turns")]

    @property
    def agreed(self) -> dict[str, Any]:
        """The rules that were answered, by their names in `HouseRules`."""
        answers = {name: answer for name, answer in self.cleaned_data.items() if answer}
        if answers.pop("little_ones", False):
            untouched = LITTLE_ONES.keys() - (answers.keys() & self.changed_data)
            answers |= {rule: LITTLE_ONES[rule] for rule in untouched}
        if "turner" in answers:
            answers["turner_calls"] = answers.pop("turner") == "may"
        if "turns" in answers:
            answers["speed"] = answers.pop("turns") == "speed"
        # Everyone flips in Speed Snap, so it and the ban exclude each other. Given both, it wins.
        if answers.get("speed"):
            answers["turner_calls"] = True
        elif answers.get("turner_calls") is False:
            answers["speed"] = False
        return answers
