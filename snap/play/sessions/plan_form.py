"""What a session plays, to what finish and in what teams."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from snap.models import LONGEST_TITLE
from snap.play.sessions.kinds import LastPlayed
from snap.play.sessions.sessions import Plan
from snap.rules.house import SLAPJACK, SNAP
from snap.text.names import name_key, tidy
from snap.web.fields import NameField, WholeNumberField
from snap.web.forms import Form

USUAL_TARGETS = (3, 5)
LARGEST_TARGET = 999
TEAM_LETTERS = "ABCDEF"


class PlanForm(Form):
    """A typed game or finish wins over a ticked one. What is left out takes its default."""

    kind = NameField(label=gettext_lazy("What are you playing?"), longest=LONGEST_TITLE)
    other = NameField(label=gettext_lazy("Or type another game"), longest=LONGEST_TITLE)
    target = WholeNumberField(label=gettext_lazy("When does it finish?"), most=LARGEST_TARGET)
    other_target = WholeNumberField(
        label=gettext_lazy("Or first to another number"), most=LARGEST_TARGET
    )
    # The game whose last finish and teams the page was filled with.
    filled_for = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(
        self,
        data: Any,
        *,
        offered: LastPlayed,
        played: Iterable[LastPlayed],
        players: Mapping[int, str],
    ) -> None:
        """`players` are those who may be put in a team, by whatever number the page gives them."""
        initial = {"kind": offered.kind, "filled_for": offered.kind, "target": offered.target}
        super().__init__(data, initial=initial)
        self.fields["other"].widget.attrs["placeholder"] = _("Other game…")
        # Translators: in an empty field for a number of wins, beside "First to 3" and "First to 5".
        self.fields["other_target"].widget.attrs["placeholder"] = _("First to…")
        self.remembered = {last.kind: last for last in played}
        self.kinds = dict.fromkeys([*self.remembered, SNAP, SLAPJACK, offered.kind])
        self.remembered[offered.kind] = offered
        self.players = players
        letters = {
            player: TEAM_LETTERS[n] for n, team in enumerate(offered.teams) for player in team
        }
        for player, name in players.items():
            self.fields[f"team{player}"] = forms.ChoiceField(
                label=name,
                # Translators: a player who is in no team. Short, as it stands beside A, B and C.
                choices={"": _("Alone")} | {letter: letter for letter in TEAM_LETTERS},
                initial=letters.get(player, ""),
                required=False,
                widget=forms.RadioSelect,
            )

    @property
    def plan(self) -> Plan:
        sent = self.cleaned_data
        target, teams = sent["target"], self._teams()
        # Without script, choosing a game leaves the page as it was filled for another.
        filled, chosen = self.remembered.get(sent["filled_for"]), self.remembered.get(sent["kind"])
        if filled and chosen and not sent["other"]:
            target = chosen.target if target == filled.target else target
            teams = chosen.teams if _sets(teams) == _sets(filled.teams) else teams
        kind = sent["other"] or sent["kind"] or SNAP
        return Plan(kind, sent["other_target"] or target, teams=teams)

    def games(self) -> Iterator[tuple[str, LastPlayed | None]]:
        return ((kind, self.remembered.get(kind)) for kind in self.kinds)

    def targets(self) -> list[str]:
        """The usual finishes, and any other that one of the games last had."""
        last = {game.target for game in self.remembered.values() if game.target}
        return [str(target) for target in sorted({*USUAL_TARGETS, *last})]

    def team_fields(self) -> Iterator[tuple[int, forms.BoundField]]:
        return ((player, self[f"team{player}"]) for player in self.players)

    def has_teams(self) -> bool:
        return any(field.value() for _player, field in self.team_fields())

    def _teams(self) -> tuple[tuple[int, ...], ...]:
        teams: dict[str, list[int]] = {}
        for player in self.players:
            if letter := self.cleaned_data[f"team{player}"]:
                teams.setdefault(letter, []).append(player)
        return tuple(map(tuple, teams.values()))


def game_asked_for(text: str, played: Iterable[LastPlayed] = ()) -> LastPlayed:
    """The game that `?game=` names, as it was last played."""
    kind = tidy(text[:LONGEST_TITLE]) or SNAP
    known = [*played, LastPlayed(SNAP), LastPlayed(SLAPJACK)]
    return next((last for last in known if name_key(last.kind) == name_key(kind)), LastPlayed(kind))


def _sets(teams: Iterable[Sequence[int]]) -> set[frozenset[int]]:
    return set(map(frozenset, teams))
