"""A score from before the table existed, kept as a session with seats and no games."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from snap.changes import Refused, change
from snap.models import Seat, Table
from snap.writes import sessions


def carry_over(table: Table, *, key: str, kind: str, wins: Mapping[int, int]) -> None:
    """Store wins by player id. A key used before corrects that score, so none counts twice."""
    with change(table):
        if not set(wins) <= set(table.players.unmerged().values_list("id", flat=True)):
            raise Refused(_("A player has just been merged or removed. Go back and try again."))
        session, _created = table.sessions.get_or_create(key=key, defaults={"carried": True})
        if not session.carried:
            raise Refused(_("That is a session of games, not a carried-over score."))
        session.kind = sessions.spell_kind(table, kind)
        session.save()
        session.seats.all().delete()
        Seat.objects.bulk_create(
            Seat(session=session, player_id=player, position=position, carried_wins=won)
            for position, (player, won) in enumerate(wins.items(), start=1)
        )
