"""Writes to a table's players: add, rename, retire and remove."""

from itertools import count

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from snap.changes import Refused, change
from snap.models import Game, Player, Result, Seat, Table
from snap.play.sessions.sessions import enrol
from snap.sheets import latest_sessions
from snap.text.names import LONGEST_NAME, name_key, tidy


class NameTaken(Refused):
    def __init__(self, holder: Player) -> None:
        if holder.retired:
            message = _("A retired player is already called %(name)s. Choose a different name.")
        else:
            message = _("Another player is already called %(name)s. Choose a different name.")
        super().__init__(message % {"name": holder.name})
        self.holder = holder


def add(table: Table, *, name: str, after: int | None = None) -> Player:
    """Add a player, or raise `NameTaken`.

    `after` is the highest player id that the page knew of. A namesake added since then is returned
    instead, so that a form sent twice adds one player.
    """
    with change(table):
        namesake = table.players.unmerged().filter(name_key=name_key(name))
        if after is None or not namesake.filter(pk__gt=after).exists():
            _free_name(table, name)
        return enrol(table, name=name)


def edit(
    table: Table, *, player: Player, name: str = "", animal: str = "", colour: str = ""
) -> None:
    """Change a player's name, animal or colour, where given. An old name is kept as an alias."""
    with change(table):
        player = refetch(table, player)
        old_name, name = player.name, name or player.name
        renamed = name_key(name) != player.name_key
        alias = _free_name(table, name) if renamed else None
        player.animal, player.colour = animal or player.animal, colour or player.colour
        _rename(player, name)
        if renamed:
            if not (alias and alias.merged_into_id == player.pk):
                alias = Player(
                    table=table, merged_into=player, animal=player.animal, colour=player.colour
                )
            _rename(alias, old_name)


def retire(table: Table, *, player: Player) -> None:
    """Leave a player out of new games. They keep their past games and their records."""
    with change(table):
        refetch(table, player)
        table.players.filter(pk=player.pk).update(retired=True)
        player.seats.filter(session=latest_sessions.current_session(table)).update(sitting_out=True)


def bring_back(table: Table, *, player: Player) -> None:
    """Take a player out of retirement."""
    with change(table):
        refetch(table, player)
        table.players.filter(pk=player.pk).update(retired=False)


def has_played(player: Player) -> bool:
    """Whether the player is in a game that counts, or in a score carried over from paper."""
    return (
        Game.objects.standing().filter(results__player=player).exists()
        or player.seats.filter(session__carried=True, session__removed_at=None).exists()
    )


def remove(table: Table, *, player: Player) -> None:
    """Delete a player who has no game that counts, and take them out of those that don't."""
    with change(table):
        player = refetch(table, player)
        if has_played(player):
            message = _("%(name)s has played, so can be retired but not removed.")
            raise Refused(message % {"name": player.name})
        # Put back without its only winner or its only player, a game would be false.
        others = Result.objects.filter(game=OuterRef("game")).exclude(player=player)
        decisive = player.results.filter(
            ~Exists(others) | Q(~Exists(others.filter(won=True)), won=True)
        )
        Game.objects.filter(pk__in=decisive.values("game")).delete()
        player.results.all().delete()
        other_seats = Seat.objects.filter(session=OuterRef("pk")).exclude(player=player)
        table.sessions.filter(~Exists(other_seats), seats__player=player).delete()
        player.delete()


def refetch(table: Table, player: Player) -> Player:
    """Inside a change, read a player again. Raises `Refused` if they were merged or removed."""
    if found := table.players.unmerged().filter(pk=player.pk).first():
        return found
    message = _("%(name)s has just been merged or removed on another phone.")
    raise Refused(message % {"name": player.name})


def _free_name(table: Table, name: str) -> Player | None:
    """Make a name available. An alias that holds it gives it up, and is returned."""
    holder = table.players.filter(name_key=name_key(name)).first()
    if holder is None:
        return None
    if holder.merged_into_id is None:
        raise NameTaken(holder)
    taken = set(table.players.values_list("name_key", flat=True))
    spares = (f"{holder.name[: LONGEST_NAME - 15]} (merged {number})" for number in count(1))
    _rename(holder, next(spare for spare in spares if name_key(spare) not in taken))
    return holder


def _rename(player: Player, name: str) -> None:
    player.name, player.name_key = tidy(name), name_key(name)
    player.save()
