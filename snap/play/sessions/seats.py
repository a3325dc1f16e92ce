"""What `New session` and `Join or sit out` do with the players who were ticked."""

from collections.abc import Sequence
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

# Stands in a plan's teams for the player who has a name but no id yet.
NEWCOMER = 0


class Ticks(NamedTuple):
    """The checkboxes of a form that chooses players.

    `players` are the ids ticked when it was sent, and `shown` those ticked when it opened.
    `newcomer` is a name that was typed, if any.
    """

    players: Sequence[int]
    newcomer: str = ""
    shown: Sequence[int] = ()


def next_session(table: Table, *, after: int | None, ticks: Ticks, plan: Plan) -> None:
    """Start a new session, unless another phone has just started one.

    `after` is the id of the latest session that the form knew of. If another has begun since,
    nothing happens when it is just like this one, and otherwise `Refused` is raised. A player who
    was put in a team plays even without a tick, unless their tick was taken off.
    """
    with change(table):
        players, plan = _ticked_line_up(table, ticks, plan)
        latest = score_sheet.current(table)
        if latest is None or latest.session.pk == after:
            sessions.start_session(table, players=players, plan=plan)
        elif not is_under_way(latest, players, plan):
            raise Refused(
                _("Another phone has just started a new session. Press Start again for yours.")
            )


def chosen_sides(table: Table, *, ticks: Ticks, plan: Plan) -> tuple[tuple[int, ...], ...]:
    """The player ids on each card, as `next_session` would seat them. Only a newcomer is stored."""
    with change(table):
        players, plan = _ticked_line_up(table, ticks, plan)
        team_of = {player: tuple(team) for team in plan.teams_among(players) for player in team}
        return tuple(dict.fromkeys(team_of.get(player, (player,)) for player in players))


def change_seats(table: Table, *, ticks: Ticks, joins: int | None = None) -> None:
    """Let players join or sit out, changing only those whose ticks were changed.

    Anyone new to the session joins the team numbered `joins`. If the session is over, a new one
    starts with these players.
    """
    with change(table):
        sheet = score_sheet.current(table)
        if sheet is None:
            raise Refused(_("That session has been removed. Start a new one."))
        playing = [member.id for member in members_of(sheet.playing)]
        shown = ticks.shown or playing
        staying = [player for player in playing if player in ticks.players or player not in shown]
        joining = [player for player in ticks.players if player not in shown]
        if ticks.newcomer:
            joining.append(enrol(table, name=ticks.newcomer).pk)

        seated = {seat.id: seat.side for seat in sheet.seats}
        sides = seated | {player: joins for player in joining if player not in seated}
        if joins is not None and joins not in [sides[player] for player in joining]:
            raise Refused(_("Only someone new can join a team. To move others, choose new teams."))
        plan = replace(Plan.of(sheet.session), teams=_group_by_side(sides))
        players, plan = line_up({player: player for player in staying + joining}, plan)
        _refuse_namesake(table, ticks)
        if sheet.idle or sheet.ended:  # A session that is over keeps its seats and its score.
            sessions.start_session(table, players=players, plan=plan)
        else:
            sessions.seat(table, session=sheet.session, players=players)
            sheet.session.seats.exclude(player__in=seated).update(side=joins)


def line_up(ids: dict[int, int], plan: Plan) -> tuple[list[int], Plan]:
    """The ids of those who play, and the plan with its teams as ids.

    `ids` maps each number that the plan's teams may use to a player's id. Raises `Refused` if there
    are too few players, too many, or no opponents.
    """
    players = list(dict.fromkeys(ids.values()))
    members = (tuple(dict.fromkeys(ids[n] for n in team if n in ids)) for team in plan.teams)
    teams = tuple(team for team in members if len(team) > 1)
    if len(players) > MOST_PLAYERS:
        raise Refused(_("At most %(most)s can play at once.") % {"most": MOST_PLAYERS})
    if len(players) < 2:
        raise Refused(_("A game needs at least two players."))
    if any(len(team) == len(players) for team in teams):
        raise Refused(_("Everyone is in one team. A game needs somebody to play against."))
    return players, replace(plan, teams=teams)


def is_under_way(sheet: ScoreSheet, players: Sequence[int], plan: Plan) -> bool:
    """Whether the sheet's session is still in play, with just these players and this plan."""
    session = sheet.session
    return (
        not (sheet.idle or sheet.ended)
        and {member.id for member in members_of(sheet.playing)} == set(players)
        and set(map(frozenset, teams_playing(sheet))) == set(map(frozenset, plan.teams))
        and name_key(session.kind) == name_key(plan.kind)
        and (session.target, session.house_rules) == (plan.target, plan.rules)
    )


def teams_playing(sheet: ScoreSheet) -> tuple[tuple[int, ...], ...]:
    """The player ids of each team in the session, without anyone who is sitting out."""
    return tuple(tuple(m.id for m in side.members) for side in sheet.playing if side.is_team)


def _ticked_line_up(table: Table, ticks: Ticks, plan: Plan) -> tuple[list[int], Plan]:
    """Inside a change, `line_up` for those who were ticked, put in a team or typed."""
    in_teams = [p for team in plan.teams for p in team if p not in (NEWCOMER, *ticks.shown)]
    seated = {player: player for player in (*ticks.players, *in_teams)}
    if ticks.newcomer:
        seated[NEWCOMER] = enrol(table, name=ticks.newcomer).pk
    players, plan = line_up(seated, plan)
    _refuse_namesake(table, ticks)
    return players, plan


def _group_by_side(sides: dict[int, int | None]) -> tuple[tuple[int, ...], ...]:
    numbers = {side for side in sides.values() if side is not None}
    return tuple(tuple(player for player in sides if sides[player] == n) for n in numbers)


def _refuse_namesake(table: Table, ticks: Ticks) -> None:
    """Refuse a typed name that is also a ticked player's: it was meant for somebody else."""
    named = table.players.filter(name_key=name_key(ticks.newcomer))
    if named.filter(pk__in=ticks.players).exists():
        message = _("Two players are called %(name)s. Add an initial to one.")
        raise Refused(message % {"name": ticks.newcomer})
    if alias := named.filter(merged_into__in=ticks.players).first():
        message = _("%(name)s is another name for %(player)s. For somebody else, add an initial.")
        raise Refused(message % {"name": ticks.newcomer, "player": alias.merged_into})
