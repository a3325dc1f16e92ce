"""Records and pages as plain values, addressed by name."""

import re
from html import unescape

from snap.models import new_key
from snap.reads.records import count
from snap.writes import carried_scores, scoring


def records(family, *fields, **filters):
    """`{name: wins}`, or `{name: (the fields asked for)}`."""
    counted = count(family.table, **filters)
    figures = {player.name: counted.records[player.pk] for player in counted.players}
    if not fields:
        return {name: record.wins for name, record in figures.items()}
    return {name: tuple(getattr(record, f) for f in fields) for name, record in figures.items()}


def head_to_head(family, name, rival, **filters):
    pairs = count(family.table, **filters).rivalries([family[name]], [family[rival]])
    return (pairs[0].wins, pairs[0].rival_wins) if pairs else None


def carry(family, kind="Snap", **wins):
    key, by_id = new_key(), {family[name].pk: won for name, won in wins.items()}
    carried_scores.carry_over(family.table, key=key, kind=kind, wins=by_id)
    return family.table.sessions.get(key=key)


def undo(*games):
    for game in games:
        scoring.undo(game.session.table, key=new_key(), games=[game.key])


def text(response):
    """What a page says, on one line."""
    main = response.text.partition("<main")[2].partition(">")[2]
    return " ".join(unescape(re.sub(r"<[^>]*>", "", main)).split())
