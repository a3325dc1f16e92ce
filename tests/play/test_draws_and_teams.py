from datetime import timedelta

import pytest
from django.utils import timezone

from snap.changes import Refused
from snap.models import Result
from snap.play.sessions import sessions
from snap.play.sessions.sessions import Plan
from snap.sheets import score_sheet
from snap.tables.players import merging
from snap.tables.players import writes as players
from tests.scorer import let_pass, winners

FOUR = ("Alice", "Ben", "Cara", "Dev")


def ids(family, *names):
    return tuple(players.enrol(family.table, name=name).pk for name in names)


@pytest.fixture
def teams(family):
    """Alice and Cara against Ben and Dev."""
    teams = ids(family, "Alice", "Cara"), ids(family, "Ben", "Dev")
    family.sit(*FOUR, teams=teams, at=timezone.now() - timedelta(minutes=50))
    return teams


def test_a_draw_is_a_game_that_nobody_won(family, mum):
    mum.tap("Alice")
    mum.tap("Alice", winner="draw")
    assert (family.tally, winners(family.sheet)) == ("1–0", ["Alice", ""])
    assert len(family.sheet.games[-1].results) == 2
    mum.undo()
    assert winners(family.sheet) == ["Alice"]


def test_without_script_a_draw_says_so_and_bounces(family, mum, monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    form = mum.fields("Alice") | {"winner": "draw"}
    for nonce, said in (("a", "Nobody won game 1."), ("b", "Counted once.")):
        page = mum.client.post(family.scorer + "tap/", form | {"nonce": nonce}, follow=True)
        assert said in page.text
    assert family.sheet.played == 1


@pytest.mark.parametrize(("reply", "winner"), [("mine", "Ben"), ("theirs", "")])
def test_two_phones_can_differ_over_a_draw(family, mum, dad, reply, winner):
    mum.tap("Alice", winner="draw")
    dad.tap("Ben")
    assert "a draw in game 1" in dad.question.text
    dad.answer("same")
    assert dad.question.replies == [("theirs", "Nobody"), ("mine", "Ben")]
    dad.answer(reply)
    assert winners(family.sheet) == [winner]


def test_a_tap_that_names_one_member_wins_for_the_side(family, mum, teams):
    mum.tap("Cara")
    stored = Result.objects.order_by("player__name").values_list("won", "side")
    assert list(stored) == [(True, 1), (False, 2), (True, 1), (False, 2)]
    assert family.tally == "1–0"


def test_two_partners_taps_are_one_game(family, mum, dad, teams):
    mum.tap("Alice")
    dad.tap("Cara")
    assert "a win for Alice and Cara" in dad.question.text
    dad.answer("same")
    assert (family.tally, dad.question) == ("1–0", None)


def test_a_side_keeps_the_wins_of_members_who_sit_out_in_turn(family, mum, teams):
    for name in ("Alice", "Cara", "Alice"):
        sessions.seat(family.table, session=family.session, players=ids(family, name, "Ben", "Dev"))
        mum.tap(name)
    assert score_sheet.read(family.session).tally == "3–0"
    assert winners(family.sheet) == ["Alice", "Cara", "Alice"]


@pytest.mark.parametrize("way", ["rematch", "offline rematch", "idling"])
def test_the_next_session_keeps_the_teams(family, mum, teams, way):
    here = {"session": family.session.pk}
    mum.tap("Alice", key="last")
    if way == "idling":
        let_pass(days=1)
    if way == "rematch":
        mum.post("finish/", key="finish", last="last", **here)
        mum.post("rematch/", key="again", **here)
    mum.tap("Dev", ahead=int(way != "idling"), **here)
    assert family.tallies()[1:] == ["1–0", "0–1"]
    assert Plan.of(family.sheet.session).teams == teams


@pytest.mark.parametrize("ahead", [0, 1])
def test_waiting_taps_stay_out_of_a_session_with_other_teams(family, mum, teams, ahead):
    waiting = mum.fields("Alice") | {"ahead": ahead}
    let_pass(days=1)
    others = ids(family, "Alice", "Ben"), ids(family, "Cara", "Dev")
    family.sit(*FOUR, teams=others)
    for key, ago in (("one", 600), ("two", 300), ("three", 0)):
        mum.post("tap/", key=key, age=ago * 1000, **waiting)
    assert family.tallies()[2:] == ["3–0", "0–0"]
    assert set(Result.objects.filter(won=True).values_list("player", flat=True)) == set(teams[0])


@pytest.mark.parametrize("change", ["merged", "removed"])
def test_a_player_who_has_just_gone_is_not_seated(family, change):
    chosen = ids(family, "Alice", "Ben", "Benny")
    if change == "merged":
        merging.merge(family.table, player=family["Benny"], into=family["Ben"])
    else:
        players.remove(family.table, player=family["Benny"])
    with pytest.raises(Refused, match="merged or removed"):
        sessions.seat(family.table, session=family.session, players=chosen)
    with pytest.raises(Refused, match="merged or removed"):
        sessions.start_session(family.table, players=chosen, plan=Plan())
    assert family.tallies() == ["0–0"]
