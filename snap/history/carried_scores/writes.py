"""A score from before the table existed, kept as a session with seats and no games."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from snap.changes import Refused, change
from snap.models import Seat, Session, Table
from snap.play.sessions import sessions
from snap.rules.house import SNAP


def carry_over(
    table: Table, *, key: str, kind: str | None, wins: Mapping[int, int | None]
) -> Session:
    """Store a score from paper, and return it.

    `wins` is by player id, and None takes a player out. A `key` that was used before corrects that
    score instead of adding another, and keeps any player or `kind` that is not given.
    """
    with change(table):
        given = {player for player, won in wins.items() if won is not None}
        if not given <= set(table.players.unmerged().values_list("id", flat=True)):
            raise Refused(_("The players have just changed. Check the numbers again."))
        session, _made = table.sessions.get_or_create(key=key, defaults={"carried": True})
        if not session.carried:
            raise Refused(_("That is a session of games, not a carried-over score."))
        stored = session.seats.order_by("position").values_list("player", "carried_wins")
        score = {player: won for player, won in {**dict(stored), **wins}.items() if won is not None}
        if not any(score.values()):
            raise Refused(_("Type at least one player’s wins."))

        if kind is not None:
            session.kind = sessions.spell_kind(table, kind or SNAP)
        session.removed_at = None
        session.save()
        session.seats.all().delete()
        Seat.objects.bulk_create(
            Seat(session=session, player_id=player, position=position, carried_wins=won)
            for position, (player, won) in enumerate(score.items(), start=1)
        )
        return session
