"""`Replace` or `Keep both`: a person's answers, and the sentences that say what each would do."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from snap.exchange.dates import spelt
from snap.exchange.importing.earlier import EarlierLog, StoredGame
from snap.exchange.importing.preview import records_of
from snap.exchange.limits import figure
from snap.exchange.log import LoggedGame
from snap.text.names import listed


class Answers(NamedTuple):
    """The page answers for each earlier log by its id, and the command for all at once."""

    replace: Collection[int] = ()
    keep: Collection[int] = ()
    replace_versions: bool = False
    keep_others: bool = False

    def replaces(self, log: EarlierLog) -> bool:
        return log.id in self.replace or (self.replace_versions and log.is_a_version)

    def keeps(self, log: EarlierLog) -> bool:
        return log.in_doubt and not self.replaces(log) and (self.keep_others or log.id in self.keep)


def what_is_new(games: Sequence[LoggedGame], zone: ZoneInfo) -> str:
    if not games:
        return _("This file has no new games.")
    return ngettext(
        "This file has %(count)s new game (%(days)s). Wins: %(wins)s.",
        "This file has %(count)s new games (%(days)s). Wins: %(wins)s.",
        len(games),
    ) % _summary(games, zone)


def what_replacing_does(log: EarlierLog, zone: ZoneInfo) -> Iterator[str]:
    if log.extra_games:
        yield ngettext(
            "Removes %(count)s game (%(days)s). Wins: %(wins)s.",
            "Removes %(count)s games (%(days)s). Wins: %(wins)s.",
            len(log.extra_games),
        ) % _summary(log.extra_games, zone)
    elif not log.extra_wins:
        yield _("Removes no games.")
    if count := log.extra_wins:
        yield ngettext(
            "Removes a carried-over score of %(count)s win.",
            "Removes a carried-over score of %(count)s wins.",
            count,
        ) % {"count": figure(count)}
    if count := log.changed:
        yield _("Games changed to match this file: %(count)s.") % {"count": figure(count)}
    if log.reordered:
        yield _("Puts the games in this file’s order.")
    if count := sum(game.corrected or game.removed for game in log.games):
        yield _("Your changes that are undone: %(count)s.") % {"count": figure(count)}


def days_of(games: Sequence[LoggedGame | StoredGame], zone: ZoneInfo) -> str:
    first, last = (spelt(end(it.at for it in games).astimezone(zone)) for end in (min, max))
    return first if first == last else _("%(first)s to %(last)s") % {"first": first, "last": last}


def _summary(games: Sequence[LoggedGame | StoredGame], zone: ZoneInfo) -> dict[str, str]:
    records = records_of(Counter(game.results for game in games))
    names = sorted(records, key=lambda name: -records[name].won)
    tally = listed(f"{name} {figure(records[name].won)}" for name in names)
    return {"count": figure(len(games)), "days": days_of(games, zone), "wins": tally}
