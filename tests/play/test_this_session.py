"""Saving `This session`, as a browser without script does it: the score stays."""

import json

import pytest

from snap.exchange.export import export
from snap.models import Game, Session
from snap.play.board.ending import ending_of
from snap.play.sessions.sessions import Plan
from snap.rules.house import HouseRules
from snap.sheets import score_sheet
from snap.tables.players import merging
from tests.exchange.bringing import new_table
from tests.filling import Filled
from tests.records.reading import records, text
from tests.scorer import let_pass


def screen(phone):
    return Filled(phone.client, phone.family.scorer + "session/", "was")


def stars(family, **given):
    return {f"stars{family[name].pk}": number for name, number in given.items()}


def head_starts(family):
    return {side.name: side.head_start for side in family.sheet.sides if side.head_start}


@pytest.fixture
def behind(family, mum):
    """Alice leads 2–0 in a first to 3, and Ben has just been given two stars."""
    family.won("Alice", "Alice")
    screen(mum).send_twice(target=3, **stars(family, Ben=2))
    return family


def test_save_changes_the_target_stars_and_house_rules_and_keeps_the_score(behind, mum):
    screen(mum).send(little_ones="on", pack=36)
    session = behind.sheet.session
    assert (session, behind.tally, head_starts(behind)) == (behind.session, "2–0", {"Ben": 2})
    assert (session.target, session.house_rules) == (3, HouseRules("free", "split", pack=36))
    assert "Alice and Ben need one more." in text(mum.page())


def test_counts_already_stored_keep_their_pack(family, mum):
    family.won("Alice")
    Game.objects.update(pack=52)
    screen(mum).send(pack=36)
    assert Game.objects.get().pack == 52


def test_two_phones_do_not_undo_each_other(behind, mum, dad):
    mums, dads = screen(mum), screen(dad)
    dads.send(target=5, wrong_call="pay", **stars(behind, Ben=4))
    mums.send(pack=40, newcomer="Cara", stars0=1)
    session = behind.sheet.session
    assert (session.target, session.house_rules) == (5, HouseRules("pay", pack=40))
    assert head_starts(behind) == {"Ben": 4, "Cara": 1}


@pytest.mark.parametrize(
    ("target", "given", "reason"),
    [
        ("3", {"Ben": 3}, "A head start of 3 would reach the target of 3 before anyone played."),
        ("3", {"Ben": "two"}, "Type a whole number from 0 to 998."),
        ("", {"Ben": 1}, "A head start needs a target."),
        ("3", {"Alice": 1}, "That would end the session now, with a win for Alice."),
        ("2", {"Ben": 1}, "That would end the session now, with a win for Alice."),
    ],
)
def test_a_refusal_says_why_and_keeps_what_was_typed(behind, mum, target, given, reason):
    before, typed = Plan.of(behind.sheet.session), stars(behind, **given)
    page = screen(mum).send(target="", other_target=target, newcomer="Cara", **typed)
    assert (page.status_code, Plan.of(behind.sheet.session)) == (422, before)
    assert reason in text(page)
    assert all(f'name="{name}" value="{value}"' in page.text for name, value in typed.items())
    assert 'value="Cara"' in page.text and len(behind.sheet.sides) == 2


def test_stars_are_checked_against_a_target_that_another_phone_lowered(family, mum, dad):
    screen(mum).send(target=5)
    mums = screen(mum)
    screen(dad).send(target=3)
    assert "would reach the target of 3" in text(mums.send(**stars(family, Ben=4)))


def test_save_is_refused_once_the_session_has_ended_and_only_new_session_is_left(behind, mum):
    opened = screen(mum)
    behind.won("Ben")
    page = opened.send(target=5)
    assert "This session has ended." in text(page)
    assert 'id="save"' not in page.text and behind.sheet.ended


def test_save_never_changes_the_game(behind, mum):
    assert "start again at 0. Press New session." in text(screen(mum).send(kind="Slapjack"))
    assert Session.objects.get().kind == "Snap"


def test_a_waiting_tap_is_judged_by_the_latest_target(behind, mum, dad):
    screen(mum).send(target=5)
    dad.tap("Ben", ago=600)
    assert (behind.tally, behind.sheet.ended) == ("2–1", False)


def test_a_win_on_stars_is_a_crown_and_the_stars_stand_beside_the_lower_tally(behind, mum):
    behind.won("Ben")
    assert records(behind, "wins", "crowns") == {"Alice": (2, 0), "Ben": (1, 1)}
    for address in (behind.scorer, behind.watch, behind.watch + "history/"):
        assert "Ben 1 ⭐⭐" in text(mum.client.get(address))
    assert "⭐⭐" in text(mum.client.get("/"))
    assert mum.page("score.json").json()["tally"] == "2–1"
    let_pass(days=1)
    assert "Ben won 1–2, with a head start ⭐⭐" in text(mum.page())


