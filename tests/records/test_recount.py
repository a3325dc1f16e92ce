"""Whatever is played, every record, crown, moment and row of History equals a plain recount."""

from datetime import UTC, datetime, timedelta
from itertools import groupby, permutations
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snap.history import listing as history
from snap.history.corrections import writes as corrections
from snap.play.sessions import sessions
from snap.records import rivalries
from snap.records import standings as records
from snap.score.game import PlayerResult
from snap.score.moments import Feat, earned
from snap.sheets import score_sheet
from snap.sheets.sides import members_of
from tests.family import Family
from tests.records.reading import carry, finish, praised, seat_teams, undo

NAMES = ["Ann", "Bo", "Cy", "Di"]
KINDS = ["Snap", "Slapjack"]
# In the table's zone, Auckland, the year turns eleven hours after this.
START = datetime(2023, 12, 31, tzinfo=UTC)

rarely = st.sampled_from([False, False, False, True])
anyone = st.sampled_from(NAMES)
teams = st.sampled_from([[], [], [{"Ann", "Cy"}], [{"Ann", "Bo"}, {"Cy", "Di"}]])
games = st.fixed_dictionaries(
    {
        "players": st.just(NAMES) | st.lists(anyone, min_size=2, unique=True),
        "winners": st.sampled_from([{"Ann"}, {"Di"}]) | st.sets(anyone),
        "partners": teams,
        "margin": st.sampled_from([None, None, 1, 2]),
        "undone": rarely,
    }
)
# Chance alone seldom makes a comeback.
comeback = [
    {"players": NAMES, "winners": {name}, "partners": [], "margin": None, "undone": False}
    for name in ["Di", "Di", "Ann", "Ann", "Ann"]
]
evenings = st.fixed_dictionaries(
    {
        "kind": st.sampled_from(KINDS),
        "minute": st.integers(650, 670),
        "target": st.none() | st.integers(1, 4),
        "teams": teams,
        "games": st.lists(games, min_size=1, max_size=8)
        | st.lists(games, max_size=3).map(comeback.__add__),
        "finished": rarely,
        "removed": rarely,
    }
)
scores = st.tuples(
    st.sampled_from(KINDS),
    st.dictionaries(anyone, st.sampled_from([0, 1, 8, 47, 98]), min_size=1).filter(
        lambda wins: any(wins.values())
    ),
)


class Game(NamedTuple):
    evening: dict
    won: dict
    teams: list
    margin: int | None


def store(family, played):
    """Store the sessions, and return their standing games in order as plain values.

    Each game is first stored as Bo's, and becomes what was planned by a correction.
    """
    standing, ids = [], {name: family[name].pk for name in NAMES}
    for plan in played:
        at = START + timedelta(minutes=plan["minute"])
        session = family.sit(*NAMES, kind=plan["kind"], target=plan["target"])
        family.table.sessions.filter(pk=session.pk).update(started_at=at)
        session.started_at = at
        plan |= {"session": session, "year": 2023 if plan["minute"] < 660 else 2024}
        seat_teams(family, *plan["teams"])
        stored = family.won(*["Bo"] * len(plan["games"]))
        for game, row in zip(plan["games"], stored, strict=True):
            sides = plan["teams"] or game["partners"]
            winners = game["winners"].union(*(side for side in sides if side & game["winners"]))
            won = {name: name in winners for name in game["players"]}
            results = [
                PlayerResult(
                    ids[name],
                    won[name],
                    game["margin"] and 10 + game["margin"] * won[name],
                    next((place for place, side in enumerate(sides) if name in side), None),
                )
                for name in won
            ]
            corrections.correct(family.table, game=row, results=results)
            if game["undone"]:
                undo(row)
            elif not plan["removed"]:
                standing.append(Game(plan, won, sides, game["margin"]))
        if plan["finished"]:
            finish(family)
        if plan["removed"]:
            sessions.remove_session(family.table, session=session)
    return sorted(standing, key=lambda game: game.evening["minute"])


def ending(evening, games):
    """Who is crowned, and the most by which they had trailed if they won outright."""
    own = [game.won for game in games if game.evening is evening]
    sides = [*evening["teams"], *({n} for n in set(NAMES).difference(*evening["teams"]))]
    tallies = [
        [sum(any(map(won.get, side)) for won in own[:played]) for side in sides]
        for played in range(len(own) + 1)
    ]
    reached = [tally for tally in tallies if max(tally) == evening["target"]]
    if evening["target"] and not reached and not evening["finished"]:
        return set(), 0
    final = reached[0] if reached else tallies[-1]
    top = [place for place, wins in enumerate(final) if wins == max(final) > 0]
    until = tallies[: tallies.index(final) + 1]
    behind = max(max(tally) - tally[top[0]] for tally in until) if len(top) == 1 else 0
    return {name for place in top for name in sides[place]}, behind


