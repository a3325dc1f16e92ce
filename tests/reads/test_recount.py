"""Whatever is played, every record and every row of History equals a plain recount."""

from datetime import UTC, datetime, timedelta
from itertools import groupby, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snap.reads import history, records, score_sheet
from snap.writes import sessions
from tests.family import Family
from tests.reads.reading import carry, undo

NAMES = ["Ann", "Bo", "Cy", "Di"]
KINDS = ["Snap", "Slapjack"]
# In the table's zone, Auckland, the year turns eleven hours after this.
START = datetime(2023, 12, 31, tzinfo=UTC)

rarely = st.sampled_from([False, False, False, True])
names = st.lists(st.sampled_from(NAMES), min_size=1, unique=True)
games = st.tuples(names, st.sets(st.sampled_from(NAMES)), rarely)
evenings = st.fixed_dictionaries(
    {
        "kind": st.sampled_from(KINDS),
        "minute": st.integers(650, 670),
        "target": st.none() | st.integers(1, 3),
        "games": st.lists(games, min_size=1, max_size=8),
        "removed": rarely,
    }
)
scores = st.tuples(
    st.sampled_from(KINDS), st.dictionaries(st.sampled_from(NAMES), st.integers(0, 9), min_size=1)
)


def store(family, played):
    """Store the sessions, and return their standing games in order as plain values."""
    standing = []
    for plan in played:
        at = START + timedelta(minutes=plan["minute"])
        session = family.sit(*NAMES, at=at, kind=plan["kind"], target=plan["target"])
        year = 2023 if plan["minute"] < 660 else 2024
        for number, (players, winners, undone) in enumerate(plan["games"]):
            sessions.seat(family.table, session=session, players=[family[n].pk for n in players])
            [game] = family.won(winners)
            if undone:
                undo(game)
            elif not plan["removed"]:
                won = {name: name in winners for name in players}
                standing.append((plan["minute"] + number, plan["kind"], year, won))
        if plan["removed"]:
            sessions.remove_session(family.table, session=session)
    return sorted(standing, key=lambda game: game[0])


def check(family, kind, year, games, carried):
    counted = records.count(family.table, kind=kind, year=year)
    assert counted.games == len(games)
    assert {p.name for p in counted.players} == {name for one in games + carried for name in one}

    for player in counted.players:
        record, name = counted.records[player.pk], player.name
        own = [game[name] for game in games if name in game]
        runs = [sum(run) for _, run in groupby(own)] or [0]
        before = sum(score.get(name, 0) for score in carried)
        assert (record.played, record.wins) == (len(own), sum(own) + before)
        assert (record.run, record.best_run) == (runs[-1], max(runs))
        assert record.rate == (int(100 * sum(own) / len(own) + 0.5) if own else None)
        for total in counted.totals:
            so_far = sum(game.get(name, 0) for game in games[: total.games])
            assert total.wins.get(player.pk, 0) == before + so_far

    for one, other in permutations(counted.players, 2):
        together = [game for game in games if one.name in game and other.name in game]
        both = together + [score for score in carried if set(score) == {one.name, other.name}]
        wins = [sum(game[player.name] for game in both) for player in (one, other)]
        expected = [(one, other, *wins, len(together))] if both else []
        assert counted.rivalries([one], [other]) == expected


@pytest.mark.django_db
@settings(max_examples=40)
@given(st.lists(evenings, min_size=1, max_size=5), st.lists(scores, max_size=2))
def test_every_record_equals_a_plain_recount(played, carried):
    family = Family(*NAMES, zone="Pacific/Auckland")
    standing = store(family, played)
    for kind, wins in carried:
        carry(family, kind, **wins)

    for kind in ["", *KINDS]:
        for year in [None, 2023, 2024]:
            games = [won for _, k, y, won in standing if kind in ("", k) and year in (None, y)]
            scores = [wins for k, wins in carried if kind in ("", k) and year is None]
            check(family, kind, year, games, scores)

    for row in history.page(family.table).rows:
        sheet = score_sheet.read(row.sheet.session)
        assert (row.sheet.scores, row.sheet.result) == (sheet.scores, sheet.result)
