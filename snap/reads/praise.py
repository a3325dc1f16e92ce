"""What the ending says about a session: each player's moments, or else something kind and true."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from snap.models import Player, Session
from snap.names import isolated
from snap.reads import all_games, crowns, moments
from snap.reads.all_games import AllGames, PlayedSession
from snap.reads.moments import Feat

MOST_PRAISED = 12


class Praise(NamedTuple):
    """Each line is a picture and a sentence."""

    player: Player
    lines: list[tuple[str, str]]


def of(stored: Session) -> list[Praise]:
    """For those who played: the crowned first, then by their wins."""
    played = all_games.read(stored.table)
    session = next((one for one in played.sessions if one.id == stored.pk), None)
    if session is None:
        return []
    won = crowns.won(played.sessions[: played.sessions.index(session) + 1])
    crowns_so_far = Counter(crown.player for crown in won)
    crowned = {crown.player for crown in won if crown.session is session}
    earned = [moment for moment in moments.earned(played, won) if moment.session is session]
    wins = Counter(player for outcome in session.outcomes for player in outcome.winners)
    took_part = session.took_part

    def praise(player: Player) -> Praise:
        name, number = isolated(player.name), crowns_so_far[player.pk]
        lines = [(one.feat.value, one.sentence(name)) for one in earned if one.player == player.pk]
        if player.pk in crowned and not moments.is_milestone(number):
            words = ngettext(
                "That makes %(number)s crown for %(name)s",
                "That makes %(number)s crowns for %(name)s",
                number,
            )
            lines.insert(0, (Feat.CROWN.value, words % {"name": name, "number": number}))
        return Praise(player, lines or [("⭐", _something_kind(player, session, played))])

    seats = stored.seats.select_related("player").order_by("position")
    players = [seat.player for seat in seats if seat.player_id in took_part]
    players.sort(key=lambda player: (player.pk not in crowned, -wins[player.pk]))
    return [praise(player) for player in players[:MOST_PRAISED]]


def _something_kind(player: Player, session: PlayedSession, played: AllGames) -> str:
    won = [game.results[player.pk].won for game in session.outcomes if player.pk in game.results]
    if number := sum(won):
        if any(sum(run) == 2 for _won, run in groupby(won)):
            words = _("%(name)s won two in a row")
        else:
            words = ngettext(
                "%(name)s won %(number)s game", "%(name)s won %(number)s games", number
            )
    elif number := _wins_before(player.pk, session, played):
        words = ngettext(
            "%(name)s already has %(number)s win",
            "%(name)s already has %(number)s wins",
            number,
        )
    else:
        number = len(won)
        words = ngettext(
            "%(name)s played %(number)s game. Well done!",
            "%(name)s played %(number)s games. Well done!",
            number,
        )
    return words % {"name": isolated(player.name), "number": number}


def _wins_before(player: int, session: PlayedSession, played: AllGames) -> int:
    earlier = played.sessions[: played.sessions.index(session)]
    wins = sum(player in outcome.winners for one in earlier for outcome in one.outcomes)
    return wins + played.carried_wins[player]
