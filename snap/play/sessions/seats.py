"""Seating the players who were ticked for a new session."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from snap.changes import Refused, change
from snap.models import Table
from snap.play.sessions import sessions
from snap.play.sessions.sessions import MOST_PLAYERS, Plan, enrol
from snap.sheets import score_sheet
from snap.sheets.score_sheet import ScoreSheet
from snap.sheets.sides import members_of
from snap.text.names import name_key

# Stands in a plan for the player who has a name but no id yet.
NEWCOMER = 0


class Ticks(NamedTuple):
    """The checkboxes of a form that chooses players.

    `players` are the ids ticked when it was sent, and `shown` those playing when it opened.
    `newcomer` is a name that was typed, if any.
    """

    players: Sequence[int]
    newcomer: str = ""
    shown: Sequence[int] = ()


def next_session(table: Table, *, after: int | None, ticks: Ticks, plan: Plan) -> None:
    """Start a new session, unless another phone has just started one.

    `after` is the id of the latest session that the form knew of. If another has begun since,
    nothing happens when it is just like this one, and otherwise `Refused` is raised.
    """
    with change(table):
        players, plan = _ticked_line_up(table, ticks, plan)
        latest = score_sheet.current(table)
        if latest is None or latest.session.pk == after:
            sessions.start_session(table, players=players, plan=plan)
        elif not is_under_way(latest, players, plan):
            raise Refused(
                _("Another phone has just started a session. Press New session again for yours.")
            )


def chosen_sides(table: Table, *, ticks: Ticks, plan: Plan) -> tuple[tuple[int, ...], ...]:
    """The player ids on each card, as `next_session` would seat them. Only a newcomer is stored."""
    with change(table):
        players, plan = _ticked_line_up(table, ticks, plan)
        team_of = {player: tuple(team) for team in plan.teams_among(players) for player in team}
        return tuple(dict.fromkeys(team_of.get(player, (player,)) for player in players))


def line_up(ids: Mapping[int, int], plan: Plan) -> tuple[list[int], Plan]:
    """The ids of those who play, and the plan with only them in it, by those ids.

    `ids` maps each number by which the plan knows one of them to their id. Raises `Refused` if
    there are too few players, too many, or no opponents.
    """
    players = list(dict.fromkeys(ids.values()))
    teams = tuple(map(tuple, plan.teams_among(list(ids))))
    stars = tuple((one, plan.head_start_of(one)) for one in ids if plan.head_start_of(one))
    plan = replace(plan, teams=teams, head_starts=stars).with_ids(ids)
    if len(players) > MOST_PLAYERS:
        raise Refused(_("At most %(most)s can play at once.") % {"most": MOST_PLAYERS})
    if len(players) < 2:
        raise Refused(_("A game needs at least two players."))
    if any(set(team) == set(players) for team in plan.teams):
        raise Refused(_("Everyone is in one team. A game needs somebody to play against."))
    return players, plan


def head_start_problem(stars: int, target: int | None) -> str:
    """Why a side cannot begin with so many stars, or an empty string if it can."""
    if not target:
        return _(
            "A head start needs a target. Choose one, such as First to 3, or take the stars off."
        )
    if stars >= target:
        message = _(
            "A head start of %(stars)s would reach the target of %(target)s before anyone played."
            " Give fewer stars, or choose a higher target."
        )
        return message % {"stars": stars, "target": target}
    return ""


def is_under_way(sheet: ScoreSheet, players: Sequence[int], plan: Plan) -> bool:
    """Whether the sheet's session is still in play, with just these players and this plan."""
    stored = Plan.of(sheet.session)
    return (
        not (sheet.idle or sheet.ended)
        and {member.id for member in members_of(sheet.playing)} == set(players)
        and name_key(stored.kind) == name_key(plan.kind)
        and (stored.target, stored.rules) == (plan.target, plan.rules)
        and stored.teams_among(players) == plan.teams_among(players)
        and all(stored.head_start_of(one) == plan.head_start_of(one) for one in players)
    )


def _ticked_line_up(table: Table, ticks: Ticks, plan: Plan) -> tuple[list[int], Plan]:
    """Inside a change, `line_up` for those who were ticked or typed."""
    seated = {player: player for player in ticks.players}
    if ticks.newcomer:
        refuse_namesake(table, ticks)
        seated[NEWCOMER] = enrol(table, name=ticks.newcomer).pk
    return line_up(seated, plan)


def refuse_namesake(table: Table, ticks: Ticks) -> None:
    """Refuse a typed name that is also a ticked player's: it was meant for somebody else."""
    named = table.players.filter(name_key=name_key(ticks.newcomer))
    if named.filter(pk__in=ticks.players).exists():
        message = _("Two players are called %(name)s. Add an initial to one.")
        raise Refused(message % {"name": ticks.newcomer})
    if alias := named.filter(merged_into__in=ticks.players).first():
        message = _("%(name)s is another name for %(player)s. For somebody else, add an initial.")
        raise Refused(message % {"name": ticks.newcomer, "player": alias.merged_into})
