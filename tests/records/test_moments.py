from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from snap.play.sessions import sessions
from tests.family import Family
from tests.records.reading import (
    carry,
    count_cards,
    finish,
    play_in_teams,
    praised,
    records,
    seat_teams,
    undo,
)
from tests.scorer import let_pass

LONG_AGO = datetime(2020, 3, 1, 18, tzinfo=UTC)


def crowns(family, **filters):
    return {name: won for name, (won,) in records(family, "crowns", **filters).items() if won}


def leave_on(family):
    pass


def leave_overnight(family):
    let_pass(hours=7)


def start_another(family):
    family.sit("Alice", "Ben")


@pytest.mark.parametrize(
    ("target", "winners", "ending", "crowned"),
    [
        (2, ["Ben", "Ben"], leave_on, {"Ben": 1}),
        (2, ["Ben", "Ben", "Alice", "Alice", "Alice"], leave_on, {"Ben": 1}),
        (2, ["Ben", "Alice", ("Alice", "Ben")], leave_on, {"Alice": 1, "Ben": 1}),
        (None, ["Ben"], leave_on, {}),
        (None, ["Ben"], finish, {"Ben": 1}),
        (5, ["Ben"], finish, {"Ben": 1}),
        (None, ["Ben", "Alice"], finish, {"Alice": 1, "Ben": 1}),
        (None, [()], finish, {}),
        (None, ["Ben"], leave_overnight, {"Ben": 1}),
        (None, ["Ben"], start_another, {"Ben": 1}),
        (5, ["Ben"], leave_overnight, {}),
        (5, ["Ben"], start_another, {}),
    ],
)
def test_who_is_crowned_depends_on_how_the_session_ends(family, target, winners, ending, crowned):
    family.sit("Alice", "Ben", target=target, at=timezone.now() - timedelta(minutes=30))
    family.won(*winners)
    ending(family)
    assert crowns(family) == crowned


def test_a_crown_follows_carry_on_undo_and_removal(family):
    [game] = family.won("Ben")
    let_pass(days=7)
    assert crowns(family) == {"Ben": 1}
    family.table.sessions.update(resumed_at=timezone.now())
    assert crowns(family) == {}
    finish(family)
    family.won("Alice")
    undo(game)
    assert crowns(family) == {"Alice": 1}
    sessions.remove_session(family.table, session=family.session)
    assert (crowns(family), praised(family.session)) == ({}, [])


def test_a_carried_score_crowns_nobody_but_counts_towards_a_milestone(family):
    carry(family, Alice=199, Ben=3)
    family.won("Alice", "Ben")
    assert crowns(family) == {}
    assert praised(family.session) == ["Alice’s 200th win", "Ben won 1 game"]


def test_a_team_is_crowned_together_even_a_member_who_went_to_bed(family):
    teams = ("Alice", "Cara"), ("Ben",)
    family.sit("Alice", "Ben", "Cara", target=3)
    seat_teams(family, teams[0])
    play_in_teams(family, teams, "Ben", "Ben", teams[0])
    family.session.seats.filter(player__name="Cara").update(sitting_out=True)
    family.won("Alice", "Alice")
    assert crowns(family) == {"Alice": 1, "Cara": 1}
    assert "Cara came from behind to win" in praised(family.session)


def test_the_ending_tells_every_kind_of_moment_with_the_winners_first(family):
    carry(family, Alice=97, Ben=2)
    *_, counted = family.won("Ben", "Ben", "Alice", "Alice", "Alice")
    count_cards(counted, Alice=26, Ben=25)
    finish(family)
    assert praised(family.session) == [
        "Alice’s first crown",
        "Alice’s 100th win",
        "Alice came from behind to win",
        "Alice won 3 in a row",
        "Alice won by a single card",
        "Ben won two in a row",
    ]


def test_a_past_session_keeps_the_numbers_that_it_had(family):
    evenings = []
    for day in range(11):
        evenings.append(family.sit("Alice", "Ben", at=LONG_AGO + timedelta(days=day)))
        family.won("Alice", ())
    assert praised(evenings[1])[0] == "That makes 2 crowns for Alice"
    assert praised(evenings[9])[:2] == ["Alice’s 10th crown", "Alice’s 10th win"]
    sessions.remove_session(family.table, session=evenings[0])
    assert praised(evenings[10])[0] == "Alice’s 10th crown"


@pytest.mark.parametrize(
    ("before", "winners", "kind_word"),
    [
        (0, ["Alice", "Ben", "Alice"], "Ben’s first win"),
        (3, ["Ben", "Alice", "Ben", "Alice", "Alice"], "Ben won 2 games"),
        (0, ["Alice", "Alice"], "Ben has played 2 games so far. Well done!"),
    ],
)
def test_there_is_something_kind_and_true_for_the_loser(family, before, winners, kind_word):
    carry(family, Alice=1, Ben=before)
    family.won(*winners)
    finish(family)
    assert praised(family.session)[-1] == kind_word


def test_a_child_who_rarely_wins_hears_something_new_each_time(family):
    evenings = []
    for day, winner in enumerate(["Ben", "Alice", "Alice", "Alice", "Alice"]):
        evenings.append(family.sit("Alice", "Ben", at=LONG_AGO + timedelta(days=day)))
        family.won("Alice", winner, "Alice")
    assert [praised(evening)[-1] for evening in evenings] == [
        "Ben’s first win",
        "That makes 2 sessions for Ben",
        "Ben has played 9 games so far. Well done!",
        "That makes 4 sessions for Ben",
        "Ben has played 15 games so far. Well done!",
    ]


def test_watchers_may_load_the_moments_of_their_own_table_only(db, client):
    family = Family("<i>Al</i>", "Ben")
    family.won("<i>Al</i>")
    fragment = client.get(f"{family.watch}sessions/{family.session.pk}/moments/").text
    assert "&lt;i&gt;Al&lt;/i&gt;’s first win" in fragment
    assert "<html" not in fragment
    elsewhere = Family("Zoë", "Ben").session
    assert client.get(f"{family.watch}sessions/{elsewhere.pk}/moments/").status_code == 404