def achievements(name, played, games, before):
    """The sessions that crowned a player, and their moments as `{(session, feat): number}`."""
    crowned, found = [], []
    for evening in sorted(played, key=lambda evening: evening["minute"]):
        winners, behind = ending(evening, games)
        if name in winners:
            crowned.append(evening["session"].pk)
            if len(crowned) == 1:
                found.append((1, evening, Feat.CROWN))
            if behind >= 2:
                found.append((behind, evening, Feat.COMEBACK))
    own = [game for game in games if name in game.won]
    for number, game in enumerate(own, start=1):
        so_far = [earlier.won[name] for earlier in own[:number]]
        run = [sum(run) for _, run in groupby(so_far)][-1]
        if run and before + sum(so_far) in (1, 10, 50, 100, 200):
            found.append((before + sum(so_far), game.evening, Feat.WIN))
        if run >= 3:
            found.append((run, game.evening, Feat.RUN))
        if run and game.margin == 1 and not all(game.won.values()):
            found.append((1, game.evening, Feat.ONE_CARD))
    found.sort(key=lambda moment: moment[0])
    return crowned, {(evening["session"].pk, feat): number for number, evening, feat in found}


def check_figures(counted, games, carried):
    results = [game.won for game in games]
    assert counted.games == len(games)
    for player in counted.players:
        record, name = counted.records[player.pk], player.name
        own = [won[name] for won in results if name in won]
        runs = [sum(run) for _, run in groupby(own)] or [0]
        before = sum(score.get(name, 0) for score in carried)
        assert (record.played, record.wins) == (len(own), sum(own) + before)
        assert (record.run, record.best_run) == (runs[-1], max(runs))
        assert record.rate == (int(100 * sum(own) / len(own) + 0.5) if own else None)
        assert record.drawn == sum(name in won and not any(won.values()) for won in results)
        for total in counted.totals:
            so_far = sum(won.get(name, 0) for won in results[: total.games])
            assert total.wins.get(player.pk, 0) == before + so_far

    for one, other in permutations(counted.players, 2):
        pair = {one.name, other.name}
        met = [game.won for game in games if pair <= set(game.won) and pair not in game.teams]
        both = met + [score for score in carried if set(score) == pair]
        wins = [sum(game[player.name] for game in both) for player in (one, other)]
        found = rivalries.between(counted, [one], [other])
        expected = [(*wins, len(met))] if both else []
        assert [(it.wins, it.rival_wins, it.games) for _, _, it in found] == expected


def check(family, played, games, carried, kind, year):
    games = [game for game in games if kind in ("", game.evening["kind"])]
    carried = [wins for of_kind, wins in carried if kind in ("", of_kind)]
    in_period = {one["session"].pk for one in played if year in (None, one["year"])}
    shown = [game for game in games if game.evening["session"].pk in in_period]
    counted = records.count(family.table, kind=kind, year=year)
    check_figures(counted, shown, [] if year else carried)

    everyone = {name for game in shown for name in game.won}.union(*([] if year else carried))
    listed = {row.player.name: row for row in counted.rows.values()}
    for name in NAMES:
        before = sum(score.get(name, 0) for score in carried)
        crowned, moments = achievements(name, played, games, before)
        crowns = len(in_period.intersection(crowned))
        assert (name in listed) == bool(name in everyone or crowns)
        record = listed.get(name, records.PlayerRow(None, None, 0))
        assert record.crowns == crowns
        theirs = [one for one in earned(counted.past) if one.player == family[name].pk]
        assert {(one.session.id, one.feat): one.number for one in theirs} == moments


@pytest.mark.slow
@pytest.mark.django_db
@settings(max_examples=40)
@given(st.lists(evenings, min_size=1, max_size=5), st.lists(scores, max_size=2))
def test_every_record_crown_and_moment_equals_a_plain_recount(played, carried):
    family = Family(*NAMES, zone="Pacific/Auckland")
    standing = store(family, played)
    for kind, wins in carried:
        carry(family, kind, **wins)

    for kind in ["", *KINDS]:
        for year in [None, 2023, 2024]:
            check(family, played, standing, carried, kind, year)

    listed = {row.sheet.session.pk: row for row in history.page(family.table).rows}
    for evening in (evening for evening in played if not evening["removed"]):
        row = listed[evening["session"].pk]
        own = [game.won for game in standing if game.evening is evening]
        sheet = score_sheet.read(row.sheet.session)
        assert (row.sheet.scores, row.sheet.result) == (sheet.scores, sheet.result)
        assert {seat.name for seat in members_of(sheet.winners)} == ending(evening, standing)[0]
        assert row.sheet.score.draws == sum(not any(won.values()) for won in own)
        said = " ".join(praised(row.sheet.session))
        assert all(name in said for won in own for name in won)
