"""From what rows say to games, with one spelling for each player and a key for each row."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from snap.exchange.dates import When
from snap.exchange.log import (
    Keys,
    Log,
    LoggedGame,
    LoggedResult,
    Unreadable,
    card_counts,
    checked_kind,
    digest,
    unused_name,
)
from snap.exchange.spreadsheet.row_games import RowGame, check_size
from snap.exchange.spreadsheet.spelling import Spellings, bare, key
from snap.rules.house import HouseRules


class Found(NamedTuple):
    """A game in a sheet. `layout` tells apart two logs that were kept in different ways."""

    where: str
    when: When
    kind: str
    source_id: str
    layout: str
    outcome: RowGame


def add_games(found: dict[str, list[Found]], log: Log, *, sheets_name_games: bool) -> None:
    outcomes = dict.fromkeys(game.outcome for games in found.values() for game in games)
    spellings = Spellings(name for it in outcomes for name in (*it.players, *it.winners))
    lineup = cache(lambda outcome, kind: _lineup(outcome, kind, spellings))
    kind_of, keys = cache(checked_kind), Keys()
    for sheet, games in found.items():
        for where, when, written, source_id, layout, outcome in games:
            kind = kind_of(written) if written else ""
            try:
                results, said = lineup(outcome, kind)
            except Unreadable as reason:
                log.leave_out(where, reason)
                continue
            if source_id:
                # Any two logs may number their rows from 1, so a short id needs its date too.
                row_key = keys.next("id", source_id, when.stamp if len(source_id) < 16 else "")
            else:
                row_key = keys.next(layout, when.stamp, key(kind), said)
            kind = kind or (kind_of(sheet) if sheets_name_games else "")
            pack = None if results[0].cards is None else HouseRules.pack
            log.games.append(LoggedGame(where, row_key, when.at, kind, results, pack=pack))
    log.remark(*list(spellings.remarks)[:20])


def _lineup(
    outcome: RowGame, kind: str, spellings: Spellings
) -> tuple[tuple[LoggedResult, ...], str]:
    """A game's parts, and what its row says in a form that no respelling changes."""
    check_size(outcome.players)
    taken = Counter[str]()
    names = [unused_name(spellings.of(name), taken) for name in outcome.players]
    won = {bare(spellings.of(name)) for name in outcome.winners}
    cards = card_counts(kind, outcome.scores)
    results = tuple(
        LoggedResult(name, bare(name) in won, cards[seat] if cards else None)
        for seat, name in enumerate(names)
    )
    said = sorted(f"{bare(p.name)}={p.won}" for p in results if p.won or not outcome.assumed)
    return results, digest(*said)
