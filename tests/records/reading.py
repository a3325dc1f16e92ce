"""Records and pages as plain values, addressed by name."""

import re
from html import unescape

from django.utils import timezone

from snap.history.carried_scores import writes as carried_scores
from snap.models import Result, new_key
from snap.play.taps import scoring
from snap.records import praise, rivalries
from snap.records.standings import count


def records(family, *fields, **filters):
    """`{name: wins}`, or `{name: (the fields asked for)}`."""
    rows = count(family.table, **filters).rows.values()
    if not fields:
        return {row.player.name: row.record.wins for row in rows}
    return {
        row.player.name: tuple(getattr(row if hasattr(row, f) else row.record, f) for f in fields)
        for row in rows
    }


def head_to_head(family, name, rival, **filters):
    pairs = rivalries.between(count(family.table, **filters), [family[name]], [family[rival]])
    return (pairs[0].score.wins, pairs[0].score.rival_wins) if pairs else None


def praised(session):
    """What the ending says of a session."""
    return [sentence for _, lines in praise.of(session) for _, sentence in lines]


def finish(family):
    family.table.sessions.filter(pk=family.session.pk).update(finished_at=timezone.now())


def play_in_teams(family, teams, *winners):
    """Store games in which each of the teams, given as names, is one side."""
    games = family.won(*winners)
    for side, names in enumerate(teams):
        Result.objects.filter(game__in=games, player__name__in=names).update(side=side)
    return games


def seat_teams(family, *teams):
    for side, names in enumerate(teams):
        family.session.seats.filter(player__name__in=names).update(side=side)


def count_cards(game, **cards):
    for name, number in cards.items():
        game.results.filter(player__name=name).update(cards=number)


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
