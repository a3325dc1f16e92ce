"""`This session`: what its screen opens with, and saving that without losing the score."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, astuple, replace
from typing import NamedTuple, TypeVar

from django.db.models import Max
from django.utils.translation import gettext as _

from snap.changes import Refused, change
from snap.models import Session, Table
from snap.play.sessions import sessions
from snap.play.sessions.seats import NEWCOMER, Ticks, head_start_problem, line_up, refuse_namesake
from snap.play.sessions.sessions import Plan, enrol
from snap.rules.house import HouseRules
from snap.score.activity import IDLE_AFTER
from snap.sheets import score_sheet
from snap.sheets.score_sheet import ScoreSheet
from snap.sheets.sides import members_of, names_of, sides_of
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
    """Whoever sat out earlier this evening, and so lost their seat, is offered their last side."""
    seated = tuple(seat.id for seat in sheet.seats)
    plan, placed = Plan.of(sheet.session), list(seated)
    for side, stars in _sides_earlier(sheet.session):
        absent = tuple(player for player in side if player not in placed)
        placed += absent
        partner = next((player for player in side if player in seated), None)
        if absent == side and 0 < stars < (plan.target or 0):
            plan = replace(plan, head_starts=(*plan.head_starts, (side[0], stars)))
        # They rejoin a partner, unless somebody else has taken their place.
        staying = plan.side_of(partner) if partner else ()
        team = staying + absent if set(staying) <= set(side) else absent
        if absent and len(team) > 1:
            plan = replace(plan, teams=(*(it for it in plan.teams if it[0] not in team), team))
    in_seat_order = sorted(plan.teams, key=lambda team: placed.index(team[0]))
    return Shown(replace(plan, teams=tuple(in_seat_order)), seated)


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
            raise Refused(_("Another phone has started a new session. Save again to change it."))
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


def _sides_earlier(session: Session) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each side's players and stars in the evening's sessions of this game, the latest first."""
    evening = (session.started_at - IDLE_AFTER, session.started_at)
    earlier = session.table.sessions.started_here().filter(
        kind=session.kind, started_at__range=evening
    )
    seats = score_sheet.seats_of(earlier.order_by())
    for pk in sorted(seats, reverse=True):
        for side in sides_of(seats[pk]):
            yield tuple(side.players), side.head_start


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
