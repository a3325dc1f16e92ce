from datetime import timedelta

import pytest
from django.utils import timezone

from snap.models import Game, Seat, Session


def pair_up(family, *teams):
    for side, names in enumerate(teams):
        Seat.objects.filter(session=family.session, player__name__in=names).update(side=side)


def test_a_long_session_is_counted_whole_though_only_its_latest_games_are_shown(family):
    games = family.won(*["Alice", "Alice", "Ben"] * 15)
    Game.objects.filter(pk__in=[games[0].pk, games[-1].pk]).update(removed_at=timezone.now())
    sheet = family.sheet
    assert (sheet.tally, sheet.played, len(sheet.latest_games)) == ("29–14", 43, 20)
    assert [entry.key for entry in sheet.entries if entry.removed] == [games[0].key, games[-1].key]


def test_whoever_reached_the_target_first_keeps_the_win_however_many_games_follow(family):
    family.sit("Alice", "Ben", target=2)
    family.won("Ben", "Ben", *["Alice"] * 30)
    assert (family.tally, family.sheet.result) == ("30–2", "Ben reached 2 first")


@pytest.mark.parametrize(
    ("target", "finished", "games", "result", "crowned"),
    [
        (None, False, ["Alice"], "Alice won", ["Alice"]),
        (None, True, ["Alice", "Ben"], "Alice and Ben tied", ["Alice", "Ben"]),
        (None, True, [()], "Nobody won", []),
        (3, False, ["Ben", "Ben"], "Unfinished", []),
        (3, True, ["Ben", "Ben"], "Ben won", ["Ben"]),
        (2, False, ["Ben", "Ben"], "Ben won", ["Ben"]),
    ],
)
def test_how_a_session_ends(family, target, finished, games, result, crowned):
    family.sit("Alice", "Ben", target=target)
    family.won(*games)
    Session.objects.update(finished_at=timezone.now() if finished else None)
    assert family.sheet.result == result
    assert [side.name for side in family.sheet.winners] == crowned


def test_a_team_has_one_place_in_the_tally(family):
    family.sit("Alice", "Ben", "Cara", target=2)
    pair_up(family, ["Alice", "Cara"])
    family.won(("Alice", "Cara"), "Ben", ("Alice", "Cara"))
    sheet = family.sheet
    assert (sheet.tally, sheet.result) == ("2–1", "Alice and Cara won")
    assert sheet.scores == "Alice and Cara 2, Ben 1"


def test_a_team_plays_on_and_keeps_its_wins_while_one_member_sits_out(family):
    family.sit("Alice", "Ben", "Cara")
    pair_up(family, ["Alice", "Cara"])
    family.won(("Alice", "Cara"))
    family.session.seats.filter(player__name="Alice").update(sitting_out=True)
    family.won("Cara")
    assert [side.name for side in family.sheet.playing] == ["Cara", "Ben"]
    assert family.tally == "2–0"


def test_carry_on_restarts_the_idle_hours(family):
    Session.objects.update(started_at=timezone.now() - timedelta(days=7))
    assert family.sheet.idle
    Session.objects.update(resumed_at=timezone.now())
    assert not family.sheet.idle
