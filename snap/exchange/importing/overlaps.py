"""How a file differs from the earlier imports of its log, and what replacing them would lose."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from snap.exchange.checks import quoted
from snap.exchange.importing.preview import Preview
from snap.exchange.importing.take_back import carried_wins
from snap.exchange.importing.versions import StoredGame, Versions, outline
from snap.exchange.limits import figure
from snap.exchange.log import LoggedGame
from snap.models import Import, Table


class Overlap(NamedTuple):
    # The latest import of the log. Replacing it replaces them all.
    batch: Import
    # What that would lose, in sentences.
    losses: list[str]

    @property
    def warning(self) -> str:
        message = _("This file overlaps the earlier import %(file)s, but does not match it.")
        return message % {"file": quoted(self.batch.filename)}


def overlap(added: Preview, versions: Versions, table: Table) -> Overlap | None:
    """None if adding the file's new games would end as importing the file alone does."""
    known = {game.key: game for game in added.known}
    missing = differing = 0
    untouched = {}
    for game in versions.games:
        if game.removed:
            continue
        if game.key not in known:
            missing += 1
        elif not game.corrected:
            untouched[game.key] = game
            was, now = game.outline, outline(known[game.key], table)
            missing += was.kind != now.kind or not was.players <= now.players
            redated = known[game.key].dated and was.day != now.day
            differing += redated or (was.winners, was.cards) != (now.winners, now.cards)
    losses = []
    if not (missing or differing):
        new = [game for game in added.in_file if game.key not in known]
        if not (untouched and _out_of_order(added.in_file, untouched, new)):
            return None
        losses.append(_("Its games would take the file’s order."))
    losses += _losses(versions, missing, differing)
    return Overlap(versions.imports[-1], losses)


def _out_of_order(
    in_file: list[LoggedGame], stored: dict[str, StoredGame], new: list[LoggedGame]
) -> bool:
    """Whether the stored games and the new ones would sort otherwise than in the file."""
    kinds = {game.key: game.kind for game in in_file}
    together: list[StoredGame | LoggedGame] = [*stored.values(), *new]
    keys = {game.key for game in together}
    alone = sorted((game for game in in_file if game.key in keys), key=attrgetter("kind", "at"))
    together.sort(key=lambda game: (kinds[game.key], game.at))
    return [game.key for game in together] != [game.key for game in alone]


def _losses(versions: Versions, missing: int, differing: int) -> Iterator[str]:
    corrected = sum(game.corrected and not game.removed for game in versions.games)
    removed = sum(game.removed for game in versions.games)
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
    if wins := sum(map(carried_wins, versions.imports)):
        yield ngettext(
            "Its carried-over score of %(count)s win would go, unless this file has it.",
            "Its carried-over score of %(count)s wins would go, unless this file has it.",
            wins,
        ) % {"count": figure(wins)}
    if not (corrected or differing or removed):
        yield _("No corrections would be lost.")