def test_rematch_keeps_the_stars_and_just_play_clears_them(behind, mum):
    behind.won("Ben")
    mum.post("rematch/", key="rematch", session=behind.session.pk)
    assert (behind.tally, head_starts(behind)) == ("0–0", {"Ben": 2})
    screen(mum).send(target="")
    assert head_starts(behind) == {}


@pytest.mark.parametrize("press", [{}, {"new": ""}])
def test_a_player_who_sat_out_a_rematch_comes_back_with_their_stars(behind, mum, press):
    screen(mum).send(newcomer="Cara", players=[behind["Alice"].pk])
    behind.won("Alice")
    mum.post("rematch/", key="rematch", session=behind.session.pk)
    screen(mum).send(pack=36)
    assert head_starts(behind) == {}
    screen(mum).send(players=[behind[name].pk for name in ("Alice", "Cara", "Ben")], **press)
    assert head_starts(behind) == {"Ben": 2}


def test_an_ending_leaves_out_somebody_who_sat_out_every_game(behind, mum):
    screen(mum).send(newcomer="Cara")
    screen(mum).send(newcomer="Dan", players=[behind["Alice"].pk])
    behind.won("Alice")
    finishers = ending_of(behind.sheet).finishers
    assert [finisher.side.name for finisher in finishers] == ["Alice", "Ben", "Dan"]


def test_a_team_shares_its_stars_with_whoever_joins_it(behind, mum):
    screen(mum).send(newcomer="Cara", team0="A", **{f"team{behind['Ben'].pk}": "A"})
    assert [seat.head_start for seat in behind.sheet.seats] == [0, 2, 2]
    screen(mum).send(**stars(behind, Ben=1))
    assert [seat.head_start for seat in behind.sheet.seats] == [0, 1, 1]


def test_merging_a_player_keeps_their_stars(behind, mum):
    screen(mum).send(newcomer="Benjamin")
    merging.merge(behind.table, player=behind["Ben"], into=behind["Benjamin"])
    assert head_starts(behind) == {"Benjamin": 2}


def test_the_start_page_gives_a_head_start(db, client):
    Filled(client, "/", "player1").send(player1="Ella", player2="Theo", target=3, stars2=2)
    assert [side.head_start for side in score_sheet.read(Session.objects.get()).sides] == [0, 2]


@pytest.mark.parametrize("format", ["json", "csv"])
def test_both_exports_keep_a_head_start(behind, format):
    behind.won("Ben")
    copy = score_sheet.current(new_table(b"".join(export(behind.table, format=format))))
    assert (copy.result, [side.head_start for side in copy.sides]) == ("Ben won", [0, 2])


def test_only_an_export_with_a_head_start_is_version_2(behind, mum):
    def exported():
        data = json.loads(b"".join(export(behind.table, format="json")))
        return data["version"], [seat.get("head_start") for seat in data["sessions"][0]["seats"]]

    assert exported() == (2, [None, 2])
    screen(mum).send(**stars(behind, Ben=0))
    assert exported() == (1, [None, None])


def test_a_winner_who_is_overtaken_by_forgotten_games_got_there_first(family, mum):
    family.sit("Alice", "Ben", target=3)
    family.won("Ben", "Alice", "Ben", "Alice", "Ben", "Alice", "Alice")
    for page in ("", "history/", f"sessions/{family.session.pk}/"):
        assert "Ben reached 3 first" in text(mum.page(page))


def test_the_start_page_offers_to_carry_on_a_match_that_was_left_unfinished(behind, mum):
    mum.page()
    let_pass(days=7)
    assert "Left unfinished" in text(mum.client.get("/"))
    carry_on = Filled(mum.client, "/", "nonce")
    carry_on.send_twice(session=behind.session.pk)
    assert (behind.tally, behind.sheet.idle) == ("2–0", False)


@pytest.mark.usefixtures("at_noon")
def test_last_time_names_its_game_only_if_that_differs(family, mum):
    family.won("Alice")
    screen(mum).send(new="")
    assert "Last time · Today ·" in text(mum.page()) and "Today · Snap" not in text(mum.page())
    screen(mum).send(other="Uno", new="")
    assert "Last time · Today · Snap" in text(mum.page())
    assert "Last time · Today · Snap" in text(mum.client.get(family.watch))
    assert mum.page("score.json").json()["headline"] == "Last time: Snap · Alice won 1–0"


def test_only_a_past_sessions_game_can_be_renamed(family, mum):
    family.won("Alice")
    rename = Filled(mum.client, f"{family.scorer}sessions/{family.session.pk}/game/", "kind")
    assert "still being played" in text(rename.send(kind="Chess"))
    let_pass(days=1)
    assert "Type the game’s name." in text(rename.send(kind=" "))
    rename.send_twice(kind="slapjack")
    assert records(family, kind="Slapjack") == {"Alice": 1, "Ben": 0}
