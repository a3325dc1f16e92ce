"""Writes to a table's players: add, rename, retire, merge and remove."""

from itertools import count

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from snap.changes import Refused, change
from snap.looks import ANIMALS, COLOURS, least_used
from snap.models import Game, Player, Result, Seat, Table
from snap.names import LONGEST_NAME, listed, name_key, tidy
from snap.reads import score_sheet


class NameTaken(Refused):
    def __init__(self, holder: Player) -> None:
        if holder.retired:
            message = _("A retired player is already called %(name)s. Choose a different name.")
        else:
            message = _("Another player is already called %(name)s. Choose a different name.")
        super().__init__(message % {"name": holder.name})
        self.holder = holder


def enrol(table: Table, *, name: str, animal: str = "") -> Player:
    """The table's player of that name, made if there is none."""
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


def add(table: Table, *, name: str) -> Player:
    with change(table):
        _free_name(table, name)
        return enrol(table, name=name)


def edit(table: Table, *, player: Player, name: str, animal: str, colour: str) -> None:
    with change(table):
        player = _fresh(table, player)
        alias = _free_name(table, name) if name_key(name) != player.name_key else None
        table.players.filter(pk=player.pk).update(
            name=tidy(name), name_key=name_key(name), animal=animal, colour=colour
        )
        if alias and alias.merged_into_id == player.pk:
            # They have swapped one of their names for the other, and both still lead to them.
            _rename(alias, player.name)


def retire(table: Table, *, player: Player) -> None:
    """They keep their games and records, but are no longer dealt in."""
    with change(table):
        _fresh(table, player)
        table.players.filter(pk=player.pk).update(retired=True)
        player.seats.filter(session=score_sheet.current_session(table)).update(sitting_out=True)


def bring_back(table: Table, *, player: Player) -> None:
    with change(table):
        _fresh(table, player)
        table.players.filter(pk=player.pk).update(retired=False)


def why_not_merge(player: Player, into: Player) -> str:
    """What shows that these are two people, if anything does."""
    names = listed([player.name, into.name])
    games = Game.objects.standing().filter(results__player=player).filter(results__player=into)
    if met := games.count():
        return ngettext(
            "%(names)s have played each other once, so they can’t be the same person.",
            "%(names)s have played each other %(count)s times, so they can’t be the same person.",
            met,
        ) % {"names": names, "count": met}
    scores = player.seats.filter(session__carried=True, session__removed_at=None)
    if scores.filter(session__seats__player=into).exists():
        return _(
            "%(names)s played each other in a carried-over score. Correct that in History first."
        ) % {"names": names}
    return ""


def merge(table: Table, *, player: Player, into: Player) -> None:
    """Give all that is `player`'s to `into`. The old name stays as an alias."""
    with change(table):
        if table.players.filter(pk=player.pk, merged_into=into).exists():
            return
        player, into = _fresh(table, player), _fresh(table, into)
        if player == into:
            raise Refused(_("Choose two different players to merge."))
        if reason := why_not_merge(player, into):
            raise Refused(reason)

        # They may share removed games, which can be put back: keep one result, a win if any.
        same_game = Result.objects.filter(game=OuterRef("game"))
        player.results.filter(Exists(same_game.filter(player=into)), won=False).delete()
        into.results.filter(Exists(same_game.filter(player=player))).delete()
        player.results.update(player=into)
        _merge_seats(player, into)

        table.players.filter(Q(pk=player.pk) | Q(merged_into=player)).update(merged_into=into)
        into.retired = into.retired and player.retired
        if into.imported_id != player.imported_id:
            into.imported = None  # Taking one import back must not take the other's player.
        into.save()


def has_played(player: Player) -> bool:
    return (
        Game.objects.standing().filter(results__player=player).exists()
        or player.seats.filter(session__carried=True, session__removed_at=None).exists()
    )


def remove(table: Table, *, player: Player) -> None:
    """Delete a player who has no game that counts, and take them out of those that don't."""
    with change(table):
        player = _fresh(table, player)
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


def _merge_seats(player: Player, into: Player) -> None:
    for seat in player.seats.filter(session__seats__player=into):
        kept = into.seats.get(session=seat.session_id)
        kept.sitting_out = kept.sitting_out and seat.sitting_out
        kept.carried_wins += seat.carried_wins
        kept.save()
        seat.delete()
    player.seats.update(player=into)


def _fresh(table: Table, player: Player) -> Player:
    """The player as they are now that the table is locked."""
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


def _rename(alias: Player, name: str) -> None:
    alias.name, alias.name_key = tidy(name), name_key(name)
    alias.save()
