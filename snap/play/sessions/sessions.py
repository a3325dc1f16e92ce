"""Writes that decide who plays what: sessions and seats."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from itertools import chain

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from snap import clock
from snap.changes import Refused, change
from snap.models import Game, Player, Result, Seat, Session, Table
from snap.rules.house import SLAPJACK, SNAP, HouseRules
from snap.score.activity import Activity
from snap.score.game import PlayerResult
from snap.sheets import latest_sessions
from snap.text.looks import ANIMALS, COLOURS, least_used
from snap.text.names import name_key, tidy

MOST_PLAYERS = 12


@dataclass(frozen=True)
class Plan:
    """What a session plays, to what end, and which players are partners and which have stars.

    Players are given by id. `head_starts` pairs a player with the stars of their whole side.
    """

    kind: str = SNAP
    target: int | None = None
    rules: HouseRules = field(default_factory=HouseRules)
    teams: tuple[tuple[int, ...], ...] = ()
    head_starts: tuple[tuple[int, int], ...] = ()

    @classmethod
    def of(cls, session: Session) -> "Plan":
        """The plan that a stored session was played to."""
        teams: dict[int, list[int]] = {}
        seats = sorted(session.seats.all(), key=lambda seat: seat.position)
        for seat in seats:
            if seat.side is not None:
                teams.setdefault(seat.side, []).append(seat.player_id)
        return cls(
            session.kind,
            session.target,
            session.house_rules,
            tuple(map(tuple, teams.values())),
            tuple((seat.player_id, seat.head_start) for seat in seats if seat.head_start),
        )

    def side_of(self, player: int) -> tuple[int, ...]:
        """The player with any partners."""
        return next((team for team in self.teams if player in team), (player,))

    def head_start_of(self, player: int) -> int:
        """The stars of a player's side. A session with no target has none."""
        side = self.side_of(player) if self.target else ()
        return max((stars for member, stars in self.head_starts if member in side), default=0)

    def with_ids(self, ids: Mapping[int, int]) -> "Plan":
        """The plan with each number that `ids` has replaced by a player's id."""
        teams = tuple(tuple(ids.get(one, one) for one in team) for team in self.teams)
        stars = tuple((ids.get(one, one), number) for one, number in self.head_starts)
        return replace(self, teams=teams, head_starts=stars)

    def teams_among(self, players: Sequence[int]) -> list[list[int]]:
        """The teams that remain when only these players come, in the players' order."""
        teams = [[player for player in players if player in team] for team in self.teams]
        return sorted((team for team in teams if len(team) > 1), key=lambda t: players.index(t[0]))


def spell_kind(table: Table, kind: str) -> str:
    """A game's name as the table already spells it, so that its records stay together."""
    known = chain([SNAP, SLAPJACK], table.sessions.values_list("kind", flat=True).distinct())
    return next((name for name in known if name_key(name) == name_key(kind)), tidy(kind))


def enrol(table: Table, *, name: str, animal: str = "") -> Player:
    """The table's player with this name or alias, who is created if there is none."""
    with change(table):
        players = list(table.players.select_related("merged_into"))
        for player in players:
            if player.name_key == name_key(name):
                return player.merged_into or player
        others = [player for player in players if not player.merged_into]
        animals = [player.animal for player in others]
        return table.players.create(
            name=tidy(name),
            name_key=name_key(name),
            animal=animal if animal and animal not in animals else least_used(ANIMALS, animals),
            colour=least_used(COLOURS, [player.colour for player in others]),
        )


def start_session(
    table: Table, *, players: Sequence[int], plan: Plan, at: datetime | None = None
) -> Session:
    """Begin a session with these players in this order, now or `at` an earlier time."""
    with change(table):
        session = table.sessions.create(
            kind=spell_kind(table, plan.kind),
            target=plan.target,
            era=present_era(table),
            started_at=at or clock.now(table),
            **asdict(plan.rules),
        )
        seat(table, session=session, players=players)
        for side, team in enumerate(plan.teams_among(players), start=1):
            session.seats.filter(player__in=team).update(side=side)
        for player in filter(plan.head_start_of, players):
            session.seats.filter(player=player).update(head_start=plan.head_start_of(player))
        return session


