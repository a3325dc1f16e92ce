"""Putting together the games of one person who has been playing under two names."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Greatest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from snap.changes import Refused, change
from snap.models import Player, Result, Seat, Table
from snap.tables.players.writes import refetch
from snap.text.names import listed


def why_not_merge(player: Player, into: Player) -> str:
    """A sentence that says why these must be two people, or an empty one if they can be merged.

    Two who played in one game are two people, unless an import only assumed that one was there.
    """
    names = listed([player.name, into.name])
    known = player.results.filter(
        assumed_by=None, game__removed_at=None, game__session__removed_at=None
    )
    theirs = into.results.filter(assumed_by=None, game=OuterRef("game"))
    if known.filter(Exists(theirs.filter(side=OuterRef("side")))).exists():
        message = _("%(names)s have played in one team, so they can’t be the same person.")
        return message % {"names": names}
    if met := known.filter(Exists(theirs)).count():
        return ngettext(
            "%(names)s have played each other once, so they can’t be the same person.",
            "%(names)s have played each other %(count)s times, so they can’t be the same person.",
            met,
        ) % {"names": names, "count": met}
    scores = player.seats.filter(session__carried=True, session__removed_at=None)
    if scores.filter(session__seats__player=into).exists():
        message = _(
            "%(names)s played each other in a carried-over score. Correct that in History first."
        )
        return message % {"names": names}
    return ""


def merge(table: Table, *, player: Player, into: Player) -> None:
    """Give all that is `player`'s to `into`. The old name stays as an alias."""
    with change(table):
        if table.players.filter(pk=player.pk, merged_into=into).exists():
            return
        player, into = refetch(table, player), refetch(table, into)
        if player == into:
            raise Refused(_("Choose two different players to merge."))
        if reason := why_not_merge(player, into):
            raise Refused(reason)

        # They may share removed games and assumed ones. Keep a win, or else a known result.
        _results_shared(into, player).filter(won=False).exclude(assumed_by=None).delete()
        _results_shared(player, into).filter(won=False).delete()
        _results_shared(into, player).delete()
        _merge_seats(player, into)
        player.results.update(player=into)

        table.players.filter(Q(pk=player.pk) | Q(merged_into=player)).update(merged_into=into)
        into.retired = into.retired and player.retired
        if into.imported_id != player.imported_id:
            into.imported = None  # Taking one import back must not take the other's player.
        into.save()


def _results_shared(player: Player, other: Player) -> QuerySet[Result]:
    """The results of `player` in games that `other` also has a result in."""
    return player.results.filter(Exists(other.results.filter(game=OuterRef("game"))))


def _merge_seats(player: Player, into: Player) -> None:
    """Give `player`'s seats to `into`.

    In a session that has both, `into`'s seat is kept, with the carried wins of both and the team of
    whichever played more games, with that team's stars. Playing alone, it has the larger
    head start of the two.
    """
    doubled = player.seats.filter(Exists(into.seats.filter(session=OuterRef("session"))))
    with_teams = Seat.objects.filter(session=OuterRef("session"), side__isnull=False)
    for seat in doubled.filter(Exists(with_teams)):
        results = Result.objects.filter(game__session=seat.session_id, game__removed_at=None)
        if results.filter(player=player).count() > results.filter(player=into).count():
            into.seats.filter(session=seat.session_id).update(
                side=seat.side, head_start=seat.head_start
            )

    other = player.seats.filter(session=OuterRef("session"))
    kept = into.seats.filter(Exists(other))
    kept.filter(Exists(other.filter(sitting_out=False))).update(sitting_out=False)
    alone = kept.filter(side=None).filter(Exists(other.filter(side=None)))
    alone.update(head_start=Greatest("head_start", Subquery(other.values("head_start"))))
    kept.update(carried_wins=F("carried_wins") + Subquery(other.values("carried_wins")))
    doubled.delete()
    player.seats.update(player=into)
