"""What the ending says about a session: each player's moments, or else something kind and true."""

from collections import Counter
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from snap.models import Player, Session
from snap.records.moments import sentence
from snap.score import moments
from snap.score.moments import Feat
from snap.score.records import Record, Records
from snap.sheets import all_games
from snap.text.names import isolated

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
    earlier = played.sessions[: played.sessions.index(session)]
    until_then = played._replace(sessions=[*earlier, session]).crowns
    crowns_so_far = Counter(crown.player for crown in until_then)
    crowned = {crown.player for crown in until_then if crown.session is session}
    earned = [moment for moment in moments.earned(played) if moment.session is session]
    tonight = Records(session.score.games)
    so_far = Records(game for one in (*earlier, session) for game in one.score.games)

    def praise(player: Player) -> Praise:
        name, number = isolated(player.name), crowns_so_far[player.pk]
        lines = [(one.feat.value, sentence(one, name)) for one in earned if one.player == player.pk]
        if player.pk in crowned and not moments.is_milestone(number):
            words = ngettext(
                "That makes %(number)s crown for %(name)s",
                "That makes %(number)s crowns for %(name)s",
                number,
            )
            lines.insert(0, (Feat.CROWN.value, words % {"name": name, "number": number}))
        sessions = 1 + sum(player.pk in one.score.took_part for one in earlier)
        kind_word = _something_kind(name, tonight[player.pk], sessions, so_far[player.pk].played)
        return Praise(player, lines or [("⭐", kind_word)])

    seats = stored.seats.select_related("player").order_by("position")
    players = [seat.player for seat in seats if seat.player_id in session.score.took_part]
    players.sort(key=lambda player: (player.pk not in crowned, -tonight[player.pk].won))
    return [praise(player) for player in players[:MOST_PRAISED]]


def _something_kind(name: str, tonight: Record, sessions: int, games: int) -> str:
    """Tonight's wins or else, by turns, the sessions and the games so far, which always grow."""
    if number := tonight.won:
        if tonight.best_run == 2:
            words = _("%(name)s won two in a row")
        else:
            words = ngettext(
                "%(name)s won %(number)s game", "%(name)s won %(number)s games", number
            )
    elif sessions % 2 == 0:
        number = sessions
        words = ngettext(
            "That makes %(number)s session for %(name)s",
            "That makes %(number)s sessions for %(name)s",
            number,
        )
    else:
        number = games
        words = ngettext(
            "%(name)s has played %(number)s game so far. Well done!",
            "%(name)s has played %(number)s games so far. Well done!",
            number,
        )
    return words % {"name": name, "number": number}
