"""Earlier imports that look like other versions of a file, so that it might double their games."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from snap.exchange.checks import quoted
from snap.exchange.importing.preview import Preview
from snap.exchange.importing.take_back import carried_wins
from snap.exchange.limits import figure
from snap.exchange.log import LoggedGame
from snap.models import Import, Result, Table
from snap.names import name_key


class Overlap(NamedTuple):
    batch: Import
    # What replacing it would lose, in sentences.
    losses: list[str]

    @property
    def warning(self) -> str:
        message = _("This file overlaps the earlier import %(file)s, but does not match it.")
        return message % {"file": quoted(self.batch.filename)}


class _Outline(NamedTuple):
    """Enough of a game to know it again after an edit."""

    day: date
    kind: str
    players: frozenset[str]
    winners: frozenset[str]


def overlaps(added: Preview, table: Table) -> list[Overlap]:
    """`added` is a preview that replaces nothing."""
    found = (_overlap(batch, added, table) for batch in table.imports.order_by("id"))
    return [overlap for overlap in found if overlap]


def _overlap(batch: Import, added: Preview, table: Table) -> Overlap | None:
    def outline(game: LoggedGame) -> _Outline:
        # Games with no date were dated on the day of their import.
        day = (game.at if game.dated else batch.created_at).astimezone(table.tzinfo).date()
        won = frozenset(it.name for it in game.results if it.won)
        return _Outline(day, name_key(game.kind), frozenset(it.name for it in game.results), won)

    known = {game.key: game for game in added.known}
    shares, missing, differing = False, [], 0
    for key, by_hand, was in _stored(batch, table):
        if key not in known:
            missing.append(was)
        else:
            shares, now = True, outline(known[key])
            differing += not by_hand and (now.day, now.winners) != (was.day, was.winners)
    if not differing and not (missing and (shares or _alike(missing, map(outline, added.games)))):
        return None
    return Overlap(batch, list(_losses(batch, len(missing), differing)))


def _losses(batch: Import, missing: int, differing: int) -> Iterator[str]:
    corrected = batch.games.standing().exclude(corrected_at=None).count()
    removed = batch.games.count() - batch.games.standing().count()
    if missing:
        yield ngettext(
            "%(count)s of its games is not in this file as it stands, and would go.",
            "%(count)s of its games are not in this file as they stand, and would go.",
            missing,
        ) % {"count": figure(missing)}
    if corrected:
        yield ngettext(
            "The correction made here to %(count)s game would be lost.",
            "The corrections made here to %(count)s games would be lost.",
            corrected,
        ) % {"count": figure(corrected)}
    if differing:
        yield ngettext(
            "%(count)s game would take the file’s winner and date, losing any correction.",
            "%(count)s games would take the file’s winners and dates, losing any corrections.",
            differing,
        ) % {"count": figure(differing)}
    if removed:
        yield ngettext(
            "%(count)s game that was removed here may come back.",
            "%(count)s games that were removed here may come back.",
            removed,
        ) % {"count": figure(removed)}
    if wins := carried_wins(batch):
        yield ngettext(
            "Its carried-over score of %(count)s win would go, unless this file has it.",
            "Its carried-over score of %(count)s wins would go, unless this file has it.",
            wins,
        ) % {"count": figure(wins)}
    if not (corrected or differing or removed):
        yield _("No corrections would be lost.")


def _alike(old: list[_Outline], new: Iterator[_Outline]) -> bool:
    """Whether somebody played the same game on the same day in both, or all wins come again."""
    games = list(new)
    played = {(it.day, it.kind, name) for it in set(games) for name in it.players}
    wins = Counter((it.day, it.winners) for it in old) <= Counter(
        (it.day, it.winners) for it in games
    )
    return wins or any((it.day, it.kind, name) in played for it in set(old) for name in it.players)


def _stored(batch: Import, table: Table) -> Iterator[tuple[str, bool, _Outline]]:
    game = [f"game__{name}" for name in ("key", "corrected_at", "played_at", "session__kind")]
    results = Result.objects.filter(game__in=batch.games.standing()).order_by("game")
    rows = results.values_list(*game, "player__name", "won").iterator()
    for (key, corrected, at, kind), its_rows in groupby(rows, itemgetter(slice(len(game)))):
        won = dict(row[len(game) :] for row in its_rows)
        day, winners = at.astimezone(table.tzinfo).date(), frozenset(filter(won.get, won))
        yield key, bool(corrected), _Outline(day, name_key(kind), frozenset(won), winners)
