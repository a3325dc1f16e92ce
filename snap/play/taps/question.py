"""What a phone is asked when its tap may be a game that another phone recorded."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.formats import time_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from snap.models import Asking, Game, Table
from snap.sheets import latest_sessions
from snap.sheets.game import number_of
from snap.sheets.score_sheet import PlayedGame
from snap.text.dates import day_of
from snap.text.names import listed

CLOSE_IF_UNSEEN = timedelta(seconds=60)
MOST_ASKED = 100
_HELD = Game.objects.held().filter(session__removed_at=None).values_list("id", flat=True)


@dataclass(frozen=True)
class Question:
    """What a phone is asked about the taps with these `keys`, of the `held` that it has.

    The first of them may repeat the `rival`, another phone's game, which the question names by
    its `number`. It adds `when` unless that game is today's and on the play page. `mine` and
    `theirs` name the winners, and are empty for a draw.
    """

    asking: str
    keys: list[str]
    held: int
    device: str
    at: datetime
    mine: str
    rival: int | None = None
    theirs: str = ""
    number: int = 0
    when: str = ""

    @property
    def text(self) -> str:
        if self.rival is None:
            return _(
                "Another phone recorded a game, then took it back. Either answer counts yours."
            )
        undated, dated = self._sentences()
        return (dated if self.when else undated) % {
            "count": len(self.keys),
            "names": self.theirs,
            "number": self.number,
            "when": self.when,
        }

    @property
    def replies(self) -> list[tuple[str, str]]:
        """Each answer's value and label."""
        if self.asking == Asking.WHO:
            # Translators: the answer to "Who won game 3?" when it was a draw.
            nobody = _("Nobody")
            return [("theirs", self.theirs or nobody), ("mine", self.mine or nobody)]
        return [("same", _("Same game")), ("another", _("Another game"))]

    def undo_key(self, games: Sequence[PlayedGame]) -> str:
        """The tap in question, which Undo takes back unless one of these games has followed it."""
        followed = any(
            game.played_at - self.at
            > (timedelta() if game.device == self.device else CLOSE_IF_UNSEEN)
            for game in games
        )
        return "" if followed else self.keys[-1]

    def _sentences(self) -> tuple[str, str]:
        if self.asking == Asking.WHO:
            return (
                _("The phones disagree. Who won game %(number)s?"),
                # Translators: "when" is a day and a time, such as "Sunday, 18:05".
                _("The phones disagree. Who won game %(number)s (%(when)s)?"),
            )
        if len(self.keys) > 1:
            return (
                ngettext(
                    "Another phone recorded %(count)s game at the same time as you,"
                    " game %(number)s. Is it the same one?",
                    "Another phone recorded %(count)s games at the same times as you,"
                    " from game %(number)s on. Are they the same ones?",
                    len(self.keys),
                ),
                ngettext(
                    "Another phone recorded %(count)s game at the same time as you,"
                    " game %(number)s (%(when)s). Is it the same one?",
                    "Another phone recorded %(count)s games at the same times as you,"
                    " from game %(number)s (%(when)s) on. Are they the same ones?",
                    len(self.keys),
                ),
            )
        if not self.theirs:
            return (
                _("Another phone has recorded a draw in game %(number)s. Is yours the same one?"),
                _(
                    "Another phone recorded a draw in game %(number)s (%(when)s)."
                    " Is yours the same one?"
                ),
            )
        return (
            _(
                "Another phone has recorded a win for %(names)s in game %(number)s."
                " Is yours the same one?"
            ),
            _(
                "Another phone recorded a win for %(names)s in game %(number)s (%(when)s)."
                " Is yours the same one?"
            ),
        )


def question(table: Table, device: str) -> Question | None:
    """One question covers a backlog, but who won is asked game by game."""
    ids = list(_HELD.filter(device=device, session__table=table))
    held = list(Game.objects.filter(pk__in=ids).order_by("played_at", "id")) if ids else []
    if not held:
        return None
    asked = [game for game in held if game.asking == Asking.WHO][:1] or held[:MOST_ASKED]
    tap, mine = asked[0], _winners(asked[0])
    about = [game.key for game in asked], len(held), device, asked[-1].played_at, mine
    rival = Game.objects.standing().filter(pk=tap.twin_id or 0).first()
    if rival is None:
        return Question(Asking.SAME, *about)
    theirs = _winners(rival)
    asking = tap.asking if mine != theirs else Asking.SAME
    return Question(asking, *about, rival.pk, theirs, number_of(rival), _when(table, rival))


def _winners(game: Game) -> str:
    results = game.results.filter(won=True).order_by("player")
    return listed(results.values_list("player__name", flat=True))


def _when(table: Table, game: Game) -> str:
    then = timezone.localtime(game.played_at, table.tzinfo)
    current = latest_sessions.current_session(table)
    today = then.date() == timezone.localdate(timezone=table.tzinfo)
    if today and current and current.pk == game.session_id:
        return ""
    # Translators: a day and a time, such as "Sunday, 18:05".
    return _("%(day)s, %(time)s") % {
        "day": day_of(game.played_at, table.tzinfo),
        # Translators: a time format, as in "18:05". See Django's `date` filter for the letters.
        "time": time_format(then, _("H:i")),
    }
