"""What a session plays, to what finish, in what teams and with what head starts."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from snap.models import LONGEST_TITLE
from snap.play.sessions.kinds import LastPlayed
from snap.play.sessions.seats import head_start_problem
from snap.play.sessions.sessions import Plan
from snap.rules.house import SLAPJACK, SNAP
from snap.text.names import listed, name_key, tidy
from snap.web.fields import NameField, WholeNumberField
from snap.web.forms import Form

USUAL_TARGETS = (3, 5)
LARGEST_TARGET = 999
TEAM_LETTERS = "ABCDEF"


class PlayerFields(NamedTuple):
    player: int
    name: str
    team: forms.BoundField
    stars: forms.BoundField


class PlanForm(Form):
    """A typed game or finish wins over a ticked one. What is left out takes its default."""

    kind = NameField(label=gettext_lazy("What are you playing?"), longest=LONGEST_TITLE)
    other = NameField(label=gettext_lazy("Or type another game"), longest=LONGEST_TITLE)
    target = WholeNumberField(label=gettext_lazy("When does it finish?"), most=LARGEST_TARGET)
    other_target = WholeNumberField(
        label=gettext_lazy("Or first to another number"), most=LARGEST_TARGET
    )

    def __init__(
        self,
        data: Any,
        *,
        offered: Plan,
        played: Iterable[LastPlayed],
        players: Mapping[int, str],
        playing: Collection[int],
    ) -> None:
        """`players` may be given a team and stars, by whatever number the page knows them.

        The rows' summaries name only those who are `playing`.
        """
        super().__init__(data, initial={"kind": offered.kind, "target": offered.target})
        self.fields["other"].widget.attrs["placeholder"] = _("Other game…")
        self.fields["other_target"].widget.attrs["placeholder"] = "…"
        self.remembered = {last.kind: last for last in played}
        self.offered, self.players, self.playing = offered, players, playing
        lettered = zip(TEAM_LETTERS, offered.teams, strict=False)
        letters = {player: letter for letter, team in lettered for player in team}
        for player in players:
            self.fields[f"team{player}"] = forms.ChoiceField(
                # Translators: a player who is in no team. Short, as it stands beside A, B and C.
                choices={"": _("Alone")} | {letter: letter for letter in TEAM_LETTERS},
                initial=letters.get(player, ""),
                required=False,
            )
            # A team's stars stand beside its first member.
            first = next(one for one in offered.side_of(player) if one in players)
            stars = offered.head_start_of(player) if player == first else 0
            field = WholeNumberField(
                label=_("Stars"), least=0, most=LARGEST_TARGET - 1, initial=stars or None
            )
            field.widget.attrs["placeholder"] = "0"
            self.fields[f"stars{player}"] = field

    def clean(self) -> None:
        """`Just play` clears the stars that the page came with, but refuses any that were typed."""
        if self.errors:
            return
        target = self.plan.target
        for row in self.rows():
            stars = self.cleaned_data[row.stars.name]
            kept = target or row.stars.name in self.changed_data
            if stars and kept and (problem := head_start_problem(stars, target)):
                self.add_error(row.stars.name, problem)

    @property
    def plan(self) -> Plan:
        """With the house rules that were offered."""
        sent = self.cleaned_data
        stars = ((player, sent[f"stars{player}"]) for player in self.players)
        return replace(
            self.offered,
            kind=sent["other"] or sent["kind"] or SNAP,
            target=sent["other_target"] or sent["target"],
            teams=self._teams(self.players),
            head_starts=tuple((player, number) for player, number in stars if number),
        )

    def games(self) -> Iterator[tuple[str, LastPlayed | None]]:
        kinds = dict.fromkeys([*self.remembered, SNAP, SLAPJACK, self.offered.kind])
        return ((kind, self.remembered.get(kind)) for kind in kinds)

    def targets(self) -> list[str]:
        """The usual finishes, and the one that was offered."""
        return list(map(str, sorted({*USUAL_TARGETS, self.offered.target or USUAL_TARGETS[0]})))

    def rows(self) -> list[PlayerFields]:
        return [
            PlayerFields(player, name, self[f"team{player}"], self[f"stars{player}"])
            for player, name in self.players.items()
        ]

    def mistaken(self) -> set[str]:
        """Which kinds of field have an error, such as `stars`, so that their rows can open."""
        return {name.rstrip("0123456789") for name in self.errors}

    # What each row shows while it is closed. plan.js keeps these up to date.

    def game_summary(self) -> str:
        return str(self["other"].value() or self["kind"].value() or SNAP)

    def teams_summary(self) -> str:
        return " / ".join(map(self._names, self._teams(self.playing)))

    def stars_summary(self) -> str:
        given = (row for row in self.rows() if str(row.stars.value() or 0) != "0")
        side_of = replace(self.offered, teams=self._teams(self.players)).side_of
        return " · ".join(
            f"{self._names(side_of(row.player))}, {row.stars.value()}" for row in given
        )

    def _names(self, side: tuple[int, ...]) -> str:
        """Those of a side who are playing, or all of it if none is."""
        playing = [player for player in side if player in self.playing]
        return listed(self.players[player] for player in playing or side)

    def _teams(self, among: Collection[int]) -> tuple[tuple[int, ...], ...]:
        teams: dict[str, list[int]] = {}
        for player in self.players:
            if player in among and (letter := self[f"team{player}"].value()):
                teams.setdefault(letter, []).append(player)
        return tuple(tuple(team) for team in teams.values() if len(team) > 1)


def game_asked_for(text: str, played: Iterable[LastPlayed] = ()) -> LastPlayed:
    """The game that `?game=` names, as it was last played."""
    kind = tidy(text[:LONGEST_TITLE]) or SNAP
    known = [*played, LastPlayed(SNAP), LastPlayed(SLAPJACK)]
    return next((last for last in known if name_key(last.kind) == name_key(kind)), LastPlayed(kind))
