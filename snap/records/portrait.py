"""What a player has to show: a card for each session played, and their proudest moments."""

from typing import NamedTuple

from django.utils.translation import ngettext

from snap.models import Player
from snap.records.moments import caption
from snap.records.standings import Standings
from snap.score import moments
from snap.score.moments import Feat, Moment
from snap.text.words import say

MOST_CARDS = 27


class Badge(NamedTuple):
    moment: Moment
    caption: str
    with_head_start: bool


class Portrait(NamedTuple):
    """`cards` has the latest sessions, oldest first: True for one that crowned the player."""

    cards: list[bool]
    played: str
    badges: list[Badge]


def portrait_of(player: Player, standings: Standings) -> Portrait:
    """The sessions are those of the period. The moments are of all time, so none is ever lost."""
    sessions = [one for one in standings.sessions if player.pk in one.score.took_part]
    crowned_in = {crown.session for crown in standings.past.crowns if crown.player == player.pk}
    return Portrait(
        cards=[session in crowned_in for session in sessions[-MOST_CARDS:]],
        played=_played(len(sessions), standings.records[player.pk].played) if sessions else "",
        badges=[_badge(moment) for moment in moments.proudest(standings.past, player.pk)],
    )


def _played(sessions: int, games: int) -> str:
    """`6 sessions and 20 games`."""
    some_sessions = ngettext("%(number)s session", "%(number)s sessions", sessions)
    some_games = ngettext("%(number)s game", "%(number)s games", games)
    return say(
        "and", others=some_sessions % {"number": sessions}, last=some_games % {"number": games}
    )


def _badge(moment: Moment) -> Badge:
    helped = moment.feat is Feat.CROWN and moment.session.score.head_start_of(moment.player) > 0
    return Badge(moment, caption(moment), helped)
