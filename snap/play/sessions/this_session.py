"""`This session`: what its screen opens with, and saving that without losing the score."""

from collections.abc import Sequence
from dataclasses import asdict, astuple, replace
from itertools import chain, groupby
from typing import NamedTuple, TypeVar

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from snap.changes import Refused, change
from snap.models import Seat, Session, Table
from snap.play.sessions import sessions
from snap.play.sessions.seats import NEWCOMER, Ticks, head_start_problem, line_up, refuse_namesake
from snap.play.sessions.sessions import Plan, enrol
from snap.rules.house import HouseRules
from snap.score.activity import IDLE_AFTER
from snap.sheets import score_sheet
from snap.sheets.score_sheet import ScoreSheet
from snap.sheets.sides import members_of, names_of
from snap.text.names import name_key
from snap.web.sealed import seal, unseal

T = TypeVar("T")


class Shown(NamedTuple):
    """A session as the screen opened on it: its plan, and the ids of all who had a seat."""

    plan: Plan
    seated: tuple[int, ...] = ()

    def sealed(self) -> str:
        return seal([astuple(self.plan), self.seated])

    @classmethod
    def unsealed(cls, text: str) -> "Shown":
        (kind, target, rules, teams, stars), seated = unseal(text)
        teams, stars = tuple(map(tuple, teams)), tuple(map(tuple, stars))
        return cls(Plan(kind, target, HouseRules(*rules), teams, stars), tuple(seated))


def as_shown(sheet: ScoreSheet) -> Shown:
    """Whoever sat out earlier this evening, and so lost their seat, is offered team and stars."""
    session, seated = sheet.session, tuple(seat.id for seat in sheet.seats)
    plan = Plan.of(session)
    for team in _teams_earlier(session):
        partner = next((player for player in team if player in seated), None)
        absent = tuple(one for one in team if one not in seated and plan.side_of(one) == (one,))
        if partner and absent and set(side := plan.side_of(partner)) <= set(team):
            others = tuple(other for other in plan.teams if other != side)
            plan = replace(plan, teams=(*others, side + absent))
    in_seat_order = sorted(plan.teams, key=lambda team: seated.index(team[0]))
    placed = {*seated, *chain(*plan.teams)}
    stars = plan.head_starts + _stars_earlier(session, but_for=placed)
    return Shown(replace(plan, teams=tuple(in_seat_order), head_starts=stars), seated)


def save(table: Table, *, session: int | None, shown: Shown, ticks: Ticks, plan: Plan) -> None:
    """Change the session in play, and keep its score.

    Only what differs from the screen as first `shown` is changed, so two phones do not undo each
    other. Raises `Refused` if the session is over, would be, or would have another game or teams.
    """
    with change(table):
        sheet = score_sheet.current(table)
        if sheet is None or sheet.ended or sheet.idle:
            raise Refused(_("This session has ended. Press New session to play on like this."))
        if sheet.session.pk != session:
            raise Refused(_("Another phone has started a new session. Save again to change that."))
        players, plan = _players(sheet, ticks, plan)
        old_hands = [player for player in players if player in shown.seated]
        same_game = name_key(plan.kind) == name_key(shown.plan.kind)
        if not same_game or plan.teams_among(old_hands) != shown.plan.teams_among(old_hands):
            raise Refused(_("Another game or other teams start again at 0. Press New session."))

        sessions.seat(table, session=sheet.session, players=players)
        _join_teams(sheet, players, plan)
        line_up({player: player for player in players}, Plan.of(sheet.session))
        _change_rules(sheet.session, shown.plan, plan)
        _change_head_starts(sheet, shown.plan, plan)
        if (changed := score_sheet.read(sheet.session)).ended:
            message = _(
                "That would end the session now, with a win for %(names)s."
                " Choose a higher target or fewer stars, or press New session."
            )
            raise Refused(message % {"names": names_of(changed.winners)})


def _seats_earlier(session: Session) -> QuerySet[Seat]:
    """The seats in the evening's sessions of this game."""
    evening = (session.started_at - IDLE_AFTER, session.started_at)
    earlier = session.table.sessions.started_here().filter(
        kind=session.kind, started_at__range=evening
    )
    return Seat.objects.filter(session__in=earlier)


def _stars_earlier(session: Session, *, but_for: set[int]) -> tuple[tuple[int, int], ...]:
    """The stars that players last had to themselves this evening, if the target allows them."""
    seats = _seats_earlier(session).exclude(player__in=but_for).order_by("session")
    latest = {seat.player_id: seat for seat in seats}
    return tuple(
        (player, seat.head_start)
        for player, seat in latest.items()
        if seat.side is None and 0 < seat.head_start < (session.target or 0)
    )


def _teams_earlier(session: Session) -> list[list[int]]:
    """The teams of the evening's sessions of this game, the latest first."""
    seats = _seats_earlier(session).exclude(side=None)
    rows = seats.order_by("-session", "side", "position").values_list("session", "side", "player")
    return [[row[2] for row in team] for _side, team in groupby(rows, lambda row: row[:2])]


def _players(sheet: ScoreSheet, ticks: Ticks, plan: Plan) -> tuple[list[int], Plan]:
    """Who plays once the changed ticks are applied, and the plan with a newcomer's id in it."""
    table = sheet.session.table
    playing = [member.id for member in members_of(sheet.playing)]
    staying = [one for one in playing if one in ticks.players or one not in ticks.shown]
    players = staying + [one for one in ticks.players if one not in ticks.shown]
    if ticks.newcomer:
        refuse_namesake(table, ticks)
        players.append(enrol(table, name=ticks.newcomer).pk)
        plan = plan.with_ids({NEWCOMER: players[-1]})
    return list(dict.fromkeys(players)), plan


def _join_teams(sheet: ScoreSheet, players: Sequence[int], plan: Plan) -> None:
    """Put each of the players who had no seat on the sheet on the side of their partners."""
    seats, seated = sheet.session.seats, [seat.id for seat in sheet.seats]
    for team in plan.teams_among(players):
        if not set(team) <= set(seated):
            highest = seats.aggregate(side=Max("side", default=0))["side"]
            partners = seats.filter(player__in=team)
            side = partners.aggregate(side=Max("side", default=highest + 1))["side"]
            partners.filter(side=None).update(side=side)


def _edited(stored: T, shown: T, sent: T) -> T:
    return stored if sent == shown else sent


def _change_rules(session: Session, shown: Plan, sent: Plan) -> None:
    session.target = _edited(session.target, shown.target, sent.target)
    for rule, answer in asdict(sent.rules).items():
        setattr(session, rule, _edited(getattr(session, rule), getattr(shown.rules, rule), answer))
    session.save()


def _change_head_starts(before: ScoreSheet, shown: Plan, sent: Plan) -> None:
    """Stars that were offered to somebody with no seat are not stored yet, so count as typed."""
    session, seated = before.session, {seat.id for seat in before.seats}
    for side in score_sheet.read(session).sides:
        was = max(map(shown.head_start_of, seated.intersection(side.players)), default=0)
        typed = max(map(sent.head_start_of, side.players))
        stars = _edited(side.head_start if session.target else 0, was, typed)
        if stars and (problem := head_start_problem(stars, session.target)):
            raise Refused(problem)
        session.seats.filter(player__in=side.players).update(head_start=stars)