def present_era(table: Table) -> int:
    """The era for a session begun now: the latest session's, or one more if that is future.

    Sessions are in order of era and then of date, so a new one comes last even after a wrong clock
    has dated the one before it next year.
    """
    latest = latest_sessions.current_session(table)
    if latest is None:
        return 0
    return latest.era + 1 if latest.started_at > clock.now(table) else latest.era


def started_after(table: Table, session: Session) -> QuerySet[Session]:
    """The sessions started at the table after this one, in order."""
    # An imported session is on the play page only until the table has one of its own.
    if session.imported_id:
        return table.sessions.started_here()
    era, at = session.era, session.started_at
    return table.sessions.started_here().filter(
        Q(era__gt=era)
        | Q(era=era, started_at__gt=at)
        | Q(era=era, started_at=at, id__gt=session.pk)
    )


def activity_of(session: Session) -> Activity:
    """The times that say whether a session is idle, or dated in the future."""
    last_game_at = session.games.order_by("played_at").values_list("played_at", flat=True).last()
    return Activity(session.started_at, last_game_at, session.resumed_at, bool(session.imported_id))


def seat(table: Table, *, session: Session, players: Sequence[int]) -> None:
    """Make these the session's players from now on. Others sit out, and keep their wins."""
    with change(table):
        found = table.players.unmerged().filter(pk__in=players).update(retired=False)
        if found < len(set(players)):
            raise Refused(
                _("One of those players has just been merged or removed. Choose the players again.")
            )
        add_seats(session.pk, players)
        session.seats.filter(player__in=players).update(sitting_out=False)
        session.seats.exclude(player__in=players).update(sitting_out=True)


def add_seats(session: int, players: Sequence[int]) -> None:
    """Inside a change, seat those of the players who have no seat yet."""
    seated = dict(Seat.objects.filter(session=session).values_list("player", "position"))
    if newcomers := [player for player in dict.fromkeys(players) if player not in seated]:
        Seat.objects.bulk_create(
            Seat(session_id=session, player_id=player, position=position)
            for position, player in enumerate(newcomers, max(seated.values(), default=0) + 1)
        )


def after_merges(table: Table, results: Sequence[PlayerResult]) -> list[PlayerResult]:
    """The same results, under the players that they now belong to, less any who were removed."""
    today = {pk: into or pk for pk, into in table.players.values_list("id", "merged_into")}
    kept = [r._replace(player=today[r.player]) for r in results if r.player in today]
    # Removing a guest who never won must not cost the others their waiting games.
    if gone := [result for result in results if result.player not in today]:
        strangers = Player.objects.filter(pk__in=[result.player for result in gone])
        if len(kept) < 2 or any(result.won for result in gone) or strangers.exists():
            raise Refused(_("A player in that game is no longer at this table."))
    if len({result.player for result in kept}) < len(kept):
        raise Refused(_("Two players in that game have since been merged into one."))
    return kept


def replace_result(
    game: Game, results: Sequence[PlayerResult], *, pack: int | None, pool: int | None
) -> None:
    """Inside a change, give a game another result, and seat anyone who is new to its session."""
    add_seats(game.session_id, [result.player for result in results])
    Game.objects.filter(pk=game.pk).update(pack=pack, pool=pool, corrected_at=timezone.now())
    game.results.all().delete()
    add_results(game, results)


def add_results(game: Game, results: Sequence[PlayerResult]) -> None:
    """Inside a change, store how each player did in a game."""
    Result.objects.bulk_create(
        Result(game=game, player_id=player, won=won, cards=cards, side=side)
        for player, won, cards, side in results
    )


def remove_session(table: Table, *, session: Session) -> None:
    """Hide a session and its games from every page and record, until it is restored."""
    with change(table):
        table.sessions.filter(pk=session.pk, removed_at=None).update(removed_at=timezone.now())


def restore_session(table: Table, *, session: Session) -> None:
    with change(table):
        table.sessions.filter(pk=session.pk).update(removed_at=None)
