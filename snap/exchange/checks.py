"""Names, results and counts from a file, made fit to store.

A reason why a row is left out is shown after the row's number, so it has no capital or full stop.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence, Sized
from itertools import zip_longest

from django.utils.translation import gettext as _

from snap.exchange.limits import MOST_IN_A_GAME
from snap.exchange.log import LoggedResult, LoggedSeat, Results, Unreadable
from snap.models import LONGEST_TITLE
from snap.rules.house import SLAPJACK, SNAP, HouseRules
from snap.text.names import LONGEST_NAME, name_key, tidy

# The most that the database holds as a count of cards, and as wins carried over.
MOST_CARDS = 2**15 - 1
MOST_WINS = 2**31 - 1
_LONGEST_CELL = 5000
_COLOUR_CODES_AND_NULS = re.compile(r"\x1b\[[\d;]*m|[\x00\ufeff\u200b]")
_A_NOTE = re.compile(
    r"(no|not|didn.?t|sin|pas de|kein) .*|cancell?ed|postponed|void|tb[acd]|holidays?|ill|sick|none"
    r"|unknown|bye|n/?a|unfinished|abandoned|forfeit(ed)?|walkover|rain(ed .*)?|skipped|all|same"
    r"|every(one|body)|ditto|(the )?(others|rest)|(can|anu|apl)\w+ad[oa]|ningun[oa]|aucun|annulée?"
    r"|reportée?|abgesagt|ausgefallen"
)

Counts = Sequence[int | None]


def cleaned(text: str) -> str:
    """Without stray spaces, or what a terminal or a fixed-width export left in it."""
    return _COLOUR_CODES_AND_NULS.sub("", text[:_LONGEST_CELL]).strip()


def is_a_note(text: str) -> bool:
    """Whether it is like `cancelled` or `no game`, which people write where a name belongs."""
    return bool(_A_NOTE.fullmatch(name_key(text[:200])))


def checked_name(text: str) -> str:
    name = tidy(text)
    if len(name) > LONGEST_NAME:
        message = _("%(name)s is longer than a name’s %(most)s characters")
        raise Unreadable(message % {"name": quoted(name), "most": LONGEST_NAME})
    if not name_key(name):
        raise Unreadable(_("a player has no name"))
    return name


def checked_kind(text: str) -> str:
    return tidy(text)[:LONGEST_TITLE].strip() or SNAP


def check_size(players: Sized) -> None:
    if not 0 < len(players) <= MOST_IN_A_GAME:
        raise Unreadable(_("a game needs from 1 to %(most)s players") % {"most": MOST_IN_A_GAME})


def check_head_starts(seats: Iterable[LoggedSeat], target: int | None) -> None:
    if any(seat.head_start >= (target or 1) for seat in seats):
        raise Unreadable(_("a head start must be smaller than the session’s target"))


def checked_results(
    players: list[str],
    winners: list[str],
    cards: Counts,
    sides: Counts,
    assumed: Sequence[str] = (),
) -> Results:
    """A game's results, from the lists that our exports hold."""
    check_size(players)
    keys, won = [name_key(name) for name in players], {name_key(name) for name in winners}
    if not won <= set(keys):
        raise Unreadable(_("a winner is not among the players"))
    if cards and len(cards) != len(players):
        raise Unreadable(_("the card counts and the players differ in number"))
    if sides and len(sides) != len(players):
        raise Unreadable(_("the teams and the players differ in number"))
    absent = set(assumed)
    return tuple(
        LoggedResult(checked_name(name), name_key(name) in won, count, side, name in absent)
        for name, count, side in zip_longest(players, cards, sides)
    )


def has_count(kind: str) -> bool:
    """Whether a game can be settled by counting cards. One with no name is Snap."""
    return kind.title() in ("", SNAP, SLAPJACK)


def card_counts(kind: str, scores: Sequence[float | None]) -> list[int] | None:
    """Scores are kept only where they are plainly a count of the pack."""
    counts = [int(score) for score in scores if score is not None and score == abs(int(score))]
    whole = len(counts) == len(scores) and HouseRules.pack / 2 < sum(counts) <= HouseRules.pack
    return counts if whole and has_count(kind) else None


def unused_name(name: str, taken: Counter[str]) -> str:
    """`Sam`, or else `Sam 2`, `Sam 3`... `taken` counts how often each key has been wanted."""
    free, key = name, name_key(name)
    while taken[name_key(free)]:
        taken[key] += 1
        free = f"{name[: LONGEST_NAME - 1 - len(str(taken[key]))].strip()} {taken[key]}"
    taken[name_key(free)] += 1
    return free


def quoted(value: object) -> str:
    text = tidy(str(value)[:200])
    # Translators: quotation marks around something written in a file.
    return _("“%(text)s”") % {"text": f"{text[:40]}…" if len(text) > 40 else text}
